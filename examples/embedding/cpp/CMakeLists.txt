cmake_minimum_required(VERSION 3.25)
project(traffic_in_cpp CXX)

# An installed Crossway if there is one, or else the one at the git URL in CROSSWAY_URL.
find_package(crossway 0.7 QUIET)
if(NOT crossway_FOUND)
  include(FetchContent)
  FetchContent_Declare(crossway GIT_REPOSITORY ${CROSSWAY_URL} GIT_TAG main)
  FetchContent_MakeAvailable(crossway)
endif()

add_executable(example main.cpp)
target_compile_features(example PRIVATE cxx_std_17)
target_link_libraries(example PRIVATE crossway::crossway)
