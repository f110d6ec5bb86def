# The Python package. pip builds it through pyproject.toml. In an ordinary build it is laid out in
# build/python, with links to its sources, and works with PYTHONPATH=build/python.
option(LASTMOVE_PYTHON "Build the Python package" OFF)
if(NOT LASTMOVE_PYTHON)
    return()
endif()

if(NOT Python_EXECUTABLE AND EXISTS ${PROJECT_SOURCE_DIR}/.venv/bin/python)
    set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/.venv/bin/python)
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
    message(FATAL_ERROR "lastmove needs the headers of Python 3.10 or newer. On Debian or Ubuntu, "
                        "run:\n  sudo apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -c "import nanobind; print(nanobind.__path__[0])"
                OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT nanobind_folder)
    message(WARNING "The Python package is left out: ${Python_EXECUTABLE} lacks nanobind. "
                    "Run scripts/python-tools, and configure again.")
    return()
endif()
# pip puts nanobind in a new folder for each build. From a fixed place, it is compiled only once.
foreach(part cmake ext include src)
    file(COPY ${nanobind_folder}/${part} DESTINATION ${PROJECT_BINARY_DIR}/nanobind)
endforeach()
include(${PROJECT_BINARY_DIR}/nanobind/cmake/nanobind-config.cmake)

set(package_build ${PROJECT_BINARY_DIR}/python/lastmove)
lastmove_glob(binding_sources ${PROJECT_SOURCE_DIR}/python/binding/*.cpp)
# pip asks for the stable ABI from Python 3.12, and nanobind's library is named for what it gets.
nanobind_add_module(lastmove_python STABLE_ABI NB_SUPPRESS_WARNINGS)
foreach(library nanobind-static nanobind-static-abi3)
    if(TARGET ${library})
        set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
endforeach()
lastmove_add_sources(lastmove_python ${binding_sources})
lastmove_link_engine(lastmove_python)
set_target_properties(lastmove_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY ${package_build})
# With nothing else exported, calls inside the engine are direct, as they are in the program.
# alloc_error is for nauty; see src/core/nauty.cpp.
if(APPLE)
    target_link_options(lastmove_python PRIVATE LINKER:-exported_symbol,_PyInit__core)
else()
    file(CONFIGURE OUTPUT python/exports.map CONTENT "{ global: PyInit__core; alloc_error; local: *; };\n")
    target_link_options(lastmove_python PRIVATE
                        LINKER:--version-script=${PROJECT_BINARY_DIR}/python/exports.map)
endif()

if(SKBUILD)
    include(cmake/Wheel.cmake)
else()
    set(package_source ${PROJECT_SOURCE_DIR}/python/lastmove)
    file(GLOB package_parts CONFIGURE_DEPENDS RELATIVE ${package_source} ${package_source}/*.py
         ${package_source}/*.pyi ${package_source}/*.typed)
    file(MAKE_DIRECTORY ${package_build})
    foreach(part IN LISTS package_parts ITEMS cluster)
        file(CREATE_LINK ${package_source}/${part} ${package_build}/${part} SYMBOLIC)
    endforeach()
endif()
