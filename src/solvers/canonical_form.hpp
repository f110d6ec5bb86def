// States up to the symmetries of their graph.
#pragma once

#include <string>

#include "lastmove/state.hpp"

namespace lastmove {

/// Two states on one undirected graph get the same bytes if and only if an automorphism takes the
/// `Game::deciding_vertices` of one to those of the other. The bytes spell out the renumbered
/// graph, so "only if" trusts nothing.
std::string canonical_form(const Position& position, const State& state);

}  // namespace lastmove
