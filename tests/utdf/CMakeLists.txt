crossway_tests(utdf crossway_import crossway_layout crossway_world)
target_sources(utdf_tests PRIVATE ../cli/program.cpp)
add_dependencies(utdf_tests crossway)
target_compile_definitions(utdf_tests PRIVATE CROSSWAY_PROGRAM_DIR="$<TARGET_FILE_DIR:crossway>")
