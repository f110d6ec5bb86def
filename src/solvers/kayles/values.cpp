#include "solvers/kayles/values.hpp"

#include <algorithm>
#include <numeric>

#include "platform/budget.hpp"

namespace lastmove::kayles {

/// Nimbers add by exclusive or (Sprague and Grundy). For the winner alone, the largest component
/// is first asked only for a move that makes the sum 0.
ItemAnswer Values::normal(Items set, Nimber heap, Question question) {
    const Components components = conflicts_.components(set);
    std::vector<Nimber> nimbers;
    Nimber sum = heap;
    for (std::size_t index = 0; index < components.size(); ++index) {
        if (index + 1 == components.size() && !question.nimber) {
            if (const auto move = move_to(components[index], sum)) return {true, {}, move};
            if (sum == 0) return {};
        }
        sum ^= nimbers.emplace_back(nimber(components[index]));
    }
    ItemAnswer verdict{.wins = sum != 0, .nimber = sum};
    for (std::size_t index = 0; question.move && !verdict.move && index < nimbers.size(); ++index) {
        const Nimber balanced = nimbers[index] ^ sum;
        if (balanced < nimbers[index]) verdict.move = move_to(components[index], balanced);
    }
    return verdict;
}

Nimber Values::nimber(Items component) {
    if (component.size() == 1) return 1;
    const Degrees degrees = conflicts_.degrees(component);
    if (degrees.clique()) return 1;
    if (is_path_or_cycle(degrees)) {
        return paths_.nimber(component.size(), degrees.total == 2 * component.size());
    }
    Nimber value = 0;
    while (move_to(component, value)) ++value;
    return value;
}

bool Values::is_path_or_cycle(const Degrees& degrees) const {
    return degrees.most <= 2 && !conflicts_.board().misere && context_.uses_rule(rule::paths);
}

std::optional<Item> Values::move_to(Items set, Nimber value) {
    context_.check_limits();
    highest_asked_ = std::max(highest_asked_, value);
    if (piece_ &&
        std::equal(set.begin(), set.end(), piece_->items().begin(), piece_->items().end())) {
        return piece_->move_to(value);
    }
    const Degrees degrees = conflicts_.degrees(set);
    if (degrees.clique()) {
        const Nimber value_of_nothing = conflicts_.board().misere ? 1 : 0;
        return value == value_of_nothing ? std::optional(set[0]) : std::nullopt;
    }
    if (is_path_or_cycle(degrees)) {
        const auto move = paths_.move_to(Adjacency(conflicts_.graph(set)), value);
        return move ? std::optional(set[*move]) : std::nullopt;
    }
    if (!Piece::fits(degrees) || !context_.uses_rule(rule::bit_sets)) {
        return move_by_lists(set, degrees, value);
    }
    piece_.reset();
    piece_ = std::make_unique<Piece>(set, conflicts_, engines_, context_);
    if (piece_->pairing().size() > pairing_.size()) pairing_ = piece_->pairing();
    return piece_->move_to(value);
}

std::shared_ptr<Engines::Entry> Values::engine_for(Items set) {
    std::shared_ptr<Engines::Entry> entry = engines_.holding(set);
    if (!entry) {
        if (!Piece::fits(conflicts_.degrees(set))) return nullptr;
        entry = Piece(set, conflicts_, engines_, context_).engine();
    }
    entry->engine->prepare(highest_asked_);
    return entry;
}

/// For a set too large for bit sets. With no table this gets only a few moves deep, which is enough
/// where those leave small components: at a hub, or in clique-forming on a sparse graph.
std::optional<Item> Values::move_by_lists(Items set, const Degrees& degrees, Nimber value) {
    struct Deeper {
        int& depth;
        ~Deeper() { --depth; }
    } const deeper{++list_depth_};
    constexpr int most_depth = 100;
    if (list_depth_ > most_depth) throw Stopped(Stopped::Reason::memory);
    context_.run([](Worker& worker) { worker.tick(); });

    // An automorphism swaps two vertices with the same neighbours, so one of them will do.
    const PlacementBoard& board = conflicts_.board();
    const auto precedes = [&](std::uint32_t a, std::uint32_t b) {
        if (degrees.of[a] != degrees.of[b]) return degrees.of[a] > degrees.of[b];
        if (board.rule == Placement::arc_kayles || !context_.uses_rule(rule::symmetry))
            return a < b;
        const auto one = board.graph[set[a]];
        const auto other = board.graph[set[b]];
        return std::lexicographical_compare(one.begin(), one.end(), other.begin(), other.end());
    };
    std::vector<std::uint32_t> order(set.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), counting(precedes));
    for (std::size_t index = 0; index < order.size(); ++index) {
        if (index > 0 && !precedes(order[index - 1], order[index])) continue;
        context_.check_limits();
        const Item move = set[order[index]];
        const std::vector<Item> left = conflicts_.after(set, move);
        if (!(board.misere ? misere(left, value, {}) : normal(left, value, {})).wins) return move;
    }
    return std::nullopt;
}

