// Where written games come from: the files of games/, which the program carries, and users' files.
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

/// The game of a rule file. Throws InputError.
std::shared_ptr<const Game> load_game(const std::string& path);

/// Whether the text stands for a rule file, where a game is asked for.
inline bool names_rule_file(std::string_view text) { return text.ends_with(".game"); }

/// The game of a rule file or of a name, as a command takes it. It lasts as long as the program.
const Game& game_or_file(const std::string& text);

}  // namespace lastmove
