// The search in normal play for graphs that nearly every move cuts apart. There the options of a
// position share their parts, and all those can be keyed in one pass, with no flood for each.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/nimber.hpp"
#include "solvers/kayles/engine.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// Some of what a move leaves, with no edge to the rest.
struct KeyedPart {
    Key<2> key;
    std::uint32_t size;
    KnownNimber known;
};

/// A `Position` has
///
///   size()                   which bounds its nimber
///   key()
///   split(summands)          whether it equals a sum of smaller positions, which it then lists
///   expand(table)            lists the parts, and starts to fetch their entries
///
/// and once it is expanded
///
///   parts()                  a span of `KeyedPart`s
///   moves()                  their number
///   each_part(move, visit)   visits the indices of the parts that a move leaves
///   rekey(index)             may give a part a key that is dearer, but that more of its like share
///   each_alias(visit)        visits further keys under which it will be looked for
///   part(index)              as a position
template <class Position>
class PartSearch {
public:
    explicit PartSearch(Table<2>& table) : table_(table) {}

    /// One of the moves that takes a connected position to this nimber, or -1.
    int move_to(Worker& worker, Position position, std::span<const int> moves, Nimber value) const {
        worker.tick();
        Node node(*this, worker, position);
        for (const int move : moves) node.list(move);
        return node.move_to(value);
    }

private:
    class Node;

    /// Knowledge that tells whether the nimber is `asked`.
    template <class Make>
    LASTMOVE_INLINE KnownNimber learn(Worker& worker, const Key<2>& key, Nimber asked,
                                      const Make& position) const {
        const KnownNimber known = nimber::find(table_, key);
        return known.settles(asked) ? known : search(worker, position(), key, known, asked);
    }

    KnownNimber search(Worker& worker, Position&& position, const Key<2>& key, KnownNimber known,
                       Nimber asked) const {
        const std::uint64_t start = worker.nodes();
        worker.tick();
        if (std::vector<Position> summands; position.split(summands)) {
            std::ranges::sort(summands, {}, &Position::size);
            known = known.joined(add(summands.size(), 0, asked, [&](int index, Nimber wanted) {
                Position& summand = summands[index];
                return learn(worker, summand.key(), wanted, [&] { return std::move(summand); });
            }));
        } else {
            Node node(*this, worker, position);
            MoveList<Key<2>, 8, true> aliases;
            position.each_alias([&](const Key<2>& alias) {
                if (alias[0] != key[0]) table_.prefetch(aliases.add(alias));
            });
            known = node.settle(known, asked);
            for (const Key<2>& alias : aliases)
                nimber::note(table_, alias, known, worker.nodes() - start);
        }
        nimber::note(table_, key, known, worker.nodes() - start);
        return known;
    }

    /// Nimbers add by exclusive or, so the last summand is asked just one question.
    template <class Learn>
    LASTMOVE_INLINE static KnownNimber add(int count, Nimber sum, Nimber asked,
                                           const Learn& learn) {
        for (int index = 0; index < count; ++index) {
            const bool whole = index + 1 < count || asked == nimber::whole_value;
            const KnownNimber known = learn(index, whole ? nimber::whole_value : asked ^ sum);
            if (!known.exact()) return KnownNimber(asked < KnownNimber::listed ? 1U << asked : 0);
            sum ^= known.value();
        }
        return KnownNimber::exactly(sum);
    }

    Table<2>& table_;
};

template <class Position>
class PartSearch<Position>::Node {
public:
    LASTMOVE_INLINE Node(const PartSearch& search, Worker& worker, Position& position)
        : search_(search),
          worker_(worker),
          position_(position),
          move_with_(position.size() + 1, -1) {
        const Table<2>& table = search.table_;
        position.expand(table);
        int index = 0;
        for (KeyedPart& part : position.parts()) {
            if (!part.known.exact() && !(part.known = nimber::find(table, part.key)).exact())
                unknown_.add(index, part.key);
            ++index;
        }
        bool rekeyed = false;
        for (const Unknown& each : unknown_) {
            if (!position.rekey(each.index)) continue;
            table.prefetch(part(each.index).key);
            rekeyed = true;
        }
        if (rekeyed) look_up();
    }

    LASTMOVE_INLINE void list(int move) {
        std::uint32_t sum = 0;
        std::uint32_t common = UINT32_MAX;
        position_.each_part(move, [&](int index) {
            sum ^= part(index).known.bits();
            common &= part(index).known.bits();
        });
        if (KnownNimber(common).exact()) {
            move_with_[KnownNimber(sum).value()] = move;
        } else {
            open_.add(move);
        }
    }

