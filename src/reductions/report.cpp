#include "reductions/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "lastmove/io.hpp"

namespace lastmove::reducing {
namespace {

template <class Texts>
std::string json_array(const Texts& texts) {
    std::vector<std::string> quoted;
    quoted.reserve(texts.size());
    for (const auto& text : texts) quoted.push_back(json_string(text));
    return "[" + joined(quoted, ",") + "]";
}

std::string size_text(const Position& position) {
    if (position.graph.vertices == 0 && position.deal != Deal{}) {
        return with_commas(position.deal.roles.size()) + " cards";
    }
    std::uint64_t vertices = position.graph.vertices;
    for (const Edge& edge : position.graph.edges) vertices += edge.length - 1;
    return with_commas(vertices) + (vertices == 1 ? " vertex" : " vertices");
}

/// How many steps from this one on each repeat the meaning of the step two before.
std::size_t repeated_steps(const std::vector<Step>& steps, std::size_t first) {
    std::size_t end = first;
    while (end >= 2 && end < steps.size() && steps[end].meaning == steps[end - 2].meaning) ++end;
    return end - first;
}

std::string steps_text(const Explanation& explanation) {
    constexpr std::size_t most_repeats_shown = 8;
    const std::vector<Step>& steps = explanation.steps;
    std::size_t width = 0;
    for (const Step& step : steps) width = std::max(width, step.move.size());
    std::string text;
    std::uint64_t made[2] = {};
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Step& step = steps[index];
        const std::size_t repeats = explanation.abridged ? 0 : repeated_steps(steps, index);
        if (repeats > most_repeats_shown) {
            text += fmt::format("{:>6}  {} more moves of the same kinds\n", "...",
                                with_commas(repeats - 2));
            index += repeats - 3;
            continue;
        }
        // In an abridged line the players alternate, and each keeps their own count.
        const int player = step.player == Player::first ? 0 : 1;
        const std::uint64_t number = explanation.abridged ? 2 * made[player] + player : index;
        made[player] += step.slides;
        text += fmt::format(
            "{:>6}  {:6}  {:{}}  {}{}\n", number + 1, to_string(step.player), printable(step.move),
            width, printable(step.meaning),
            step.slides > 1 ? fmt::format(" ({} slides)", with_commas(step.slides)) : "");
    }
    return text;
}

}  // namespace

std::string reduction_summary(const ReductionInfo& info) {
    return fmt::format("{}{}. Promises: {}. Source: {}.", info.status,
                       info.flips ? ", flips the winner" : "", info.promises, info.source);
}

std::string reduction_members(const ReductionInfo& info) {
    return fmt::format(
        R"(,"from":{},"to":{},"flips":{},"status":{},"source":{},"promises":{},"erratum":{},)"
        R"("off_script":{})",
        json_array(info.from), json_array(info.to), info.flips, json_string(info.status),
        json_string(info.source), json_string(info.promises),
        info.erratum.empty() ? "null" : json_string(info.erratum), json_string(info.off_script));
}

std::string formula_text(const Formula& formula) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < formula.prefix.size(); ++i) {
        const Quantifier& quantifier = formula.prefix[i];
        if (i == 0 || quantifier.universal != formula.prefix[i - 1].universal) {
            words.emplace_back(quantifier.universal ? "forall" : "exists");
        }
        words.push_back(fmt::format("x{}", quantifier.variable));
    }
    std::string text = words.empty() ? "" : joined(words, " ") + ": ";
    for (const auto& clause : formula.clauses) {
        words.clear();
        for (const int literal : clause) {
            words.push_back(fmt::format("{}x{}", literal < 0 ? "-" : "", std::abs(literal)));
        }
        text += "(" + joined(words, " ") + ")";
    }
    return formula.clauses.empty() ? text + "no clause" : text;
}

std::string explanation_text(const Explanation& explanation) {
    constexpr std::size_t longest_formula_shown = 400;
    const Reduced& reduced = explanation.reduced;
    std::string text;
    if (!reduced.position.name.empty()) text += printable(reduced.position.name) + "\n";
    const bool from_formula = !reduced.formula.prefix.empty();
    if (from_formula) {
        const std::string formula = formula_text(reduced.formula);
        text += formula.size() <= longest_formula_shown
                    ? fmt::format("Formula: {}\n", formula)
                    : fmt::format("Formula: {} variables, {} clauses\n",
                                  with_commas(reduced.formula.prefix.size()),
                                  with_commas(reduced.formula.clauses.size()));
    }
    for (const std::string& note : reduced.notes) text += fmt::format("  {}\n", note);
    text += fmt::format("Game: {}{} on {}\n", reduced.position.misere ? "misere " : "",
                        reduced.position.game, size_text(reduced.position));
    text += steps_text(explanation);
    if (explanation.winner == Winner::unknown) {
        return text + "The winner is unknown: a search met a limit.\n";
    }
    if (explanation.winner == Winner::draw) return text + "That game is a draw.\n";
    if (explanation.opening > 0) {
        return text + fmt::format("The {} player wins that game.\n", to_string(explanation.winner));
    }
    const bool source_first = (explanation.winner == Winner::first) != reduced.flips;
    const std::string reason = from_formula ? fmt::format("the formula is {}", source_first)
                                            : fmt::format("the {} player wins the source",
                                                          source_first ? "first" : "second");
    return text +
           fmt::format("The {} player wins, since {}.\n", to_string(explanation.winner), reason);
}

std::string explanation_json(const Explanation& explanation) {
    const Reduced& reduced = explanation.reduced;
    std::vector<std::string_view> line;
    std::vector<std::string> steps;
    for (const Step& step : explanation.steps) {
        line.emplace_back(step.move);
        std::string& json = steps.emplace_back(fmt::format(
            R"({{"move":{},"player":"{}","meaning":{},"role":{})", json_string(step.move),
            to_string(step.player), json_string(step.meaning), json_string(step.role)));
        if (step.literal != 0) json += fmt::format(R"(,"literal":{})", step.literal);
        if (step.clause != 0) json += fmt::format(R"(,"clause":{})", step.clause);
        if (step.slides > 1) json += fmt::format(R"(,"slides":{})", step.slides);
        json += "}";
    }
    const std::string formula =
        reduced.formula.prefix.empty()
            ? "null"
            : std::string(trimmed(write({.game = "qbf", .formula = reduced.formula})));
    return fmt::format(
        R"({{"version":1,"name":{},"game":{},"winner":"{}","flips":{},"formula":{},"added":{},)"
        R"("line":{},"steps":[{}]}})"
        "\n",
        json_string(reduced.position.name), json_string(reduced.position.game),
        to_string(explanation.winner), reduced.flips, formula, json_array(reduced.notes),
        explanation.abridged ? "null" : json_array(line), joined(steps, ","));
}

}  // namespace lastmove::reducing
