find_package(nlohmann_json REQUIRED)
crossway_tests(api crossway_layout crossway_serve nlohmann_json::nlohmann_json)
