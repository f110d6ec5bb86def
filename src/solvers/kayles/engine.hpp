// What the solver of the pair games asks of the compiled searches. Every game here is Node Kayles
// on some graph: a move takes a vertex and deletes it with its neighbours.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/graph.hpp"
#include "core/symmetry.hpp"
#include "games/placement/placement.hpp"
#include "platform/kernel.hpp"
#include "solvers/solver.hpp"

namespace lastmove::kayles {

/// The bits of `Tuning::disabled_rules`.
namespace rule {
/// Graphs of up to `most_listed` vertices are looked up; in misère play, also as nim heaps.
inline constexpr std::uint32_t small_graphs = 1U << 0;
/// Without this, every graph is searched by vertex sets.
inline constexpr std::uint32_t shape_search = 1U << 1;
/// Without this, and with `shape_search`, every graph is searched by shapes.
inline constexpr std::uint32_t set_search = 1U << 2;
inline constexpr std::uint32_t dense_leaves = 1U << 3;
inline constexpr std::uint32_t full_mex = 1U << 4;
inline constexpr std::uint32_t symmetry = 1U << 5;
inline constexpr std::uint32_t pairing = 1U << 6;
inline constexpr std::uint32_t paths = 1U << 7;
/// Without this, every graph is treated as too large for bit sets.
inline constexpr std::uint32_t bit_sets = 1U << 8;
/// A line graph is searched as Arc Kayles on its root, and there the cells beside hubs are dropped.
inline constexpr std::uint32_t line_graphs = 1U << 9;
inline constexpr std::uint32_t hubs = 1U << 10;
/// A reply that refutes a move is not searched as a move itself.
inline constexpr std::uint32_t replies = 1U << 11;
/// Forests and their line graphs have a search of their own.
inline constexpr std::uint32_t trees = 1U << 12;
/// So do long graphs that most moves cut apart. With this but neither `shape_search` nor
/// `set_search`, every graph has it in normal play.
inline constexpr std::uint32_t cuts = 1U << 13;
inline constexpr std::uint32_t all = (1U << 14) - 1;
}  // namespace rule

inline constexpr int most_listed = 6;

/// The largest root of a line graph that is searched in its place.
inline constexpr int most_root_vertices = 64;
inline constexpr int most_root_edges = 128;

/// Stands for the size of a graph that equals no nim heap in misère play.
inline constexpr int no_heap = 15;

class NimberMemo;

/// The tables that the engines of one solver share. Each is made on first use.
class Tables {
public:
    explicit Tables(Context& context) : context_(context) {}

    Table<2>& values();
    NimberMemo& memo();

private:
    Context& context_;
    Table<2>* values_ = nullptr;
    NimberMemo* memo_ = nullptr;
};

/// A fingerprint of the labelled graph, which keeps its vertex sets apart from those of others.
Key<2> salt_of(const Adjacency& graph);

/// A position is known by its vertex set in the first two, and by its shape in the others.
enum class Method : std::uint8_t { sets, cuts, shapes, trees };

/// How to search one graph.
struct Plan {
    bool misere = false;
    Method method = Method::sets;
    /// Search by shape: the rounds of colour refinement.
    int rounds = 0;
    /// If set, Arc Kayles on this graph is searched. Its edge i is vertex i.
    std::optional<Graph> root{};
    /// Search by set: automorphisms, the identity first.
    std::vector<Permutation> automorphisms{};
};

/// Searches the induced subgraphs of one graph. The *value* of a position is the least number that
/// is not the value of an option, except that in misère play the empty position has value 1. In
/// both plays, a position beside a nim heap of size k is lost exactly if its value is k.
class KaylesSearch {
public:
    virtual ~KaylesSearch() = default;

    /// Whether it can search this induced subgraph. It can always search the whole graph.
    virtual bool serves(std::span<const Vertex> /*position*/) const { return true; }

    /// Called outside any search, before one that asks the whole position for this value.
    virtual void prepare(Nimber /*value*/) {}

    /// One of `moves` that takes `position` to this value. In normal play the position must be
    /// connected.
    virtual std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                          std::span<const Vertex> moves, Nimber value) = 0;
};

using MakeEngine = std::unique_ptr<KaylesSearch>(const Adjacency& graph, const Plan& plan,
                                                 Tables& tables, Context& context);

LASTMOVE_DECLARE_KERNEL(MakeEngine shape_engine; MakeEngine misere_engine; MakeEngine arc_engine;
                        MakeEngine set_engine; MakeEngine cut_engine; MakeEngine tree_engine;
                        /// The size of a largest independent set.
                        std::uint64_t independence_number(const Adjacency& graph, Context& context);
                        /// The nim heap that a graph of at most `most_listed` vertices equals in
                        /// misère play, or `no_heap`.
                        int misere_heap(const TinyGraph& graph);
                        std::unique_ptr<TinySolver> tiny_solver(Placement game, bool misere,
                                                                Question question))

}  // namespace lastmove::kayles
