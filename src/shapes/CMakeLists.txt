find_package(GEOS REQUIRED)
crossway_module(shapes crossway_core PRIVATE GEOS::geos_c)
