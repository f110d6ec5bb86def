# `lastmove serve`: the server and the page's files, all inside the program. Without npm the rest is
# still built, and `serve` then says what is missing.
lastmove_glob(server_sources src/server/*.cpp)
lastmove_add_sources(lastmove_cli ${server_sources})

set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${PROJECT_BINARY_DIR}/page)
find_program(NPM npm)
lastmove_glob(page_sources ${web}/src/*)
add_custom_command(OUTPUT ${page}/bundled BYPRODUCTS ${page}/page_files.cpp ${page}/licences.txt
                   DEPENDS ${page_sources} ${web}/index.html ${web}/package-lock.json
                           ${PROJECT_SOURCE_DIR}/cmake/BundlePage.cmake
                   COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -DWEB=${web} -DPAGE=${page}
                           -P ${PROJECT_SOURCE_DIR}/cmake/BundlePage.cmake
                   COMMENT "Bundling the page" VERBATIM)
target_sources(lastmove_cli PRIVATE ${page}/bundled ${page}/page_files.cpp)
