# The engine as WebAssembly, which scripts/build-web configures as a project of its own.
cmake_minimum_required(VERSION 3.28)
set(own entry.cpp no_solver.cpp one_thread.cpp)
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  # In the main build, only so that they are compiled and linted with the rest.
  add_library(crossway_web_parts OBJECT ${own})
  target_link_libraries(crossway_web_parts PRIVATE crossway_options)
  return()
endif()

project(crossway_web LANGUAGES CXX)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
string(REGEX REPLACE "/$" "" PROJECT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
set(src ${PROJECT_SOURCE_DIR}/src)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/CMakeLists.txt)
file(STRINGS ${PROJECT_SOURCE_DIR}/CMakeLists.txt version REGEX "^project")
string(REGEX MATCH "[0-9.]+" version ${version})

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(${PROJECT_SOURCE_DIR}/cmake/batches.cmake)
# Boost and nlohmann_json are only headers, and come last so that no other header of the native toolchain is seen.
add_compile_options(-O2 -DNDEBUG -ffp-contract=off -fno-math-errno -fexperimental-library -w -I${src} -idirafter$ENV{CONDA_PREFIX}/include)
add_executable(crossway ${own})

# The linker takes only what a session reaches, so the rest of each file may use what is not here.
function(add_part module)
  list(TRANSFORM ARGN PREPEND ${src}/${module}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(jolt/.*|physics/set_up|core/(workers|installation|disk|draft_file|input_file))\\.cpp$")
  add_library(${module} STATIC ${sources})
  crossway_batch(${module})
  target_link_libraries(crossway PRIVATE ${module})
endfunction()

foreach(module core site signals traffic crowd physics game world)
  add_part(${module} *.cpp)
endforeach()
add_part(measure live_meter.cpp)
add_part(scenery carriageway.cpp footways.cpp strips.cpp)
add_part(serve daylight.cpp driving_orders.cpp orders.cpp overlays.cpp probes.cpp stop_zones.cpp place_names.cpp protocol.cpp
  questions.cpp rigid_bodies.cpp runner.cpp seats.cpp settings.cpp)
add_part(web parcel.cpp session.cpp)
set_source_files_properties(${src}/world/snapshot/document.cpp PROPERTIES COMPILE_DEFINITIONS CROSSWAY_VERSION="${version}")

set(functions inbox open hear work next_letter letter_size letter_is_text)
list(TRANSFORM functions PREPEND _crossway_)
list(JOIN functions , functions)
# Linking at -O2 would need another Binaryen than the one that is packaged with this Emscripten.
target_link_options(crossway PRIVATE -O1 -g0 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=${functions} -sEXPORTED_RUNTIME_METHODS=HEAPU8)
set_target_properties(crossway PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/../share/crossway/web)
