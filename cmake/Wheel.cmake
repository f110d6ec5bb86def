# What a wheel holds beside the package's sources. The command is the program itself, so it starts
# with no Python.
install(TARGETS lastmove_python DESTINATION lastmove COMPONENT python)
install(TARGETS lastmove_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)

# What no Debian package holds: nanobind, the hash map in it, and the page's packages.
file(GLOB nanobind_licence ${nanobind_folder}-*.dist-info/licenses/LICENSE)
file(READ ${nanobind_folder}/ext/robin_map/include/tsl/robin_map.h robin_map)
string(REGEX REPLACE "#ifndef.*" "" robin_map "${robin_map}")
file(WRITE ${PROJECT_BINARY_DIR}/robin-map "${robin_map}")
install(FILES ${nanobind_licence} DESTINATION lastmove/licences RENAME nanobind COMPONENT python)
install(FILES ${PROJECT_BINARY_DIR}/robin-map DESTINATION lastmove/licences COMPONENT python)
install(FILES ${PROJECT_BINARY_DIR}/page/licences.txt DESTINATION lastmove/licences
        RENAME page COMPONENT python OPTIONAL)

# Built in a conda environment or on macOS, it uses the libraries and geng where they are.
if(APPLE OR NOT nauty_LIBRARY MATCHES "^/usr/")
    set_target_properties(lastmove_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    return()
endif()

find_program(GENG NAMES nauty-geng geng PATHS /usr/bin /usr/local/bin NO_DEFAULT_PATH)
if(NOT GENG)
    message(FATAL_ERROR "A wheel carries geng, which is missing. On Debian or Ubuntu, run:\n"
                        "  sudo apt-get install nauty")
endif()
file(REAL_PATH ${GENG} geng)
install(PROGRAMS ${geng} DESTINATION lastmove RENAME geng COMPONENT python)
install(PROGRAMS ${geng} DESTINATION ${SKBUILD_SCRIPTS_DIR} RENAME nauty-geng COMPONENT python)

find_program(PATCHELF patchelf REQUIRED)
add_library(lastmove_no_cliquer SHARED cmake/no_cliquer.cpp)
file(CONFIGURE OUTPUT no_cliquer/versions.map CONTENT "CLIQUER_1 { global: *; };\n")
target_link_options(lastmove_no_cliquer PRIVATE
                    LINKER:--version-script=${PROJECT_BINARY_DIR}/no_cliquer/versions.map)
add_dependencies(lastmove_python lastmove_no_cliquer)

# An environment's bin folder has no fixed path to its packages, so the two each get a copy of the
# libraries. The programs' second path holds inside the wheel, where auditwheel looks.
string(CONFIGURE [[
    set(PATCHELF "@PATCHELF@")
    set(NO_CLIQUER "$<TARGET_FILE:lastmove_no_cliquer>")
    include("@PROJECT_SOURCE_DIR@/cmake/BundleLibraries.cmake")
    set(package "${CMAKE_INSTALL_PREFIX}/lastmove")
    lastmove_bundle_licences("${package}/licences" "$<TARGET_FILE:lastmove_python>;@geng@"
                             "@lastmove_dependency_files@;@geng@")
    lastmove_bundle("${package}/lib" $ORIGIN/lib
                    "${package}/$<TARGET_FILE_NAME:lastmove_python>" "${package}/geng")
    lastmove_bundle("@SKBUILD_DATA_DIR@/lib/lastmove"
                    $ORIGIN/../lib/lastmove:$ORIGIN/../data/lib/lastmove
                    "@SKBUILD_SCRIPTS_DIR@/lastmove" "@SKBUILD_SCRIPTS_DIR@/nauty-geng")
]] bundling @ONLY)
install(CODE "${bundling}" COMPONENT python)
