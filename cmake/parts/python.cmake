# The Python package. pip builds it through pyproject.toml. In an ordinary build it is laid out in
# build/python, with links to its sources, and works with PYTHONPATH=build/python.
option(LASTMOVE_PYTHON "Build the Python package" OFF)
if(NOT LASTMOVE_PYTHON)
    return()
endif()

if(NOT Python_EXECUTABLE AND EXISTS ${PROJECT_SOURCE_DIR}/.venv/bin/python)
    set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/.venv/bin/python)
endif()
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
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
nanobind_add_module(lastmove_python NB_SUPPRESS_WARNINGS)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
lastmove_add_sources(lastmove_python ${binding_sources})
lastmove_link_engine(lastmove_python)
set_target_properties(lastmove_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY ${package_build})
# With nothing else exported, calls inside the engine are direct, as they are in the program.
# alloc_error is for nauty; see src/core/nauty.cpp.
file(CONFIGURE OUTPUT python/exports.map CONTENT "{ global: PyInit__core; alloc_error; local: *; };\n")
target_link_options(lastmove_python PRIVATE
                    LINKER:--version-script=${PROJECT_BINARY_DIR}/python/exports.map)

if(SKBUILD)
    # The command is the program itself, so it starts with no Python. An environment's bin folder
    # has no fixed path to its packages, so the two each get a copy of the libraries.
    install(TARGETS lastmove_python DESTINATION lastmove COMPONENT python)
    install(TARGETS lastmove_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
    find_program(PATCHELF patchelf REQUIRED)
    add_library(lastmove_no_cliquer SHARED cmake/no_cliquer.cpp)
    file(CONFIGURE OUTPUT no_cliquer/versions.map CONTENT "CLIQUER_1 { global: *; };\n")
    target_link_options(lastmove_no_cliquer PRIVATE
                        LINKER:--version-script=${PROJECT_BINARY_DIR}/no_cliquer/versions.map)
    add_dependencies(lastmove_python lastmove_no_cliquer)

    # What no Debian package holds: nanobind, the hash map in it, and the page's packages.
    file(GLOB nanobind_licence ${nanobind_folder}-*.dist-info/licenses/LICENSE)
    file(READ ${nanobind_folder}/ext/robin_map/include/tsl/robin_map.h robin_map)
    string(REGEX REPLACE "#ifndef.*" "" robin_map "${robin_map}")
    file(WRITE ${PROJECT_BINARY_DIR}/robin-map "${robin_map}")
    install(FILES ${nanobind_licence} DESTINATION lastmove/licences RENAME nanobind COMPONENT python)
    install(FILES ${PROJECT_BINARY_DIR}/robin-map DESTINATION lastmove/licences COMPONENT python)
    install(FILES ${PROJECT_BINARY_DIR}/page/licences.txt DESTINATION lastmove/licences
            RENAME page COMPONENT python OPTIONAL)
    install(CODE "
        set(PATCHELF \"${PATCHELF}\")
        set(NO_CLIQUER \"$<TARGET_FILE:lastmove_no_cliquer>\")
        include(\"${PROJECT_SOURCE_DIR}/cmake/BundleLibraries.cmake\")
        lastmove_bundle_licences(\"\${CMAKE_INSTALL_PREFIX}/lastmove/licences\"
                                 \"$<TARGET_FILE:lastmove_python>\"
                                 \"${lastmove_dependency_files}\")
        lastmove_bundle_module(
            \"\${CMAKE_INSTALL_PREFIX}/lastmove/$<TARGET_FILE_NAME:lastmove_python>\")
        lastmove_bundle_program(\"${SKBUILD_SCRIPTS_DIR}/lastmove\" \"${SKBUILD_DATA_DIR}\")
    " COMPONENT python)
else()
    set(package_source ${PROJECT_SOURCE_DIR}/python/lastmove)
    file(GLOB package_parts CONFIGURE_DEPENDS RELATIVE ${package_source} ${package_source}/*.py
         ${package_source}/*.pyi ${package_source}/*.typed)
    file(MAKE_DIRECTORY ${package_build})
    foreach(part IN LISTS package_parts ITEMS cluster)
        file(CREATE_LINK ${package_source}/${part} ${package_build}/${part} SYMBOLIC)
    endforeach()
endif()
