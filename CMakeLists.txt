cmake_minimum_required(VERSION 3.22)
project(lastmove VERSION 0.2.0 DESCRIPTION "Exact solver for PSPACE-complete games" LANGUAGES CXX)

option(LASTMOVE_TESTS "Build the tests" OFF)
option(LASTMOVE_WERROR "Treat warnings as errors" OFF)
option(LASTMOVE_UNITY "Compile each folder as one unit" ON)
set(LASTMOVE_SEED 0 CACHE STRING "Seeds the fingerprints, for a second run that shares none")
option(LASTMOVE_ONE_KERNEL "Compile each kernel once, with the flags of all other code" OFF)
set(LASTMOVE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
if(EMSCRIPTEN)
    include(cmake/Site.cmake)
    return()
endif()
if(APPLE)
    set(lastmove_left_out "_(wasm|linux)\\.cpp$")
else()
    set(lastmove_left_out "_(wasm|macos)\\.cpp$")
endif()
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

lastmove_glob(cli_sources src/cli/*.cpp)
add_executable(lastmove_cli)
lastmove_add_sources(lastmove_cli ${cli_sources})
lastmove_link_engine(lastmove_cli)
target_link_libraries(lastmove_cli PRIVATE CLI11::CLI11)
set_target_properties(lastmove_cli PROPERTIES OUTPUT_NAME lastmove)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(lastmove_cli PRIVATE $<$<CONFIG:Release>:-Og>)

include(cmake/Install.cmake)

# Optional parts, each with its own switch.
lastmove_glob(parts cmake/parts/*.cmake)
foreach(part IN LISTS parts)
    include(${part})
endforeach()

if(LASTMOVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
