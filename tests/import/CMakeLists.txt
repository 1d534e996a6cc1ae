find_package(ZLIB REQUIRED)
crossway_tests(import crossway_import crossway_layout ZLIB::ZLIB)
