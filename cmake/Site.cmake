# The engine as WebAssembly, for scripts/site. It has the same layers as the program.
enable_language(C)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(features -fwasm-exceptions -msimd128)
# A shift or a constant that outgrows 32 bits of size_t must not pass.
add_compile_options(${features} -Wno-unused-command-line-argument -Wno-unused-private-field
                    -Werror=shift-count-overflow
                    -Werror=shift-overflow -Werror=integer-overflow -Werror=constant-conversion)
include(${CMAKE_CURRENT_LIST_DIR}/SiteLibraries.cmake)

# What platform/system_wasm.cpp replaces, and what no question of the page reaches.
set(lastmove_left_out
    "platform/(console|file_lock|machine|output_file|own_process|pages|process|run_files)\\."
    "platform/system_(linux|macos)" "check/" "checkpoint/" "gadgets/" "proof/writer/" "api/terminal_game")
list(JOIN lastmove_left_out "|" lastmove_left_out)
set(lastmove_left_out "^${PROJECT_SOURCE_DIR}/src/(${lastmove_left_out})")
include(${CMAKE_CURRENT_LIST_DIR}/Library.cmake)

# Reading the standard headers would be half of the build, so each group of targets shares them.
function(lastmove_optimise level first)
    target_precompile_headers(lastmove_${first} PRIVATE <algorithm> <chrono> <functional> <map> <memory>
                              <numeric> <set> <sstream> <unordered_map> <vector> <fmt/core.h>)
    target_compile_options(lastmove_${first} PRIVATE ${level})
    foreach(other IN LISTS ARGN)
        target_precompile_headers(lastmove_${other} REUSE_FROM lastmove_${first})
        target_compile_options(lastmove_${other} PRIVATE ${level})
    endforeach()
endfunction()

# Search is built for speed, and the rest for a short download.
lastmove_optimise(-O2 search values solvers solvers_portable games_portable)
lastmove_optimise(-Os base platform core games verifier)
lastmove_optimise(-Oz formats proof reductions batch draw api)

add_executable(solver src/site/entry.cpp)
# CMake lists a precompiled header among a target's objects.
list(TRANSFORM api_objects REPLACE ".+" "$<FILTER:\\0,EXCLUDE,pch$>")
lastmove_link_engine(solver)
set_target_properties(solver PROPERTIES SUFFIX .mjs)
target_compile_options(solver PRIVATE -Oz)
# The stack lies lowest, so that to overflow it is a trap and spoils no data. Above -O1 the link
# would need a newer Binaryen than comes with this Emscripten.
target_link_options(solver PRIVATE ${features} -O1 --no-entry -sASSERTIONS=0 -sENVIRONMENT=worker
                    -sDYNAMIC_EXECUTION=0 -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH
                    -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=16MB
                    LINKER:--stack-first,--compress-relocations,--strip-debug
                    -sINCOMING_MODULE_JS_API=wasmMemory,instantiateWasm
                    -sEXPORTED_FUNCTIONS=_lastmove_answer,_malloc
                    -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8)
