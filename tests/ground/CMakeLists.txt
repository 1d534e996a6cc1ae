find_package(ZLIB REQUIRED)
crossway_tests(ground crossway_import crossway_layout crossway_world ZLIB::ZLIB)
