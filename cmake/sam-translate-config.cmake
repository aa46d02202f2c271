# For find_package(sam-translate). Gives sam::transform and the libraries below it.
include(CMakeFindDependencyMacro)
find_dependency(OpenSSL COMPONENTS Crypto)

if(NOT TARGET sam::yaml)
  find_library(SAM_YAML_LIBRARY yaml)
  if(NOT SAM_YAML_LIBRARY)
    set(sam-translate_FOUND FALSE)
    set(sam-translate_NOT_FOUND_MESSAGE "sam-translate needs libyaml (on Debian: libyaml-dev)")
    return()
  endif()
  add_library(sam::yaml UNKNOWN IMPORTED)
  set_target_properties(sam::yaml PROPERTIES IMPORTED_LOCATION "${SAM_YAML_LIBRARY}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/sam-translate-targets.cmake")
