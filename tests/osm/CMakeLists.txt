find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
crossway_tests(osm crossway_import crossway_layout crossway_world crossway_serve nlohmann_json::nlohmann_json ZLIB::ZLIB)
