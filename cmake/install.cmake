# The program finds its data in ../share/patience, so an installation can be moved.
set_target_properties(patience PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS patience DESTINATION bin)
install(DIRECTORY jobs published rules slurm weights DESTINATION share/patience USE_SOURCE_PERMISSIONS)
install(DIRECTORY analysis DESTINATION share/patience
        PATTERN __pycache__ EXCLUDE PATTERN .mypy_cache EXCLUDE PATTERN *.egg-info EXCLUDE PATTERN build EXCLUDE)
install(FILES docs/patience.1 DESTINATION share/man/man1)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/patience)
install(DIRECTORY docs DESTINATION share/doc/patience PATTERN patience.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The patience maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "openmpi-bin, python3 (>= 3.11), python3-h5py, python3-numpy, python3-pandas, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "hdf5-tools, slurm-client")
include(CPack)
