// The part of a graph that one search plays on: the vertices that are playable at its root.
#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "core/graph.hpp"
#include "core/key.hpp"
#include "search/context.hpp"

namespace lastmove::general_position {

/// The pruning rules, for `Tuning::disabled_rules`.
enum Rule : std::uint32_t {
    leaf_rule = 1,
    component_rule = 2,
    twin_rule = 4,
    symmetry_rule = 8,
    shape_key_rule = 16,
    reply_rule = 32,
    all_rules = 63,
};

/// A search numbers the playable vertices from 0 and calls them points.
using Point = int;
inline constexpr Point no_point = -1;

class Arena {
public:
    /// Stands for "unreachable". It is never the sum or the difference of two distances of which
    /// one is finite and above 0, and twice it still fits.
    static constexpr std::int32_t far = 1 << 29;

    /// `members` is a union of components of `whole`, `taken` and `playable` are among them, and
    /// `members` and `playable` are sorted.
    Arena(const Adjacency& whole, const std::vector<Vertex>& members,
          const std::vector<Vertex>& taken, std::vector<Vertex> playable, Context& context);

    int size() const { return static_cast<int>(vertices_.size()); }
    /// Its number in the whole graph.
    Vertex vertex(Point point) const { return vertices_[point]; }
    /// The vertex must be playable at the root.
    Point point(Vertex vertex) const;

    /// The distances to all points, padded with `far` to a multiple of 64.
    const std::int32_t* distances(Point from) const { return &distances_[from * stride_]; }
    /// Whether two points are in line with a vertex that was taken before the root.
    bool clash_at_root(Point a, Point b) const;
    bool has_taken_at_root() const { return !taken_places_.empty(); }

    /// The next lower point with the same open or the same closed neighbourhood, or `no_point`.
    Point twin_below(Point point) const { return twin_below_[point]; }

    /// A position's key is that of an earlier one, XOR this for each move since.
    const Key<2>& move_key(Point point) const { return move_keys_[point]; }
    const Key<2>& root_key() const { return root_key_; }

    /// What a point is in some position.
    enum class Status : std::uint8_t { out, taken, playable };

    struct Orbits {
        /// Per point, a number below `orbit_bound()` that it shares with its orbit.
        std::vector<Vertex> orbit;
        /// The same for positions that an automorphism maps to each other.
        Key<2> key;
    };

    /// Roughly what `orbits` takes, in search nodes.
    std::uint64_t orbit_cost() const;
    /// Whether the root has automorphisms other than swaps of twins, and is small enough to look.
    bool symmetric() const;
    Orbits orbits(const std::vector<Status>& statuses) const;
    Vertex orbit_bound() const { return graph_.size(); }

private:
    void measure(const std::vector<Vertex>& taken, Context& context);
    void find_twins();
    std::vector<std::uint32_t> colours(const std::vector<Status>& statuses) const;

    std::vector<Vertex> vertices_;
    std::size_t stride_;
    /// The graph on the members, and in its numbers: the points, and the vertices taken before.
    Adjacency graph_;
    std::vector<Vertex> places_;
    std::vector<Vertex> taken_places_;
    /// A row per point, and then one per taken vertex.
    std::vector<std::int32_t> distances_;
    std::vector<Point> twin_below_;
    /// Per vertex of `graph_`, one vertex of its class of twins.
    std::vector<Vertex> twin_class_;
    std::vector<Key<2>> move_keys_;
    Key<2> root_key_{};
    mutable std::once_flag symmetry_found_;
    mutable bool symmetric_ = false;
};

}  // namespace lastmove::general_position
