find_package(nlohmann_json REQUIRED)
crossway_module(measure crossway_site crossway_world PRIVATE nlohmann_json::nlohmann_json)
