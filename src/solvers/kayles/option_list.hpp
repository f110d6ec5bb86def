// The options of one connected position in the search by shapes, and what is known of them. Each is
// split into components, and those are looked up by shape.
#pragma once

#include <cstring>
#include <utility>

#include "solvers/kayles/keyed_board.hpp"
#include "solvers/kayles/splitting.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A set, and in one word the id of its keyed board, shifted past the 6 bits of its nimber.
struct RecentNimber {
    Word set = 0;
    Word board_and_nimber = 0;
};
using RecentNimbers = RecentSets<RecentNimber>;

/// A `Game` is a `KeyedBoard`, or something with the same members.
template <class Game>
class OptionList {
public:
    static constexpr int words = Game::words;
    using Set = Bits<words>;
    using Moves = typename Game::Moves;

    /// No set of one word has a nimber this high, or one less.
    static constexpr Nimber most_seen = 63;

    /// The nimber after a move is `sum` and those of the parts from `first` to `end`, the largest
    /// of which is last.
    struct Option {
        /// One word only: the `Remainder` of the move.
        Word core = 0;
        Nimber parity = 0;
        Nimber sum = 0;
        int move = 0;
        int first = 0;
        int end = 0;
    };

    LASTMOVE_INLINE OptionList(const Game& keyed, Table<2>& table, RecentNimbers::Cache cache,
                               Context& context)
        : keyed_(keyed), table_(table), recent_{cache, keyed.id << 6}, context_(context) {
        if constexpr (words == 1) std::memset(nimbers_, most_seen, sizeof nimbers_);
    }

    /// Lists the options and looks them up. Returns false if it stopped early, at an option of
    /// nimber `wanted`.
    bool expand(const Set& set, const Moves& moves, Nimber wanted) {
        if constexpr (words == 1) {
            return expand_in_stages(set, moves, wanted);
        } else {
            moves.for_each([&](int move) {
                if (words == any_width) context_.check_limits();
                split_wide(set - keyed_.board.closed(move), move);
            });
            key_and_look_up(set, 0, 0);
            return true;
        }
    }

    /// Takes in what the table knows, and drops the parts and options whose nimbers are known.
    void look_up(int first_option = 0) {
        int open = first_option;
        const int count = options_.size();
        for (int i = first_option; i < count; ++i) {
            const Option& option = options_[i];
            Nimber sum = option.sum;
            int end = option.first;
            for (int index = option.first; index < option.end; ++index) {
                const KnownNimber known = nimber::find(table_, parts_[index].key);
                if (known.exact()) {
                    sum ^= known.value();
                    remember(parts_[index].set, known.value());
                    continue;
                }
                if (end != index) parts_[end] = parts_[index];
                parts_[end].known = known;
                if (end > option.first && parts_[end].size < parts_[end - 1].size) {
                    std::swap(parts_[end], parts_[end - 1]);
                }
                ++end;
            }
            if (end == option.first && sum < most_seen) {
                close(option.move, {option.core, option.parity}, sum);
            } else {
                options_[open++] = {option.core, option.parity, sum,
                                    option.move, option.first,  end};
            }
        }
        options_.truncate(open);
    }

    /// The options whose nimbers are not known, or too high to be noted.
    LASTMOVE_INLINE int size() const { return options_.size(); }
    LASTMOVE_INLINE const Option& operator[](int index) { return options_[index]; }
    LASTMOVE_INLINE const Part<words>* parts() { return parts_.begin(); }

    /// The nimbers below `most_seen` that some option is known to have.
    LASTMOVE_INLINE Word seen() const { return seen_; }
    LASTMOVE_INLINE bool has_seen(Nimber value) const {
        return value < most_seen && (seen_ >> value & 1) != 0;
    }
    LASTMOVE_INLINE int move_with(Nimber seen_value) const { return move_with_[seen_value]; }
    /// One word only: by move, the nimber that it is known to lead to, or about `most_seen`.
    LASTMOVE_INLINE const std::uint8_t* nimbers() const { return nimbers_; }

    LASTMOVE_INLINE void see(int move, Nimber value) { note(move, value, seen_); }

