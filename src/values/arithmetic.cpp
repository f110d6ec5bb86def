#include "values/arithmetic.hpp"

#include <algorithm>
#include <limits>

#include "lastmove/error.hpp"

namespace lastmove::values {
namespace {

constexpr Number endless = 2 * most_number;

/// The simplest number strictly between two bounds that have some between them.
Number simplest_between(Number low, Number high) {
    if (low < 0 && high > 0) return 0;
    if (high <= 0) return -simplest_between(-high, -low);
    for (Number step = one; step > 1; step /= 2) {
        const Number next = (low / step + 1) * step;
        if (next < high) return next;
    }
    refuse_fine_number();
}

Number greatest_lower(const std::vector<Ref>& options) {
    Number bound = -endless;
    for (const Ref option : options) bound = std::max(bound, option.lower());
    return bound;
}

Number least_upper(const std::vector<Ref>& options) {
    Number bound = endless;
    for (const Ref option : options) bound = std::min(bound, option.upper());
    return bound;
}

}  // namespace

/// Neither is a number, so no move in a number is needed (the number avoidance theorem).
bool Arithmetic::at_most_by_play(const Form& a, const Form& b, Number difference) {
    Recent<Order>& recent = (a.id | b.id) >= Store::end_of_ids ? draft_orders_ : orders_;
    const Order asked{Word{a.id} << 32 | b.id, difference};
    const Order& known = recent.at(asked.hash());
    if (known.ids == asked.ids && (known.difference & ~1) == difference)
        return (known.difference & 1) != 0;
    descend();
    const bool holds = std::ranges::none_of(a.options(left),
                                            [&](Ref option) {
                                                return at_most({&b, -difference}, option);
                                            }) &&
                       std::ranges::none_of(b.options(right), [&](Ref option) {
                           return at_most(option, {&a, difference});
                       });
    recent.put({asked.ids, difference + (holds ? 1 : 0)});
    return holds;
}

void Arithmetic::drop_dominated(std::vector<Ref>& options, int side) {
    const auto yields = [&](Ref a, Ref b) { return side == left ? at_most(a, b) : at_most(b, a); };
    // With the best stops first, an option can dominate only those after it, or its equals.
    std::sort(options.begin(), options.end(), [side](Ref a, Ref b) {
        const Number lead = a.upper() + a.lower() - b.upper() - b.lower();
        return side == left ? lead > 0 : lead < 0;
    });
    auto end = options.begin();
    for (const Ref option : options) {
        if (std::any_of(options.begin(), end, [&](Ref kept) { return yields(option, kept); }))
            continue;
        end = std::remove_if(options.begin(), end, [&](Ref kept) { return yields(kept, option); });
        *end++ = option;
    }
    options.erase(end, options.end());
}

/// An option is reversible if the opponent can answer it with one that is at least as good for them
/// as the game. It then gives way to that answer's own options. Where the answer is a number, those
/// are dominated, since the game is no number.
bool Arithmetic::bypass_reversible(std::vector<Ref>& options, int side, Ref game) {
    bool changed = false;
    for (std::size_t index = 0; index < options.size();) {
        const Ref option = options[index];
        const Ref relative{game.form, game.shift - option.shift};
        const std::span<const Ref> answers = option.form->options(1 - side);
        const auto answer = std::ranges::find_if(answers, [&](Ref each) {
            return side == left ? at_most(each, relative) : at_most(relative, each);
        });
        if (answer == answers.end()) {
            ++index;
            continue;
        }
        options[index] = options.back();
        options.pop_back();
        for (const Ref next : answer->form->options(side)) {
            const Ref fresh = shifted(next, answer->shift + option.shift);
            if (std::ranges::find(options, fresh) == options.end()) options.push_back(fresh);
        }
        changed = true;
    }
    return changed;
}

Form Arithmetic::draft(std::vector<Ref>& lefts, std::vector<Ref>& rights, Number& shift) {
    if (std::max(lefts.size(), rights.size()) > std::numeric_limits<std::int16_t>::max())
        throw LimitError("a value has more than 32,767 options for one player");
    const Number upper = greatest_lower(lefts) + 1;
    shift = upper & ~Number{1};
    draft_options_.clear();
    for (std::vector<Ref>* const options : {&lefts, &rights}) {
        std::sort(options->begin(), options->end(), Store::precedes);
        for (const Ref option : *options) draft_options_.push_back(shifted(option, -shift));
    }
    if (++draft_id_ == 0) {
        draft_orders_.clear();
        draft_id_ = Store::end_of_ids;
    }
    return {.first_option = draft_options_.data(),
            .lower = least_upper(rights) - 1 - shift,
            .id = draft_id_,
            .counts = {static_cast<std::uint16_t>(lefts.size()),
                       static_cast<std::uint16_t>(rights.size())},
            .upper = static_cast<std::int8_t>(upper - shift)};
}

Ref Arithmetic::intern(std::vector<Ref>& lefts, std::vector<Ref>& rights) {
    Number shift = 0;
    const Form* const form = store_.intern(draft(lefts, rights, shift));
    return {form, shift};
}

Ref Arithmetic::make(std::vector<Ref>& lefts, std::vector<Ref>& rights) {
    // Conway's simplicity theorem. Bounds that differ by 1 stand for the same number, and exactly
    // one of them admits it.
    const Number low = greatest_lower(lefts);
    const Number high = least_upper(rights);
    if (high - low >= 2) return shifted(number(0), simplest_between(low, high));
    drop_dominated(lefts, left);
    drop_dominated(rights, right);
    Number shift = 0;
    const Form whole = draft(lefts, rights, shift);
    const bool left_changed = bypass_reversible(lefts, left, {&whole, shift});
    const bool right_changed = bypass_reversible(rights, right, {&whole, shift});
    if (!left_changed && !right_changed) return {store_.intern(whole), shift};
    if (left_changed) drop_dominated(lefts, left);
    if (right_changed) drop_dominated(rights, right);
    return intern(lefts, rights);
}

Ref Arithmetic::add_forms(const Form& a, const Form& b) {
    Sum sum{Word{std::min(a.id, b.id)} << 32 | std::max(a.id, b.id)};
    if (const Sum& known = sums_.at(sum.hash()); known.ids == sum.ids) return known.game;
    descend();
    if (a.has_name() && b.has_name()) {
        sum.game = infinitesimal(a.ups + b.ups, a.nimber ^ b.nimber);
    } else {
        std::array<std::vector<Ref>, 2> options;
        for (const int side : {left, right}) {
            options[side].reserve(a.counts[side] + b.counts[side]);
            for (const Ref option : a.options(side)) options[side].push_back(add(option, {&b, 0}));
            for (const Ref option : b.options(side)) options[side].push_back(add({&a, 0}, option));
        }
        sum.game = make(options[left], options[right]);
    }
    sums_.put(sum);
    return sum.game;
}

Ref Arithmetic::negate_form(const Form& form) {
    Sum negative{form.id};
    if (const Sum& known = sums_.at(negative.hash()); known.ids == form.id) return known.game;
    descend();
    std::array<std::vector<Ref>, 2> options;
    for (const int side : {left, right}) {
        for (const Ref option : form.options(1 - side)) options[side].push_back(negate(option));
    }
    negative.game = intern(options[left], options[right]);
    sums_.put(negative);
    return negative.game;
}

Ref Arithmetic::infinitesimal(int ups, int nimber) {
    const int first = nimber ^ (ups & 1);
    while (std::ssize(nimbers_) <= std::max(first, 1)) {
        descend();
        std::vector<Ref> lefts = nimbers_;
        std::vector<Ref> rights = nimbers_;
        nimbers_.push_back(intern(lefts, rights));
    }
    Ref game = nimbers_[first];
    for (int count = 0; count < std::abs(ups); ++count) {
        std::vector<Ref> mine{number(0)};
        std::vector<Ref> theirs{game};
        if (game.is_number()) mine.push_back(nimbers_[1]);
        game = ups > 0 ? intern(mine, theirs) : intern(theirs, mine);
    }
    return game;
}

Ref Arithmetic::import(Ref foreign) {
    if (foreign.is_number()) return foreign;
    auto known = imported_.find(foreign.form);
    if (known == imported_.end()) {
        descend();
        std::array<std::vector<Ref>, 2> options;
        for (const int side : {left, right}) {
            for (const Ref option : foreign.form->options(side))
                options[side].push_back(import(option));
        }
        known = imported_.emplace(foreign.form, intern(options[left], options[right])).first;
    }
    return shifted(known->second, foreign.shift);
}

}  // namespace lastmove::values
