find_package(nlohmann_json REQUIRED)
find_path(BOOST_PFR_INCLUDE_DIR boost/pfr.hpp REQUIRED)
crossway_module(web crossway_serve PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(crossway_web SYSTEM PRIVATE ${BOOST_PFR_INCLUDE_DIR})
