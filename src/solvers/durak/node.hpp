// A state of the search: a moment at which a player has a choice, or the end of the game.
#pragma once

#include <cstdint>

#include "core/key.hpp"
#include "lastmove/state.hpp"
#include "search/ranking.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

/// The phases of the rules, and `gather`, in which a lead of several cards is chosen card by card.
enum class Step : std::uint8_t { lead, defend, add, taken, gather };

/// What is known of a value, as bits that only ever get set, so that knowledge merges by OR.
class Known {
public:
    constexpr Known() = default;
    constexpr explicit Known(std::uint32_t bits) : bits_(bits) {}

    static constexpr Known at_least(int value) { return Known((1U << (value + 1)) - 1); }
    static constexpr Known at_most(int value) { return Known(((1U << (1 - value)) - 1) << 2); }
    static constexpr Known exactly(int value) { return at_least(value) | at_most(value); }
    /// From the result of a test for `need`.
    static constexpr Known tested(int bound, int need) {
        return bound >= need ? at_least(bound) : at_most(bound);
    }

    constexpr std::uint32_t bits() const { return bits_; }
    constexpr int low() const { return (bits_ & 1) + (bits_ >> 1 & 1) - 1; }
    constexpr int high() const { return 1 - (bits_ >> 2 & 1) - (bits_ >> 3); }
    /// Whether the test for `need` is settled, and then its result.
    constexpr bool settles(int need) const { return (bits_ & (need == 1 ? 0b0110 : 0b1001)) != 0; }
    constexpr int bound(int need) const { return low() >= need ? low() : high(); }

    constexpr Known operator|(Known other) const { return Known(bits_ | other.bits_); }

private:
    /// From the lowest bit: at least 0, at least 1, at most 0, at most -1.
    std::uint8_t bits_ = 0;
};

/// What changes only with the round or with a pass. It fits in a register.
struct Stage {
    Player attacking;
    /// As `DurakState::is_opening`. The number of cards in play tells it, so keys leave it out.
    bool opening;
    /// The cards left in the stock.
    std::uint16_t stock;

    LASTMOVE_INLINE Stage passed() const { return {other(attacking), opening, stock}; }
};

/// Values, tests and odds of a node are its attacker's.
template <class Set>
struct Node {
    Set attacker;
    Set defender;
    /// Beaten or not. After a take these cards are already the defender's, and this is empty.
    Set table;
    /// In `defend` the unbeaten cards; in `taken` and `gather` those that may still be added.
    Set pending;
    /// How many more attack cards fit.
    int room;
    Stage stage;
    Step step;
    Known known{};
    /// What a search of it gave, for the player who chose it.
    std::int16_t value = 0;
    /// The estimated odds, and the key if the node is one that the table keeps.
    int odds = 0;
    Key<2> key{};

    Player attacking() const { return stage.attacking; }
    Player mover() const { return step == Step::defend ? other(attacking()) : attacking(); }
    /// 1 if the node's values are this player's, else -1.
    int sign_for(Player player) const { return attacking() == player ? 1 : -1; }
    /// The test here that matches the test for `need` of this player's value.
    int need_for(Player player, int need) const { return attacking() == player ? need : 1 - need; }
};

/// With sets of one word no node has more moves than this: a card can at most both beat and pass,
/// which with transfer only one trump does. Wider nodes keep their lists on the heap.
template <class Set>
inline constexpr int move_room = Set::width == any_width ? 0 : 66;

/// The nodes that the moves of one lead to.
template <class Set>
class Children : public MoveList<Node<Set>, move_room<Set>> {
public:
    /// Field by field: a copy of the whole would wait for the small fields to reach memory.
    LASTMOVE_INLINE void copy_in(const Node<Set>& node) {
        if constexpr (Set::width == any_width) count_work(64);
        this->add(node.attacker, node.defender, node.table, node.pending, node.room, node.stage,
                  node.step, node.known);
    }
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL
