find_package(nlohmann_json REQUIRED)
find_program(MOSQUITTO_BROKER mosquitto PATH_SUFFIXES sbin REQUIRED)
crossway_tests(live crossway_layout crossway_serve nlohmann_json::nlohmann_json)
target_compile_definitions(live_tests PRIVATE CROSSWAY_BROKER="${MOSQUITTO_BROKER}")
