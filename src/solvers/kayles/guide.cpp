#include "solvers/kayles/guide.hpp"

#include <algorithm>
#include <numeric>

#include "games/placement/pair_node.hpp"
#include "solvers/kayles/plan.hpp"

namespace lastmove::kayles {
namespace {

using proof::Claim;
using proof::Numbers;

/// Of a search by sets: above this size a position is dear enough to look for its symmetries.
constexpr int least_for_symmetries = 48;

template <int Words>
class PairGuide final : public proof::Guide {
public:
    using Node = proof::PairNode<Words>;
    using Set = Bits<Words>;

    /// `entry` has the engine for all that is not small or a path, if there is any such.
    PairGuide(const PlacementState& root, std::shared_ptr<Engines::Entry> entry,
              const Pairing& pairing, Context& context)
        : entry_(std::move(entry)),
          items_(root.playable()),
          misere_(root.board().misere),
          splits_often_(!entry_ || entry_->splits_often),
          vertices_(items_.size()),
          partners_(items_.size(), unpaired),
          nimbers_(context.table<2>(0.05)) {
        for (const auto& [item, partner] : pairing) partners_[number_of(item)] = number_of(partner);
        has_pairing_ = !pairing.empty();
        if (!entry_) return;
        numbers_.resize(entry_->items.size());
        for (std::size_t index = 0; index < entry_->items.size(); ++index) {
            vertices_[number_of(entry_->items[index])] = entry_->vertices[index];
            numbers_[entry_->vertices[index]] = number_of(entry_->items[index]);
        }
    }

    std::string form() const override {
        const int least = splits_often_       ? 0
                          : entry_->symmetric ? least_for_symmetries
                                              : INT32_MAX - 1;
        return "packed " + std::to_string(least);
    }

    Kind shortcut(Worker& worker, const proof::Node& any, const Claim& claim,
                  std::string& step) override {
        const auto& node = static_cast<const Node&>(any);
        const int size = node.set().count();
        if (is_small(node, size, claim.nimber)) return settled_by("small", step);
        if (has_pairing_ && claim == Claim{Claim::nimber_is} && is_paired(node.set())) {
            return settled_by(pairing_step(node), step);
        }
        const bool connected = node.component(node.set()) == node.set();
        if (misere_) {
            const bool same = node.without_heaps().first == node.set();
            return same ? Kind::none : led_on_by("heaps", step);
        }
        if (connected) return node.nimber_as_path() ? settled_by("path", step) : Kind::none;
        std::vector<Set> parts;
        node.split(parts);
        step = "sum";
        for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
            proof::append_number(step += ' ', nimber_of(worker, node.on(parts[index])));
        }
        return Kind::leads_on;
    }

    std::string step(Worker& worker, const proof::Node& any, const Claim& claim) override {
        const auto& node = static_cast<const Node&>(any);
        if (claim.kind == Claim::nimber_is_not) {
            return proof::refutation(claim.nimber,
                                     [&](Nimber value) { return move_to(worker, node, value); });
        }
        const std::size_t size = node.set().count();
        proof::Orbits orbits(node.moves());
        std::string symmetries;
        if (entry_->symmetric &&
            (splits_often_ ? size == entry_->items.size() : size >= least_for_symmetries)) {
            symmetries = join_symmetries(node, orbits);
        }
        // In a sparse graph many moves leave sums, and replies are best found part by part.
        if (splits_often_) return symmetries.empty() ? "all" : "replies" + symmetries;
        return proof::replies_step(node, orbits, symmetries, [&](const proof::Node& option) {
            const auto& next = static_cast<const Node&>(option);
            const bool asks = !is_small(next, next.set().count(), claim.nimber) &&
                              (misere_ || next.component(next.set()) == next.set());
            return asks ? move_to(worker, next, claim.nimber) : std::nullopt;
        });
    }

private:
    static constexpr std::uint32_t unpaired = UINT32_MAX;
    /// Sizes for `is_small`.
    static constexpr int most_if_dense = 28;
    static constexpr int most_if_shared = 20;
    static constexpr int most_if_high = 14;

    std::uint32_t number_of(Item item) const {
        return std::lower_bound(items_.begin(), items_.end(), item) - items_.begin();
    }

    /// Whether the verifier plays it out sooner than it would read a proof.
    bool is_small(const Node& node, int size, Nimber value) const {
        if (size <= proof::most_in_small_part) return true;
        if (size > most_if_dense || splits_often_) return false;
        // The play-outs of a board of one word share what they remember.
        if (size <= (Words == 1 && !misere_ ? most_if_shared : value > 1 ? most_if_high : 0))
            return true;
        int deleted = 0;
        node.set().for_each([&](int item) { deleted += (node.closed(item) & node.set()).count(); });
        return value <= 1 && 4 * deleted >= size * size;
    }

