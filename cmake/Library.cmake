# The engine: everything under src/ but the command line and the server. It is compiled once, and
# its objects go into the program, the shared library and the tests.
lastmove_glob(engine_sources src/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "^${PROJECT_SOURCE_DIR}/src/(cli|server)/")
set(kernel_sources ${engine_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.cpp$")
# LEMON's headers compile as C++17 only.
set(lemon_sources ${engine_sources})
list(FILTER lemon_sources INCLUDE REGEX "_lemon\\.cpp$")
list(FILTER engine_sources EXCLUDE REGEX "_(kernel|lemon)\\.cpp$")

set(lastmove_objects "")
macro(lastmove_object_library name)
    add_library(${name} OBJECT ${ARGN})
    target_link_libraries(${name} PRIVATE lastmove_dependencies)
    list(APPEND lastmove_objects $<TARGET_OBJECTS:${name}>)
endmacro()

# The part that knows no game, which can be built and tested alone.
lastmove_glob(base_sources src/platform/*.cpp src/core/*.cpp src/search/*.cpp)
list(REMOVE_ITEM engine_sources ${base_sources})
lastmove_object_library(lastmove_base)
lastmove_add_sources(lastmove_base ${base_sources})

lastmove_object_library(lastmove_engine)
lastmove_add_sources(lastmove_engine ${engine_sources})
include(${CMAKE_CURRENT_LIST_DIR}/Games.cmake)
set_source_files_properties(src/core/nauty.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(lemon_sources)
    lastmove_object_library(lastmove_lemon ${lemon_sources})
    set_target_properties(lastmove_lemon PROPERTIES CXX_STANDARD 17)
endif()

if(kernel_sources)
    lastmove_object_library(lastmove_portable ${kernel_sources})
    target_compile_definitions(lastmove_portable PRIVATE LASTMOVE_KERNEL=portable)
    # These objects come last on every link line. Of an inline function that several objects hold,
    # the linker keeps the first, so code outside the kernels never gets an AVX2 copy.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        lastmove_object_library(lastmove_avx2 ${kernel_sources})
        target_compile_definitions(lastmove_avx2 PRIVATE LASTMOVE_KERNEL=avx2)
        target_compile_options(lastmove_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt
                                                     $<$<CONFIG:Release>:-O3>)
        target_compile_definitions(lastmove_dependencies INTERFACE LASTMOVE_HAS_AVX2_KERNELS)
    endif()
endif()

# A link line lists a target's own objects, then those given as libraries, in order.
function(lastmove_link_engine target)
    target_link_libraries(${target} PRIVATE ${lastmove_objects} lastmove_dependencies)
endfunction()

add_library(lastmove SHARED ${lastmove_objects})
add_library(lastmove::lastmove ALIAS lastmove)
target_link_libraries(lastmove PRIVATE lastmove_dependencies)
target_compile_features(lastmove PUBLIC cxx_std_20)
target_include_directories(lastmove PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(lastmove PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
