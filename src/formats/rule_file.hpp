// Reads a user's file of rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "games/game.hpp"

namespace lastmove {

/// The game of a rule file. Throws InputError.
std::shared_ptr<const Game> load_game(const std::string& path);

/// Whether the text stands for a rule file, where a game is asked for.
bool names_rule_file(std::string_view text);

/// The game of a rule file or of a name, as a command takes it. It lasts as long as the calling
/// thread.
const Game& game_or_file(const std::string& text);

}  // namespace lastmove
