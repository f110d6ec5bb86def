// Automorphisms and canonical forms, from nauty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph.hpp"

namespace lastmove {

/// The image of each vertex.
using Permutation = std::vector<Vertex>;

struct Symmetry {
    std::vector<Permutation> generators;
    /// Per vertex, the least vertex of its orbit.
    std::vector<Vertex> orbits;
    /// The number of automorphisms; infinite if a double cannot hold it.
    double order = 1;
    /// If asked for: the vertices in an order that makes isomorphic graphs equal.
    std::vector<Vertex> canonical_order;
};

struct SymmetryQuery {
    /// Empty, or a colour per vertex that every automorphism must keep.
    std::vector<std::uint32_t> colours{};
    bool directed = false;
    bool canonical = false;
};

/// Throws Stopped at a limit of the current budget. Each generator takes a word per vertex.
Symmetry find_symmetry(const Adjacency& graph, const SymmetryQuery& query = {});

/// Members of the group that the generators make, the identity first: all of them, or the first
/// `most` in breadth-first order.
std::vector<Permutation> group_members(const std::vector<Permutation>& generators, Vertex vertices,
                                       std::size_t most);

}  // namespace lastmove
