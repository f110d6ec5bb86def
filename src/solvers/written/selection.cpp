// Turns a condition on one vertex or edge into the set of all that meet it, where operations on
// whole sets can give that. A loop over the members is then not needed.
#include "solvers/written/terms.hpp"

namespace lastmove::written {
namespace {

class Selector {
public:
    Selector(Terms& terms, int level, Sort sort)
        : terms_(terms), level_(level), all_(terms.all(sort)), none_(terms.none(sort)) {}

    /// The picks for which a truth holds.
    std::optional<TermId> where(TermId id) {
        if (!varies(id)) return terms_.choice(id, all_, none_);
        if (++steps_ > most_steps) return std::nullopt;
        const Term term = terms_[id];
        switch (term.form) {
            case Form::logical_not: return complement(where(term[0]));
            case Form::logical_and: return both(Form::intersect, where(term[0]), where(term[1]));
            case Form::is_empty:
                return complement(meeting(term[0], terms_.all(terms_[term[0]].sort)));
            case Form::less: return where_less(term[0], term[1]);
            case Form::equal: return where_equal(term[0], term[1]);
            default: return std::nullopt;
        }
    }

private:
    /// Terms share their parts, so a walk over one could otherwise take exponential time.
    static constexpr int most_steps = 200;

    bool varies(TermId id) const { return terms_.uses_pick(id, level_); }
    bool is_pick(TermId id) const { return terms_[id].form == Form::pick && varies(id); }

    std::optional<TermId> both(Form form, std::optional<TermId> a, std::optional<TermId> b) {
        return a && b ? std::optional(terms_.binary(form, *a, *b)) : std::nullopt;
    }
    std::optional<TermId> complement(std::optional<TermId> set) {
        return both(Form::subtract, all_, set);
    }

    /// The picks for which a set meets `target`, which does not vary.
    std::optional<TermId> meeting(TermId id, TermId target) {
        if (!varies(id))
            return terms_.choice(terms_.is_empty(terms_.binary(Form::intersect, id, target)), none_,
                                 all_);
        if (++steps_ > most_steps) return std::nullopt;
        const Term set = terms_[id];
        switch (set.form) {
            case Form::pick: return target;
            case Form::image:
                return meeting(set[0],
                               terms_.image(transposed(static_cast<Map>(set.value)), target));
            case Form::unite:
                return both(Form::unite, meeting(set[0], target), meeting(set[1], target));
            case Form::intersect:
                if (!varies(set[0]))
                    return meeting(set[1], terms_.binary(Form::intersect, target, set[0]));
                [[fallthrough]];
            case Form::subtract:
                if (!varies(set[1]))
                    return meeting(set[0], terms_.binary(set.form, target, set[1]));
                [[fallthrough]];
            default: return std::nullopt;
        }
    }

    /// The numbers of which a term is the pick's entry.
    std::optional<TermId> numbers_of(TermId id) const {
        const Term term = terms_[id];
        return term.form == Form::total && is_pick(term[1]) && !varies(term[0])
                   ? std::optional(term[0])
                   : std::nullopt;
    }

    /// The picks for which `a` < `b`.
    std::optional<TermId> where_less(TermId a, TermId b) {
        if (const auto numbers = numbers_of(a); numbers && !varies(b))
            return terms_.make(Form::below, Sort::vertices, 0, *numbers, b);
        if (varies(a) || !numbers_of(b) || terms_[a].most == INT32_MAX) return std::nullopt;
        return complement(where_less(b, terms_.binary(Form::plus, a, terms_.number(1))));
    }

    std::optional<TermId> where_equal(TermId a, TermId b) {
        if (terms_[a].sort != Sort::number) {
            const bool is_other_pick = terms_[a].form == Form::pick && terms_[b].form == Form::pick;
            return is_other_pick ? std::optional(varies(a) ? b : a) : std::nullopt;
        }
        for (const auto& [kept, free] :
             {std::pair(terms_[a], terms_[b]), std::pair(terms_[b], terms_[a])}) {
            if (kept.form != Form::distance || free.form != Form::distance) break;
            if (kept[0] == free[0] && terms_[kept[0]].form == Form::pick && !varies(kept[0]) &&
                kept[1] == free[1] && is_pick(kept[1]) && !varies(kept[2]) && free[2] == all_) {
                return terms_.make(Form::visible, Sort::vertices, 0, kept[0], kept[2]);
            }
        }
        return complement(both(Form::unite, where_less(a, b), where_less(b, a)));
    }

    Terms& terms_;
    int level_;
    TermId all_;
    TermId none_;
    int steps_ = 0;
};

void list_conjuncts(const Terms& terms, TermId id, std::vector<TermId>& conjuncts) {
    if (terms[id].form != Form::logical_and) return conjuncts.push_back(id);
    list_conjuncts(terms, terms[id][0], conjuncts);
    list_conjuncts(terms, terms[id][1], conjuncts);
}

}  // namespace

Selection select(Terms& terms, int level, TermId domain, TermId condition) {
    if (terms[domain].form == Form::range) return {domain, condition};
    std::vector<TermId> conjuncts;
    list_conjuncts(terms, condition, conjuncts);
    Selection found{domain, terms.truth(true)};
    for (const TermId conjunct : conjuncts) {
        // What may fail must be tested on the same members as in the rules.
        const bool may_move = !terms[found.rest].may_fail && !terms[conjunct].may_fail;
        if (const auto set = may_move ? Selector(terms, level, terms[domain].sort).where(conjunct)
                                      : std::nullopt) {
            found.domain = terms.binary(Form::intersect, found.domain, *set);
        } else {
            found.rest = terms.binary(Form::logical_and, found.rest, conjunct);
        }
    }
    return found;
}

}  // namespace lastmove::written
