#include "solvers/kayles/item_steps.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/symmetry.hpp"
#include "solvers/kayles/item_values.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove::proof {
namespace {

// Sizes in items. Below the first an isomorphism is longer than the proof it saves; above the
// others nauty, which cannot be interrupted, may take long.
constexpr Item least_for_symmetry = 6;
constexpr Item most_for_isomorphism = 512;
constexpr Item most_for_pairing = 4096;
constexpr std::size_t most_sets_for_symmetry = 100'000;
/// A sum with two parts this large is first searched for a pairing, which needs no nimbers.
constexpr Item large_part = 24;
/// In a larger game, making every option to look it up costs more than asking the solver.
constexpr Item most_for_lookups = 128;

Item most_worth_listing(const PlacementBoard& board) {
    constexpr Item with_triples = 96;
    constexpr Item with_many_pairs = 256;
    constexpr std::uint64_t few_pairs_per_item = 64;
    const std::uint64_t vertices = board.graph.size();
    std::uint64_t pairs = board.graph.arcs();
    if (board.rule == Placement::general_position) {
        for (const Numbers& component : components(board.graph)) {
            if (component.size() > with_triples) return with_triples;
        }
        return ItemGame::most_with_triples;
    }
    if (board.rule == Placement::clique_forming) pairs = vertices * vertices - pairs;
    for (Vertex vertex = 0; board.rule == Placement::arc_kayles && vertex < vertices; ++vertex) {
        pairs += board.graph[vertex].size() * board.graph[vertex].size();
    }
    const bool few =
        pairs <= std::min<std::uint64_t>(few_pairs_per_item * board.items(), ItemGame::most_sets);
    return few ? ItemGame::most_items : with_many_pairs;
}

/// Of the graph that has an edge for each pair, and a vertex of another colour for each triple.
Symmetry symmetry_of(const ItemGame& game, bool canonical) {
    Graph graph{.vertices = game.size()};
    graph.edges.reserve(game.forbidden().size());
    for (const ItemGame::Set& set : game.forbidden()) {
        if (set[2] == ItemGame::none) {
            graph.edges.push_back({set[0], set[1]});
            continue;
        }
        for (const Item item : set) graph.edges.push_back({item, graph.vertices});
        ++graph.vertices;
    }
    SymmetryQuery query{.colours = Numbers(game.size(), 0), .canonical = canonical};
    query.colours.resize(graph.vertices, 1);
    Symmetry symmetry = find_symmetry(Adjacency(graph), query);
    if (canonical) symmetry.canonical_order.resize(game.size());
    for (Permutation& generator : symmetry.generators) generator.resize(game.size());
    return symmetry;
}

bool may_pair(const ItemGame& game, const Claim& claim) {
    return claim.kind == Claim::nimber_is && claim.nimber == 0 && !game.misere() &&
           game.size() % 2 == 0 && game.size() <= most_for_pairing;
}

std::optional<std::string> pairing_step(const ItemGame& game, const Symmetry& symmetry) {
    for (Item item = 0; item < game.size(); ++item) {
        const auto moves = [&](const Permutation& map) { return map[item] != item; };
        if (std::none_of(symmetry.generators.begin(), symmetry.generators.end(), moves)) return {};
    }
    const std::size_t most = game.size() < 32 ? game.size() : 2048;
    for (const Permutation& map : group_members(symmetry.generators, game.size(), most)) {
        if (game.is_coupled(map)) return with_numbers("pairing", map);
    }
    return std::nullopt;
}

class ItemSteps final : public StepFinder {
public:
    ItemSteps(const PlacementState& root, Solver& solver, Context& context)
        : context_(context),
          values_(root, solver, context),
          most_listed_(most_worth_listing(root.board())) {}

    std::optional<std::string> find(const State& state, const Claim& claim,
                                    const ProvedClaims& proved) override {
        proved_ = &proved;
        if (const auto* game = dynamic_cast<const ItemGame*>(&state)) return step(*game, claim);
        const std::size_t items = static_cast<const PlacementState&>(state).playable().size();
        return items > 0 && items <= most_listed_ ? std::optional("items") : std::nullopt;
    }

private:
    std::string step(const ItemGame& game, const Claim& claim);
    std::optional<std::string> sum_step(const ItemGame& game, const Claim& claim);
    std::optional<std::string> symmetry_step(const ItemGame& game, const Claim& claim);
    std::optional<std::string> same_step(const ItemGame& game, const Claim& claim, Numbers order);
    std::string choice(const ItemGame& game, Nimber target);
    bool is_known(const ItemGame& game, Nimber nimber) const;

