#include "check/report.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "games/game.hpp"
#include "lastmove/io.hpp"
#include "reductions/report.hpp"

namespace lastmove::checking {
namespace {

std::string position_json(const Position& position) {
    return std::string(trimmed(write(position)));
}

/// A formula is shown as it is read, and then like any other position, to be copied.
std::string finding_text(std::string_view title, const Finding& finding) {
    std::string text = fmt::format("{}: {}\n", title, printable(finding.reason));
    if (game_of(finding.position).board == Board::formula) {
        text += fmt::format("  {}\n", reducing::formula_text(finding.position.formula));
    }
    return text + fmt::format("  {}\n", position_json(finding.position));
}

}  // namespace

std::string counts_text(const CheckResult& result) {
    const std::string winners = fmt::format(" (first player wins {}, second {})",
                                            with_commas(result.first), with_commas(result.second));
    return fmt::format("{} checked{}: {} wrong, {} unknown", with_commas(result.checked),
                       result.scored > 0 && result.first + result.second == 0 ? "" : winners,
                       with_commas(result.wrong), with_commas(result.unknown));
}

std::string check_text(const CheckResult& result) {
    std::string text;
    for (const Finding& finding : result.undecided) text += finding_text("Undecided", finding);
    if (result.counterexample) {
        if (result.counterexample->position != result.first_wrong->position) {
            text += finding_text("First failure", *result.first_wrong);
        }
        text += finding_text("Counterexample", *result.counterexample);
    }
    if (const Depths& depths = result.depths; depths.count > 0) {
        text +=
            fmt::format("Depth of the sources: {}{} to {} moves, {:.1f} on average\n",
                        depths.exact ? "" : "at least ", depths.least, depths.most, depths.mean());
    }
    return text + counts_text(result) + (result.complete ? "\n" : "; stopped early\n");
}

std::string check_json(const CheckResult& result) {
    std::string text;
    for (const Finding& finding : result.undecided) {
        text += fmt::format("{{\"undecided\":{},\"reason\":{}}}\n", position_json(finding.position),
                            json_string(finding.reason));
    }
    text += fmt::format(
        R"({{"checked":{},"first":{},"second":{},"wrong":{},"unknown":{},"counterexample":{})",
        result.checked, result.first, result.second, result.wrong, result.unknown,
        result.counterexample ? position_json(result.counterexample->position) : "null");
    if (result.counterexample) {
        text += fmt::format(R"(,"reason":{},"first_wrong":{})",
                            json_string(result.counterexample->reason),
                            position_json(result.first_wrong->position));
    }
    if (const Depths& depths = result.depths; depths.count > 0) {
        text += fmt::format(R"(,"depth":{{"least":{},"mean":{:.2f},"most":{},"exact":{}}})",
                            depths.least, depths.mean(), depths.most, depths.exact);
    }
    return text + (result.complete ? "}\n" : ",\"complete\":false}\n");
}

}  // namespace lastmove::checking
