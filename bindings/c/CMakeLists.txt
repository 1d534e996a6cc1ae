find_package(nlohmann_json REQUIRED)
# Each has its own copy of what it uses of the C++ library, since a host may have loaded an older one.
set(self_contained -static-libstdc++ LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:-Bsymbolic LINKER:--no-undefined)
if(CROSSWAY_SANITIZE)
  # A sanitizer's own library is in the host, and has to see every allocation.
  list(REMOVE_ITEM self_contained -static-libstdc++ LINKER:--no-undefined)
endif()

add_library(crossway_engine MODULE api.cpp readings.cpp simulation.cpp)
target_include_directories(crossway_engine PRIVATE include)
target_link_libraries(crossway_engine PRIVATE crossway_import crossway_layout crossway_serve nlohmann_json::nlohmann_json)
target_link_options(crossway_engine PRIVATE ${self_contained})
set_target_properties(crossway_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/crossway)

add_library(crossway_library SHARED loader.cpp)
add_library(crossway::crossway ALIAS crossway_library)
add_dependencies(crossway_library crossway_engine)
target_include_directories(crossway_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_definitions(crossway_library PRIVATE CROSSWAY_VERSION="${PROJECT_VERSION}")
target_compile_options(crossway_library PRIVATE -fno-exceptions)
target_link_libraries(crossway_library PRIVATE crossway_options ${CMAKE_DL_LIBS})
target_link_options(crossway_library PRIVATE ${self_contained} -static-libgcc)
set_target_properties(crossway_library PROPERTIES
  OUTPUT_NAME crossway EXPORT_NAME crossway LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
