// The packed form of the placement games that forbid only pairs. The items are numbered as they are
// playable at the start of the proof, a state is a set of them, and a move deletes its item with
// those that it excludes.
#pragma once

#include <memory>
#include <vector>

#include "base/bits.hpp"
#include "games/placement/item_game.hpp"
#include "games/placement/play_out.hpp"
#include "games/proof_node.hpp"

namespace lastmove::proof {

inline constexpr Item most_packed_items = 1 << 14;

/// The steps `sum` and `heaps` work out the components of up to so many items by themselves.
inline constexpr int most_in_small_part = 10;
inline constexpr int most_in_heap = 6;

template <int Words>
class PairNode final : public CopiedNode<PairNode<Words>> {
public:
    using Set = Bits<Words>;

    /// All that play does not change.
    struct Board {
        /// Per item, itself and those that it excludes.
        std::vector<Set> closed;
        bool misere;
        /// A state of at least this many items is known by its shape, a smaller one by its set.
        int least_shaped;
        Word name = fresh_board_name();
        /// The nimbers of paths, by their items, as far as the longest that could come up.
        std::vector<Nimber> paths{};
    };

    PairNode(const Board& board, const Set& set) : board_(&board), set_(set) {}

    const Set& set() const { return set_; }
    const Set& closed(int item) const { return board_->closed[item]; }
    PairNode on(const Set& set) const { return {*board_, set}; }

    /// That of the lowest member.
    Set component(const Set& set) const;
    /// The components that are not small, by size and then by lowest item, and the sum of the
    /// nimbers of the others. For normal play.
    Nimber split(std::vector<Set>& large) const;
    /// Without the components that equal the nim heap 1 or 0 in misère play, and the heap that they
    /// add up to.
    std::pair<Set, Nimber> without_heaps() const;
    /// For at most `most_played_out` items.
    bool plays_out_to(Nimber value) const;
    /// If it is a path or a cycle, in normal play.
    std::optional<Nimber> nimber_as_path() const;

    Player to_move() const override { return Player::first; }
    Numbers moves() const override;
    void after(std::uint32_t move, Node::Visit visit) const override;
    Winner result() const override { return board_->misere ? Winner::first : Winner::second; }
    void append_key(std::string& key) const override;
    /// The steps `small`, `sum`, `heaps`, `path`, `pairing` and `replies`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    Nimber small_nimber(const Set& part) const;
    std::optional<Nimber> heap_of(const Set& part) const;
    void append_shape(const Set& part, std::string& key) const;
    /// Takes a map of the members' places to the members' places, and gives one of items.
    Numbers checked_symmetry(const Numbers& map) const;

    const Board* board_;
    Set set_;
};

extern template class PairNode<1>;
extern template class PairNode<2>;
extern template class PairNode<4>;
extern template class PairNode<any_width>;

/// A `PairNode` of the width that `with_width` gives for its items. It keeps its board alive.
std::shared_ptr<const Node> pack_pairs(const PlacementState& state, int least_shaped);

}  // namespace lastmove::proof
