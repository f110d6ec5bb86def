// What a proof says about a state, and what it has shown so far.
#pragma once

#include <optional>
#include <string>

#include "lastmove/solve.hpp"
#include "lastmove/state.hpp"

namespace lastmove::proof {

/// Claims on impartial games are about the nimber: the least number that is not that of an option,
/// but 1 at the end of a misère game. It is 0 just when the mover loses. All others name a player.
/// Those on a score bound the points that are still to come, and name the player who wants that.
struct Claim {
    enum Kind : std::uint8_t { nimber_is, nimber_is_not, wins, does_not_lose, at_least, at_most };

    Kind kind = wins;
    Nimber nimber = 0;
    Player player = Player::first;
    Score points = 0;

    bool on_nimber() const { return kind == nimber_is || kind == nimber_is_not; }
    bool on_score() const { return kind == at_least || kind == at_most; }
    /// Whether one move can prove it, where otherwise all have to be answered.
    bool chooses(Player mover) const {
        return on_nimber() ? kind == nimber_is_not : mover == player;
    }
    /// What it comes to after a move, before the move's points are taken off.
    Claim next() const;
    /// With the points of a move between these states taken off.
    Claim less_gain(const State& before, const State& after) const;
    /// Whether it follows from the claim of its kind with this bound.
    bool follows_from(Score bound) const;
    bool holds_for(Nimber value) const;
    bool holds_for(Winner winner) const;
    std::string text() const;

    bool operator==(const Claim&) const = default;
};

/// The claims that the steps so far have proved. States go by their `proof_key`.
class ProvedClaims {
public:
    virtual ~ProvedClaims() = default;

    /// Whether this claim follows from those about the state with this key.
    virtual bool knows(const std::string& key, const Claim& claim) const = 0;
    virtual std::optional<Nimber> known_nimber(const std::string& key) const = 0;
};

}  // namespace lastmove::proof
