// Compares, adds and simplifies games. Each thread has an Arithmetic of its own, on a shared Store.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/key.hpp"
#include "values/store.hpp"

namespace lastmove::values {

/// Remembers recent results, each in the one place that its hash picks, and grows with its use.
template <class Entry>
class Recent {
public:
    explicit Recent(std::size_t most_bytes) : most_(most_bytes / sizeof(Entry)) {}

    LASTMOVE_INLINE const Entry& at(Word hash) const { return entries_[hash >> shift_]; }

    LASTMOVE_INLINE void put(const Entry& entry) {
        entries_[entry.hash() >> shift_] = entry;
        if (++puts_ == entries_.size() && 2 * puts_ <= most_) grow();
    }

    void clear() { std::fill(entries_.begin(), entries_.end(), Entry{}); }

private:
    void grow() {
        std::vector<Entry> larger(2 * entries_.size());
        --shift_;
        for (const Entry& entry : entries_) larger[entry.hash() >> shift_] = entry;
        entries_ = std::move(larger);
    }

    std::vector<Entry> entries_ = std::vector<Entry>(16);
    int shift_ = 60;
    std::size_t puts_ = 0;
    std::size_t most_;
};

class Arithmetic {
public:
    /// `most_bytes` is for what it remembers.
    explicit Arithmetic(Store& store, std::size_t most_bytes = std::size_t{1} << 28)
        : store_(store), orders_(most_bytes / 2), sums_(most_bytes / 2) {}

    /// The stops settle most comparisons.
    LASTMOVE_INLINE bool at_most(Ref a, Ref b) {
        if (a.form == b.form) return a.shift <= b.shift;
        if (a.upper() > b.upper() || a.lower() > b.lower()) return false;
        return a.upper() <= b.lower() || at_most_by_play(*a.form, *b.form, a.shift - b.shift);
    }

    /// The canonical form of the game with these options. It changes the lists.
    Ref make(std::vector<Ref>& lefts, std::vector<Ref>& rights);

    LASTMOVE_INLINE Ref add(Ref a, Ref b) {
        if (a.is_number()) return shifted(b, a.shift);
        if (b.is_number()) return shifted(a, b.shift);
        return shifted(add_forms(*a.form, *b.form), a.shift + b.shift);
    }

    LASTMOVE_INLINE Ref negate(Ref game) {
        return game.is_number() ? number(-game.shift)
                                : shifted(negate_form(*game.form), -game.shift);
    }

    /// So many ups, or downs if that is negative, plus a nimber.
    Ref infinitesimal(int ups, int nimber);

    /// The same game as one of another Store.
    Ref import(Ref foreign);

private:
    struct Order {
        Word ids = 0;
        /// The difference of the shifts, and in the lowest bit the answer.
        Number difference = 0;

        LASTMOVE_INLINE Word hash() const {
            return (ids ^ static_cast<Word>(difference >> 1) * 0xBF58476D1CE4E5B9) *
                   0x9E3779B97F4A7C15;
        }
    };
    /// With only one id, the negative of that form.
    struct Sum {
        Word ids = 0;
        Ref game{};

        LASTMOVE_INLINE Word hash() const { return scramble(ids); }
    };

    bool at_most_by_play(const Form& a, const Form& b, Number difference);
    void drop_dominated(std::vector<Ref>& options, int side);
    bool bypass_reversible(std::vector<Ref>& options, int side, Ref game);
    /// The form with these options, held in `draft_options_` until the next call.
    Form draft(std::vector<Ref>& lefts, std::vector<Ref>& rights, Number& shift);
    Ref intern(std::vector<Ref>& lefts, std::vector<Ref>& rights);
    Ref add_forms(const Form& a, const Form& b);
    Ref negate_form(const Form& form);

    Store& store_;
    Recent<Order> orders_;
    /// Comparisons with a draft are of no use once it is made canonical.
    Recent<Order> draft_orders_{std::size_t{1} << 15};
    Recent<Sum> sums_;
    std::vector<Ref> draft_options_;
    std::uint32_t draft_id_ = Store::end_of_ids;
    std::vector<Ref> nimbers_{number(0)};
    std::unordered_map<const Form*, Ref> imported_;
};

}  // namespace lastmove::values
