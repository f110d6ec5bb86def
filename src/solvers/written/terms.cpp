#include "solvers/written/terms.hpp"

#include <algorithm>
#include <stdexcept>

namespace lastmove::written {
namespace {

constexpr std::size_t most_terms = 20'000;

Sort sort_of(Type type) {
    return type == Type::number  ? Sort::number
           : type == Type::truth ? Sort::truth
           : type == Type::edges ? Sort::edges
                                 : Sort::vertices;
}

}  // namespace

void Terms::find_bounds(Term& term) const {
    const auto span = [&](std::initializer_list<std::int64_t> values) {
        std::tie(term.least, term.most) = std::minmax(values);
    };
    const Term& a = term[0] == no_term ? term : terms_[term[0]];
    const Term& b = term[1] == no_term ? term : terms_[term[1]];
    switch (term.form) {
        case Form::constant: span({term.value}); break;
        case Form::plus: span({a.least + b.least, a.most + b.most}); break;
        case Form::minus: span({a.least - b.most, a.most - b.least}); break;
        case Form::times:
            span({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
            break;
        case Form::remainder:
            span({0, std::max<std::int64_t>(0, b.most - 1)});
            term.may_fail |= b.least <= 0;
            break;
        case Form::size:
        case Form::distance: span({0, most_members}); break;
        case Form::total:
            span({0, b.form == Form::pick ? UINT8_MAX : UINT8_MAX * most_members});
            break;
        case Form::choice:
            span({b.least, b.most, terms_[term[2]].least, terms_[term[2]].most});
            break;
        case Form::range:
            span({a.least, b.most});
            // A long loop must not run where the rules would not reach it.
            term.may_fail |= b.most - a.least > most_members;
            break;
        // A pick of a number has its range as an operand.
        case Form::pick: span({a.least, a.most}); break;
        case Form::sum: {
            const std::int64_t terms =
                a.form == Form::range
                    ? std::min<std::int64_t>(a.most - a.least + 1, INT64_C(1) << 31)
                    : most_members;
            span({0, terms * b.least, terms * b.most});
            term.may_fail |= terms >> 31 != 0;
            break;
        }
        default: span({INT32_MIN, INT32_MAX});
    }
    term.may_fail |= term.least < INT32_MIN || term.most > INT32_MAX;
    span({std::clamp<std::int64_t>(term.least, INT32_MIN, INT32_MAX),
          std::clamp<std::int64_t>(term.most, INT32_MIN, INT32_MAX)});
}

TermId Terms::make(Form form, Sort sort, std::int32_t value, TermId a, TermId b, TermId c) {
    const Shape shape{form, sort, value, a, b, c};
    if (const auto known = ids_.find(shape); known != ids_.end()) return known->second;
    Term term{form, sort, value, {a, b, c}};
    for (const TermId operand : term.operands) {
        if (operand == no_term || form == Form::pick) continue;
        const bool is_bound = form >= Form::any && form != Form::range && operand == b;
        term.uses |= terms_[operand].uses & ~(is_bound && a != b ? std::uint64_t{1} << value : 0);
        term.may_fail |= terms_[operand].may_fail;
    }
    if (form == Form::state) term.uses = state_bit;
    if (form == Form::pick) term.uses = std::uint64_t{1} << value;
    if (sort == Sort::number) find_bounds(term);
    if (sort == Sort::numbers && form != Form::state) {
        const Term& amount = terms_[form == Form::fill ? a : c];
        term.may_fail |= form == Form::add_at || amount.least < 0 || amount.most > UINT8_MAX;
    }
    if (const std::optional<TermId> simpler = term.may_fail ? std::nullopt : simplified(term))
        return ids_[shape] = *simpler;
    if (terms_.size() == most_terms) throw TooComplex();
    terms_.push_back(term);
    return ids_[shape] = static_cast<TermId>(terms_.size() - 1);
}

TermId Terms::image(Map map, TermId set) {
    return make(Form::image, map == Map::at || map == Map::incident ? Sort::edges : Sort::vertices,
                static_cast<int>(map), set);
}

std::optional<TermId> Terms::simplified(const Term& term) {
    if (term.form <= Form::pick || term.form == Form::range) return std::nullopt;
    if (term.sort == Sort::number && term.least == term.most)
        return number(static_cast<std::int32_t>(term.least));
    const Term a = terms_[term[0]];
    switch (term.form) {
        case Form::plus:
            if (term[0] == number(0)) return term[1];
            [[fallthrough]];
        case Form::minus: return term[1] == number(0) ? std::optional(term[0]) : std::nullopt;
        case Form::less:
            if (a.most < terms_[term[1]].least) return truth(true);
            if (a.least >= terms_[term[1]].most) return truth(false);
            break;
        case Form::equal:
            if (term[0] == term[1]) return truth(true);
            for (const int side : {0, 1}) {
                if (is_board_set(term[side], BoardSet::none)) return is_empty(term[1 - side]);
                if (is_all(term[side]))
                    return is_empty(binary(Form::subtract, term[side], term[1 - side]));
            }
            break;
        case Form::is_empty:
            if (a.form == Form::pick) return truth(false);
            if (is_board_set(term[0], BoardSet::none)) return truth(true);
            break;
        case Form::logical_not:
            if (a.form == Form::constant) return truth(a.value == 0);
            if (a.form == Form::logical_not) return a[0];
            break;
        case Form::logical_and:
            if (a.form == Form::constant) return a.value != 0 ? term[1] : term[0];
            if (is_true(term[1])) return term[0];
            break;
        case Form::choice:
            if (a.form == Form::constant) return a.value != 0 ? term[1] : term[2];
            break;
        case Form::any:
            if (a.form != Form::range && is_true(term[1])) return negated(is_empty(term[0]));
            break;
        case Form::sum:
            if (a.form != Form::range && !uses_pick(term[1], term.value)) {
                const TermId count = make(Form::size, Sort::number, 0, term[0]);
                return term[1] == number(1) ? count : binary(Form::times, count, term[1]);
            }
            break;
        case Form::filter:
            if (is_true(term[1])) return term[0];
            break;
        default: return simplified_set(term);
    }
    return std::nullopt;
}

std::optional<TermId> Terms::simplified_set(const Term& term) {
    const auto is_none = [&](int side) { return is_board_set(term[side], BoardSet::none); };
    const Term a = terms_[term[0]];
    switch (term.form) {
        case Form::unite:
            if (is_none(0) || is_all(term[1])) return term[1];
            if (is_none(1) || is_all(term[0]) || term[0] == term[1]) return term[0];
            break;
        case Form::intersect:
            if (is_all(term[0]) || is_none(1)) return term[1];
            if (is_all(term[1]) || is_none(0) || term[0] == term[1]) return term[0];
            for (const int side : {0, 1}) {
                const Term other = terms_[term[side]];
                if (other.form == Form::subtract && is_all(other[0]))
                    return binary(Form::subtract, term[1 - side], other[1]);
            }
            break;
        case Form::subtract:
            if (is_none(0) || is_none(1)) return term[0];
            if (is_all(term[1]) || term[0] == term[1]) return none(term.sort);
            if (const Term b = terms_[term[1]]; b.form == Form::subtract && is_all(b[0]))
                return binary(Form::intersect, term[0], b[1]);
            break;
        case Form::image:
            if (is_none(0)) return none(term.sort);
            // The image of what a pick adds is in a table, and the rest can leave the pick's loop.
            if (a.form == Form::unite && terms_[a[1]].form == Form::pick) {
                const auto map = static_cast<Map>(term.value);
                return binary(Form::unite, image(map, a[0]), image(map, a[1]));
            }
            break;
        case Form::union_of: {
            const Term body = terms_[term[1]];
            const auto is_own_pick = [&](TermId id) {
                return terms_[id].form == Form::pick && terms_[id].value == term.value;
            };
            if (is_own_pick(term[1])) return term[0];
            if (body.form == Form::image && is_own_pick(body[0]))
                return image(static_cast<Map>(body.value), term[0]);
            break;
        }
        default: break;
    }
    return std::nullopt;
}

Selection Translator::open(std::int32_t slot, const Expr& domain, const Expr& condition,
                           const std::vector<TermId>& state, int level) {
    if (level == most_levels) throw TooComplex();
    const TermId members = translate(domain, state, level);
    picks_[slot] = terms_.make(Form::pick, sort_of(domain.type), level,
                               domain.op == Op::range ? members : no_term);
    return select(terms_, level, members, translate(condition, state, level + 1));
}

TermId Translator::translate_fold(const Expr& fold, const std::vector<TermId>& state, int level) {
    const auto [domain, rest] = open(fold.value, fold[0], fold[1], state, level);
    const TermId body = translate(fold[2], state, level + 1);
    const Sort sort = terms_[body].sort;
    if (fold.op == Op::sum)
        return terms_.make(Form::sum, sort, level, domain,
                           terms_.choice(rest, body, terms_.number(0)));
    if (fold.op == Op::union_of) {
        if (body == picks_[fold.value]) return terms_.make(Form::filter, sort, level, domain, rest);
        return terms_.make(Form::union_of, sort, level, domain,
                           terms_.choice(rest, body, terms_.none(sort)));
    }
    // `all` holds if no member is a counterexample.
    const TermId sought = fold.op == Op::all ? terms_.negated(body) : body;
    const Selection found =
        select(terms_, level, domain, terms_.binary(Form::logical_and, rest, sought));
    const TermId any = terms_.make(Form::any, sort, level, found.domain, found.rest);
    return fold.op == Op::all ? terms_.negated(any) : any;
}

TermId Translator::translate(const Expr& expr, const std::vector<TermId>& state, int level) {
    if (expr.op >= Op::all && expr.op <= Op::union_of) return translate_fold(expr, state, level);
    std::array<TermId, 3> operands{no_term, no_term, no_term};
    for (std::size_t at = 0; at < expr.operands.size(); ++at)
        operands[at] = translate(expr[at], state, level);
    const auto [a, b, c] = operands;
    const Sort sort = sort_of(expr.type);
    const auto as = [&](Form form) {
        return terms_.make(form, sort, 0, operands[0], operands[1], operands[2]);
    };
    switch (expr.op) {
        case Op::constant: return terms_.make(Form::constant, sort, expr.value);
        case Op::empty_set: return terms_.none(sort);
        case Op::all_vertices:
        case Op::all_edges: return terms_.all(sort);
        // Only the short cut for streams runs the compiled starts, and it declines these.
        case Op::even: return terms_.board_set(BoardSet::none, sort);
        case Op::horizontal: return terms_.board_set(BoardSet::horizontal, sort);
        case Op::vertical: return terms_.board_set(BoardSet::vertical, sort);
        case Op::variable: return state[expr.value];
        case Op::pick: return picks_[expr.value];
        case Op::plus: return as(Form::plus);
        case Op::minus: return as(Form::minus);
        case Op::times: return as(Form::times);
        case Op::remainder: return as(Form::remainder);
        case Op::less: return as(Form::less);
        case Op::equal: return as(Form::equal);
        case Op::logical_not: return as(Form::logical_not);
        case Op::logical_and: return as(Form::logical_and);
        case Op::logical_or:
            return terms_.negated(
                terms_.binary(Form::logical_and, terms_.negated(a), terms_.negated(b)));
        case Op::choice: return as(Form::choice);
        case Op::unite: return as(Form::unite);
        case Op::subtract: return as(Form::subtract);
        case Op::intersect: return as(Form::intersect);
        case Op::size: return as(Form::size);
        case Op::subset: return terms_.is_empty(terms_.binary(Form::subtract, a, b));
        case Op::total: return terms_.make(Form::total, sort, 0, state[expr.value], a);
        case Op::neighbours:
            return b == no_term ? terms_.image(Map::neighbours, a) : as(Form::along);
        case Op::before: return terms_.image(Map::before, a);
        case Op::ends: return terms_.image(Map::ends, a);
        case Op::at: return terms_.image(Map::at, a);
        case Op::distance:
            return terms_.make(Form::distance, sort, 0, a, b,
                               c == no_term ? terms_.all(Sort::vertices) : c);
        case Op::ball: return as(Form::ball);
        case Op::interval: return as(Form::interval);
        case Op::reach: return as(expr[1].type == Type::edges ? Form::reach_along : Form::reach);
        case Op::range: return as(Form::range);
        default: throw std::logic_error("an expression has no type");
    }
}

}  // namespace lastmove::written
