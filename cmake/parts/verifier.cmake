# The verifier alone. A referee compiles it with one command; the tests build it here, from the same
# one file and with none of the engine's objects or settings.
if(LASTMOVE_TESTS AND NOT LASTMOVE_SANITIZE)
    add_executable(lastmove-verify tools/verifier/main.cpp)
    target_include_directories(lastmove-verify PRIVATE include src)
    target_link_libraries(lastmove-verify PRIVATE ${zstd_LIBRARY} fmt::fmt ${utf8proc_LIBRARY}
                                                  $<$<BOOL:${iconv_LIBRARY}>:${iconv_LIBRARY}>)
    target_compile_options(lastmove-verify PRIVATE -O0)
    # The linter has read all of these files already.
    set_target_properties(lastmove-verify PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
