// Games that are made of others: a sum of positions, and a value played as a game.
#pragma once

#include <memory>
#include <vector>

#include "games/game.hpp"
#include "lastmove/value.hpp"

namespace lastmove::sums {

/// What the two have in common: Left and Right take turns, and a player with no move loses.
class TakingTurns : public State {
public:
    explicit TakingTurns(const Position& position)
        : left_moves_(!position.settings.flag("mover")) {}

    Player to_move() const final { return to_move_; }
    Winner result() const final { return win_for(other(to_move_)); }
    std::unique_ptr<State> with_turn_passed() const final;

protected:
    bool left_moves() const { return left_moves_; }
    void end_turn() { left_moves_ = !left_moves_, to_move_ = other(to_move_); }

private:
    bool left_moves_;
    Player to_move_ = Player::first;
};

/// A move is to an option, and is spelt as that.
class ValueState final : public TakingTurns {
public:
    ValueState(const Position& position, Value value)
        : TakingTurns(position), value_(std::move(value)) {}

    const Value& value() const { return value_; }

    std::unique_ptr<State> clone() const override { return std::make_unique<ValueState>(*this); }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    std::string key() const override;

private:
    std::vector<Value> options() const { return left_moves() ? value_.left() : value_.right(); }

    Value value_;
};

/// A move is spelt as the number of its part, from 1, then a colon and the move there.
class SumState final : public TakingTurns {
public:
    struct Part {
        /// A prepared one.
        std::shared_ptr<const Position> position;
        /// In a partizan game, with Left to move.
        std::shared_ptr<const State> state;
    };

    SumState(const Position& position, std::vector<Part> parts)
        : TakingTurns(position), parts_(std::move(parts)) {}

    const std::vector<Part>& parts() const { return parts_; }

    std::unique_ptr<State> clone() const override { return std::make_unique<SumState>(*this); }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    std::string key() const override;

private:
    std::vector<Part> parts_;
};

/// The names of the two games, and of their solvers.
inline constexpr const char* value_game = "value";
inline constexpr const char* sum_game = "sum";

}  // namespace lastmove::sums
