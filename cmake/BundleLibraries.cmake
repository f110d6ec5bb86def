# Run while a wheel is laid out, so that any wheel carries the shared libraries that it needs.

function(lastmove_patch)
    execute_process(COMMAND ${PATCHELF} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The libraries that the binaries need, but for Cliquer and those that every Linux has (PEP 599).
function(lastmove_libraries_of variable)
    file(GET_RUNTIME_DEPENDENCIES MODULES ${ARGN} RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(cliquer|c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z))\\.so")
    set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

# Copies the libraries of the binaries into the folder, which the binaries then find by `rpath`. They
# get names of their own, lest one be mixed up with another package's build of it in the same
# process, such as Sage's nauty.
function(lastmove_bundle folder rpath)
    lastmove_libraries_of(libraries ${ARGN})
    file(MAKE_DIRECTORY ${folder})
    set(copies "")
    file(COPY_FILE ${NO_CLIQUER} ${folder}/liblastmove_no_cliquer.so)
    set(renamings --replace-needed libcliquer.so.1 liblastmove_no_cliquer.so)
    foreach(library IN LISTS libraries)
        get_filename_component(name ${library} NAME)
        string(REPLACE ".so" "-lastmove.so" own_name ${name})
        set(copy ${folder}/${own_name})
        file(COPY_FILE ${library} ${copy})
        lastmove_patch(--set-soname ${own_name} ${copy})
        lastmove_patch(--set-rpath $ORIGIN ${copy})
        list(APPEND copies ${copy})
        list(APPEND renamings --replace-needed ${name} ${own_name})
    endforeach()
    lastmove_patch(--set-rpath ${rpath} ${ARGN})
    lastmove_patch(${renamings} ${ARGN} ${copies})
endfunction()

# The licences of the libraries that the binaries load, and of the packages that own the files in
# `compiled_in`. Only Debian and its kin tell where a file's licence is.
function(lastmove_bundle_licences folder binaries compiled_in)
    find_program(DPKG_QUERY dpkg-query)
    file(MAKE_DIRECTORY ${folder})
    lastmove_libraries_of(libraries ${binaries})
    foreach(file IN LISTS libraries compiled_in)
        # A library may be found through a link that no package owns, so its name is looked up.
        file(REAL_PATH ${file} file)
        get_filename_component(name ${file} NAME)
        execute_process(COMMAND ${DPKG_QUERY} --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
        string(REGEX MATCH "^[^:]+" package "${owner}")
        set(notice /usr/share/doc/${package}/copyright)
        if(NOT EXISTS ${notice})
            message(WARNING "The wheel lacks the licence of ${name}: add it if you pass it on.")
            continue()
        endif()
        file(COPY_FILE ${notice} ${folder}/${package})
        file(READ ${notice} text)
        string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
        foreach(licence IN LISTS cited)
            if(EXISTS ${licence})
                file(COPY ${licence} DESTINATION ${folder} FOLLOW_SYMLINK_CHAIN)
            endif()
        endforeach()
    endforeach()
endfunction()