    bool is_paired(const Set& set) const {
        bool paired = true;
        set.for_each([&](int item) {
            paired = paired && partners_[item] != unpaired && set.contains(partners_[item]);
        });
        return paired;
    }

    std::string pairing_step(const Node& node) const {
        const Numbers members = node.moves();
        Numbers places;
        for (const std::uint32_t item : members) {
            places.push_back(std::ranges::lower_bound(members, partners_[item]) - members.begin());
        }
        return proof::with_numbers("pairing", places);
    }

    /// Returns the end of the step `replies`.
    static std::string join_symmetries(const Node& node, proof::Orbits& orbits) {
        const Numbers members = node.moves();
        const auto place_of = [&](std::uint32_t item) -> Vertex {
            return std::ranges::lower_bound(members, item) - members.begin();
        };
        Graph graph{.vertices = static_cast<Vertex>(members.size())};
        for (Vertex from = 0; from < members.size(); ++from) {
            (node.closed(members[from]) & node.set()).for_each([&](std::uint32_t to) {
                if (to < members[from]) graph.edges.push_back({from, place_of(to)});
            });
        }
        std::string text;
        for (const Permutation& map : find_symmetry(Adjacency(graph)).generators) {
            orbits.join([&](std::uint32_t item) { return members[map[place_of(item)]]; });
            text += proof::with_numbers(" /", map);
        }
        return text;
    }

    std::optional<std::uint32_t> move_to(Worker& worker, const Node& node, Nimber value) const {
        // A position that is won by a pairing may be far too large to search.
        for (Set rest = node.set(); has_pairing_ && value == 0 && !rest.empty();) {
            const int move = rest.pop_lowest();
            if (is_paired(node.set() - node.closed(move))) return move;
        }
        Numbers position = node.moves();
        for (Vertex& vertex : position) vertex = vertices_[vertex];
        const auto move = entry_->engine->move_to(worker, position, position, value);
        return move ? std::optional(numbers_[*move]) : std::nullopt;
    }

    /// Of a connected set.
    Nimber nimber_of(Worker& worker, const Node& node) const {
        if (const std::optional<Nimber> nimber = node.nimber_as_path()) return *nimber;
        if (has_pairing_ && is_paired(node.set())) return 0;
        const auto short_key = key_of(node.set());
        const Key<2> key{short_key.front(), Words == 1 ? 0 : short_key.back()};
        if (const auto known = nimbers_.find(key)) return *known;
        Nimber nimber = 0;
        while (move_to(worker, node, nimber)) ++nimber;
        nimbers_.store(key, nimber, node.set().count());
        return nimber;
    }

    std::shared_ptr<Engines::Entry> entry_;
    const std::vector<Item>& items_;
    bool misere_;
    bool splits_often_;
    /// The engine's vertex for each of the node's items, and the other way round.
    std::vector<Vertex> vertices_;
    Numbers numbers_;
    Numbers partners_;
    bool has_pairing_ = false;
    Table<2>& nimbers_;
};

/// The items that the steps cannot deal with by themselves.
std::vector<Item> items_to_search(const PlacementState& root, Conflicts& conflicts) {
    std::vector<Item> items;
    const bool misere = root.board().misere;
    const Components components = conflicts.components(root.playable());
    for (std::size_t index = 0; index < components.size(); ++index) {
        const Items part = components[index];
        const Degrees degrees = conflicts.degrees(part);
        if (misere ? degrees.clique()
                   : part.size() <= proof::most_in_small_part || degrees.most <= 2) {
            continue;
        }
        items.insert(items.end(), part.begin(), part.end());
    }
    std::sort(items.begin(), items.end());
    return items;
}

}  // namespace

std::unique_ptr<proof::Guide> make_pair_guide(const PlacementState& root, Conflicts& conflicts,
                                              Values& values, Context& context) {
    const std::size_t size = root.playable().size();
    if (size > proof::most_packed_items || !context.uses_rule(rule::bit_sets)) return nullptr;
    if (conflicts.degrees(root.playable()).total > proof::ItemGame::most_sets) return nullptr;
    const std::vector<Item> searched = items_to_search(root, conflicts);
    std::shared_ptr<Engines::Entry> entry;
    if (!searched.empty() && !(entry = values.engine_for(searched))) return nullptr;
    return with_width(words_for(size), [&](auto width) -> std::unique_ptr<proof::Guide> {
        return std::make_unique<PairGuide<width>>(root, entry, values.pairing(), context);
    });
}

}  // namespace lastmove::kayles
