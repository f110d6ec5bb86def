#include "games/written/interpreter.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "platform/budget.hpp"

namespace lastmove::written {

std::int32_t Interpreter::in_range(std::int64_t number, Span span) const {
    if (number >= INT32_MIN && number <= INT32_MAX) return static_cast<std::int32_t>(number);
    throw rules_.error(
        span, fmt::format("this comes to {}, and numbers have 32 bits and a sign", number));
}

std::uint8_t Interpreter::on_vertex(std::int64_t number, Span span) const {
    if (number >= 0 && number <= UINT8_MAX) return static_cast<std::uint8_t>(number);
    throw rules_.error(
        span, fmt::format("this comes to {}, and a number on a vertex is from 0 to 255", number));
}

bool Interpreter::any_pick(std::int32_t slot, const Expr& domain, const Expr& condition,
                           FunctionRef<bool()> visit) {
    const auto offer = [&](std::int64_t member) {
        count_work(condition.nodes);
        picks_[slot] = static_cast<std::int32_t>(member);
        return truth(condition) && visit();
    };
    if (domain.op == Op::range) {
        const std::int64_t first = number(domain[0]);
        const std::int64_t last = number(domain[1]);
        for (std::int64_t member = first; member <= last; ++member) {
            if (offer(member)) return true;
        }
        return false;
    }
    const Set members = set(domain);
    for (int index = 0; index < members.words(); ++index) {
        for (Word rest = members.word(index); rest != 0; rest &= rest - 1) {
            if (offer(64 * index + std::countr_zero(rest))) return true;
        }
    }
    return false;
}

bool Interpreter::contains(const Expr& domain, std::int32_t member) {
    if (domain.op != Op::range) return set(domain).contains(member);
    const std::int32_t first = number(domain[0]);
    return member <= number(domain[1]) && first <= member;
}

bool Interpreter::truth(const Expr& expr) {
    count_work();
    switch (expr.op) {
        case Op::constant: return expr.value != 0;
        case Op::less: return number(expr[0]) < number(expr[1]);
        case Op::equal:
            if (expr[0].type == Type::number) return number(expr[0]) == number(expr[1]);
            if (expr[0].type == Type::truth) return truth(expr[0]) == truth(expr[1]);
            return set(expr[0]) == set(expr[1]);
        case Op::subset: return set(expr[0]).subset_of(set(expr[1]));
        case Op::logical_not: return !truth(expr[0]);
        case Op::logical_and: return truth(expr[0]) && truth(expr[1]);
        case Op::logical_or: return truth(expr[0]) || truth(expr[1]);
        case Op::choice: return truth(expr[truth(expr[0]) ? 1 : 2]);
        case Op::all: return !any_pick(expr, [&] { return !truth(expr[2]); });
        case Op::some: return any_pick(expr, [&] { return truth(expr[2]); });
        default: throw std::logic_error("an expression is no truth");
    }
}

std::int32_t Interpreter::number(const Expr& expr) {
    count_work();
    const auto wide = [&](std::size_t operand) { return std::int64_t{number(expr[operand])}; };
    std::int64_t total = 0;
    switch (expr.op) {
        case Op::constant: return expr.value;
        case Op::variable: return values_[expr.value].number;
        case Op::pick: return picks_[expr.value];
        case Op::plus: return in_range(wide(0) + wide(1), expr.span);
        case Op::minus: return in_range(wide(0) - wide(1), expr.span);
        case Op::times: return in_range(wide(0) * wide(1), expr.span);
        case Op::remainder: {
            const std::int64_t divisor = wide(1);
            if (divisor <= 0)
                throw rules_.error(
                    expr[1].span,
                    fmt::format("this comes to {}, and 'a % b' needs b > 0", divisor));
            return static_cast<std::int32_t>((wide(0) % divisor + divisor) % divisor);
        }
        case Op::choice: return number(expr[truth(expr[0]) ? 1 : 2]);
        case Op::size: return set(expr[0]).count();
        case Op::total:
            set(expr[0]).for_each(
                [&](int vertex) { total += values_[expr.value].numbers[vertex]; });
            return in_range(total, expr.span);
        case Op::distance:
            return board_.distance(set(expr[0]), set(expr[1]),
                                   expr.operands.size() > 2 ? set(expr[2]) : board_.all_vertices());
        case Op::sum:
            // At most 2^32 terms of 32 bits cannot overflow the total.
            any_pick(expr, [&] { return (total += wide(2)), false; });
            return in_range(total, expr.span);
        default: throw std::logic_error("an expression is no number");
    }
}

Set Interpreter::set(const Expr& expr) {
    count_work(board_.none().words());
    switch (expr.op) {
        case Op::empty_set: return board_.none();
        case Op::all_vertices: return board_.all_vertices();
        case Op::all_edges: return board_.all_edges();
        case Op::horizontal: return board_.horizontal();
        case Op::vertical: return board_.vertical();
        case Op::even: return board_.even();
        case Op::variable: return values_[expr.value].set;
        case Op::pick: return board_.none().with(picks_[expr.value]);
        case Op::choice: return set(expr[truth(expr[0]) ? 1 : 2]);
        case Op::union_of: {
            Set all = board_.none();
            any_pick(expr, [&] { return (all |= set(expr[2])), false; });
            return all;
        }
        default: break;
    }
    Set first = set(expr[0]);
    if (expr.op == Op::ball) return board_.ball(first, number(expr[1]));
    const bool binary = expr.operands.size() > 1;
    const Set second = binary ? set(expr[1]) : Set();
    switch (expr.op) {
        case Op::unite: return first |= second;
        case Op::subtract: return first -= second;
        case Op::intersect: return first &= second;
        case Op::neighbours: return board_.neighbours(first, binary ? &second : nullptr);
        case Op::before: return board_.before(first);
        case Op::interval: return board_.interval(first);
        case Op::reach:
            return expr[1].type == Type::edges ? board_.reach(first, board_.all_vertices(), &second)
                                               : board_.reach(first, second);
        case Op::ends: return board_.ends(first);
        case Op::at: return board_.at(first);
        default: throw std::logic_error("an expression is no set");
    }
}

void Interpreter::apply(const Effect& effect, std::vector<Value>& values, std::int64_t& score) {
    if (effect.kind == Effect::Kind::add_to_score) {
        score += number(effect.value);
        return;
    }
    Value& target = values[effect.variable];
    if (effect.kind != Effect::Kind::assign) {
        const std::int64_t amount = number(effect.value);
        set(effect.where).for_each([&](int vertex) {
            std::uint8_t& own = target.numbers[vertex];
            own = on_vertex(amount + (effect.kind == Effect::Kind::add_at ? own : 0), effect.span);
        });
    } else if (effect.value.type == Type::number) {
        target.number = number(effect.value);
    } else {
        target.set = set(effect.value);
    }
}

Value Interpreter::start_of(const Variable& variable) {
    if (variable.type() != Type::number) return {.set = set(variable.start)};
    if (variable.kind != Variable::Kind::numbers) return {.number = number(variable.start)};
    return {.numbers = std::vector(board_.vertices(),
                                   on_vertex(number(variable.start), variable.start.span))};
}

}  // namespace lastmove::written
