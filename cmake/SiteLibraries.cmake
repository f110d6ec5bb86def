# The libraries as WebAssembly, from the sources that scripts/site-tools unpacks, gathered in the
# target lastmove_dependencies.
set(libraries ${LASTMOVE_SITE_LIBRARIES})
add_library(lastmove_dependencies INTERFACE)
target_include_directories(lastmove_dependencies SYSTEM INTERFACE ${libraries}/include
                                                                  ${libraries}/include/nauty)
# The consteval checks of fmt 9 do not compile with this Clang. The native build makes them.
target_compile_definitions(lastmove_dependencies INTERFACE FMT_HEADER_ONLY FMT_CONSTEVAL=
                                                           LEMON_ONLY_TEMPLATES)
# This standard library counts std::jthread as experimental.
target_compile_definitions(lastmove_dependencies INTERFACE _LIBCPP_ENABLE_EXPERIMENTAL
                                                           _LIBCPP_DISABLE_DEPRECATION_WARNINGS)

function(lastmove_site_library name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "IN" "FILES;EXCEPT;OPTIONS")
    list(TRANSFORM library_FILES PREPEND ${libraries}/${library_IN}/)
    file(GLOB sources ${library_FILES})
    foreach(unwanted IN LISTS library_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "/${unwanted}\\.c(pp)?$")
    endforeach()
    add_library(${name} STATIC ${sources})
    target_compile_options(${name} PRIVATE -w -Os ${library_OPTIONS})
    target_link_libraries(lastmove_dependencies INTERFACE ${name})
endfunction()

# nauty's alloc_error gives way to ours; see src/core/nauty.cpp.
file(CONFIGURE OUTPUT alloc_error.h CONTENT [[
#define alloc_error lastmove_alloc_error
__attribute__((weak)) void alloc_error(const char*);
]])
lastmove_site_library(nauty IN nauty FILES nauty.c nautil.c nausparse.c naugraph.c schreier.c naurng.c
                      OPTIONS -O2 -I${libraries}/include -I${libraries}/include/nauty
                              -include ${PROJECT_BINARY_DIR}/alloc_error.h)
lastmove_site_library(cadical IN cadical/src FILES *.cpp EXCEPT cadical mobical ccadical ipasir
                      OPTIONS -std=c++17 -DNBUILD -DQUIET -DNTRACING -DNCONTRACTS -DNCLOSEFROM)
set_target_properties(cadical PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These reuse the private names of other files.
set_source_files_properties(${libraries}/cadical/src/compact.cpp ${libraries}/cadical/src/lookahead.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
lastmove_site_library(expat IN expat/expat/lib FILES xmlparse.c xmlrole.c xmltok.c
                      OPTIONS -DBYTEORDER=1234 -DXML_NS -DXML_DTD -DXML_GE=1 -DXML_CONTEXT_BYTES=1024
                              -DXML_POOR_ENTROPY -I${libraries}/expat/expat/lib)
lastmove_site_library(utf8proc IN utf8proc FILES utf8proc.c)
lastmove_site_library(zlib IN zlib FILES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
lastmove_site_library(zstd IN libzstd/lib FILES common/*.c decompress/*.c EXCEPT debug pool threading)
lastmove_site_library(cgraph IN graphviz/lib FILES cgraph/*.c cdt/*.c
                      EXCEPT cmpnd "main[0-9]?" tester dthash dtlist dtstat
                      OPTIONS -std=gnu11 -DHAVE_UNISTD_H -DHAVE_STRCASECMP -DPACKAGE_VERSION=""
                              -I${libraries}/graphviz/lib/cdt -I${libraries}/graphviz/lib/cgraph)
