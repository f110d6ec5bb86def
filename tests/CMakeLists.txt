# Each folder here that holds *_test.cpp files is one program, test_FOLDER, and one CTest test.
find_package(GTest REQUIRED)
set(LASTMOVE_TEST_FILTER "" CACHE STRING "Build and run only the tests with this in their name")

lastmove_glob(support_sources support/*.cpp)
add_library(lastmove_test_support OBJECT)
lastmove_add_sources(lastmove_test_support ${support_sources})
target_include_directories(lastmove_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lastmove_test_support PUBLIC lastmove_dependencies GTest::gmock_main)
set_source_files_properties(support/data.cpp PROPERTIES COMPILE_DEFINITIONS
                            LASTMOVE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

lastmove_glob(test_sources *_test.cpp)
set(folders "")
foreach(source IN LISTS test_sources)
    file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REGEX REPLACE "/.*" "" folder ${path})
    file(STRINGS ${source} chosen_tests REGEX "^TEST.*${LASTMOVE_TEST_FILTER}")
    if(chosen_tests)
        list(APPEND folders ${folder})
    endif()
endforeach()
list(REMOVE_DUPLICATES folders)

add_custom_target(test_programs)

foreach(folder IN LISTS folders)
    lastmove_glob(sources ${folder}/*.cpp)
    add_executable(test_${folder})
    lastmove_add_sources(test_${folder} ${sources})
    # Tests spend their time in the engine, and optimising them would take longer than it saves.
    target_compile_options(test_${folder} PRIVATE -O0)
    if(folder STREQUAL search)
        target_link_libraries(test_search PRIVATE ${search_objects} lastmove_dependencies
                                                  GTest::gmock_main)
    elseif(folder STREQUAL solvers)
        # The sanitizers build this one, so it takes no more than it needs.
        set(needed ${solvers_objects} ${formats_objects})
        list(REMOVE_DUPLICATES needed)
        target_link_libraries(test_solvers PRIVATE lastmove_test_support ${needed})
        add_dependencies(test_solvers lastmove_solvers)
    else()
        target_link_libraries(test_${folder} PRIVATE lastmove_test_support)
        lastmove_link_engine(test_${folder})
    endif()
    add_dependencies(test_programs test_${folder})
    add_test(NAME ${folder}
             COMMAND test_${folder} --gtest_brief=1 --gtest_filter=*${LASTMOVE_TEST_FILTER}*)
endforeach()

if(TARGET test_formats)
    lastmove_add_sources(test_formats ${fuzz_sources})
endif()
