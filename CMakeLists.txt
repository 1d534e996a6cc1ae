cmake_minimum_required(VERSION 3.28)
project(crossway VERSION 0.1.0 LANGUAGES CXX)

option(CROSSWAY_TESTS "Build the tests" ON)
include(cmake/modules.cmake)

file(GLOB modules CONFIGURE_DEPENDS src/*/CMakeLists.txt)
foreach(module core scenario import site layout signals traffic world measure scenery serve cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
    add_subdirectory(src/${module})
  endif()
endforeach()

if(CROSSWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
