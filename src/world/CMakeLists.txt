find_package(nlohmann_json REQUIRED)
crossway_module(world crossway_traffic PRIVATE nlohmann_json::nlohmann_json)
