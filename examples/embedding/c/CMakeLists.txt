cmake_minimum_required(VERSION 3.25)
project(traffic_in_c C)

find_package(crossway 0.7 REQUIRED)
add_executable(example main.c)
target_link_libraries(example PRIVATE crossway::crossway)
