#include "solvers/general_position/sum.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace lastmove::general_position {
namespace {

/// Keys rest on the graph, which may be the base of the one asked about, and on its parts.
std::string meaning_of_keys(const PlacementState& root, bool split) {
    const Adjacency& graph = root.board().graph;
    Fingerprint fingerprint;
    for (Vertex from = 0; from < graph.size(); ++from) {
        fingerprint.add(graph[from].size());
        for (const Vertex to : graph[from]) fingerprint.add(to);
    }
    const Key<2> key = fingerprint.key();
    return fmt::format("general position 1 {:x} {:x} {}", key[0], key[1], split);
}

}  // namespace

Sum::Sum(const PlacementState& root, Context& context)
    : graph_(root.board().graph),
      taken_at_root_(root.taken().size()),
      misere_(root.board().misere),
      context_(context),
      table_(context.table<2>()),
      part_of_(graph_.size(), no_part) {
    const bool split = context.uses_rule(component_rule);
    context.keep(table_, meaning_of_keys(root, split));
    std::vector<bool> playable(graph_.size());
    for (const Vertex vertex : root.playable()) playable[vertex] = true;
    for (const std::vector<Vertex>& component : components(graph_)) {
        const auto is_playable = [&](Vertex vertex) { return playable[vertex]; };
        const auto sees_all = [&](Vertex vertex) {
            return graph_[vertex].size() + 1 == component.size();
        };
        if (std::none_of(component.begin(), component.end(), is_playable)) continue;
        // No three vertices of a clique are in line, so each is just a spare move.
        if (split && std::all_of(component.begin(), component.end(), sees_all)) continue;
        if (parts_.empty() || (split && !misere_)) parts_.emplace_back();
        for (const Vertex vertex : component) part_of_[vertex] = parts_.size() - 1;
    }
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
        if (part_of_[vertex] == no_part) continue;
        Part& part = parts_[part_of_[vertex]];
        part.members.push_back(vertex);
        if (playable[vertex]) part.playable.push_back(vertex);
        if (part.playable.size() > parts_[main_].playable.size()) main_ = part_of_[vertex];
    }
    for (const Vertex vertex : root.taken()) {
        if (part_of_[vertex] != no_part) parts_[part_of_[vertex]].taken.push_back(vertex);
    }
}

std::vector<Vertex> Sum::enter(const PlacementState& state) {
    std::vector<std::vector<Vertex>> played(parts_.size());
    for (std::size_t index = taken_at_root_; index < state.taken().size(); ++index) {
        const Vertex vertex = state.taken()[index];
        if (part_of_[vertex] != no_part) played[part_of_[vertex]].push_back(vertex);
    }
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (parts_[index].played == played[index]) continue;
        parts_[index].played = std::move(played[index]);
        parts_[index].nimber.reset();
    }
    std::vector<Vertex> spare;
    for (const Vertex vertex : state.playable()) {
        if (part_of_[vertex] == no_part) spare.push_back(vertex);
    }
    return spare;
}

template <class Ask>
auto Sum::ask(Part& part, Ask question) {
    if (!part.engine) {
        part.arena.reset();
        part.arena =
            std::make_unique<Arena>(graph_, part.members, part.taken, part.playable, context_);
        part.engine = LASTMOVE_PICK_WIDE_KERNEL(context_.kernels(), make_engine)(
            *part.arena, misere_, table_, context_);
    }
    std::vector<Point> played;
    played.reserve(part.played.size());
    for (const Vertex vertex : part.played) played.push_back(part.arena->point(vertex));
    const auto answer = question(*part.engine, played);
    // There may be very many lesser parts. What they found stays in the table.
    if (&part != &parts_[main_]) {
        part.engine.reset();
        part.arena.reset();
    }
    return answer;
}

Nimber Sum::nimber_of(Part& part) {
    if (!part.nimber) {
        part.nimber = ask(part, [](GeneralPositionSearch& engine, const auto& played) {
            return engine.nimber(played);
        });
    }
    return *part.nimber;
}

std::optional<Vertex> Sum::move_to(Part& part, Nimber value) {
    const Point point = ask(part, [&](GeneralPositionSearch& engine, const auto& played) {
        return engine.move_to(played, value);
    });
    if (point == no_point) return std::nullopt;
    return part.playable[point];
}

/// `heap` stands for all but the main part.
std::optional<Vertex> Sum::winning_move(Nimber heap, const std::vector<Vertex>& spare) {
    if (const auto move = move_to(parts_[main_], heap)) return move;
    const auto main_has = [&](Nimber value) {
        return ask(parts_[main_], [&](GeneralPositionSearch& engine, const auto& played) {
            return engine.has_value(played, value);
        });
    };
    // With no option of the heap's value the main part has that value or less, or is finished.
    Nimber value = 0;
    while (value < heap && !main_has(value)) ++value;
    const Nimber total = value ^ heap;
    if (total == 0) return std::nullopt;
    if (total == 1 && !spare.empty()) return spare.front();
    for (Part& part : parts_) {
        if (&part == &parts_[main_] || (nimber_of(part) ^ total) > nimber_of(part)) continue;
        return move_to(part, nimber_of(part) ^ total);
    }
    throw std::logic_error("no part of a sum has the move that its nimber promises");
}

PointAnswer Sum::solve(const PlacementState& state, Question question) {
    const std::vector<Vertex> spare = enter(state);
    // Two spare moves cancel in both plays: the winner answers one with the other.
    Nimber heap = spare.size() % 2;
    PointAnswer verdict;
    if (spare.size() == state.playable().size()) {
        verdict = spare_moves(spare.size(), misere_, "search");
        if (verdict.move) verdict.move = spare.front();
        return verdict;
    }
    for (Part& part : parts_) {
        if (&part != &parts_[main_]) heap ^= nimber_of(part);
    }
    if (question.nimber) {
        verdict.nimber = heap ^ nimber_of(parts_[main_]);
        verdict.wins = verdict.nimber != 0U;
        if (!verdict.wins || !question.move) return verdict;
    }
    if (question.move) {
        verdict.move = winning_move(heap, spare);
        verdict.wins = verdict.move.has_value();
    } else {
        verdict.wins = !ask(parts_[main_], [&](GeneralPositionSearch& engine, const auto& played) {
            return engine.has_value(played, heap);
        });
    }
    return verdict;
}

std::optional<std::pair<const Arena*, GeneralPositionSearch*>> Sum::whole(
    const PlacementState& root) {
    if (parts_.size() != 1 || parts_[0].playable.size() != root.playable().size()) return {};
    enter(root);
    GeneralPositionSearch* const engine =
        ask(parts_[0], [](GeneralPositionSearch& made, const auto& /*played*/) { return &made; });
    return std::pair(parts_[0].arena.get(), engine);
}

std::uint64_t Sum::most_moves(const PlacementState& state) {
    std::uint64_t most = enter(state).size();
    for (Part& part : parts_) {
        most += ask(part, [](GeneralPositionSearch& engine, const auto& played) {
            return engine.most_moves(played);
        });
    }
    return most;
}

}  // namespace lastmove::general_position
