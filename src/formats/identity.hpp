// Fingerprints by which a checkpoint knows its input. They are stored, so they must never change.
#pragma once

#include <string_view>

#include "core/key.hpp"
#include "lastmove/position.hpp"

namespace lastmove {

/// Of the position's JSON, but for its name and `meta`, and of its unbuilt family. Whatever a game
/// writes there is therefore covered.
Key<2> identity(const Position& position);

/// Rises with each release that corrects answers which a job on this game may have stored. With no
/// name, that is a job on any game.
unsigned answers_revision(std::string_view game);

}  // namespace lastmove
