// Rules that are given beside an input, as options, and put into each of its positions.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "games/game.hpp"

namespace lastmove {

struct Setup {
    bool misere = false;
    /// By name, each as it was typed: see `Setting::parse`.
    std::map<std::string, std::string> settings{};
    /// A typed line of play or a JSON array, which follows the position's own `after` moves.
    std::string after{};
    /// Whether "tokens" was given as the start, and not as a setting that has this name.
    bool places_tokens = false;

    bool is_on(const std::string& flag) const;

    /// Throws InputError for settings that fit no position of the game, or no bare graph if null.
    void check(const Game* game) const;

    /// Throws InputError.
    void apply(Position& position) const;
};

/// The moves of a line typed in the position's game, or of a JSON array.
std::vector<Move> split_moves(const Position& position, std::string_view line);

}  // namespace lastmove
