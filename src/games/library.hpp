// The written games that the program carries: the files of games/.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "games/game.hpp"

namespace lastmove {

struct LibraryFile {
    std::string_view name;
    std::string_view text;
};

/// By name. cmake/Games.cmake writes its definition.
std::span<const LibraryFile> library_files();

/// Reads the game on first use. Null if there is none.
const Game* find_library_game(std::string_view name);

/// As `written_game`, for the rules of a position. The positions of a stream share one game.
std::shared_ptr<const Game> game_with_rules(const std::string& text);

}  // namespace lastmove
