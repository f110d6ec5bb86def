#include "solvers/kayles/item_values.hpp"

#include <algorithm>

namespace lastmove::proof {
namespace {

/// Up to this many items a plain search is done before the solver has set out its position.
constexpr Item most_searched_plainly = 8;

bool holds_origin(const ItemGame& game, Item origin) {
    return std::binary_search(game.origins().begin(), game.origins().end(), origin);
}

}  // namespace

ItemValues::ItemValues(const PlacementState& root, Solver& solver, Context& context)
    : root_(root), solver_(solver), context_(context) {
    if (root_.board().rule == Placement::general_position) return;
    sets_.emplace(conflicts_.emplace(root_.board()), context);
}

PlacementState ItemValues::state_of(const ItemGame& game) const {
    PlacementState state = root_;
    for (std::size_t index = root_.taken().size(); index < game.taken().size(); ++index) {
        state.take(game.taken()[index]);
    }
    return state;
}

bool ItemValues::has_nimber(const ItemGame& game, Nimber value) {
    if (game.size() <= most_searched_plainly) return nimber(game) == value;
    if (sets_ && game.misere()) return !sets_->misere(game.origins(), 0, {}).wins;
    if (sets_) return !sets_->normal(game.origins(), value, {}).wins;
    if (value == 0) {
        const PlacementState state = state_of(game);
        if (state.playable().size() == game.size()) {
            return solver_.solve(state, {}).winner != win_for(state.to_move());
        }
    }
    return nimber(game) == value;
}

Nimber ItemValues::nimber(const ItemGame& game) {
    if (game.size() <= 1) return game.misere() ? 1 - game.size() : game.size();
    if (game.misere()) return nimber_of_part(game);
    Nimber sum = 0;
    for (const ItemGame& part : game.parts()) sum ^= part.size() <= 2 ? 1 : nimber_of_part(part);
    return sum;
}

Nimber ItemValues::nimber_of_part(const ItemGame& part) {
    std::string key = part.key();
    if (const auto found = nimbers_.find(key); found != nimbers_.end()) return found->second;
    context_.check_limits();
    std::optional<Nimber> value = nimber_by_solver(part);
    if (!value) {
        std::vector<bool> reached(part.size() + 2);
        for (Item item = 0; item < part.size(); ++item) reached[nimber(part.after(item))] = true;
        value = std::find(reached.begin(), reached.end(), false) - reached.begin();
    }
    nimbers_.emplace(std::move(key), *value);
    return *value;
}

std::optional<Nimber> ItemValues::nimber_by_solver(const ItemGame& part) {
    if (part.size() <= most_searched_plainly) return std::nullopt;
    if (sets_) return sets_->normal(part.origins(), 0, {.nimber = true}).nimber;
    const PlacementState state = state_of(part);
    Nimber others = 0;
    if (state.playable().size() > part.size()) {
        // The solver knows only the whole sum, which helps if the other parts are smaller.
        for (const ItemGame& other : ItemGame(state).parts()) {
            if (holds_origin(part, other.origins()[0])) continue;
            if (other.size() >= part.size()) return std::nullopt;
            others ^= nimber(other);
        }
    }
    return others ^ solver_.solve(state, {.nimber = true}).nimber.value();
}

std::optional<Item> ItemValues::move_to(const ItemGame& game, Nimber value) {
    if (game.size() <= most_searched_plainly) return std::nullopt;
    const std::vector<Item>& origins = game.origins();
    std::optional<Item> origin;
    if (sets_) {
        origin = game.misere() ? sets_->misere(origins, 0, {.move = true}).move
                               : sets_->normal(origins, value, {.move = true}).move;
    } else if (value == 0) {
        const PlacementState state = state_of(game);
        if (state.playable().size() > game.size()) return std::nullopt;
        origin = root_.board().find(solver_.answer(state, {.move = true}).move.value());
    }
    if (!origin) return std::nullopt;
    return std::lower_bound(origins.begin(), origins.end(), *origin) - origins.begin();
}

}  // namespace lastmove::proof