    Context& context_;
    const ProvedClaims* proved_ = nullptr;
    ItemValues values_;
    /// With more items than this, the forbidden sets are too many to be worth listing.
    Item most_listed_;
    /// By a hash of a canonical form and a claim: the canonical order of the copy that has the
    /// proof. A wrong hit does no harm, since the checker is then asked about the exact image.
    std::unordered_map<std::uint64_t, Numbers> copies_;
};

std::string ItemSteps::step(const ItemGame& game, const Claim& claim) {
    if (game.size() == 0) return "end";
    if (auto step = sum_step(game, claim)) return *std::move(step);
    if (auto step = symmetry_step(game, claim)) return *std::move(step);
    return claim.kind == Claim::nimber_is ? "all" : choice(game, claim.nimber);
}

std::optional<std::string> ItemSteps::sum_step(const ItemGame& game, const Claim& claim) {
    if (game.misere()) return std::nullopt;
    std::vector<ItemGame> parts = game.parts();
    parts.pop_back();
    if (parts.empty()) return std::nullopt;
    if (parts.back().size() >= large_part && may_pair(game, claim) &&
        game.forbidden().size() <= most_sets_for_symmetry) {
        if (auto step = pairing_step(game, symmetry_of(game, false))) return step;
    }
    Numbers nimbers;
    for (const ItemGame& part : parts) nimbers.push_back(values_.nimber(part));
    return with_numbers("sum", nimbers);
}

std::optional<std::string> ItemSteps::symmetry_step(const ItemGame& game, const Claim& claim) {
    const std::size_t sets = game.forbidden().size();
    if (game.size() < least_for_symmetry || sets == 0 || sets > most_sets_for_symmetry) return {};
    const bool canonical = game.size() <= most_for_isomorphism;
    if (!canonical && !may_pair(game, claim)) return std::nullopt;
    Symmetry symmetry = symmetry_of(game, canonical);
    if (canonical) {
        if (auto step = same_step(game, claim, std::move(symmetry.canonical_order))) return step;
    }
    return may_pair(game, claim) ? pairing_step(game, symmetry) : std::nullopt;
}

/// If no copy has a proof yet, this game is noted as the copy that is about to get one.
std::optional<std::string> ItemSteps::same_step(const ItemGame& game, const Claim& claim,
                                                Numbers order) {
    const std::uint64_t exact = std::hash<std::string>()(game.renumbered(order).key());
    const std::uint64_t own = claim.kind == Claim::nimber_is ? exact : exact + 1 + claim.nimber;
    for (const std::uint64_t hash : {exact, own}) {
        const auto copy = copies_.find(hash);
        if (copy == copies_.end() || copy->second.size() != order.size()) continue;
        Numbers map(order.size());
        for (Item rank = 0; rank < order.size(); ++rank) map[copy->second[rank]] = order[rank];
        if (proved_->knows(game.renumbered(map).proof_key(), claim))
            return with_numbers("same", map);
    }
    copies_.insert_or_assign(own, std::move(order));
    return std::nullopt;
}

bool ItemSteps::is_known(const ItemGame& game, Nimber nimber) const {
    if (game.size() == 0) return nimber == (game.misere() ? 1 : 0);
    if (game.misere()) return proved_->known_nimber(game.proof_key()) == nimber;
    for (const ItemGame& part : game.parts()) {
        const std::optional<Nimber> known = proved_->known_nimber(part.proof_key());
        if (!known) return false;
        nimber ^= *known;
    }
    return nimber == 0;
}

/// The nimber is not `target`: an option has that nimber, or else the game's own is less.
std::string ItemSteps::choice(const ItemGame& game, Nimber target) {
    const auto play = [](Item item) { return with_numbers("play", {item}); };
    std::vector<std::pair<std::size_t, Item>> by_size;
    for (Item item = 0; item < game.size(); ++item) {
        if (game.size() > most_for_lookups) {
            by_size.emplace_back(0, item);
            continue;
        }
        const ItemGame option = game.after(item);
        if (is_known(option, target)) return play(item);
        by_size.emplace_back(option.size(), item);
    }
    if (const auto move = values_.move_to(game, target)) return play(*move);
    std::sort(by_size.begin(), by_size.end());
    for (const auto& option : by_size) {
        context_.check_limits();
        if (values_.has_nimber(game.after(option.second), target)) return play(option.second);
    }
    return with_numbers("nimber", {values_.nimber(game)});
}

}  // namespace

std::unique_ptr<StepFinder> make_item_finder(const State& root, Solver& solver, Context& context) {
    return std::make_unique<ItemSteps>(static_cast<const PlacementState&>(root), solver, context);
}

}  // namespace lastmove::proof
