cmake_minimum_required(VERSION 3.25)
# FindHDF5 needs the C language.
project(patience VERSION 3.0.0 DESCRIPTION "A distributed batch solver for solitaire games" LANGUAGES C CXX)

option(PATIENCE_TESTS "Build the tests (needs GoogleTest and RapidCheck)" OFF)
option(PATIENCE_NATIVE "Tune for this machine's processor; the program may then not run on others" OFF)
option(PATIENCE_STATIC_HDF5 "Link HDF5 into the program if that is possible, so that it starts sooner" ON)
option(PATIENCE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PATIENCE_FUZZ "Build the parsers' fuzzer (needs Clang)" OFF)
option(PATIENCE_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile a folder at once, and so read the large library headers fewer times" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(cmake/compiler.cmake)
add_subdirectory(src)
include(cmake/install.cmake)

if(PATIENCE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
