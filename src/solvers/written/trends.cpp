#include "solvers/written/trends.hpp"

namespace lastmove::written {
namespace {

Trend either(Trend a, Trend b) { return static_cast<Trend>(a | b); }
Trend reversed(Trend trend) { return static_cast<Trend>((trend >> 1 | trend << 1) & any_way); }
/// For an operand whose changes may move the result in any way.
Trend unless_fixed(Trend trend) { return trend == fixed ? fixed : any_way; }

}  // namespace

Trend Trends::change(TermId before, TermId after) const {
    Trend trend = fixed;
    for (; after != before; after = terms_[after][0]) {
        const Term step = terms_[after];
        if (step.form == Form::unite) {
            trend = either(trend, grows);
        } else if (step.form == Form::subtract || step.form == Form::intersect) {
            trend = either(trend, shrinks);
        } else if (step.form == Form::plus || step.form == Form::minus ||
                   step.form == Form::add_at) {
            const Term amount = terms_[step[step.form == Form::add_at ? 2 : 1]];
            const Trend added =
                either(amount.most > 0 ? grows : fixed, amount.least < 0 ? shrinks : fixed);
            trend = either(trend, step.form == Form::minus ? reversed(added) : added);
        } else {
            return any_way;
        }
    }
    return trend;
}

void Trends::note_move(TermId before, TermId after) {
    known_[before] = either(known_[before], change(before, after));
}

Trend Trends::of(TermId id) {
    if (id == no_term || (terms_[id].uses & state_bit) == 0) return fixed;
    if (const auto known = known_.find(id); known != known_.end()) return known->second;
    const Trend trend = find(terms_[id]);
    return known_[id] = trend;
}

Trend Trends::find(const Term& term) {
    const Trend a = of(term[0]);
    const Trend b = of(term[1]);
    const Trend c = of(term[2]);
    switch (term.form) {
        case Form::minus:
        case Form::subtract: return either(a, reversed(b));
        case Form::is_empty:
        case Form::logical_not: return reversed(a);
        case Form::less:
        case Form::below:
        case Form::range: return either(reversed(a), b);
        // More starts, more ends or more ways can only shorten the shortest way.
        case Form::distance: return reversed(either(a, either(b, c)));
        case Form::choice: return either(unless_fixed(a), either(b, c));
        case Form::sum:
            return terms_[term[1]].least >= 0 ? either(a, b) : either(unless_fixed(a), b);
        case Form::plus:
        case Form::size:
        case Form::total:
        case Form::logical_and:
        case Form::unite:
        case Form::intersect:
        case Form::image:
        case Form::along:
        case Form::ball:
        case Form::interval:
        case Form::reach:
        case Form::reach_along:
        case Form::visible:
        case Form::any:
        case Form::union_of:
        case Form::filter: return either(a, b);
        default: return any_way;
    }
}

}  // namespace lastmove::written
