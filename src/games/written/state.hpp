// A written game in progress, under its plain rules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/written/interpreter.hpp"
#include "lastmove/state.hpp"

namespace lastmove::written {

/// All that play does not change.
struct Instance {
    std::shared_ptr<const Rules> rules;
    GraphBoard board;
    bool misere = false;
    /// Left or Right.
    Side first_player = Side::left;
};

/// A start that replaces a variable's own: a number, the members of a set, or for `numbers` one
/// number for all the vertices or one for each.
using GivenStart = std::optional<std::vector<std::int64_t>>;

/// A line of the rules, and the vertex, edge or number of each of its picks.
struct PickedMove {
    std::size_t line = 0;
    std::vector<std::int32_t> picks{};
};

class WrittenState final : public State {
public:
    /// `starts` is empty, or has an entry for each variable. Throws InputError if one does not fit.
    WrittenState(std::shared_ptr<const Instance> instance, const std::vector<GivenStart>& starts);

    std::unique_ptr<State> clone() const override { return std::make_unique<WrittenState>(*this); }
    Player to_move() const override { return player_of(side_); }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override;
    std::unique_ptr<State> with_turn_passed() const override;
    std::string key() const override;
    std::optional<Scoring> scoring() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;

    const Instance& instance() const { return *instance_; }
    const Rules& rules() const { return *instance_->rules; }
    const std::vector<Value>& values() const { return values_; }
    /// Left or Right, whichever is to move.
    Side side() const { return side_; }
    /// The side for which an ending has held.
    std::optional<Side> ended_for() const { return ended_for_; }
    /// The points so far. They are no part of the key.
    std::int64_t points() const { return points_; }
    Player player_of(Side side) const {
        return side == instance_->first_player ? Player::first : Player::second;
    }

    std::vector<PickedMove> picked_moves() const;
    Move spell(const PickedMove& move) const;
    /// The legal move that a text means. Throws an InputError that says why there is none.
    PickedMove find(std::string_view move) const;
    /// For a legal move.
    void play(const PickedMove& move);

private:
    Interpreter interpreter() const { return {rules(), instance_->board, values_}; }
    Value given_value(const Variable& variable, const std::vector<std::int64_t>& given) const;
    std::string spell_pick(const Pick& pick, std::int32_t value) const;
    bool is_label(std::string_view name) const;
    /// Fills in the picks, or throws an InputError that says which is not allowed.
    void find_picks(PickedMove& move, const std::vector<std::string_view>& spelt) const;
    /// `mover` has just moved, unless this is the start.
    std::optional<Side> ending(const std::vector<Value>& values, std::optional<Side> mover) const;

    std::shared_ptr<const Instance> instance_;
    std::vector<Value> values_;
    Side side_;
    std::optional<Side> ended_for_;
    std::int64_t points_ = 0;
};

constexpr Side opponent(Side side) { return side == Side::left ? Side::right : Side::left; }

}  // namespace lastmove::written
