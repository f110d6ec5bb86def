# Makes each inline function of OBJECT private to it. Data, such as a type's identity, stays shared.
execute_process(COMMAND ${NM} --defined-only --format=posix ${OBJECT} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+ W " functions "${symbols}")
list(TRANSFORM functions REPLACE " W " "\n")
file(WRITE ${OBJECT}.private ${functions})
execute_process(COMMAND ${OBJCOPY} --localize-symbols=${OBJECT}.private ${OBJECT}
                COMMAND_ERROR_IS_FATAL ANY)
