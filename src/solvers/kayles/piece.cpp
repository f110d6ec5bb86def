#include "solvers/kayles/piece.hpp"

#include <algorithm>
#include <numeric>

#include "search/pairing.hpp"
#include "solvers/kayles/plan.hpp"

namespace lastmove::kayles {
namespace {

MakeEngine* engine_for(const Plan& plan, Kernels level) {
    if (plan.method == Method::trees) return LASTMOVE_PICK_KERNEL(level, tree_engine);
    if (plan.method == Method::cuts) return LASTMOVE_PICK_KERNEL(level, cut_engine);
    if (plan.root) return LASTMOVE_PICK_KERNEL(level, arc_engine);
    if (plan.method == Method::sets) return LASTMOVE_PICK_WIDE_KERNEL(level, set_engine);
    return plan.misere ? LASTMOVE_PICK_KERNEL(level, misere_engine)
                       : LASTMOVE_PICK_KERNEL(level, shape_engine);
}

}  // namespace

std::vector<Vertex> Engines::Entry::vertices_of(Items set) const {
    std::vector<Vertex> found;
    found.reserve(set.size());
    for (const Item item : set) {
        found.push_back(
            vertices[std::lower_bound(items.begin(), items.end(), item) - items.begin()]);
    }
    return found;
}

std::shared_ptr<Engines::Entry> Engines::holding(Items set) const {
    for (const auto& entry : entries_) {
        const std::vector<Item>& items = entry->items;
        if (std::includes(items.begin(), items.end(), set.begin(), set.end()) &&
            entry->engine->serves(entry->vertices_of(set))) {
            return entry;
        }
    }
    return nullptr;
}

void Engines::keep(std::shared_ptr<Entry> entry) {
    constexpr std::size_t most_kept = 4;
    if (entries_.size() == most_kept) entries_.pop_back();
    entries_.push_front(std::move(entry));
}

bool Piece::fits(const Degrees& degrees) {
    return degrees.of.size() <= 4096 && degrees.total <= 4'000'000;
}

Piece::Piece(Items set, Conflicts& conflicts, Engines& engines, Context& context)
    : context_(context),
      engines_(engines),
      misere_(conflicts.board().misere),
      items_(set.begin(), set.end()),
      moves_(set.size()) {
    number_vertices(conflicts.graph(set));
    std::iota(moves_.begin(), moves_.end(), 0);
    if (context.uses_rule(rule::symmetry) && symmetry_is_cheap(graph_)) use_symmetry();
}

void Piece::number_vertices(const Graph& graph) {
    order_ = sweep_order(Adjacency(graph));
    graph_ = Adjacency(in_order(graph, order_));
}

/// Moves that an automorphism maps to each other leave isomorphic graphs, so one of them will do.
void Piece::use_symmetry() {
    const Symmetry symmetry = find_symmetry(graph_);
    std::erase_if(moves_, [&](Vertex move) { return symmetry.orbits[move] != move; });
    // A small part of a large group makes few keys agree, and a small graph is over before its
    // group is listed.
    const std::size_t size = graph_.size();
    const std::size_t whole_group = size < 32 ? size : size <= 512 ? 2048 : 64;
    const std::size_t most = symmetry.order <= static_cast<double>(whole_group)
                                 ? whole_group
                                 : std::min<std::size_t>(whole_group, 64);
    automorphisms_ = group_members(symmetry.generators, graph_.size(), most);
    if (misere_ || !context_.uses_rule(rule::pairing)) return;
    for (const Permutation& map : automorphisms_) {
        if (pairing_.empty() || move_to_pairing_) look_for_pairing(map);
    }
}

/// A move on a vertex that the automorphism fixes keeps it, and may delete all the vertices that
/// spoil the pairing.
void Piece::look_for_pairing(const Permutation& map) {
    const auto found =
        unpaired_vertices(map, [&](Vertex a, Vertex b) { return graph_.adjacent(a, b); });
    if (!found) return;
    const std::vector<Vertex>& unpaired = *found;
    const auto clears_the_way = [&](Vertex move) {
        return map[move] == move &&
               std::all_of(unpaired.begin(), unpaired.end(), [&](Vertex other) {
                   return other == move || graph_.adjacent(move, other);
               });
    };
    const auto move = std::find_if(unpaired.begin(), unpaired.end(), clears_the_way);
    if (!unpaired.empty() && move == unpaired.end()) return;
    move_to_pairing_ = unpaired.empty() ? std::nullopt : std::optional(*move);
    pairing_.clear();
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
        if (std::binary_search(unpaired.begin(), unpaired.end(), vertex)) continue;
        pairing_.emplace_back(items_[order_[vertex]], items_[order_[map[vertex]]]);
    }
    std::sort(pairing_.begin(), pairing_.end());
}

void Piece::make_engine() {
    engine_ = engines_.holding(items_);
    if (engine_) return;
    Plan plan = plan_for(graph_, misere_, context_);
    plan.automorphisms = std::move(automorphisms_);
    auto entry = std::make_shared<Engines::Entry>();
    entry->splits_often = plan.method != Method::sets;
    entry->symmetric = plan.automorphisms.size() > 1;
    entry->engine = engine_for(plan, context_.kernels())(graph_, plan, engines_.tables(), context_);
    entry->items = items_;
    entry->vertices.resize(items_.size());
    for (Vertex vertex = 0; vertex < order_.size(); ++vertex)
        entry->vertices[order_[vertex]] = vertex;
    engines_.keep(entry);
    engine_ = std::move(entry);
}

std::shared_ptr<Engines::Entry> Piece::engine() {
    if (!engine_) make_engine();
    return engine_;
}

std::optional<Item> Piece::move_to(Nimber value) {
    if (value == 0 && move_to_pairing_) return items_[order_[*move_to_pairing_]];
    if (value == 0 && !pairing_.empty()) return std::nullopt;

    const std::vector<Vertex> position = engine()->vertices_of(items_);
    std::vector<Vertex> moves;
    for (const Vertex move : moves_) {
        // The move to the pairing, like the rest of its orbit, leads to 0.
        if (move != move_to_pairing_) moves.push_back(position[order_[move]]);
    }
    std::optional<Vertex> found;
    engine_->engine->prepare(value);
    context_.run(
        [&](Worker& worker) { found = engine_->engine->move_to(worker, position, moves, value); });
    if (!found) return std::nullopt;
    return items_[std::find(position.begin(), position.end(), *found) - position.begin()];
}

}  // namespace lastmove::kayles
