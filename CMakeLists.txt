cmake_minimum_required(VERSION 3.28)
project(crossway VERSION 0.6.0 LANGUAGES CXX)

option(CROSSWAY_TESTS "Build the tests" ON)
include(cmake/modules.cmake)

foreach(module core shapes scenario import site layout signals traffic crowd physics game world measure report live scenery edit serve study cli mpi)
  add_subdirectory(src/${module})
endforeach()

if(CROSSWAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench/validation)
endif()
