// The search for canonical forms. Either player may move twice in a row, and every option that the
// game lists is valued.
#pragma once

#include <array>
#include <bit>
#include <deque>
#include <mutex>

#include "search/context.hpp"
#include "search/move_list.hpp"
#include "values/arithmetic.hpp"

namespace lastmove::value {

using values::Ref;

/// The forms that the searches of one context work on.
class Space {
public:
    explicit Space(Context& context);

    Context& context() const { return context_; }
    /// A worker's own, or outside a run that of worker 0.
    values::Arithmetic& arithmetic(unsigned worker = 0) { return workers_[worker].arithmetic; }

    /// A number for a game that fits in an entry of a table, and the game of such a number.
    std::uint32_t entry_of(const Worker& worker, Ref game);
    LASTMOVE_INLINE Ref& game_of(std::uint32_t entry) const {
        const int block = std::bit_width(entry) - 1;
        return blocks_[block][entry - (1U << block)];
    }

private:
    struct Numbered {
        Ref game = values::number(0);
        std::uint32_t entry = 0;

        Word hash() const { return scramble(game.form->hash + game.shift); }
    };
    struct alignas(64) WorkerData {
        values::Arithmetic arithmetic;
        values::Recent<Numbered> numbered{std::size_t{1} << 20};
    };

    Context& context_;
    values::Store store_;
    std::deque<WorkerData> workers_;
    std::mutex mutex_;
    std::uint32_t next_entry_ = 1;
    /// Block k holds 2^k games, so that none ever moves.
    std::array<std::unique_ptr<Ref[]>, TableBase::value_bits> blocks_;
};

/// The options of a position. Each is a sum of an integer and some parts.
template <class Part>
struct Options {
    struct Option {
        int side;
        int integer;
        /// Its parts end here, and begin where those of the option before end.
        int end;
    };

    /// Ends an option, whose parts have just been added.
    LASTMOVE_INLINE void close(int side, int integer = 0) {
        options.add(side, integer, parts.size());
    }

    MoveList<Option, 32, true> options;
    MoveList<Part, 32, true> parts;
};

/// What the search asks of a game. A `Part` is a position with a `key`, and with `negated`: whether
/// that key is known by the position's negative, in which the players have changed places.
/// `Options` is, or extends, the class above.
///
///   list(worker, part, options)  counts the node, lists its options, and prefetches their keys. It
///                                may leave out options that others dominate
///   table()                      is for this search alone
template <class Game>
concept Searchable = requires(const Game& game, Worker& worker, const typename Game::Part& part,
                              typename Game::Options& options) {
    game.list(worker, part, options);
    game.table().find(part.key);
    part.negated;
};

/// The value of a part that is not in the table, as an entry for it.
template <Searchable Game>
std::uint32_t expand(const Game& game, Space& space, Worker& worker,
                     const typename Game::Part& part);

/// Adds the value of each option to the list of its side.
template <Searchable Game>
LASTMOVE_INLINE void value_options(const Game& game, Space& space, Worker& worker,
                                   typename Game::Options& listed, std::vector<Ref>& lefts,
                                   std::vector<Ref>& rights) {
    MoveList<std::uint32_t, 32, true> entries;
    MoveList<int, 32, true> unknown;
    for (const auto& part : listed.parts) {
        const std::uint32_t entry = entries.add(game.table().find(part.key).value_or(0));
        if (entry == 0) unknown.add(entries.size() - 1);
        if (entry != 0) __builtin_prefetch(&space.game_of(entry));
    }
    worker.each(unknown.size(), [&](Worker& helper, int index) {
        const auto& part = listed.parts[unknown[index]];
        const std::optional<std::uint32_t> entry = game.table().find(part.key);
        entries[unknown[index]] = entry ? *entry : expand(game, space, helper, part);
    });
    for (const std::uint32_t entry : entries) __builtin_prefetch(space.game_of(entry).form);

    values::Arithmetic& arithmetic = space.arithmetic(worker.index());
    lefts.reserve(listed.options.size());
    rights.reserve(listed.options.size());
    int next = 0;
    for (const auto& option : listed.options) {
        Ref sum = values::number(option.integer * values::one);
        for (; next < option.end; ++next) {
            const Ref keyed = space.game_of(entries[next]);
            sum =
                arithmetic.add(sum, listed.parts[next].negated ? arithmetic.negate(keyed) : keyed);
        }
        (option.side == values::left ? lefts : rights).push_back(sum);
    }
}

template <Searchable Game>
std::uint32_t expand(const Game& game, Space& space, Worker& worker,
                     const typename Game::Part& part) {
    const std::uint64_t before = worker.nodes();
    typename Game::Options listed;
    game.list(worker, part, listed);
    std::vector<Ref> lefts;
    std::vector<Ref> rights;
    value_options(game, space, worker, listed, lefts, rights);
    values::Arithmetic& arithmetic = space.arithmetic(worker.index());
    const Ref made = arithmetic.make(lefts, rights);
    const std::uint32_t entry =
        space.entry_of(worker, part.negated ? arithmetic.negate(made) : made);
    game.table().store(part.key, entry, worker.nodes() - before);
    return entry;
}

/// The value of a position, which `split(options)` lists as Left's one option.
template <Searchable Game, class Split>
Ref of_position(const Game& game, Space& space, const Split& split) {
    std::vector<Ref> found;
    space.context().run([&](Worker& worker) {
        typename Game::Options listed;
        split(listed);
        value_options(game, space, worker, listed, found, found);
    });
    return found.at(0);
}

}  // namespace lastmove::value
