# The program, the shared library, its headers and the package that find_package(lastmove) reads.
include(CMakePackageConfigHelpers)

# Libraries that are not the system's, such as conda's, are found where they were when it was built.
set_target_properties(lastmove_cli lastmove PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lastmove)
install(TARGETS lastmove_cli COMPONENT program)
install(TARGETS lastmove EXPORT lastmove COMPONENT library)
install(DIRECTORY include/lastmove TYPE INCLUDE COMPONENT library)
install(EXPORT lastmove FILE lastmoveConfig.cmake NAMESPACE lastmove::
        DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(lastmoveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lastmoveConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT library)
