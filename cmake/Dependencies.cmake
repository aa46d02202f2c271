if(SAM_STATIC)
  set(OPENSSL_USE_STATIC_LIBS ON)
  find_library(YAML_LIBRARY libyaml.a REQUIRED)
else()
  find_library(YAML_LIBRARY yaml REQUIRED)
endif()
find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
add_library(sam::yaml UNKNOWN IMPORTED)
set_target_properties(sam::yaml PROPERTIES
  IMPORTED_LOCATION ${YAML_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${YAML_INCLUDE_DIR})

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

# Debian's CMake package links the shared library; the headers alone keep the program static.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
target_include_directories(tomlplusplus::tomlplusplus INTERFACE ${TOML_INCLUDE_DIR})
