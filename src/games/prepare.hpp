// The checks and normal form that all games share.
#pragma once

#include <memory>

#include "games/game.hpp"

namespace lastmove {

/// The position with its game under its main name, `misere` set if that name implies it, and no
/// setting that is at its default. Throws InputError for an unknown game, or for a board or a
/// setting that the game does not have. A family stays unbuilt.
Position with_checked_keys(Position position);

/// Drops the settings that are at their default. Throws InputError for an unknown one.
void drop_default_settings(Position& position);

/// Throws InputError for a value of the wrong kind, or one that does not fit the built graph.
void check_setting_values(const Position& position);

/// The settings that put a number on each vertex, by name. Some formats have them as attributes.
std::vector<std::pair<std::string, std::vector<std::int64_t>>> vertex_numbers_of(
    const Position& position);

/// Turns each edge of an undirected graph into an arc each way. Settings of edges cover both.
void make_arcs(Position& position);

/// `with_checked_keys`, and then the graph built, validated with the settings and, for a
/// directed game, made of arcs. Preparing twice changes nothing.
Position prepared(Position position);

/// Plays the `after` moves of a prepared position. An error names the move at fault.
std::unique_ptr<State> start_prepared(const Game& game, const Position& position);

/// If the position has a `family`, puts its graph in that one's place. A board also gives its
/// width to a game that has the `columns_setting`.
void build_family(Position& position);

}  // namespace lastmove
