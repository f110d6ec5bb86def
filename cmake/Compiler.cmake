# Flags for all of our own code, and how sources are gathered.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC raises this on correct uses of std::optional and std::variant.
    add_compile_options(-Wno-maybe-uninitialized)
endif()
if(LASTMOVE_WERROR)
    add_compile_options(-Werror)
endif()
if(LASTMOVE_SANITIZE)
    add_compile_options(-fsanitize=${LASTMOVE_SANITIZE} -fno-sanitize-recover=all)
    add_compile_definitions(LASTMOVE_SANITIZED)
    add_link_options(-fsanitize=${LASTMOVE_SANITIZE})
endif()

function(lastmove_glob variable)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# By default each folder is compiled as one unit, in a fraction of the time of a file at a time. So
# the files of a folder must not reuse a name in their unnamed namespaces.
function(lastmove_add_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${LASTMOVE_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        get_filename_component(folder ${source} DIRECTORY)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
