find_package(nlohmann_json REQUIRED)
add_executable(endure EXCLUDE_FROM_ALL main.cpp long_runs.cpp sweep.cpp)
target_include_directories(endure PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(endure PRIVATE crossway_import crossway_layout crossway_measure nlohmann_json::nlohmann_json)
# GCC takes a default string of a designated initialiser for an uninitialised one.
target_compile_options(endure PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
