// DepQBF is under the GPL, so it is run as a program and never linked.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/process.hpp"
#include "solvers/qbf/outside.hpp"

namespace lastmove::qbf {
namespace {

/// The remaining formula in QDIMACS, with its first variables made existential and held to these
/// values.
std::string qdimacs_with(const RemainingFormula& remaining, const std::vector<bool>& fixed) {
    std::string text = fmt::format("p cnf {} {}\n", remaining.variables(),
                                   remaining.clauses.size() + fixed.size());
    const auto universal = [&](std::size_t index) {
        return index >= fixed.size() && remaining.universal[index];
    };
    for (std::size_t index = 0; index < remaining.levels.size(); ++index) {
        if (index == 0 || universal(index) != universal(index - 1)) {
            text += fmt::format("{}{} ", index == 0 ? "" : "0\n", universal(index) ? 'a' : 'e');
        }
        text += std::to_string(index + 1) + ' ';
    }
    text += "0\n";
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        text += fmt::format("{}{} 0\n", fixed[index] ? "" : "-", index + 1);
    }
    for (const auto& clause : remaining.clauses) {
        for (const int literal : clause) text += std::to_string(literal) + ' ';
        text += "0\n";
    }
    return text;
}

/// With the values that it gives for the outer block, which may be none or only some.
Decision run_depqbf(const RemainingFormula& remaining, const std::vector<bool>& fixed,
                    Context& context) {
    constexpr int true_status = 10;
    constexpr int false_status = 20;
    const std::string input = qdimacs_with(remaining, fixed);
    const Budget::Scope scope(&context.budget());
    // The limit is on its address space, some of which its libraries take.
    constexpr std::size_t library_bytes = std::size_t{8} << 20;
    const ProcessResult ran = run_program(
        {"depqbf", "--qdo"}, {.input = input, .memory = context.budget().room() + library_bytes});
    context.check_limits();
    if (ran.end != ProcessResult::End::exited ||
        (ran.status != true_status && ran.status != false_status)) {
        if (ran.errors.find("alloc") != std::string::npos) throw Stopped(Stopped::Reason::memory);
        throw SystemError(
            fmt::format("depqbf {}: {}", ran.ending(), in_quotes(trimmed(ran.errors))));
    }
    Decision verdict{ran.status == true_status, std::vector<bool>(remaining.outer_block())};
    std::istringstream lines(ran.output);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("V ")) continue;
        const auto variable = parse_natural(line.substr(2, line.find(' ', 2) - 2));
        if (variable && *variable - 1 < verdict.witness.size()) {
            verdict.witness[*variable - 1] = true;
        }
    }
    return verdict;
}

}  // namespace

std::optional<Decision> ask_depqbf(const RemainingFormula& remaining, Context& context) {
    if (!program_exists("depqbf")) return std::nullopt;
    Decision verdict = run_depqbf(remaining, {}, context);
    // Its values may be partial, so they count as a witness only once they are seen to win.
    if (remaining.universal[0] == verdict.is_true ||
        run_depqbf(remaining, verdict.witness, context).is_true != verdict.is_true) {
        verdict.witness.clear();
    }
    return verdict;
}

}  // namespace lastmove::qbf
