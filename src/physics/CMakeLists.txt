find_package(Jolt REQUIRED)
crossway_module(physics crossway_site PRIVATE crossway_scenery $<LINK_ONLY:Jolt::Jolt>)

# Jolt's target also asks for a profiler and a debug renderer that its library lacks, so only the plain definitions are
# kept. They and its instruction set apply to the few files that include it.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
get_target_property(folders Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
string(GENEX_STRIP "${definitions}" definitions)
file(GLOB jolt_sources CONFIGURE_DEPENDS jolt/*.cpp)
set_source_files_properties(${jolt_sources} PROPERTIES
  COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG" COMPILE_OPTIONS "${options};-fno-rtti")
target_include_directories(crossway_physics SYSTEM PRIVATE ${folders})
