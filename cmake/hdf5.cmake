# Defines hdf5_library. A shared HDF5 may load curl and thirty more libraries, which takes longer than most positions
# take to solve, so the static one beside it is preferred.
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
add_library(hdf5_library INTERFACE)

string(REPLACE "/libhdf5.so" "/libhdf5.a" static_hdf5 "${HDF5_C_LIBRARIES}")
try_compile(static_hdf5_links SOURCE_FROM_CONTENT open.cpp
    "extern \"C\" int H5open(); int main() { return H5open(); }" LINK_LIBRARIES ${static_hdf5} NO_CACHE)

if(PATIENCE_STATIC_HDF5 AND static_hdf5_links)
    target_include_directories(hdf5_library SYSTEM INTERFACE ${HDF5_C_INCLUDE_DIRS})
    target_compile_options(hdf5_library INTERFACE ${HDF5_C_DEFINITIONS})
    target_link_libraries(hdf5_library INTERFACE ${static_hdf5})
else()
    target_link_libraries(hdf5_library INTERFACE HDF5::HDF5)
endif()
