// The one construction behind every gadget.
//
// A vertex gadget: each vertex becomes a copy, and each arc joins the exit of its tail's copy to
// the entry of its head's. An edge counts as an arc each way, unless that would repeat an edge.
// An arc gadget: the vertices stay, and each arc or edge becomes a copy whose ports are its ends.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/game.hpp"
#include "lastmove/gadget.hpp"
#include "reductions/reduction.hpp"

namespace lastmove::reducing {

bool has_arcs(const GadgetGame& side);

/// Throws InputError unless gadgets of this sort can lead from the one game to the other.
void check_gadget_games(const GadgetGame& from, const GadgetGame& to, Replaces replaces);

/// Throws InputError unless the gadget is whole, and makes valid positions.
void check_gadget(const Gadget& gadget);

/// Whether an edge of the source joins two copies of a vertex gadget in both directions.
inline bool joins_both_ways(bool source_has_arcs, bool target_has_arcs, bool one_port) {
    return !source_has_arcs && (target_has_arcs || !one_port);
}

/// Whether the gadget can be drawn in the plane with both ports on its outside.
bool has_outer_ports(const Gadget& gadget);

/// The gadget alone, as a position of its game with no token.
Position lone_gadget(const Gadget& gadget);

/// Where the vertices of each copy are in the result. Copies are numbered as the vertices or the
/// arcs that they replace.
class Copies {
public:
    /// Both must outlive it.
    Copies(const Gadget& gadget, const Graph& source);

    std::size_t count() const { return of_arcs() ? source_.edges.size() : source_.vertices; }
    Vertex place(std::size_t copy, Vertex local) const;
    /// None for a vertex of the source, which the copies of an arc gadget share.
    std::optional<std::size_t> copy_of(Vertex placed) const;
    /// The inverse of `place`; none for a vertex of no such copy.
    std::optional<Vertex> local_of(std::size_t copy, Vertex placed) const;
    /// What the copy replaces: "7", or "7>8".
    std::string name(std::size_t copy) const;
    /// The vertices that belong to one copy alone.
    const std::vector<Vertex>& own() const { return own_; }

private:
    bool of_arcs() const { return gadget_.replaces == Replaces::arc; }

    const Gadget& gadget_;
    const Graph& source_;
    Vertex shared_;
    std::vector<Vertex> own_;
    /// For each of the gadget's vertices, its index in `own_`.
    std::vector<Vertex> rank_;
};

/// The result without labels and roles. The source is one that the gadget admits.
Position substituted(const Gadget& gadget, const Position& source);

/// The reduction that a gadget stands for. Of its `info`, only the games are filled in.
Reduction substitution(Gadget gadget);

}  // namespace lastmove::reducing
