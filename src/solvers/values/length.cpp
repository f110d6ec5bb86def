#include "solvers/values/length.hpp"

#include <algorithm>
#include <stdexcept>

namespace lastmove {
namespace {

/// The length of a state in which the winner of the root does not win.
constexpr std::uint32_t never = 1U << (TableBase::value_bits - 1);
/// A shorter search costs less than asking the solver.
constexpr std::uint32_t least_asked = 4;

}  // namespace

struct Lengths::Node {
    std::unique_ptr<State> state;
    std::vector<Move> moves;
    Winner winner;
    /// Those of a lower bound on its length, and of an upper one.
    Key<2> least;
    Key<2> most;
};

Lengths::Node Lengths::node_of(std::unique_ptr<State> state, Winner winner) {
    Fingerprint fingerprint;
    fingerprint.add(static_cast<Word>(winner));
    add_text(fingerprint, state->key());
    const Key<2> least = fingerprint.key();
    fingerprint.add(1);
    std::vector<Move> moves = state->moves();
    return {std::move(state), std::move(moves), winner, least, fingerprint.key()};
}

/// A bound is an upper one if it is at most `most`, and otherwise a lower one.
std::optional<std::uint32_t> Lengths::known_bound(const Node& node, std::uint32_t most) const {
    if (node.moves.empty()) return node.state->result() == node.winner ? 0 : never;
    if (const std::uint32_t least = table_.find(node.least).value_or(1); least > most) return least;
    const std::uint32_t upper = table_.find(node.most).value_or(never);
    return upper <= most ? std::optional(upper) : std::nullopt;
}

/// The depth is bounded, so this ends even in a game whose states can come again.
std::uint32_t Lengths::search(Worker& worker, const Node& node, std::uint32_t most,
                              bool may_be_lost) {
    if (const auto known = known_bound(node, most)) return *known;
    const std::uint64_t before = worker.nodes();
    const auto stored = [&](std::uint32_t found) {
        found = std::min(found, never);
        table_.store(found <= most ? node.most : node.least, found, worker.nodes() - before);
        return found;
    };
    if (may_be_lost && most >= least_asked && solver_.solve(*node.state, {}).winner != node.winner)
        return stored(never);

    const bool hurries = win_for(node.state->to_move()) == node.winner;
    const auto decides = [&](std::uint32_t found) { return (found < most) == hurries; };
    std::vector<Node> children;
    for (const Move& move : node.moves) {
        worker.tick();
        std::unique_ptr<State> next = node.state->clone();
        next->play(move);
        const auto known =
            known_bound(children.emplace_back(node_of(std::move(next), node.winner)), most - 1);
        if (known && decides(*known)) return stored(*known + 1);
    }
    std::ranges::stable_sort(children, [&](const Node& a, const Node& b) {
        return hurries ? a.moves.size() < b.moves.size() : a.moves.size() > b.moves.size();
    });
    std::uint32_t best = hurries ? never : 0;
    for (const Node& child : children) {
        const std::uint32_t found = search(worker, child, most - 1, hurries);
        best = hurries ? std::min(best, found) : std::max(best, found);
        if (decides(found)) break;
    }
    return stored(best + 1);
}

std::uint32_t Lengths::bound(const State& state, Winner winner, std::uint32_t most) {
    std::uint32_t found = 0;
    context_.run([&](Worker& worker) {
        found = search(worker, node_of(state.clone(), winner), most, false);
    });
    return found;
}

std::optional<std::uint32_t> Lengths::of(const State& state, Winner winner) {
    if (winner != Winner::first && winner != Winner::second) return std::nullopt;
    std::uint32_t least = 0;
    std::uint32_t most = never;
    while (least < most) {
        const std::uint32_t asked = std::min(least + least / 4, (least + most) / 2);
        const std::uint32_t found = bound(state, winner, asked);
        (found <= asked ? most : least) = found;
    }
    if (most == never) throw std::logic_error("no line of play has the win that the solver found");
    return most;
}

Move Lengths::best_move(const State& state, Winner winner, std::uint32_t length) {
    const bool hurries = win_for(state.to_move()) == winner;
    for (const Move& move : state.moves()) {
        const std::unique_ptr<State> next = state.clone();
        next->play(move);
        const bool keeps = hurries ? bound(*next, winner, length - 1) < length
                                   : length == 1 || bound(*next, winner, length - 2) > length - 2;
        if (keeps) return move;
    }
    throw std::logic_error("no move keeps the length of best play");
}

}  // namespace lastmove
