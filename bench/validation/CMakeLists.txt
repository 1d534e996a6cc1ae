find_package(nlohmann_json REQUIRED)
add_executable(validate EXCLUDE_FROM_ALL validate.cpp)
target_include_directories(validate PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(validate PRIVATE crossway_layout crossway_world nlohmann_json::nlohmann_json)
