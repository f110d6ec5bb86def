// The values of sets of items of any size. Sets are split into components, and each is given to the
// cheapest way that can solve it.
#pragma once

#include <memory>

#include "solvers/kayles/paths.hpp"
#include "solvers/kayles/piece.hpp"

namespace lastmove::kayles {

struct ItemAnswer {
    bool wins = false;
    /// If asked for.
    std::optional<Nimber> nimber{};
    /// If asked for, and the mover wins by moving.
    std::optional<Item> move{};
};

class Values {
public:
    Values(Conflicts& conflicts, Context& context)
        : conflicts_(conflicts), context_(context), engines_(context), paths_(context) {}

    /// Each is for the set beside a nim heap of this size. A move on that heap is not
    /// reported. In misère play the nimber is that of the set alone.
    ItemAnswer normal(Items set, Nimber heap, Question question);
    ItemAnswer misere(Items set, Nimber heap, Question question);

    /// An engine that is ready for the subsets of this set: the one that has searched it, if any
    /// has. Null if the set is too large.
    std::shared_ptr<Engines::Entry> engine_for(Items set);

    /// The largest pairing met so far, or an empty one.
    const Pairing& pairing() const { return pairing_; }
    bool used_period() const { return paths_.used_period(); }

private:
    /// Of a connected set.
    Nimber nimber(Items component);
    /// As `KaylesSearch::move_to`.
    std::optional<Item> move_to(Items set, Nimber value);
    std::optional<Item> move_by_lists(Items set, const Degrees& degrees, Nimber value);
    bool is_path_or_cycle(const Degrees& degrees) const;

    /// The nim heap that the set equals in misère play, if it is a small one or a clique.
    int heap_of(Items set);
    /// A move in a component that is a heap, to a heap for which `wanted(before, after)` holds.
    std::optional<Item> move_on_heaps(const Components& components, const std::vector<int>& heaps,
                                      FunctionRef<bool(int, int)> wanted);

    Conflicts& conflicts_;
    Context& context_;
    Engines engines_;
    Paths paths_;
    /// The piece that was asked about last.
    std::unique_ptr<Piece> piece_;
    Pairing pairing_;
    Nimber highest_asked_ = 0;
    int list_depth_ = 0;
};

}  // namespace lastmove::kayles
