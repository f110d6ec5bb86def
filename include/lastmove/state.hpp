#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/view.hpp"

namespace lastmove {

namespace proof {
struct Inference;
}

/// `none`: the game is played for a score, and has no winner.
enum class Winner : std::uint8_t { first, second, draw, unknown, none };

using Score = std::int64_t;

/// How a game for a score stands.
struct Scoring {
    /// Those made so far. The score is their number at the end.
    Score points = 0;
    /// Who wants the score large. The other player wants it small.
    Player maximiser = Player::first;
};

constexpr Player other(Player player) {
    return player == Player::first ? Player::second : Player::first;
}

constexpr Winner win_for(Player player) {
    return player == Player::first ? Winner::first : Winner::second;
}

std::string_view to_string(Player player);
std::string_view to_string(Winner winner);

/// A game in progress under the plain rules, with no search and no shortcut.
class State {
public:
    virtual ~State() = default;

    /// Copies share the board, so a copy costs only what play can change.
    virtual std::unique_ptr<State> clone() const = 0;

    /// Turns need not alternate: in durak and QBF a player may move several times in a row.
    virtual Player to_move() const = 0;

    /// Every legal move, in a fixed order. The game is over when there is none.
    virtual std::vector<Move> moves() const = 0;

    /// Plays a move, given in any accepted spelling, and returns it as `moves()` spells it.
    /// Throws an InputError that says why a move is illegal, and then changes nothing.
    virtual Move play(std::string_view move) = 0;

    /// Who has won. Meaningful only when there is no move.
    virtual Winner result() const = 0;

    /// This state with the other player to move, which outcome classes and values need of a
    /// partizan game. By default there is no such state, and this is null.
    virtual std::unique_ptr<State> with_turn_passed() const { return nullptr; }

    /// Set in every state of a game for a score, and in no other. The points are no part of `key`.
    virtual std::optional<Scoring> scoring() const { return std::nullopt; }

    /// Exact bytes: two states of one position with equal keys have the same player to move,
    /// the same moves and the same future.
    virtual std::string key() const = 0;

    /// The moves, played from this state, as one line of text in the game's notation.
    virtual std::string transcript(const std::vector<Move>& line) const;

    /// The marks that show this state on its board. By default there are none.
    virtual View view() const { return {}; }

    /// For a legal move, spelt as in `moves()`. By default it touches nothing.
    virtual Touch touch(std::string_view /*move*/) const { return {}; }

    /// What a proof knows the state by: two states of one proof with equal bytes have the same
    /// value. A game may leave out of its `key` what can no longer matter.
    virtual std::string proof_key() const { return key(); }

    /// Checks one of the game's own proof steps, given its first word and the rest of its line.
    /// Throws an InputError that says why it does not hold. By default a game has no such steps.
    virtual proof::Inference check_step(std::string_view name, std::string_view witness) const;
};

/// The state after the position's `after` moves. Throws InputError if the position is invalid.
std::unique_ptr<State> start(const Position& position);

}  // namespace lastmove
