find_package(TBB REQUIRED)
crossway_module(core PRIVATE TBB::tbb ${CMAKE_DL_LIBS})
