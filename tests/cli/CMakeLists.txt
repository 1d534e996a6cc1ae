find_package(nlohmann_json REQUIRED)
crossway_tests(cli crossway_layout crossway_world nlohmann_json::nlohmann_json)
add_dependencies(cli_tests crossway)
target_compile_definitions(cli_tests PRIVATE CROSSWAY_PROGRAM_DIR="$<TARGET_FILE_DIR:crossway>")
