find_package(GEOS REQUIRED)
find_package(nlohmann_json REQUIRED)
crossway_module(scenery crossway_site PRIVATE GEOS::geos_c nlohmann_json::nlohmann_json)
