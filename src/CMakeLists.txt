# One library a folder. The links below are the architecture:
# cli -> run -> cluster, store -> sweep -> work -> job -> core, and cli -> games -> work.

set(MPI_CXX_SKIP_MPICXX ON)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(CLI11 REQUIRED)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS mpi serialization)
include(${PROJECT_SOURCE_DIR}/cmake/hdf5.cmake)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)

# patience_library(FOLDER [COLD] LINKS...). The library of games/peg/rules is peg_rules.
# A COLD one has no inner loop, and compiles far sooner with less optimisation.
function(patience_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 is COLD "" "")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    patience_library_name(name ${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/cli/(main|games).cpp$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${is_UNPARSED_ARGUMENTS})
    if(is_COLD AND NOT PATIENCE_SANITIZE)
        target_compile_options(${name} PRIVATE -Og)
    endif()
endfunction()

set(version_source ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(version_stamp BYPRODUCTS ${version_source} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${version_source}
            -P ${PROJECT_SOURCE_DIR}/cmake/version.cmake)
add_library(version STATIC ${version_source})
target_include_directories(version PRIVATE .)
add_dependencies(version version_stamp)

patience_library(core fmt::fmt Boost::headers Threads::Threads)
target_include_directories(core PUBLIC .)
target_link_libraries(core PRIVATE ICU::uc ICU::i18n ${DEFLATE_LIBRARY})
target_include_directories(core SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})

patience_library(job COLD core nlohmann_json::nlohmann_json)
target_link_libraries(job PRIVATE tomlplusplus::tomlplusplus)

patience_library(work COLD job)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS work/page.html)
file(READ work/page.html PAGE)
configure_file(work/page_template.cpp.in page_template.cpp @ONLY)
target_sources(work PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)

patience_library(sweep work)

patience_library(store COLD sweep)
target_link_libraries(store PRIVATE version hdf5_library)
if(HDF5_IS_PARALLEL)
    # Its header includes mpi.h, though only its serial interface is used.
    target_link_libraries(store PRIVATE MPI::MPI_CXX)
endif()

patience_library(cluster COLD sweep)
target_link_libraries(cluster PRIVATE MPI::MPI_CXX Boost::mpi Boost::serialization)

patience_library(run COLD cluster store)
patience_library(run/query run)
target_link_libraries(run_query PRIVATE OpenSSL::Crypto)

add_library(game_list STATIC cli/games.cpp)
target_link_libraries(game_list PUBLIC work)
patience_folders(games ${CMAKE_CURRENT_SOURCE_DIR}/games)
foreach(game ${games})
    add_subdirectory(games/${game})
    target_link_libraries(game_list PRIVATE ${game})
endforeach()

patience_library(cli/printing COLD run_query game_list)
patience_library(cli COLD cli_printing)
target_link_libraries(cli PRIVATE version CLI11::CLI11)
patience_library(cli/commands COLD cli)

add_executable(patience cli/main.cpp)
target_link_libraries(patience PRIVATE cli_commands)

# The program looks for its scripts and weights beside itself, so no path is compiled in.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/patience)
foreach(folder analysis jobs published slurm weights)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/patience/${folder} SYMBOLIC)
endforeach()