    LASTMOVE_INLINE void remember(const Set& set, Nimber nimber) const {
        if constexpr (words == 1) recent_.remember(set.word(0), nimber);
    }

private:
    /// Keys are made 16 at a time, and a few options have more than one part.
    static constexpr int most_in_one_stage = 16;
    static constexpr int first_stage = 15;

    /// The worker's cache as this keyed board sees it. A copy stays in registers.
    struct Recent {
        RecentNimbers::Cache cache;
        Word keyed;

        /// The nimber, or `most_seen` if the set is not there.
        LASTMOVE_INLINE Nimber recall(Word set) const {
            const RecentNimber& entry = cache.entry(set);
            const Word other_set = -static_cast<Word>(entry.set != set);
            return std::min<Word>((entry.board_and_nimber ^ keyed) | other_set, most_seen);
        }
        LASTMOVE_INLINE void remember(Word set, Nimber nimber) const {
            cache.entry(set) = {set, keyed | nimber};
        }
    };

    /// The options that the cache has not answered so far.
    struct Open {
        int count = 0;
        Word cores[Game::most_moves];
        /// The move, shifted past the parity of its isolated vertices.
        std::uint8_t moves[Game::most_moves];
        Halves halves[Game::most_moves];
        /// Of the halves, or `most_seen`.
        std::uint8_t nimbers[Game::most_moves][2];
    };

    /// For the parts and options from these on.
    LASTMOVE_INLINE void key_and_look_up(const Set& set, int first_part, int first_option) {
        constexpr int between_checks = 256;
        for (int first = first_part; first < parts_.size(); first += between_checks) {
            if (words == any_width) context_.check_limits();
            keyed_.keys.fill(set, &parts_[first], std::min(between_checks, parts_.size() - first),
                             &table_);
        }
        look_up(first_option);
    }

    /// Most nodes end at an option that a sibling met, or whose components are in the cache, or
    /// else at a small one whose shape is known.
    LASTMOVE_INLINE bool expand_in_stages(const Set& set, const Moves& moves, Nimber wanted) {
        // A higher value cannot be noted as ruled out, so the search needs every option.
        const Word stop = wanted < KnownNimber::listed ? Word{1} << wanted : 0;
        Open open;
        recall_cores(set.word(0), moves, open);
        if ((seen_ & stop) != 0) return false;
        if (open.count == 0) return true;
        halve(keyed_, set.word(0), open.cores, open.count, open.halves);
        std::uint16_t order[Game::most_moves];
        const int left = recall_halves(open, order);
        for (int done = 0; done < left;) {
            if ((seen_ & stop) != 0) return false;
            const bool smallest_only = stop != 0 && done == 0 && left > most_in_one_stage;
            if (smallest_only) sort_distinct(order, left);
            const int first_part = parts_.size();
            const int first_option = options_.size();
            for (; done < left; ++done) {
                if (smallest_only && parts_.size() >= first_stage) break;
                list(open, order[done] & 255);
            }
            if ((seen_ & stop) != 0) return false;
            key_and_look_up(set, first_part, first_option);
        }
        return true;
    }

    LASTMOVE_INLINE void recall_cores(Word whole, const Moves& moves, Open& open) {
        const Recent recent = recent_;
        const Game& keyed = keyed_;
        Word seen = 0;
        int count = 0;
        moves.for_each([&](int move) {
            const Remainder rest = keyed.after(whole, move);
            open.cores[count] = rest.core;
            open.moves[count] = move << 1 | rest.parity;
            if constexpr (Game::recalls_cores) {
                const Nimber nimber = recent.recall(rest.core);
                note(move, nimber ^ rest.parity, seen);
                count += static_cast<int>(nimber == most_seen);
            } else {
                ++count;
            }
        });
        open.count = count;
        seen_ = known_bits(seen);
    }

