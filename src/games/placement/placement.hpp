// Placement games. The players in turn add one item to a shared set, which must stay legal:
//
//   Node Kayles       vertices, no two adjacent (Schaefer)
//   clique-forming    vertices, all pairwise adjacent
//   general position  vertices, none on a shortest path between two others (Klavžar, Neethu and
//                     Chandran); three that do not all lie in one component are always allowed
//   Arc Kayles        edges, no two with a common end
//
// A player with no move loses, or in misère play wins. Loops and repeated edges are ignored.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/graph.hpp"
#include "core/names.hpp"
#include "games/setting.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

enum class Placement : std::uint8_t { node_kayles, clique_forming, general_position, arc_kayles };

/// A vertex or, in Arc Kayles, an index into `PlacementBoard::edges`.
using Item = std::uint32_t;

/// All that play does not change.
struct PlacementBoard {
    PlacementBoard(Placement rule, const Position& position);

    Item items() const { return rule == Placement::arc_kayles ? edges.size() : graph.size(); }
    Move spell(Item item) const;
    Element element(Item item) const;
    /// Throws InputError if the move names no item.
    Item find(std::string_view move) const;

    Placement rule;
    bool misere;
    Adjacency graph;
    VertexNames names;
    /// Arc Kayles only: each edge once, from its lower end, in increasing order.
    std::vector<Edge> edges;
};

/// Whether one of three distinct vertices with these distances lies between the other two.
constexpr bool in_line(std::uint64_t ab, std::uint64_t bc, std::uint64_t ac) {
    if (ab == unreachable || bc == unreachable) return false;
    return ab + bc == ac || ab + ac == bc || ac + bc == ab;
}

class PlacementState final : public State {
public:
    PlacementState(Placement rule, const Position& position);

    const PlacementBoard& board() const { return *board_; }
    /// The set so far, in the order of play, the position's `chosen` first.
    const std::vector<Item>& taken() const { return taken_; }
    /// In increasing order, which is that of `moves`.
    const std::vector<Item>& playable() const { return playable_; }
    /// `play`, by item.
    void take(Item item);

    std::unique_ptr<State> clone() const override;
    Player to_move() const override { return to_move_; }
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override;
    std::string key() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;
    std::string proof_key() const override;
    /// The step `items`; see item_game.hpp.
    proof::Inference check_step(std::string_view name, std::string_view witness) const override;

private:
    /// Whether `item` cannot join the set because of `taken_[index]`, alone or with an earlier
    /// member. Returns the index of that earlier member, `index` if it needs none, or -1.
    int clash(Item item, std::size_t index) const;
    std::string why_not(Item item) const;

    std::shared_ptr<const PlacementBoard> board_;
    std::vector<Item> taken_;
    std::vector<Item> playable_;
    /// General position only: the distances from each taken vertex.
    std::vector<std::shared_ptr<const std::vector<std::uint32_t>>> distances_;
    Player to_move_ = Player::first;
};

/// The vertices that are taken at the start.
Setting chosen_setting();

/// For `Game::deciding_vertices`: those that are taken, or are the ends of edges that are.
std::vector<Vertex> taken_vertices(const State& state);

/// For `Game::start`.
template <Placement Rule>
std::unique_ptr<State> start_placement(const Position& position) {
    return std::make_unique<PlacementState>(Rule, position);
}

}  // namespace lastmove
