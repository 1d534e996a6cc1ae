find_package(nlohmann_json REQUIRED)
crossway_module(world crossway_crowd crossway_game crossway_physics crossway_traffic PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(snapshot/document.cpp PROPERTIES COMPILE_DEFINITIONS CROSSWAY_VERSION="${PROJECT_VERSION}")
