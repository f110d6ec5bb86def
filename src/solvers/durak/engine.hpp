// The tuned search of whole games, seen from outside its templates.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "games/durak/durak_node.hpp"
#include "platform/kernel.hpp"
#include "search/context.hpp"

namespace lastmove::durak {

/// The bits of `Tuning::disabled_rules`.
namespace rule {
/// A word with a lane per suit, and keys in normal form.
inline constexpr std::uint32_t pack_layout = 1;
/// Lemma 1, extended to all house rules.
inline constexpr std::uint32_t give_away = 2;
/// Of two neighbouring cards with no rank mate, only the lower is played.
inline constexpr std::uint32_t lower_neighbour = 4;
/// One round: the attacker's order of play does not matter if all his cards fit.
inline constexpr std::uint32_t any_order = 8;
/// One round: a low cover that opens no rank is as good as any dearer one.
inline constexpr std::uint32_t quiet_cover = 16;
inline constexpr std::uint32_t all = 31;
/// No pruning rule: without it the best-first search keeps even cheap nodes, so small deals use it.
inline constexpr std::uint32_t cheap_leaves = 32;
}  // namespace rule

/// That a player wins within so many more rounds, not counting one that is in play.
struct Deadline {
    Player winner = Player::first;
    int rounds = 0;
    /// If not 0, the cards now in play, with those in the stock counted twice. It is then enough
    /// that by then the win cannot be undone: some card is drawn or discarded or the winner can
    /// give his hand away, and the game is still won.
    int cards = 0;
};

/// The result of a test for a player who has several moves.
struct Choice {
    /// A move that passes it, or -1.
    int index = -1;
    /// As from `DurakSearch::bound`, but his own.
    int bound = -1;
};

/// Values are the first player's: 1 for a win, 0 for a draw, -1 for a loss.
class DurakSearch {
public:
    virtual ~DurakSearch() = default;

    /// An estimate, higher the better for the first player, that serves only to order moves.
    virtual int guess(const DurakState& state) const = 0;

    /// Tests whether the value is at least `need`, 0 or 1. If so it returns a lower bound that is
    /// at least `need`, and if not an upper bound below it.
    virtual int bound(Worker& worker, const DurakState& state, int need) = 0;

    /// Tests whether the mover gets `need` by one of `count` moves, which lead to these states.
    virtual Choice choose(Worker& worker, Player mover, int need, int count,
                          FunctionRef<DurakState(int)> state_after) = 0;

    /// `prepare_deadlines` must have been called, outside any search.
    virtual bool meets(Worker& worker, const DurakState& state, Deadline deadline) = 0;
    virtual void prepare_deadlines() = 0;

    /// For proofs: the index of an option in which the mover's value is at least `need`. There must
    /// be one.
    virtual int keeping(Worker& worker, std::span<const proof::DurakNode> options, Player mover,
                        int need) const = 0;
    /// The same for the option of a node that soonest makes its mover's win such that it cannot be
    /// undone. `prepare_deadlines` must have been called.
    virtual int quickest(Worker& worker, const proof::DurakNode& node,
                         std::span<const proof::DurakNode> options) const = 0;
};

/// `shared`, if not null, takes the place of the engine's own table of values. Deals of playing
/// cards may share one if they have the same rules and are of one size.
LASTMOVE_DECLARE_KERNEL(std::unique_ptr<DurakSearch> make_word_engine(const DurakState& root,
                                                                      Context& context,
                                                                      Table<2>* shared))

/// For any number of cards. `make_word_engine` takes up to 64.
std::unique_ptr<DurakSearch> make_wide_engine(const DurakState& root, Context& context);

}  // namespace lastmove::durak
