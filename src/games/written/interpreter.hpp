// Works out the expressions and effects of a written game just as they are defined.
#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "games/written/board.hpp"
#include "games/written/rules.hpp"

namespace lastmove::written {

/// What one variable holds; its kind says which member is used.
struct Value {
    Set set{};
    std::int32_t number = 0;
    std::vector<std::uint8_t> numbers{};
};

/// Every function throws InputError for a number out of range, and Stopped at a limit.
class Interpreter {
public:
    /// The arguments outlive it.
    Interpreter(const Rules& rules, const GraphBoard& board, const std::vector<Value>& values)
        : rules_(rules), board_(board), values_(values), picks_(rules.slots) {}

    bool truth(const Expr& expr);
    std::int32_t number(const Expr& expr);
    Set set(const Expr& expr);

    /// The vertex, edge or number that a pick stands for.
    std::int32_t& pick(std::int32_t slot) { return picks_[slot]; }

    /// Sets the pick to each member of the domain that meets the condition, in increasing order,
    /// until `visit` returns true.
    bool any_pick(std::int32_t slot, const Expr& domain, const Expr& condition,
                  FunctionRef<bool()> visit);
    bool contains(const Expr& domain, std::int32_t member);

    /// `values` must be those that it reads.
    void apply(const Effect& effect, std::vector<Value>& values, std::int64_t& score);
    Value start_of(const Variable& variable);

private:
    std::int32_t in_range(std::int64_t number, Span span) const;
    std::uint8_t on_vertex(std::int64_t number, Span span) const;
    bool any_pick(const Expr& fold, FunctionRef<bool()> visit) {
        return any_pick(fold.value, fold[0], fold[1], visit);
    }

    const Rules& rules_;
    const GraphBoard& board_;
    const std::vector<Value>& values_;
    std::vector<std::int32_t> picks_;
};

}  // namespace lastmove::written
