#include "games/sums/sums.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "core/varint.hpp"
#include "games/prepare.hpp"
#include "games/sides.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace sums {
namespace {

/// A copy of a state of the part, in which Left or Right is to move.
std::unique_ptr<State> turned(const Position& position, const State& state, bool to_left) {
    const std::optional<Player> left = left_player(game_of(position), position);
    return left ? with_mover(state, to_left ? *left : other(*left)) : state.clone();
}

Move move_to(const Value& option) {
    std::optional<std::string> text = option.text();
    if (!text) throw LimitError("an option of this value takes over 10 MB to write");
    return *std::move(text);
}

Position position_of_game(Game game, std::string name) {
    game.tuned_solver = game.name;
    game.settings = {mover_setting()};
    game.misere = false;
    game.compound_moves = true;
    Position position{.name = std::move(name)};
    set_game(position, *unregistered(std::move(game)));
    return position;
}

}  // namespace

std::unique_ptr<State> TakingTurns::with_turn_passed() const {
    std::unique_ptr<State> copy = clone();
    static_cast<TakingTurns&>(*copy).end_turn();
    return copy;
}

std::vector<Move> ValueState::moves() const {
    std::vector<Move> moves;
    for (const Value& option : options()) moves.push_back(move_to(option));
    return moves;
}

Move ValueState::play(std::string_view move) {
    const Value wanted(move);
    if (std::ranges::count(options(), wanted) == 0) {
        throw InputError(fmt::format("{} has no such option in {}", left_moves() ? "Left" : "Right",
                                     value_.short_text()));
    }
    value_ = wanted;
    end_turn();
    return move_to(value_);
}

std::string ValueState::key() const { return (left_moves() ? "L" : "R") + move_to(value_); }

std::vector<Move> SumState::moves() const {
    std::vector<Move> moves;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const auto& [position, state] = parts_[index];
        for (const Move& move : turned(*position, *state, left_moves())->moves())
            moves.push_back(fmt::format("{}:{}", index + 1, move));
    }
    return moves;
}

Move SumState::play(std::string_view move) {
    const std::size_t colon = move.find(':');
    const std::uint64_t number = parse_natural(trimmed(move.substr(0, colon))).value_or(0);
    if (colon == move.npos || number == 0 || number > parts_.size()) {
        throw InputError(fmt::format("a move in this sum is PART:MOVE, with a part from 1 to {}",
                                     parts_.size()));
    }
    auto& [position, state] = parts_[number - 1];
    const std::unique_ptr<State> next = turned(*position, *state, left_moves());
    const Move spelt = next->play(move.substr(colon + 1));
    state = turned(*position, *next, true);
    end_turn();
    return fmt::format("{}:{}", number, spelt);
}

std::string SumState::key() const {
    std::string key = left_moves() ? "L" : "R";
    for (const Part& part : parts_) {
        const std::string own = part.state->key();
        append_varint(key, own.size());
        key += own;
    }
    return key;
}

}  // namespace sums

bool is_boardless(const Position& position) {
    return position.definition && (position.definition->tuned_solver == sums::value_game ||
                                   position.definition->tuned_solver == sums::sum_game);
}

Position position_of(const Value& value) {
    return sums::position_of_game({.name = sums::value_game,
                                   .impartial = value.nimber().has_value(),
                                   .start =
                                       [value](const Position& position) {
                                           return std::make_unique<sums::ValueState>(position,
                                                                                     value);
                                       }},
                                  "value:" + value.short_text());
}

Position sum_of(const std::vector<Position>& parts) {
    std::vector<sums::SumState::Part> started;
    std::vector<std::string> names;
    bool impartial = true;
    for (const Position& part : parts) {
        auto position = std::make_shared<const Position>(prepared(part));
        const Game& game = game_of(*position);
        require_values(game, position->misere);
        impartial &= game.impartial;
        names.push_back(part.name.empty() ? game.name : part.name);
        started.push_back(
            {position, sums::turned(*position, *start_prepared(game, *position), true)});
    }
    return sums::position_of_game({.name = sums::sum_game,
                                   .impartial = impartial,
                                   .start =
                                       [started](const Position& position) {
                                           return std::make_unique<sums::SumState>(position,
                                                                                   started);
                                       }},
                                  joined(names, " + "));
}

}  // namespace lastmove