/// Heaps of 0 and 1 are set aside as in the search, and a sum of nothing but heaps is misère nim.
/// Beside a nim heap a game is lost just if its misère nimber is the size of that heap.
ItemAnswer Values::misere(Items set, Nimber heap, Question question) {
    const Components components = conflicts_.components(set);
    std::vector<int> heaps;
    std::vector<Item> kept;
    Nimber spare = 0;
    Nimber nim_sum = 0;
    std::size_t large_heaps = 0;
    bool wild = false;
    for (std::size_t index = 0; index < components.size(); ++index) {
        const Items component = components[index];
        const int size = heaps.emplace_back(heap_of(component));
        wild |= size == no_heap;
        nim_sum ^= size;
        if (size < 2) {
            spare ^= size;
        } else {
            kept.insert(kept.end(), component.begin(), component.end());
            ++large_heaps;
        }
    }
    if (!wild) {
        const auto nimber = [](Nimber sum, std::size_t large) {
            return sum ^ (large == 0 ? 1 : 0);
        };
        ItemAnswer verdict{nimber(nim_sum, large_heaps) != heap, nimber(nim_sum, large_heaps)};
        if (!verdict.wins || !question.move) return verdict;
        verdict.move = move_on_heaps(components, heaps, [&](int before, int after) {
            const std::size_t large = large_heaps - (before >= 2) + (after >= 2);
            return nimber(nim_sum ^ before ^ after, large) == heap;
        });
        return verdict;
    }
    std::sort(kept.begin(), kept.end(), counting());
    const Nimber balanced = heap ^ spare;
    ItemAnswer verdict{.wins = true, .move = move_to(kept, balanced)};
    if (verdict.move && !question.nimber) return verdict;
    Nimber least = 0;
    while (least == balanced ? verdict.move.has_value() : move_to(kept, least).has_value()) ++least;
    verdict.nimber = least ^ spare;
    verdict.wins = least != balanced;
    if (verdict.wins && !verdict.move) {
        verdict.move = move_on_heaps(
            components, heaps, [](int before, int after) { return before == 1 && after == 0; });
    }
    return verdict;
}

int Values::heap_of(Items set) {
    if (set.size() <= 1) return static_cast<int>(set.size());
    if (set.size() > most_listed || !context_.uses_rule(rule::small_graphs)) {
        return conflicts_.degrees(set).clique() ? 1 : no_heap;
    }
    TinyGraph graph{.vertices = static_cast<int>(set.size())};
    for (int from = 0; from < graph.vertices; ++from) {
        for (int to = 0; to < graph.vertices; ++to) {
            if (from != to && conflicts_.clash(set[from], set[to]))
                graph.neighbours[from] |= 1 << to;
        }
    }
    return LASTMOVE_PICK_KERNEL(context_.kernels(), misere_heap)(graph);
}

std::optional<Item> Values::move_on_heaps(const Components& components,
                                          const std::vector<int>& heaps,
                                          FunctionRef<bool(int, int)> wanted) {
    for (std::size_t index = 0; index < components.size(); ++index) {
        if (heaps[index] == no_heap) continue;
        // A larger heap is a clique, whose moves are all alike.
        const Items component = components[index];
        for (const Item move :
             component.first(std::min<std::size_t>(component.size(), most_listed))) {
            if (wanted(heaps[index], heap_of(conflicts_.after(component, move)))) return move;
        }
    }
    return std::nullopt;
}

}  // namespace lastmove::kayles
