#include "lastmove/state.hpp"

#include "base/text.hpp"
#include "games/proof_steps.hpp"

namespace lastmove {

std::string_view to_string(Player player) { return to_string(win_for(player)); }

std::string_view to_string(Winner winner) {
    switch (winner) {
        case Winner::first: return "first";
        case Winner::second: return "second";
        case Winner::draw: return "draw";
        case Winner::none: return "none";
        case Winner::unknown: break;
    }
    return "unknown";
}

std::string State::transcript(const std::vector<Move>& line) const { return joined(line, " "); }

proof::Inference State::check_step(std::string_view /*name*/, std::string_view /*witness*/) const {
    throw InputError("there is no such step in this game");
}

}  // namespace lastmove
