# `lastmove serve`: the server, its HTTP module and the page's files, all inside the program.
# Without cpp-httplib or npm the rest is still built, and `serve` then says what is missing.
file(GLOB server_sources CONFIGURE_DEPENDS src/server/*.cpp)
lastmove_add_sources(lastmove_cli ${server_sources})
target_link_libraries(lastmove_cli PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(src/server/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${PROJECT_BINARY_DIR}/page)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
endif()
find_program(NPM npm)

set(page_lacks "")
if(NOT httplib_FOUND)
    string(APPEND page_lacks " pkg-config libcpp-httplib-dev")
endif()
if(NOT NPM)
    string(APPEND page_lacks " npm")
endif()
if(page_lacks)
    set(page_lacks "a tool or library was missing. On Debian or Ubuntu, run 'sudo apt-get install${page_lacks}'")
    message(WARNING "lastmove serve is left out: ${page_lacks}, and run CMake again.")
    set_source_files_properties(src/server/embedded.cpp PROPERTIES
                                COMPILE_DEFINITIONS "LASTMOVE_PAGE_LACKS=\"${page_lacks}\"")
    return()
endif()

# The system's cpp-httplib loads OpenSSL and Brotli, which would slow the start of every command.
# So what uses it is a module, which the program carries as data and loads only to serve.
lastmove_glob(http_sources src/server/http/*.cpp)
add_library(lastmove_http MODULE)
lastmove_add_sources(lastmove_http ${http_sources})
target_include_directories(lastmove_http PRIVATE src)
target_link_libraries(lastmove_http PRIVATE PkgConfig::httplib Threads::Threads)
target_compile_options(lastmove_http PRIVATE $<$<CONFIG:Release>:-Og>)
add_custom_command(OUTPUT ${page}/http.module DEPENDS lastmove_http
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:lastmove_http> ${page}/http.module)

lastmove_glob(page_sources ${web}/src/*)
add_custom_command(OUTPUT ${page}/bundled BYPRODUCTS ${page}/page.js ${page}/page.css ${page}/licences.txt
                   DEPENDS ${page_sources} ${web}/package-lock.json
                   COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -DWEB=${web} -DPAGE=${page}
                           -P ${PROJECT_SOURCE_DIR}/cmake/BundlePage.cmake
                   COMMENT "Bundling the page" VERBATIM)
configure_file(${web}/index.html ${page}/index.html COPYONLY)

set(page_files http.module index.html page.js page.css licences.txt)
list(TRANSFORM page_files PREPEND ${page}/)
target_sources(lastmove_cli PRIVATE ${page}/bundled ${page_files})
set_source_files_properties(src/server/embedded.cpp PROPERTIES OBJECT_DEPENDS "${page_files}"
                            COMPILE_DEFINITIONS "LASTMOVE_PAGE=\"${page}/\"")
