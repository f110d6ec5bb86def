#include "games/written/state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace lastmove::written {
namespace {

/// Sets the line's picks from `first` on in every legal way, and calls `visit` for each.
void for_each_choice(Interpreter& interpreter, const MoveLine& line, std::size_t first,
                     FunctionRef<void()> visit) {
    if (first == line.picks.size()) return visit();
    const Pick& pick = line.picks[first];
    interpreter.any_pick(pick.slot, pick.domain, pick.condition, [&] {
        for_each_choice(interpreter, line, first + 1, visit);
        return false;
    });
}

/// How the moves of a line are written, as in "place:u/v".
std::string pattern_of(const MoveLine& line) {
    std::vector<std::string> names;
    for (const Pick& pick : line.picks) names.push_back(pick.name);
    return line.label + (line.label.empty() || names.empty() ? "" : ":") + joined(names, "/");
}

template <class Item>
void append_bytes(std::string& key, const Item& item) {
    key.append(reinterpret_cast<const char*>(&item), sizeof item);
}

}  // namespace

WrittenState::WrittenState(std::shared_ptr<const Instance> instance,
                           const std::vector<GivenStart>& starts)
    : instance_(std::move(instance)), side_(instance_->first_player) {
    Interpreter reader = interpreter();
    for (const Variable& variable : rules().variables) {
        const bool given = values_.size() < starts.size() && starts[values_.size()];
        values_.push_back(given ? given_value(variable, *starts[values_.size()])
                                : reader.start_of(variable));
    }
    ended_for_ = ending(values_, std::nullopt);
}

Value WrittenState::given_value(const Variable& variable,
                                const std::vector<std::int64_t>& given) const {
    const GraphBoard& board = instance_->board;
    const auto require = [&](std::int64_t least, std::int64_t most, std::string_view what) {
        for (const std::int64_t number : given) {
            if (number >= least && number <= most) continue;
            throw InputError(fmt::format("{} takes {} from {} to {}, not {}",
                                         in_quotes(variable.name), what, least, most, number));
        }
    };
    if (variable.type() != Type::number) {
        const bool edges = variable.type() == Type::edges;
        require(0, (edges ? std::ssize(board.graph().edges) : board.vertices()) - 1,
                edges ? "edges" : "vertices");
        Set set = board.none();
        for (const std::int64_t member : given) set.insert(member);
        return {.set = set};
    }
    const bool per_vertex = variable.kind == Variable::Kind::numbers;
    if (given.size() != 1 && !(per_vertex && given.size() == board.vertices())) {
        throw InputError(fmt::format("{} takes one number{}, not {}", in_quotes(variable.name),
                                     per_vertex ? fmt::format(" or {}", board.vertices()) : "",
                                     given.size()));
    }
    require(per_vertex ? 0 : INT32_MIN, per_vertex ? UINT8_MAX : INT32_MAX, "numbers");
    if (!per_vertex) return {.number = static_cast<std::int32_t>(given[0])};
    if (given.size() == 1)
        return {.numbers = std::vector<std::uint8_t>(board.vertices(), given[0])};
    return {.numbers = {given.begin(), given.end()}};
}

std::optional<Side> WrittenState::ending(const std::vector<Value>& values,
                                         std::optional<Side> mover) const {
    Interpreter reader(rules(), instance_->board, values);
    for (const Ending& ending : rules().endings) {
        const std::optional<Side> side = ending.side == Side::mover ? mover : ending.side;
        if (side && reader.truth(ending.condition)) return ending.wins ? *side : opponent(*side);
    }
    return std::nullopt;
}

std::vector<PickedMove> WrittenState::picked_moves() const {
    std::vector<PickedMove> found;
    Interpreter reader = interpreter();
    for (std::size_t index = 0; index < rules().moves.size() && !ended_for_; ++index) {
        const MoveLine& line = rules().moves[index];
        if (!line.is_open_to(side_) || !reader.truth(line.condition)) continue;
        for_each_choice(reader, line, 0, [&] {
            PickedMove& move = found.emplace_back(PickedMove{index});
            for (const Pick& pick : line.picks) move.picks.push_back(reader.pick(pick.slot));
        });
    }
    return found;
}

std::vector<Move> WrittenState::moves() const {
    std::vector<Move> spelt;
    for (const PickedMove& move : picked_moves()) spelt.push_back(spell(move));
    return spelt;
}

bool WrittenState::is_label(std::string_view name) const {
    return !name.empty() && std::ranges::count(rules().moves, name, &MoveLine::label) > 0;
}

std::string WrittenState::spell_pick(const Pick& pick, std::int32_t value) const {
    if (pick.type() == Type::number) return std::to_string(value);
    return pick.type() == Type::edges ? instance_->board.spell_edge(value)
                                      : instance_->board.names().spell(value);
}

Move WrittenState::spell(const PickedMove& move) const {
    const MoveLine& line = rules().moves[move.line];
    if (line.picks.empty()) return line.label;
    Move spelt;
    for (std::size_t at = 0; at < line.picks.size(); ++at) {
        if (at > 0) spelt += '/';
        spelt += spell_pick(line.picks[at], move.picks[at]);
    }
    if (!line.label.empty()) return line.label + ':' + spelt;
    // A vertex whose name would be read as a label is quoted.
    if (!is_label(std::string_view(spelt).substr(0, spelt.find(':')))) return spelt;
    const std::size_t end = std::min(spelt.find_first_of("-/"), spelt.size());
    return json_string(spelt.substr(0, end)) + spelt.substr(end);
}

