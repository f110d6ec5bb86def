#include "games/claim.hpp"

namespace lastmove::proof {

Claim Claim::next() const {
    if (!on_nimber()) return *this;
    return {kind == nimber_is ? nimber_is_not : nimber_is, nimber};
}

Claim Claim::less_gain(const State& before, const State& after) const {
    Claim claim = *this;
    if (on_score())
        claim.points -= after.scoring().value().points - before.scoring().value().points;
    return claim;
}

bool Claim::follows_from(Score bound) const {
    return on_score() && (kind == at_least ? bound >= points : bound <= points);
}

bool Claim::holds_for(Nimber value) const {
    return on_nimber() && (value == nimber) == (kind == nimber_is);
}

bool Claim::holds_for(Winner winner) const {
    if (on_nimber() || on_score()) return false;
    return winner == win_for(player) || (winner == Winner::draw && kind == does_not_lose);
}

std::string Claim::text() const {
    if (on_score()) {
        return std::string("the points still to come are at ") +
               (kind == at_least ? "least " : "most ") + std::to_string(points);
    }
    if (kind == nimber_is) return "the nimber is " + std::to_string(nimber);
    if (kind == nimber_is_not) return "the nimber is not " + std::to_string(nimber);
    return "the " + std::string(to_string(player)) + " player " +
           (kind == wins ? "wins" : "does not lose");
}

}  // namespace lastmove::proof
