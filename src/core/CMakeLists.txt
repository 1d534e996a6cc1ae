find_package(TBB REQUIRED)
crossway_module(core PRIVATE TBB::tbb ${CMAKE_DL_LIBS})

if(CROSSWAY_SANITIZE STREQUAL thread)
  set_source_files_properties(workers.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(crossway_core PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/plain_threads.cpp)
endif()
