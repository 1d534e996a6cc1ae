find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
crossway_module(import crossway_scenario PRIVATE EXPAT::EXPAT ZLIB::ZLIB)
