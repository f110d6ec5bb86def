// A set of items, made ready for the searches on bit sets: its conflict graph, its symmetries and
// an engine.
#pragma once

#include <deque>
#include <memory>

#include "solvers/kayles/conflicts.hpp"
#include "solvers/kayles/engine.hpp"

namespace lastmove::kayles {

/// Items with their partners under a pairing, in increasing order.
using Pairing = std::vector<std::pair<Item, Item>>;

/// The engines that were used last. One whose graph holds a later position serves for that too, so
/// that what the table knows by its vertex sets is not lost.
class Engines {
public:
    struct Entry {
        /// In increasing order, and the engine's vertex for each.
        std::vector<Item> items;
        std::vector<Vertex> vertices;
        std::unique_ptr<KaylesSearch> engine;
        /// Whether many moves leave sums.
        bool splits_often = false;
        /// Whether the graph is known to have an automorphism.
        bool symmetric = false;

        /// Of a subset of the items.
        std::vector<Vertex> vertices_of(Items set) const;
    };

    explicit Engines(Context& context) : tables_(context) {}

    Tables& tables() { return tables_; }
    std::shared_ptr<Entry> holding(Items set) const;
    void keep(std::shared_ptr<Entry> entry);

private:
    Tables tables_;
    std::deque<std::shared_ptr<Entry>> entries_;
};

class Piece {
public:
    /// Whether a set with these degrees is small enough.
    static bool fits(const Degrees& degrees);

    /// For `move_to` in normal play, the set must be connected.
    Piece(Items set, Conflicts& conflicts, Engines& engines, Context& context);

    Items items() const { return items_; }
    /// Empty, or a pairing that wins for the second player, here or after some move.
    const Pairing& pairing() const { return pairing_; }

    /// Made on first use.
    std::shared_ptr<Engines::Entry> engine();

    /// As `KaylesSearch::move_to`.
    std::optional<Item> move_to(Nimber value);

private:
    void number_vertices(const Graph& graph);
    void use_symmetry();
    void look_for_pairing(const Permutation& map);
    void make_engine();

    Context& context_;
    Engines& engines_;
    bool misere_;
    std::vector<Item> items_;
    /// Per vertex of `graph_`, its index in `items_`.
    std::vector<Vertex> order_;
    Adjacency graph_;
    std::vector<Permutation> automorphisms_;
    /// One of each orbit.
    std::vector<Vertex> moves_;
    Pairing pairing_;
    /// The move after which `pairing_` holds, if it does not at once.
    std::optional<Vertex> move_to_pairing_;
    std::shared_ptr<Engines::Entry> engine_;
};

}  // namespace lastmove::kayles
