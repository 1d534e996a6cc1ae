find_package(nlohmann_json REQUIRED)
crossway_tests(embedding crossway::crossway crossway_layout crossway_web nlohmann_json::nlohmann_json)
