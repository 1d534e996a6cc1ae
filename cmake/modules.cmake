set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(${CMAKE_CURRENT_LIST_DIR}/batches.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/sanitizers.cmake)

add_library(crossway_options INTERFACE)
target_include_directories(crossway_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Without contraction a run gives the same bits with and without fused multiply-add.
target_compile_options(crossway_options INTERFACE
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
  -fno-semantic-interposition)

# Makes the library crossway_NAME of every source in the calling folder. Further arguments go to target_link_libraries.
function(crossway_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(crossway_${name} STATIC ${sources})
  crossway_batch(crossway_${name})
  target_link_libraries(crossway_${name} PUBLIC crossway_options ${ARGN})
endfunction()

# Makes the GoogleTest program NAME_tests of every source in the calling folder, linked to the further arguments.
function(crossway_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  crossway_batch(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE CROSSWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE crossway_options GTest::gtest_main GTest::gmock ${ARGN})
  # Assertion macros are slow to compile at -O3, and the engine that they test is optimised anyway.
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O1>)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

# For the modules that a step spends its time in. Neither option changes a bit of the results: one lets a choice
# between numbers go without a branch, and the other allows the instructions that Jolt needs anyway.
function(crossway_hot name)
  target_compile_options(crossway_${name} PRIVATE -fno-trapping-math)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(crossway_${name} PRIVATE -march=x86-64-v3)
  endif()
endfunction()
