// Each pair game as Node Kayles on its conflict graph, which joins the items that exclude each
// other: the board itself, its complement in clique-forming, its line graph in Arc Kayles. The last
// two can be far larger than the board, so they are built only for sets small enough to search.
#pragma once

#include <span>
#include <vector>

#include "games/placement/placement.hpp"

namespace lastmove::kayles {

/// In increasing order.
using Items = std::span<const Item>;

/// The components of a set, the smallest first.
class Components {
public:
    /// `labels` gives each member a number below the set's size, the same within a component.
    Components(Items set, const std::vector<std::uint32_t>& labels);

    std::size_t size() const { return ends_.size() - 1; }
    Items operator[](std::size_t index) const {
        return Items(items_).subspan(ends_[index], ends_[index + 1] - ends_[index]);
    }

private:
    std::vector<Item> items_;
    std::vector<std::uint32_t> ends_{0};
};

/// The number of conflicts of each member of a set with the others.
struct Degrees {
    std::vector<std::uint32_t> of;
    std::uint64_t total = 0;
    std::uint32_t most = 0;

    bool clique() const { return total == of.size() * (of.size() - 1); }
};

class Conflicts {
public:
    explicit Conflicts(const PlacementBoard& board);

    const PlacementBoard& board() const { return board_; }

    /// Whether the two are the same or exclude each other.
    bool clash(Item one, Item other) const;
    /// What is left of the set after this move.
    std::vector<Item> after(Items set, Item move) const;
    Degrees degrees(Items set);
    Components components(Items set);
    /// The part of the board that the set covers.
    Graph covered(Items set);
    /// The conflict graph, in which vertex i is member i.
    Graph graph(Items set);

private:
    class Numbering;

    std::vector<std::uint32_t> complement_labels(Items set);

    const PlacementBoard& board_;
    /// Per vertex of the board, its number in the `Numbering` of the moment.
    std::vector<Vertex> numbers_;
};

}  // namespace lastmove::kayles
