# The engine, as a target for each layer of src/. A layer may include and call only the layers that
# are named after its folders, and those below them. The objects are compiled once, and go into the
# program, the shared library and the tests.
set(lastmove_layer_folders "")

target_include_directories(lastmove_dependencies
                           INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(lastmove_dependencies INTERFACE LASTMOVE_VERSION="${PROJECT_VERSION}"
                                                           LASTMOVE_SEED=${LASTMOVE_SEED})

# src/platform/allocation.cpp counts what our objects allocate, and those of static libraries. On
# Linux the operators themselves stay those of the program that we are part of.
if(NOT APPLE)
    set(wrapped _Znwm _Znam _ZnwmRKSt9nothrow_t _ZnwmSt11align_val_t _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm
                _ZdlPvSt11align_val_t _ZdlPvmSt11align_val_t)
    list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
    target_link_options(lastmove_dependencies INTERFACE ${wrapped})
endif()

# The kernels that are also compiled for AVX-512: those that it makes quicker.
set(lastmove_wide_kernels "(kayles/(set_search|small_graphs)|general_position/engine)_kernel")
set(lastmove_avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
set(lastmove_avx512_flags ${lastmove_avx2_flags} -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi
                          -mavx512vbmi2 -mavx512bitalg -mavx512vpopcntdq)

# The objects of a layer's kernels, which are compiled once for each level.
function(lastmove_add_kernels layer variable)
    set(sources ${ARGN})
    foreach(level IN LISTS lastmove_kernel_levels)
        if(level STREQUAL avx512)
            list(FILTER sources INCLUDE REGEX "${lastmove_wide_kernels}")
        endif()
        if(NOT sources)
            continue()
        endif()
        set(target ${layer}_${level})
        add_library(${target} OBJECT ${sources})
        target_link_libraries(${target} PRIVATE lastmove_dependencies)
        target_compile_definitions(${target} PRIVATE LASTMOVE_KERNEL=${level})
        if(level STREQUAL portable)
            list(APPEND ${variable} $<TARGET_OBJECTS:${target}>)
            continue()
        endif()
        target_compile_options(${target} PRIVATE ${lastmove_${level}_flags}
                               $<$<CONFIG:Release>:-O3> $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
        # The linker would keep just one copy of each inline function, and that might be one of
        # this level. So these objects become one, in which all such copies are private.
        set(sealed ${PROJECT_BINARY_DIR}/${target}.o)
        add_custom_command(
            OUTPUT ${sealed} DEPENDS ${target} $<TARGET_OBJECTS:${target}>
            COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${sealed} $<TARGET_OBJECTS:${target}>
            COMMAND ${CMAKE_COMMAND} -DOBJECT=${sealed} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
                    -P ${PROJECT_SOURCE_DIR}/cmake/SealKernels.cmake
            COMMAND_EXPAND_LISTS VERBATIM)
        add_custom_target(${target}_sealed DEPENDS ${sealed})
        add_dependencies(${layer} ${target}_sealed)
        list(APPEND ${variable} ${sealed})
    endforeach()
    set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

# Defines the target lastmove_NAME, and NAME_objects: its objects and those of all below it. A
# subfolder that an earlier layer has taken is left out.
function(lastmove_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;ON")
    set(target lastmove_${name})
    set(sources "")
    foreach(folder IN LISTS layer_FOLDERS)
        lastmove_glob(found src/${folder}/*.cpp)
        list(APPEND sources ${found})
    endforeach()
    list(FILTER sources EXCLUDE REGEX "${lastmove_left_out}")
    foreach(taken IN LISTS lastmove_layer_folders)
        list(FILTER sources EXCLUDE REGEX "^${PROJECT_SOURCE_DIR}/src/${taken}/")
    endforeach()
    foreach(kind kernel lemon)
        set(${kind}_sources ${sources})
        list(FILTER ${kind}_sources INCLUDE REGEX "_${kind}\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "_${kind}\\.cpp$")
    endforeach()

    add_library(${target} OBJECT)
    if(NOT sources)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/nothing.cpp)
    endif()
    lastmove_add_sources(${target} ${sources})
    target_link_libraries(${target} PRIVATE lastmove_dependencies)
    set(objects $<TARGET_OBJECTS:${target}>)
    if(kernel_sources)
        lastmove_add_kernels(${target} objects ${kernel_sources})
    endif()
    # LEMON's headers compile as C++17 only.
    if(lemon_sources)
        add_library(${target}_lemon OBJECT ${lemon_sources})
        target_link_libraries(${target}_lemon PRIVATE lastmove_dependencies)
        set_target_properties(${target}_lemon PROPERTIES CXX_STANDARD 17)
        list(APPEND objects $<TARGET_OBJECTS:${target}_lemon>)
    endif()

    set(visible ${layer_FOLDERS})
    foreach(lower IN LISTS layer_ON)
        list(APPEND objects ${${lower}_objects})
        list(APPEND visible ${${lower}_visible})
    endforeach()
    list(REMOVE_DUPLICATES objects)
    list(REMOVE_DUPLICATES visible)
    set(${name}_objects ${objects} PARENT_SCOPE)
    set(${name}_visible ${visible} PARENT_SCOPE)
    set(lastmove_layer_folders ${lastmove_layer_folders} ${layer_FOLDERS} PARENT_SCOPE)
    list(JOIN visible "," visible)
    foreach(folder IN LISTS layer_FOLDERS)
        set_property(GLOBAL APPEND PROPERTY lastmove_visible_folders "${folder}=${visible}")
    endforeach()

    # A call that points upwards is an undefined symbol here. The link options need core/.
    if(LASTMOVE_TESTS AND NOT (LASTMOVE_SANITIZE OR APPLE) AND NOT name MATCHES "^(base|platform)$")
        add_library(${target}_alone MODULE ${PROJECT_SOURCE_DIR}/cmake/nothing.cpp)
        target_link_libraries(${target}_alone PRIVATE ${objects} lastmove_dependencies)
        target_link_options(${target}_alone PRIVATE LINKER:--no-undefined)
        add_dependencies(${target}_alone ${target})
        set_target_properties(${target}_alone PROPERTIES LIBRARY_OUTPUT_DIRECTORY layers)
    endif()
endfunction()

# The tools of macOS cannot seal an object.
set(lastmove_kernel_levels portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT (LASTMOVE_ONE_KERNEL OR APPLE))
    set(lastmove_has_avx2 ON)
    list(APPEND lastmove_kernel_levels avx2 avx512)
    target_compile_definitions(lastmove_dependencies INTERFACE LASTMOVE_HAS_X86_KERNELS)
endif()

lastmove_layer(base FOLDERS base)
lastmove_layer(platform FOLDERS platform ON base)
lastmove_layer(core FOLDERS core ON platform)
lastmove_layer(values FOLDERS values ON core)
lastmove_layer(games FOLDERS games ON values)
lastmove_layer(verifier FOLDERS proof/verifier ON games)
lastmove_layer(formats FOLDERS formats ON games)
lastmove_layer(search FOLDERS search ON values)
lastmove_layer(solvers FOLDERS solvers ON games search)
lastmove_layer(proof FOLDERS proof ON verifier formats solvers)
lastmove_layer(reductions FOLDERS reductions check ON formats solvers)
lastmove_layer(batch FOLDERS checkpoint batch analysis ON proof)
lastmove_layer(draw FOLDERS draw ON batch reductions)
lastmove_layer(gadgets FOLDERS gadgets ON draw)
lastmove_layer(api FOLDERS api ON gadgets)
include(${CMAKE_CURRENT_LIST_DIR}/Games.cmake)
set_source_files_properties(src/core/nauty.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

get_property(visible_folders GLOBAL PROPERTY lastmove_visible_folders)
add_custom_target(lastmove_includes
                  COMMAND ${CMAKE_COMMAND} -DSOURCES=${PROJECT_SOURCE_DIR}/src
                          "-DLAYERS=${visible_folders}" -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
                  VERBATIM)

function(lastmove_link_engine target)
    target_link_libraries(${target} PRIVATE ${api_objects} lastmove_dependencies)
    add_dependencies(${target} lastmove_includes lastmove_solvers)
endfunction()

if(EMSCRIPTEN)
    return()
endif()
add_library(lastmove SHARED cmake/nothing.cpp)
add_library(lastmove::lastmove ALIAS lastmove)
lastmove_link_engine(lastmove)
target_compile_features(lastmove PUBLIC cxx_std_20)
target_include_directories(lastmove PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(lastmove PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
