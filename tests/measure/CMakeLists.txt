find_package(nlohmann_json REQUIRED)
crossway_tests(measure crossway_measure nlohmann_json::nlohmann_json)
