find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# Only so that every build compiles and lints it.
add_library(plain_threads OBJECT support/plain_threads.cpp)
target_link_libraries(plain_threads PRIVATE crossway_options)
