# The component `library` is libcrossway, and `program` is all the rest.
include(CMakePackageConfigHelpers)

# The scripts build with libraries from a cache, which an installation must not rely on.
if(DEFINED ENV{CROSSWAY_CACHE})
  set(is_cached ON)
endif()
option(CROSSWAY_BUNDLE "Install copies of the libraries too, so that the folder can be moved anywhere" ${is_cached})

set_target_properties(crossway PROPERTIES INSTALL_RPATH $ORIGIN/../lib INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(crossway_engine PROPERTIES INSTALL_RPATH $ORIGIN/.. INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS crossway_library EXPORT crossway DESTINATION lib COMPONENT library)
install(TARGETS crossway_engine DESTINATION lib/crossway COMPONENT library)
install(DIRECTORY bindings/c/include/ DESTINATION include COMPONENT library)
install(EXPORT crossway NAMESPACE crossway:: FILE crossway-config.cmake DESTINATION lib/cmake/crossway COMPONENT library)
write_basic_package_version_file(crossway-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/crossway-config-version.cmake DESTINATION lib/cmake/crossway COMPONENT library)
install(FILES LICENSE DESTINATION share/crossway COMPONENT library)
install(DIRECTORY examples presets DESTINATION share/crossway COMPONENT library PATTERN __pycache__ EXCLUDE)

install(TARGETS crossway DESTINATION bin COMPONENT program)
if(TARGET crossway_mpi)
  install(TARGETS crossway_mpi DESTINATION bin COMPONENT program)
endif()
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/crossway/web DESTINATION share/crossway OPTIONAL COMPONENT program)
install(DIRECTORY docs bindings/unity DESTINATION share/crossway COMPONENT program)
install(FILES README.md DESTINATION share/crossway COMPONENT program)

if(CROSSWAY_BUNDLE)
  install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/bundle\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
    COMMAND_ERROR_IS_FATAL ANY)" ALL_COMPONENTS)
endif()
