// What a reduction says its result will be, before it builds it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/limits.hpp"
#include "lastmove/position.hpp"

namespace lastmove::reducing {

/// A size that sticks at the largest value in place of overflowing, so that a size formula can be
/// written as its paper has it.
class Count {
public:
    constexpr Count(std::uint64_t value = 0) : value_(value) {}

    constexpr std::uint64_t value() const { return value_; }
    constexpr bool overflowed() const { return value_ == UINT64_MAX; }

    friend constexpr Count operator+(Count a, Count b) {
        return saturating_add(a.value_, b.value_);
    }
    friend constexpr Count operator*(Count a, Count b) {
        return saturating_multiply(a.value_, b.value_);
    }
    friend constexpr Count operator-(Count a, Count b) {
        return a.overflowed() ? a : a.value_ - b.value_;
    }
    friend constexpr Count operator/(Count a, Count b) {
        return a.overflowed() ? a : a.value_ / b.value_;
    }

private:
    std::uint64_t value_;
};

/// Every graph is also promised to have a label and a role for each vertex.
/// A path of edge geography counts with all its vertices and edges.
struct Promise {
    Count vertices{};
    Count edges{};
    /// If paths are written as one edge each: the vertices that are left to count against limits.
    std::optional<Count> listed_vertices{};
    /// With no loop and no repeated edge.
    bool simple = true;
    bool bipartite = false;
    /// If not null, it is planar if this graph is.
    const Graph* planar_if = nullptr;
    bool connected = false;
    /// The most edges, or arcs in and out together, at a vertex.
    std::optional<unsigned> degree{};
    /// The most arcs into a vertex, and the most out of one.
    std::optional<unsigned> degree_each_way{};
    std::optional<unsigned> diameter{};
    unsigned height = 1;

    Count cards{};
    Count attacker_cards{};
    Count suits{};
    Count ranks{};
};

/// Throws a LimitError, with the size, if the result would be past the limits.
void check_limits(std::string_view reduction, const Promise& promise);

/// The first promise that the result breaks, as a sentence.
std::optional<std::string> broken_promise(const Promise& promise, const Position& result);

}  // namespace lastmove::reducing