    /// Returns how many options are still open. `order` gets the index of each, with the size of
    /// its larger half in the byte above.
    LASTMOVE_INLINE int recall_halves(Open& open, std::uint16_t* order) {
        const Recent recent = recent_;
        Word seen = 0;
        int left = 0;
        const int count = open.count;
        RecentNimber unused;
        for (int i = 0; i < count; ++i) {
            const auto [component, rest] = open.halves[i];
            const Nimber one = recent.recall(component);
            const Nimber other = recent.recall(rest) & -static_cast<Nimber>(rest != 0);
            const bool known = std::max(one, other) != most_seen;
            const Nimber nimber = known ? one ^ other : most_seen;
            open.nimbers[i][0] = one;
            open.nimbers[i][1] = other;
            note(open.moves[i] >> 1, nimber ^ (open.moves[i] & 1), seen);
            if constexpr (Game::recalls_cores) {
                RecentNimber* const places[2] = {&unused, &recent.cache.entry(open.cores[i])};
                *places[known] = {open.cores[i], recent.keyed | nimber};
            }
            order[left] =
                std::max(__builtin_popcountll(component), __builtin_popcountll(rest)) << 8 | i;
            left += static_cast<int>(!known);
        }
        seen_ |= known_bits(seen);
        return left;
    }

    /// For an option whose nimber has become known.
    LASTMOVE_INLINE void close(int move, const Remainder& left, Nimber nimber) {
        see(move, nimber);
        if constexpr (words == 1 && Game::recalls_cores)
            recent_.remember(left.core, nimber ^ left.parity);
    }

    /// A value that is not known is about `most_seen`, and `known_bits` takes it out of the mask.
    LASTMOVE_INLINE void note(int move, Nimber value, Word& seen) {
        seen |= Word{1} << value;
        move_with_[value] = move;
        if constexpr (words == 1) nimbers_[move] = value;
    }
    LASTMOVE_INLINE static Word known_bits(Word seen) { return seen << 2 >> 2; }

    /// Lists an option with its parts, unless none of those needs a key.
    LASTMOVE_INLINE void list(const Open& open, int index) {
        const int move = open.moves[index] >> 1;
        const Nimber parity = open.moves[index] & 1;
        const auto [one, other] = open.nimbers[index];
        const int first = parts_.size();
        Nimber sum = parity;
        sum ^= one != most_seen ? one : nimber_or_list(set_of(open.halves[index].component));
        sum ^= other != most_seen ? other : split_rest(open.halves[index].rest);
        if (first == parts_.size()) {
            close(move, {open.cores[index], parity}, sum);
        } else {
            options_.add(open.cores[index], parity, sum, move, first, parts_.size());
        }
    }

    /// Lists the components of a set that the cache lacks, and returns the nimber of the others.
    Nimber split_rest(Word rest) {
        Nimber sum = 0;
        while (true) {
            const Word part = keyed_.board.some_component(set_of(rest)).word(0);
            rest ^= part;
            const Nimber nimber = recent_.recall(part);
            sum ^= nimber != most_seen ? nimber : nimber_or_list(set_of(part));
            if (rest == 0) return sum;
            if (const Nimber others = recent_.recall(rest); others != most_seen)
                return sum ^ others;
        }
    }

    /// Lists one option of several words, with its parts.
    LASTMOVE_INLINE void split_wide(const Set& left, int move) {
        const int first = parts_.size();
        Nimber sum = 0;
        for (Set rest = left; !rest.empty();) {
            const Set part = keyed_.board.some_component(rest);
            rest ^= part;
            sum ^= nimber_or_list(part);
        }
        options_.add(Word{0}, Nimber{0}, sum, move, first, parts_.size());
    }

    /// The nimber of a connected or empty set if that needs no key; else lists it as a part and
    /// returns 0.
    LASTMOVE_INLINE Nimber nimber_or_list(const Set& set) {
        const int size = set.count();
        if (size > keyed_.most_small()) {
            parts_.add(set, static_cast<std::uint16_t>(size));
            return 0;
        }
        const Nimber nimber = size == 0 ? 0 : keyed_.small_nimber(set);
        remember(set, nimber);
        return nimber;
    }

    const Game& keyed_;
    Table<2>& table_;
    Recent recent_;
    Context& context_;
    Word seen_ = 0;
    std::uint16_t move_with_[64];
    std::uint8_t nimbers_[Game::most_moves];
    MoveList<Part<words>, words == 1 ? Game::most_parts : 0> parts_;
    MoveList<Option, words == 1 ? Game::most_moves : 0> options_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
