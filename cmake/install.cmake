# cmake --install, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/truce)

set_target_properties(truce truce-serve PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS truce truce-serve truce-verify)
install(TARGETS truce_library EXPORT targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/truce TYPE INCLUDE)
install(EXPORT targets NAMESPACE truce:: DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/truce-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/truce-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/truce-config-version.cmake
        DESTINATION ${package_folder})

install(FILES packaging/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME truce)
install(FILES LICENSE TYPE DOC RENAME copyright)
truce_install_notices(${CMAKE_INSTALL_DOCDIR}/licenses)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/packaging/manual\" \"$<TARGET_FILE:truce>\"
                              OUTPUT_FILE \"${PROJECT_BINARY_DIR}/truce.1\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/truce.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The truce developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgmp-dev, libflint-dev, libcadical-dev, coinor-libclp-dev, libtbb-dev, libfmt-dev, libicu-dev, zlib1g-dev, libnauty-dev | libnauty2-dev")
set(CPACK_PACKAGE_DESCRIPTION "Counts and lists placements, proves formulas, and finds the largest peaceful armies.")
include(CPack)
