# For a project that fetches Crossway, and whose own compiler or libraries could not build it. The scripts build it with
# theirs, and the project links to the result through the C API.
set(installed ${PROJECT_BINARY_DIR}/installed)
set(library ${installed}/lib/libcrossway.so)
add_custom_target(crossway_build
  COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS --unset=MAKELEVEL ${PROJECT_SOURCE_DIR}/scripts/install-library ${installed}
  BYPRODUCTS ${library}
  USES_TERMINAL VERBATIM)

add_library(crossway::crossway SHARED IMPORTED GLOBAL)
set_target_properties(crossway::crossway PROPERTIES
  IMPORTED_LOCATION ${library}
  IMPORTED_SONAME libcrossway.so
  INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/bindings/c/include)
add_dependencies(crossway::crossway crossway_build)
