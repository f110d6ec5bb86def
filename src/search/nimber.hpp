// The search for nimbers. It asks of a state whether its nimber is k, which one option of that
// nimber refutes, and so it leaves out most of what computing every nimber would visit.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "lastmove/solve.hpp"
#include "search/patience.hpp"
#include "search/ranking.hpp"

namespace lastmove {

/// What is known about a nimber. It fits in an entry of the table:
///      26 25                                  0
///     [ 1 |              the value             ]
///     [ 0 |  bit k: the value is not k         ]
class KnownNimber {
public:
    /// Values from here on cannot be ruled out one by one.
    static constexpr Nimber listed = 26;

    KnownNimber() = default;
    LASTMOVE_INLINE explicit KnownNimber(std::uint32_t bits) : bits_(bits) {}
    LASTMOVE_INLINE static KnownNimber exactly(Nimber value) {
        return KnownNimber(exact_bit | value);
    }

    LASTMOVE_INLINE std::uint32_t bits() const { return bits_; }
    LASTMOVE_INLINE bool exact() const { return (bits_ & exact_bit) != 0; }
    LASTMOVE_INLINE Nimber value() const { return bits_ & ~exact_bit; }
    LASTMOVE_INLINE bool is(Nimber asked) const { return bits_ == (exact_bit | asked); }
    LASTMOVE_INLINE bool settles(Nimber asked) const {
        return exact() || (asked < listed && (bits_ >> asked & 1) != 0);
    }
    /// Whether the value is `asked`, if that is settled.
    LASTMOVE_INLINE std::optional<bool> answer(Nimber asked) const {
        return settles(asked) ? std::optional(is(asked)) : std::nullopt;
    }

    /// With the values of this mask ruled out too.
    LASTMOVE_INLINE KnownNimber without(Word values) const {
        return exact() ? *this : KnownNimber(bits_ | (values & (exact_bit - 1)));
    }
    LASTMOVE_INLINE KnownNimber joined(KnownNimber other) const {
        return other.exact() ? other : without(other.bits_);
    }

private:
    static constexpr std::uint32_t exact_bit = 1U << listed;

