#include <cadical.hpp>

#include <algorithm>
#include <cstdlib>
#include <exception>

#include "solvers/qbf/outside.hpp"

namespace lastmove::qbf {
namespace {

/// CaDiCaL cannot be unwound through, so a limit is kept until it has returned.
class LimitWatch final : public CaDiCaL::Terminator {
public:
    explicit LimitWatch(Context& context) : context_(context) {}

    /// CaDiCaL collects its garbage by copying all its clauses, so it must have room to double.
    void check() {
        context_.check_limits();
        const std::size_t used = context_.budget().used();
        if (used <= most_used_) return;
        most_used_ = used;
        if (!context_.budget().has_room(used - used_before_))
            throw Stopped(Stopped::Reason::memory);
    }

    bool terminate() override {
        try {
            check();
        } catch (...) {
            stopped = std::current_exception();
        }
        return stopped != nullptr;
    }

    std::exception_ptr stopped;

private:
    Context& context_;
    const std::size_t used_before_ = context_.budget().used();
    std::size_t most_used_ = used_before_;
};

}  // namespace

std::optional<Decision> ask_cadical(const RemainingFormula& remaining, Context& context) {
    const auto existential = [&](int literal) {
        return !remaining.universal[std::abs(literal) - 1];
    };
    // The universal literals are left out. What satisfies the rest wins whatever they are. The
    // converse holds if they come last in each clause, since their owner then makes them false.
    bool exact = true;
    for (const auto& clause : remaining.clauses) {
        exact = exact && std::is_partitioned(clause.begin(), clause.end(), existential);
    }
    constexpr std::size_t bytes_per_variable = 200;
    context.need(bytes_per_variable * remaining.levels.size());
    const Budget::Scope counted(&context.budget(), Budget::Scope::only_counts);
    LimitWatch watch(context);
    CaDiCaL::Solver solver;
    solver.set("quiet", 1);
#if CADICAL_MAJOR >= 3
    solver.resize(remaining.variables());
#else
    solver.reserve(remaining.variables());
#endif
    for (const auto& clause : remaining.clauses) {
        for (const int literal : clause) {
            if (existential(literal)) solver.add(literal);
        }
        solver.add(0);
        watch.check();
    }
    constexpr int conflicts_for_a_try = 2000;
    if (!exact) solver.limit("conflicts", conflicts_for_a_try);
    solver.connect_terminator(&watch);
    constexpr int satisfiable = 10;
    const int status = solver.solve();
    solver.disconnect_terminator();
    if (watch.stopped) std::rethrow_exception(watch.stopped);
    if (status != satisfiable && !exact) return std::nullopt;
    Decision verdict{status == satisfiable};
    for (int variable = 1; verdict.is_true && variable <= remaining.variables(); ++variable) {
        verdict.witness.push_back(solver.val(variable) > 0);
    }
    return verdict;
}

}  // namespace lastmove::qbf
