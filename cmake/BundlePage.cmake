# Fetches Cytoscape.js, the font and the bundler into PAGE, once for each lock file, and bundles the
# page of WEB into a source file there. If the packages cannot be fetched the page is left out, so
# that all but `serve` is still built, and the next build tries again.
cmake_minimum_required(VERSION 3.22)

# Takes pairs of a file and its type. They become constants, which cost nothing until they are served.
function(write_page_files)
    set(entries "")
    while(ARGN)
        list(POP_FRONT ARGN file type)
        file(READ ${file} text)
        get_filename_component(name ${file} NAME)
        string(REPLACE index.html "" name ${name})
        string(APPEND entries
               "{\"/${name}\", \"${type}; charset=utf-8\", R\"lastmove_page(${text})lastmove_page\"},\n")
    endwhile()
    file(WRITE ${PAGE}/page_files.cpp "#include \"server/page_files.hpp\"

std::vector<lastmove::server::PageFile> lastmove::server::page_files() { return {\n${entries}}; }\n")
endfunction()

file(SHA256 ${WEB}/package-lock.json lock)
set(stamp ${PAGE}/node_modules/.${lock})
if(NOT EXISTS ${stamp})
    file(COPY ${WEB}/package.json ${WEB}/package-lock.json DESTINATION ${PAGE})
    execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit
                            --no-fund --no-update-notifier --fetch-retries=1
                    WORKING_DIRECTORY ${PAGE} RESULT_VARIABLE result OUTPUT_QUIET TIMEOUT 300)
    if(NOT result EQUAL 0)
        message(WARNING "lastmove serve is left out: npm is missing, or could not fetch its packages.")
        write_page_files()
        return()
    endif()
    file(TOUCH ${stamp})
endif()

set(ENV{NODE_PATH} ${PAGE}/node_modules)
execute_process(COMMAND ${PAGE}/node_modules/.bin/esbuild page=${WEB}/src/main.ts
                        page=${WEB}/src/style/page.css --outdir=${PAGE} --bundle --minify
                        --format=esm --target=es2022 --loader:.woff2=dataurl --log-level=warning
                COMMAND_ERROR_IS_FATAL ANY)
file(READ ${PAGE}/node_modules/cytoscape/LICENSE cytoscape)
file(READ ${PAGE}/node_modules/@fontsource-variable/inter/LICENSE font)
file(WRITE ${PAGE}/licences.txt "Cytoscape.js\n\n${cytoscape}\n\nThe Inter typeface\n\n${font}")
write_page_files(${WEB}/index.html text/html ${PAGE}/page.js text/javascript ${PAGE}/page.css text/css
                 ${PAGE}/licences.txt text/plain)
file(TOUCH ${PAGE}/bundled)