    std::uint32_t bits_ = 0;
};

namespace nimber {

/// In place of a value to ask about: find the value, whatever it is.
inline constexpr Nimber whole_value = (1U << KnownNimber::listed) - 1;

template <class Table>
LASTMOVE_INLINE KnownNimber find(const Table& table, const Key<2>& key) {
    return KnownNimber(table.find(key).value_or(0));
}

/// Adds to what the table knows. `cost` is in nodes.
template <class Table>
LASTMOVE_INLINE void note(Table& table, const Key<2>& key, KnownNimber known, std::uint64_t cost) {
    table.merge(key, known.bits(), cost,
                [known](std::uint32_t old) { return known.joined(KnownNimber(old)).bits(); });
}

/// Notes the answer to one question.
template <class Table>
LASTMOVE_INLINE void note(Table& table, const Key<2>& key, Nimber asked, bool holds,
                          std::uint64_t cost) {
    if (!holds && asked >= KnownNimber::listed) return;
    note(table, key, holds ? KnownNimber::exactly(asked) : KnownNimber(1U << asked), cost);
}

/// Whether the value is `asked`, from the table or else from `search`, which is then noted.
template <class Table, class Search>
LASTMOVE_INLINE bool memoised(Table& table, Worker& worker, const Key<2>& key, Nimber asked,
                              const Search& search) {
    if (const std::optional<bool> known = find(table, key).answer(asked)) return *known;
    const std::uint64_t before = worker.nodes();
    const bool holds = search();
    note(table, key, asked, holds, worker.nodes() - before);
    return holds;
}

/// Learns whether the value of a position that has a move is `asked`, by the mex rule: one option
/// of that value refutes it. If there is none, the value is the least that no option has, and no
/// more than `asked`. This is the search of the position beside a nim heap (Lemoine and Viennot,
/// "Nimbers are inevitable"), with the heap's moves last.
template <class HasOption>
LASTMOVE_INLINE KnownNimber settle(KnownNimber known, Nimber asked, HasOption has_option) {
    // One call site keeps the kernels small. The first turn is for `asked`, if it can be noted.
    bool first = asked < KnownNimber::listed;
    const Nimber bound = first ? asked : whole_value;
    for (Nimber value = first ? asked : 0;; value = first ? 0 : value + 1, first = false) {
        if (!first && value == bound) return KnownNimber::exactly(value);
        if (!first && known.settles(value)) continue;
        const bool found = has_option(value);
        if (first && found) return known.without(Word{1} << value);
        if (!first && !found) return KnownNimber::exactly(value);
    }
}

/// What `has_value` asks of an impartial game in normal play. `Option`, `Options`, `score` and
/// `table` are as in outcome.hpp, but the keys must differ from those of that search.
///
///   list(worker, node, options)  counts the node. Returns its nimber if that needs no search;
///                                otherwise lists all its options, and prefetches their keys
///   is_lost(worker, node)        whether its nimber is 0, which stronger rules can tell
///   most(option)                 a bound on its nimber, such as its number of moves
///
/// A game may also have `closed_form(node)`, a nimber if one is known, and `closed_form_cost()`.
template <class Game>
concept Searchable = requires(const Game& game, Worker& worker, const typename Game::Option& option,
                              typename Game::Options& options) {
    { game.list(worker, option, options) } -> std::same_as<std::optional<Nimber>>;
    { game.is_lost(worker, option) } -> std::same_as<bool>;
    { game.most(option) } -> std::same_as<Nimber>;
    { game.score(option) } -> std::convertible_to<int>;
    game.table().find(option.key);
};

template <Searchable Game>
bool has_value(const Game& game, Worker& worker, const typename Game::Option& node, Nimber asked);

/// More than `known`, which rules out 0: enough to settle `asked`.
template <Searchable Game>
LASTMOVE_INLINE KnownNimber expand(const Game& game, Worker& worker,
                                   const typename Game::Option& node, KnownNimber known,
                                   Nimber asked) {
    typename Game::Options options;
    std::optional<Nimber> direct = game.list(worker, node, options);
    if (direct) return KnownNimber::exactly(*direct);
    // A nimber is at most the number of options.
    if (const int most = options.size(); most < static_cast<int>(KnownNimber::listed)) {
        known = known.without(~Word{1} << most);
    }
    if (known.settles(asked)) return known;

    constexpr bool has_theory = requires { game.closed_form(node); };
    std::uint64_t cost = Patience::endless;
    if constexpr (has_theory) cost = game.closed_form_cost();
    Patience patience(worker, cost);
    known = settle(known, asked, [&](Nimber value) {
        if (direct) return false;
        return 0 <= find_option(
                        worker, options.size(),
                        [&](int index) -> std::optional<bool> {
                            if (value > game.most(options[index])) return false;
                            return find(game.table(), options[index].key).answer(value);
                        },
                        [&](int index) { return game.score(options[index]); },
                        [&](Worker& helper, int index, int /*place*/) {
                            if constexpr (has_theory) {
                                if (patience.runs_out(helper) && (direct = game.closed_form(node)))
                                    return true;
                            }
                            return has_value(game, helper, options[index], value);
                        });
    });
    return direct ? KnownNimber::exactly(*direct) : known;
}

/// Whether the nimber of a state is `asked`, which is above 0.
template <Searchable Game>
bool has_value(const Game& game, Worker& worker, const typename Game::Option& node, Nimber asked) {
    KnownNimber known = find(game.table(), node.key);
    if (known.settles(asked)) return known.is(asked);
    const std::uint64_t before = worker.nodes();
    // Asking this first costs little, and spares a lost state the search of all its options.
    if (!known.settles(0))
        known = game.is_lost(worker, node) ? KnownNimber::exactly(0) : known.without(1);
    if (!known.exact()) known = expand(game, worker, node, known, asked);
    note(game.table(), node.key, known, worker.nodes() - before);
    return known.is(asked);
}

/// The nimber of a state that its mover wins.
template <Searchable Game>
Nimber value_of_win(const Game& game, Worker& worker, const typename Game::Option& node) {
    Nimber value = 1;
    while (!has_value(game, worker, node, value)) ++value;
    return value;
}

}  // namespace nimber
}  // namespace lastmove
