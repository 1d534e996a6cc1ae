find_package(ZLIB REQUIRED)
crossway_tests(osm crossway_import crossway_layout crossway_world ZLIB::ZLIB)
