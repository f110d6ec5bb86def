# Writes the rule files of games/ into a source file as constants, so that they cost nothing until
# one is asked for.
file(GLOB game_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.game)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${game_files})
set(game_entries "")
foreach(file IN LISTS game_files)
    get_filename_component(name ${file} NAME_WE)
    file(READ ${file} text)
    string(APPEND game_entries "{\"${name}\", R\"rules(${text})rules\"},\n")
endforeach()
file(CONFIGURE OUTPUT library_files.cpp @ONLY CONTENT [[
#include "games/library.hpp"

std::span<const lastmove::LibraryFile> lastmove::library_files() {
    static constexpr LibraryFile files[] = {
@game_entries@};
    return files;
}
]])
target_sources(lastmove_games PRIVATE ${PROJECT_BINARY_DIR}/library_files.cpp)