void WrittenState::find_picks(PickedMove& move, const std::vector<std::string_view>& spelt) const {
    const MoveLine& line = rules().moves[move.line];
    Interpreter reader = interpreter();
    const auto source = [&](const Expr& expr) {
        return in_quotes(std::string_view(rules().text)
                             .substr(expr.span.begin, expr.span.end - expr.span.begin));
    };
    if (!reader.truth(line.condition))
        throw InputError("the condition " + source(line.condition) + " does not hold");
    for (const Pick& pick : line.picks) {
        const std::string_view text = spelt[move.picks.size()];
        std::vector<std::uint32_t> meanings;
        if (pick.type() == Type::number) {
            std::int32_t number = 0;
            const char* const end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, number);
            if (error != std::errc() || stop != end)
                throw InputError(pick.name + " is a number, not " + in_quotes(text));
            meanings = {static_cast<std::uint32_t>(number)};
        } else {
            meanings = pick.type() == Type::edges
                           ? instance_->board.find_edges(text)
                           : std::vector{instance_->board.names().find(text)};
        }
        std::erase_if(meanings,
                      [&](std::int32_t meaning) { return !reader.contains(pick.domain, meaning); });
        if (meanings.empty())
            throw InputError(fmt::format("{} is not in {}", printable(text), source(pick.domain)));
        std::erase_if(meanings, [&](std::int32_t meaning) {
            reader.pick(pick.slot) = meaning;
            return !reader.truth(pick.condition);
        });
        if (meanings.empty()) {
            throw InputError(fmt::format("with {} = {}, the condition {} does not hold", pick.name,
                                         printable(text), source(pick.condition)));
        }
        if (meanings.size() > 1) {
            throw InputError("several edges fit; name one, as in " +
                             in_quotes(instance_->board.spell_edge(meanings[0])));
        }
        move.picks.push_back(reader.pick(pick.slot) = static_cast<std::int32_t>(meanings[0]));
    }
}

PickedMove WrittenState::find(std::string_view move) const {
    if (ended_for_) throw InputError("the game is over");
    std::string_view label = move.substr(0, move.find(':'));
    if (!is_label(label)) label = {};
    std::vector<std::string_view> spelt;
    if (label.empty() || label.size() < move.size())
        spelt = split_outside_quotes(move.substr(label.empty() ? 0 : label.size() + 1), "/");

    const auto fits = [](const Pick& pick, std::string_view text) {
        const bool is_edge = !text.starts_with('-') && split_outside_quotes(text, "-").size() > 1;
        return is_edge == (pick.type() == Type::edges);
    };
    std::vector<std::string> patterns;
    for (std::size_t index = 0; index < rules().moves.size(); ++index) {
        const MoveLine& line = rules().moves[index];
        if (!line.is_open_to(side_)) continue;
        if (line.label == label && std::ranges::equal(line.picks, spelt, fits)) {
            PickedMove found{index};
            find_picks(found, spelt);
            return found;
        }
        const bool has_edge = std::ranges::count(line.picks, Type::edges, &Pick::type) > 0;
        patterns.push_back(pattern_of(line) + (has_edge ? " (an edge is u-v)" : ""));
    }
    throw InputError(patterns.empty() ? "this player has no moves"
                                      : "a move is written " + joined(patterns, " or "));
}

void WrittenState::play(const PickedMove& move) {
    // An effect or an ending may throw, and must then change nothing.
    std::vector<Value> next = values_;
    std::int64_t points = points_;
    Interpreter writer(rules(), instance_->board, next);
    const MoveLine& line = rules().moves[move.line];
    for (std::size_t at = 0; at < line.picks.size(); ++at)
        writer.pick(line.picks[at].slot) = move.picks[at];
    for (const Effect& effect : line.effects) writer.apply(effect, next, points);
    ended_for_ = ending(next, side_);
    values_ = std::move(next);
    points_ = points;
    side_ = opponent(side_);
}

Move WrittenState::play(std::string_view move) {
    const PickedMove found = find(move);
    Move spelt = spell(found);
    play(found);
    return spelt;
}

Winner WrittenState::result() const {
    if (ended_for_) return win_for(player_of(*ended_for_));
    switch (rules().finish) {
        case Finish::last_move:
            return win_for(player_of(instance_->misere ? side_ : opponent(side_)));
        case Finish::left_wins: return win_for(player_of(Side::left));
        case Finish::right_wins: return win_for(player_of(Side::right));
        case Finish::draw: return Winner::draw;
        default: return Winner::none;
    }
}

std::optional<Scoring> WrittenState::scoring() const {
    if (!rules().is_for_score()) return std::nullopt;
    return Scoring{points_,
                   player_of(rules().finish == Finish::left_maximises ? Side::left : Side::right)};
}

std::unique_ptr<State> WrittenState::with_turn_passed() const {
    auto passed = std::make_unique<WrittenState>(*this);
    passed->side_ = opponent(side_);
    return passed;
}

std::string WrittenState::key() const {
    std::string key{static_cast<char>(side_), static_cast<char>(ended_for_.value_or(Side::mover))};
    for (std::size_t index = 0; index < values_.size(); ++index) {
        const Value& value = values_[index];
        if (rules().variables[index].kind == Variable::Kind::number)
            append_bytes(key, value.number);
        for (int word = 0; word < value.set.words(); ++word)
            append_bytes(key, value.set.word(word));
        key.append(value.numbers.begin(), value.numbers.end());
    }
    return key;
}

}  // namespace lastmove::written
