find_package(tomlplusplus REQUIRED)
crossway_module(scenario crossway_core PRIVATE tomlplusplus::tomlplusplus)

# The presets are compiled in from the very files that users copy.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(presets "")
foreach(file ${preset_files})
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} text)
  string(APPEND presets "      {\"${name}\", R\"preset(${text})preset\"},\n")
endforeach()
configure_file(presets.cpp.in presets.cpp @ONLY)
target_sources(crossway_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp)
