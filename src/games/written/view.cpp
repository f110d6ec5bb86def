// How a written game looks: its variables are the marks on the board, and its picks are the clicks.
#include <algorithm>

#include "games/written/state.hpp"

namespace lastmove::written {
namespace {

Element element_of(Type type, std::uint32_t member) {
    return type == Type::edges ? Element::stretch(member, 0, 1) : Element::vertex(member);
}

/// The side whose moves alone change the variable. Where each side also takes from the other's, as
/// in a game of capture, it is the side whose moves change it first.
std::optional<Side> owner_of(const Rules& rules, std::int32_t variable) {
    std::optional<Side> owner;
    std::size_t earliest = SIZE_MAX;
    for (const MoveLine& line : rules.moves) {
        for (std::size_t place = 0; place < line.effects.size(); ++place) {
            const Effect& effect = line.effects[place];
            if (effect.kind != Effect::Kind::assign || effect.variable != variable) continue;
            if (line.side == Side::mover) return std::nullopt;
            if (place == earliest && owner != line.side) owner.reset();
            if (place < earliest) owner = line.side;
            earliest = std::min(earliest, place);
        }
    }
    return owner;
}

}  // namespace

View WrittenState::view() const {
    using Kind = Variable::Kind;
    View view;
    for (std::int32_t index = 0; index < std::ssize(values_); ++index) {
        const Variable& variable = rules().variables[index];
        const Value& value = values_[index];
        if (variable.kind == Kind::numbers) {
            view.vertex_numbers.push_back(
                {variable.name, {value.numbers.begin(), value.numbers.end()}});
        } else if (variable.type() == Type::number) {
            view.numbers.push_back({variable.name, value.number});
        } else {
            MarkedSet set{variable.name,
                          variable.kind == Kind::token ? Style::token : Style::filled};
            if (const std::optional<Side> side = owner_of(rules(), index))
                set.owner = player_of(*side);
            value.set.for_each(
                [&](int member) { set.members.push_back(element_of(variable.type(), member)); });
            view.sets.push_back(std::move(set));
        }
    }
    if (rules().is_for_score()) view.numbers.push_back({"points so far", points_});
    return view;
}

Touch WrittenState::touch(std::string_view move) const {
    const PickedMove found = find(move);
    const std::vector<Pick>& picks = rules().moves[found.line].picks;
    Touch touch;
    for (std::size_t at = 0; at < picks.size(); ++at) {
        if (picks[at].type() == Type::number) continue;
        (touch.played.empty() ? touch.played : touch.then)
            .push_back(element_of(picks[at].type(), found.picks[at]));
    }
    return touch;
}

}  // namespace lastmove::written
