# The module that `compare` loads under mpirun, so that the program itself needs no MPI. FindMPI would take seconds.
find_path(MPI_HEADER_DIR mpi.h PATH_SUFFIXES mpich)
find_library(MPI_SHARED_LIBRARY NAMES mpi mpich NAMES_PER_DIR)
if(NOT MPI_HEADER_DIR OR NOT MPI_SHARED_LIBRARY)
  message(STATUS "No MPI was found, so studies will run on one machine")
  return()
endif()

add_library(crossway_mpi MODULE module.cpp)
set_target_properties(crossway_mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(crossway_mpi SYSTEM PRIVATE ${MPI_HEADER_DIR})
target_compile_definitions(crossway_mpi PRIVATE MPICH_SKIP_MPICXX OMPI_SKIP_MPICXX)
target_link_libraries(crossway_mpi PRIVATE crossway_options ${MPI_SHARED_LIBRARY})
add_dependencies(crossway crossway_mpi)
