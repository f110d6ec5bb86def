// How a state describes itself. Pictures, the terminal and the page know a game only through this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

/// `first` is to move at the start of a position, before its `after` moves.
enum class Player : std::uint8_t { first, second };

/// One thing on a board, made by one of the functions below.
struct Element {
    enum class Kind : std::uint8_t { vertex, edge, stretch, card, literal };

    static Element vertex(Vertex vertex) { return {Kind::vertex, vertex}; }
    /// The edge or arc between two vertices. On cards, it lays the second on top of the first.
    static Element edge(Vertex from, Vertex to) { return {Kind::edge, 0, from, to}; }
    /// For games in which parallel edges and paths count: a stretch of `Graph::edges[edge]`. Its
    /// ends are counted in steps from that edge's `from`, and `from > to` runs backwards. A stretch
    /// of no length is an inner vertex of a path, which moves spell as "e{edge}.{from}".
    static Element stretch(std::uint32_t edge, std::uint64_t from, std::uint64_t to) {
        return {Kind::stretch, edge, from, to};
    }
    /// Counted through the deal's attacker's cards, then its defender's, then its stock.
    static Element card(int card) { return {Kind::card, card}; }
    /// A signed variable of a formula.
    static Element literal(int literal) { return {Kind::literal, literal}; }

    Kind kind = Kind::vertex;
    /// The vertex, card or literal, or the edge of a stretch.
    std::int64_t index = 0;
    std::uint64_t from = 0;
    std::uint64_t to = 0;

    bool operator==(const Element&) const = default;
};

/// How the members of a set are shown.
enum class Style : std::uint8_t {
    /// Filled with the set's colour. Cards are in their owner's hand, and literals are true.
    filled,
    /// A token stands on each.
    token,
    /// Still on the board, but nobody may play them.
    blocked,
    /// Gone from the board. A vertex takes its edges with it.
    removed,
    /// Cards that lie on the table, in the order of play.
    played,
    /// Cards that a picture points out with a frame.
    framed
};

struct MarkedSet {
    /// What a legend calls it, such as "taken" or "red".
    std::string name{};
    Style style = Style::filled;
    /// None if it is both players' or neither's.
    std::optional<Player> owner{};
    std::vector<Element> members{};
};

struct VertexNumbers {
    std::string name{};
    /// One for each vertex.
    std::vector<int> values{};
    /// False if they would add nothing to the sets, as when each is 0 or 1 for a removed vertex or
    /// a live one.
    bool shown = true;
};

/// A number that belongs to no element, such as the passes that are left.
struct NamedNumber {
    std::string name{};
    std::int64_t value = 0;
};

struct View {
    /// Empty sets are listed too, so that each set keeps its colour from move to move.
    std::vector<MarkedSet> sets{};
    std::vector<VertexNumbers> vertex_numbers{};
    std::vector<NamedNumber> numbers{};
    /// Where turns differ, what the player to move does in this one, such as "defends".
    std::string turn{};
};

/// What a move touches. A move that touches nothing, such as a pass, is offered by its name.
struct Touch {
    /// What it takes, enters or plays. A click on any of these begins the move, and its value is
    /// shown on the first.
    std::vector<Element> played{};
    /// What is clicked next, in order, to tell it from other moves that begin alike.
    std::vector<Element> then{};
    /// The vertex that a token leaves for a played one. The page draws the trail from it.
    std::optional<Vertex> left{};
};

}  // namespace lastmove