    KnownNimber settle(KnownNimber known, Nimber asked) {
        // Where few parts are new, the positions are few and are met again and again. Then it is
        // best to finish each at once.
        if (8 * unknown_.size() <= position_.moves()) find_all();
        for (int move = 0; move < position_.moves(); ++move) list(move);
        if (open_.size() == 0)
            return KnownNimber::exactly(std::ranges::find(move_with_, -1) - move_with_.begin());
        for (Nimber value = 0; value < KnownNimber::listed && value < move_with_.size(); ++value)
            known = known.without(static_cast<Word>(move_with_[value] >= 0) << value);
        return nimber::settle(known, asked, [&](Nimber value) { return move_to(value) >= 0; });
    }

    int move_to(Nimber value) {
        if (value >= move_with_.size()) return -1;
        if (move_with_[value] >= 0) return move_with_[value];
        if (std::exchange(stale_, true)) look_up();
        MoveList<Option, 64, true> options;
        for (const int move : open_) options.add(option_of(move));
        const int found = find_option(
            worker_, options.size(),
            [&](int index) -> std::optional<bool> {
                const Option& option = options[index];
                const Nimber needed = value ^ option.sum;
                if (option.unknown != 1)
                    return option.unknown == 0 ? std::optional(needed == 0) : std::nullopt;
                const KeyedPart& only = part(option.largest);
                return needed > only.size ? false : only.known.answer(needed);
            },
            [&](int index) {
                // Parts that were searched before are cheaper than they look.
                const KeyedPart& largest = part(options[index].largest);
                return static_cast<int>(largest.size) -
                       __builtin_popcount(largest.known.bits() & 255);
            },
            [&](Worker& helper, int index, int /*place*/) {
                return leads_to(helper, options[index], value);
            });
        return found < 0 ? -1 : options[found].move;
    }

private:
    /// A part, with the key that it was listed under.
    struct Unknown {
        int index;
        Key<2> first_key;
    };

    struct Option {
        int move;
        /// Of the parts whose nimbers are known.
        Nimber sum = 0;
        /// Of the others.
        int unknown = 0;
        int largest = 0;
    };

    LASTMOVE_INLINE KeyedPart& part(int index) const { return position_.parts()[index]; }

    LASTMOVE_INLINE Option option_of(int move) const {
        Option option{move};
        position_.each_part(move, [&](int index) {
            if (part(index).known.exact()) {
                option.sum ^= part(index).known.value();
            } else if (option.unknown++ == 0 || part(index).size > part(option.largest).size) {
                option.largest = index;
            }
        });
        return option;
    }

    /// Takes in what the table knows. A nimber is then kept under the cheaper key too.
    void look_up() {
        int left = 0;
        for (const Unknown& each : unknown_) {
            KeyedPart& own = part(each.index);
            own.known = own.known.joined(nimber::find(search_.table_, own.key));
            if (!own.known.exact()) {
                unknown_[left++] = each;
            } else if (each.first_key[0] != own.key[0]) {
                search_.table_.store(each.first_key, own.known.bits(), 1);
            }
        }
        unknown_.truncate(left);
    }

    KnownNimber learn(Worker& worker, int index, Nimber asked) const {
        return search_.learn(worker, part(index).key, asked, [&] { return position_.part(index); });
    }

    void find_all() {
        std::ranges::sort(unknown_, {}, [&](const Unknown& each) { return part(each.index).size; });
        worker_.each(unknown_.size(), [&](Worker& helper, int place) {
            learn(helper, unknown_[place].index, nimber::whole_value);
        });
        look_up();
    }

    bool leads_to(Worker& worker, const Option& option, Nimber value) const {
        MoveList<int, 16, true> indices;
        position_.each_part(option.move, [&](int index) {
            if (!part(index).known.exact() && index != option.largest) indices.add(index);
        });
        indices.add(option.largest);
        return add(indices.size(), option.sum, value,
                   [&](int place, Nimber asked) { return learn(worker, indices[place], asked); })
            .is(value);
    }

    const PartSearch& search_;
    Worker& worker_;
    Position& position_;
    /// By nimber, a move that is known to lead to it, or -1. The other moves are open.
    std::vector<int> move_with_;
    MoveList<int, 64, true> open_;
    MoveList<Unknown, 64, true> unknown_;
    /// Whether the table may have learnt something since the last look.
    bool stale_ = false;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
