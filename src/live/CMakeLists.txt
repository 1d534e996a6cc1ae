find_package(nlohmann_json REQUIRED)
crossway_module(live crossway_measure PRIVATE nlohmann_json::nlohmann_json)
