# Sources are compiled in batches, which takes about a third of the time. scripts/batches.mjs says which go together.
option(CROSSWAY_BATCHES "Compile sources in batches, if Node.js is there to choose them" ON)
find_program(NODE node)
if(CROSSWAY_BATCHES AND NODE)
  execute_process(COMMAND ${NODE} scripts/batches.mjs ${PROJECT_BINARY_DIR}/batches.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  include(${PROJECT_BINARY_DIR}/batches.cmake)
endif()

# A source with flags of its own stays out of its batch.
function(crossway_batch target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    if(DEFINED batch_of/${name})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch_of/${name}})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes the files of a batch for headers, in which a class should have no member of a private type.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
