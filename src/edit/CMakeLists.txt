find_package(nlohmann_json REQUIRED)
crossway_module(edit crossway_import crossway_layout PRIVATE nlohmann_json::nlohmann_json)
