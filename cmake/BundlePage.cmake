# Fetches Cytoscape.js, the font and the bundler into PAGE, once for each lock file, and bundles the
# page of WEB there. If the packages cannot be fetched the page is left empty, so that all but
# `serve` is still built, and the next build tries again.
file(SHA256 ${WEB}/package-lock.json lock)
set(stamp ${PAGE}/node_modules/.${lock})
if(NOT EXISTS ${stamp})
    file(COPY ${WEB}/package.json ${WEB}/package-lock.json DESTINATION ${PAGE})
    execute_process(COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit
                            --no-fund --no-update-notifier --fetch-retries=1
                    WORKING_DIRECTORY ${PAGE} RESULT_VARIABLE result OUTPUT_QUIET TIMEOUT 300)
    if(NOT result EQUAL 0)
        message(WARNING "lastmove serve is left out: npm could not fetch its packages.")
        file(TOUCH ${PAGE}/page.js ${PAGE}/page.css ${PAGE}/licences.txt)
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
file(TOUCH ${PAGE}/bundled)
