# The system libraries, gathered in the target lastmove_dependencies.
add_library(lastmove_dependencies INTERFACE)
set(lastmove_missing "")
# A file of each, by which a wheel finds its licence.
set(lastmove_dependency_files "")

# With conda's compiler, conda's libraries come first, and not the system's headers with its binaries.
if(DEFINED ENV{CONDA_PREFIX})
    set(conda $ENV{CONDA_PREFIX})
    cmake_path(IS_PREFIX conda ${CMAKE_CXX_COMPILER} has_conda_compiler)
    if(has_conda_compiler)
        list(APPEND CMAKE_PREFIX_PATH ${conda})
    endif()
endif()

# A library that ships a CMake package.
macro(lastmove_package package target debian)
    find_package(${package} QUIET)
    list(APPEND lastmove_dependency_files ${${package}_CONFIG} ${${package}_LIBRARY_RELEASE}
                                          ${${package}_LIBRARY})
    if(NOT TARGET ${target})
        list(APPEND lastmove_missing ${debian})
    elseif(NOT "${ARGN}" STREQUAL UNLINKED)
        target_link_libraries(lastmove_dependencies INTERFACE ${target})
    endif()
endmacro()

# A library that ships only headers and a binary, which may also have the names that follow.
macro(lastmove_library name header debian)
    cmake_parse_arguments(library "UNLINKED" "" "" ${ARGN})
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
    find_library(${name}_LIBRARY NAMES ${name} ${library_UNPARSED_ARGUMENTS})
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
        target_include_directories(lastmove_dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
        list(APPEND lastmove_dependency_files ${${name}_LIBRARY})
        if(NOT library_UNLINKED)
            target_link_libraries(lastmove_dependencies INTERFACE ${${name}_LIBRARY})
        endif()
    else()
        list(APPEND lastmove_missing ${debian})
    endif()
endmacro()

# A library that is all headers.
macro(lastmove_headers name header debian)
    find_path(${name}_INCLUDE_DIR ${header})
    if(${name}_INCLUDE_DIR)
        list(APPEND lastmove_dependency_files ${${name}_INCLUDE_DIR}/${header})
        target_include_directories(lastmove_dependencies SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
    else()
        list(APPEND lastmove_missing ${debian})
    endif()
endmacro()

lastmove_package(Threads Threads::Threads libc6-dev)
lastmove_package(fmt fmt::fmt libfmt-dev)
lastmove_package(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev)
lastmove_package(EXPAT EXPAT::EXPAT libexpat1-dev)
lastmove_package(ZLIB ZLIB::ZLIB zlib1g-dev)
lastmove_package(CLI11 CLI11::CLI11 libcli11-dev UNLINKED)
lastmove_library(nauty nausparse.h libnauty-dev UNLINKED)
lastmove_library(lemon lemon/matching.h liblemon-dev emon)
lastmove_library(cadical cadical.hpp libcadical-dev)
lastmove_library(utf8proc utf8proc.h libutf8proc-dev)
lastmove_library(zstd zstd.h libzstd-dev)
lastmove_library(cgraph graphviz/cgraph.h libgraphviz-dev)
lastmove_headers(rapidjson rapidjson/reader.h rapidjson-dev)
lastmove_headers(beast boost/beast.hpp libboost-dev)

if(lastmove_missing)
    list(JOIN lastmove_missing " " lastmove_missing)
    message(FATAL_ERROR "lastmove needs libraries that are missing. On Debian or Ubuntu, run:\n"
                        "  sudo apt-get install ${lastmove_missing}\n"
                        "Elsewhere, build in the conda environment of environment.yml.")
endif()

if(fmt_VERSION VERSION_GREATER_EQUAL 11)
    # Keeps fmt::format in fmt/core.h, which is much the lighter header of older versions.
    target_compile_definitions(lastmove_dependencies INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

# Part of the C library on Linux, unless another's header comes first, as conda's does.
find_library(iconv_LIBRARY iconv)
if(iconv_LIBRARY)
    target_link_libraries(lastmove_dependencies INTERFACE ${iconv_LIBRARY})
endif()

# Debian's shared nauty loads Cliquer, which is GPL. Its static one does not, but its thread-local
# variables are compiled for programs alone. So a shared library links the shared one, and a wheel
# then carries a stand-in for Cliquer.
find_library(nauty_STATIC_LIBRARY NAMES libnauty.a nauty)
set(in_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
target_link_libraries(lastmove_dependencies INTERFACE
                      "$<IF:${in_program},${nauty_STATIC_LIBRARY},${nauty_LIBRARY}>")
# On macOS, where malloc all but never fails, nauty keeps its own; see src/core/nauty.cpp.
if(NOT APPLE)
    target_link_options(lastmove_dependencies
                        INTERFACE LINKER:--defsym=alloc_error=lastmove_alloc_error)
endif()

# Debian keeps nauty.h apart from nauty's other headers.
find_path(nauty_ARCH_INCLUDE_DIR nauty.h PATH_SUFFIXES nauty REQUIRED)
target_include_directories(lastmove_dependencies SYSTEM INTERFACE ${nauty_ARCH_INCLUDE_DIR})
