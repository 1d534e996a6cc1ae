find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(BEAST_INCLUDE_DIR boost/beast.hpp REQUIRED)
find_library(MOSQUITTO_LIBRARY mosquitto REQUIRED)
find_path(MOSQUITTO_INCLUDE_DIR mosquitto.h REQUIRED)
find_program(NPM npm REQUIRED)

crossway_module(serve crossway_edit crossway_live crossway_measure crossway_scenery
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads ${MOSQUITTO_LIBRARY})
target_include_directories(crossway_serve SYSTEM PRIVATE ${BEAST_INCLUDE_DIR} ${MOSQUITTO_INCLUDE_DIR})

# The viewer is built by Vite and compiled into the program.
set(viewer ${PROJECT_SOURCE_DIR}/viewer)
set(stamp ${viewer}/node_modules/.installed)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/viewer)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cpp)
cmake_path(GET NPM PARENT_PATH node_folder)
set(with_node ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${node_folder})
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS ${viewer}/src/*)

add_custom_command(
  OUTPUT ${stamp}
  COMMAND ${with_node} ${CMAKE_COMMAND} -DVIEWER=${viewer} -DSTAMP=${stamp}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/install_viewer.cmake
  DEPENDS ${viewer}/package-lock.json install_viewer.cmake
  COMMENT "Installing the viewer's packages"
  VERBATIM)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${with_node} npm run --silent build -- --outDir ${bundle} --emptyOutDir --logLevel warn
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${bundle} -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_viewer.cmake
  DEPENDS ${stamp} ${viewer_sources} ${viewer}/index.html ${viewer}/vite.config.ts embed_viewer.cmake
  WORKING_DIRECTORY ${viewer}
  COMMENT "Building the viewer"
  VERBATIM)
target_sources(crossway_serve PRIVATE ${embedded})

# So is the API's description.
set(openapi_file ${PROJECT_SOURCE_DIR}/docs/openapi.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${openapi_file})
file(READ ${openapi_file} openapi)
file(CONFIGURE OUTPUT openapi_text.cpp @ONLY CONTENT [[
#include <string_view>
namespace crossway::serve {
std::string_view openapi_text() { return R"json(@openapi@)json"; }
}
]])
target_sources(crossway_serve PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/openapi_text.cpp)
