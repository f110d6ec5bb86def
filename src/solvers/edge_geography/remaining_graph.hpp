// What is left of the board in one state, and the ways to make it smaller. Every solver of the
// family starts from this form.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "games/edge_geography/edge_geography.hpp"
#include "lastmove/solve.hpp"

namespace lastmove::edges {

inline constexpr Vertex no_vertex = UINT32_MAX;

/// An unused edge, or an unused path with no token inside.
struct Stretch {
    Vertex from = 0;
    Vertex to = 0;
    std::uint64_t length = 1;
    /// The slides of the board that enter it at `from` and at `to`.
    Slide out{};
    Slide back{};
    /// Its inner vertices are named by consecutive numbers from here.
    Place first_inner = 0;
};

struct RemainingGraph {
    EdgeRules rules{};
    /// Per vertex a name of its own that is the same in later states: its place, if it has one.
    std::vector<Place> places{};
    std::vector<Stretch> pieces{};
    /// `no_vertex` for a token that is off the board, and for the waiter in an impartial game.
    Vertex mover = no_vertex;
    Vertex waiter = no_vertex;

    Vertex vertices() const { return static_cast<Vertex>(places.size()); }
    /// Whether all tokens are on the board. The mover's is the last to enter.
    bool rooted() const { return mover != no_vertex; }
    std::uint64_t total_length() const;
};

struct EdgeAnswer {
    /// For the mover.
    bool wins = false;
    /// A winning slide or placement, if there is one.
    std::variant<std::monostate, Slide, Place> move{};
    std::optional<Nimber> nimber{};
    std::string_view method = "search";
};

struct Exit {
    std::uint32_t piece = 0;
    Vertex to = 0;
    /// Whether it enters the piece at its `from` end.
    bool forward = true;
};

inline Slide slide_of(const RemainingGraph& remaining, Exit exit) {
    const Stretch& piece = remaining.pieces[exit.piece];
    return exit.forward ? piece.out : piece.back;
}

/// The pieces at each vertex, in their order. An undirected loop is there twice.
class Exits {
public:
    explicit Exits(const RemainingGraph& remaining, bool against_arcs_too = false);

    std::span<const Exit> operator[](Vertex vertex) const {
        return {exits_.data() + first_[vertex], exits_.data() + first_[vertex + 1]};
    }

private:
    std::vector<std::uint32_t> first_;
    std::vector<Exit> exits_;
};

/// Every unused edge. The listed vertices keep their numbers.
RemainingGraph remaining_graph_of(const EdgeGeographyState& state);

/// Without the pieces that no token can reach, and the vertices that nobody needs.
RemainingGraph reachable_part(RemainingGraph remaining);

/// The two pieces at each vertex that a token can only pass through are made one.
/// Takes the reachable part of a rooted remaining graph.
RemainingGraph contracted(const RemainingGraph& remaining);

/// For a token that is on the board in an impartial game: no piece is longer than 3.
RemainingGraph shortened(RemainingGraph remaining);

/// Every piece has length 1. The vertices keep their numbers.
RemainingGraph expanded(RemainingGraph remaining);

/// For impartial normal play on an expanded remaining graph: no two pieces undo each other.
RemainingGraph without_pairs(RemainingGraph remaining);

}  // namespace lastmove::edges
