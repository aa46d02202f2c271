# Everything but main, so that tests and fuzzers can link the commands and report formats.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS sam-translate/*.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
list(TRANSFORM SAM_FOLDERS PREPEND sam_ OUTPUT_VARIABLE libraries)
add_library(sam_tools STATIC ${sources})
target_link_libraries(sam_tools PUBLIC ${libraries} PRIVATE CLI11::CLI11)
target_compile_definitions(sam_tools PRIVATE SAM_VERSION="${PROJECT_VERSION}")

add_executable(sam-translate sam-translate/main.cc)
target_link_libraries(sam-translate PRIVATE sam_tools)
set_target_properties(sam-translate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SAM_STATIC)
  target_link_options(sam-translate PRIVATE -static)
endif()
