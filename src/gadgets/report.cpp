#include "gadgets/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"
#include "reductions/substitution.hpp"

namespace lastmove::gadgets {
namespace {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

/// A run of moves with no choice stays on one line.
void write_branch(const Branch& first, const std::string& indent, std::string& text) {
    text += indent;
    const Branch* branch = &first;
    for (;; branch = &branch->next.front()) {
        text += printable(branch->move) + (branch->blunder ? "?" : "");
        if (branch->next.size() != 1) break;
        text += ' ';
    }
    text += branch->ending.empty() ? "\n" : "  => " + printable(branch->ending) + "\n";
    for (const Branch& next : branch->next) write_branch(next, indent + "  ", text);
}

nlohmann::ordered_json branches_json(const Branch& branch) {
    auto all = nlohmann::ordered_json::array();
    for (const Branch& next : branch.next) {
        all.push_back(
            {{"move", next.move}, {"player", to_string(next.player)}, {"blunder", next.blunder}});
        if (next.ending.empty()) {
            all.back()["next"] = branches_json(next);
        } else {
            all.back()["ending"] = next.ending;
        }
    }
    return all;
}

}  // namespace

Gadget gadget_named(const std::string& name) {
    const reducing::Reduction* const reduction = reducing::find_reduction(name);
    if (reduction == nullptr) return load_gadget(name);
    if (!reduction->gadget) throw InputError(name + " is not the substitution of one gadget");
    return *reduction->gadget;
}

std::string gadget_text(const Gadget& gadget) {
    const VertexNames names(gadget.graph);
    const bool arcs = reducing::has_arcs(gadget.to);
    const bool of_arcs = gadget.replaces == Replaces::arc;
    std::string text =
        fmt::format("{}; {} {}, {} {}", counted(gadget.graph.vertices, "vertex", "vertices"),
                    of_arcs ? "tail" : "entry", names.spell(gadget.ports[0]),
                    of_arcs ? "head" : "exit", names.spell(gadget.ports[1]));
    if (!gadget.graph.edges.empty()) text += arcs ? "; arcs" : "; edges";
    for (const Edge& edge : gadget.graph.edges) {
        text +=
            fmt::format(" {}{}{}", names.spell(edge.from), arcs ? '>' : '-', names.spell(edge.to));
    }
    if (!gadget.heights.empty()) text += "; heights";
    for (const int height : gadget.heights) text += fmt::format(" {}", height);
    return printable(text);
}

std::string search_text(const FindResult& result) {
    std::string text = fmt::format("{:>8}  {:>14}  {:>7}  {:>9}\n", "Vertices", "Candidates",
                                   "Passed", "Undecided");
    std::uint64_t passed = 0;
    int ruled_out = 0;
    bool all_failed = true;
    for (const SizeResult& size : result.sizes) {
        text +=
            fmt::format("{:>8}  {:>14}  {:>7}  {:>9}{}\n", size.vertices,
                        with_commas(size.candidates), with_commas(size.passed.size()),
                        with_commas(size.undecided.size()), size.complete() ? "" : "  unfinished");
        passed += size.passed.size();
        all_failed = all_failed && size.complete() && size.passed.empty() && size.undecided.empty();
        if (all_failed) ruled_out = size.vertices;
    }
    if (ruled_out > 0) {
        text += fmt::format("Ruled out: all connected {}, on up to {}.\n",
                            family_text(result.family), counted(ruled_out, "vertex", "vertices"));
    }
    if (passed > 0) {
        text += fmt::format("{} passed {} tests. Passing is not proof.\n",
                            counted(passed, "gadget", "gadgets"), with_commas(result.tests));
    }
    if (result.limit == "interrupt") return text + "The search was interrupted.\n";
    return result.limit.empty() ? text
                                : text + "The search stopped at the " + result.limit + " limit.\n";
}

std::string own_games_text(const Gadget& gadget, const std::vector<OwnGame>& games) {
    std::string text = fmt::format(
        "{} gadget from {} to {}: {}\n", gadget.replaces == Replaces::arc ? "An arc" : "A vertex",
        game_of(gadget.from).name, game_of(gadget.to).name, gadget_text(gadget));
    for (const OwnGame& game : games) {
        text += fmt::format("\nFrom {}, with first to move:\n", printable(game.port));
        if (game.winner)
            text += fmt::format("  {} wins inside the gadget\n", to_string(*game.winner));
        for (const Player player : {Player::first, Player::second}) {
            for (const auto& endings : game.forces[static_cast<int>(player)]) {
                text += fmt::format("  {} can force {}\n", to_string(player),
                                    printable(joined(endings, ", or else ")));
            }
        }
        for (const Leftover& leftover : game.leftovers) {
            text +=
                printable(fmt::format("  left behind at {}: {}", leftover.ending, leftover.left)) +
                "\n";
        }
        text += "  play, with ? for a move that loses inside:\n";
        write_branch(game.tree, "    ", text);
    }
    return text;
}

std::string own_games_json(const Gadget& gadget, const std::vector<OwnGame>& games) {
    using Json = nlohmann::ordered_json;
    Json whole{
        {"version", 1}, {"gadget", Json::parse(gadget_json(gadget))}, {"ports", Json::array()}};
    for (const OwnGame& game : games) {
        Json left = Json::array();
        for (const Leftover& leftover : game.leftovers) {
            left.push_back({{"ending", leftover.ending}, {"left", leftover.left}});
        }
        whole["ports"].push_back(
            {{"port", game.port},
             {"winner", game.winner ? Json(to_string(*game.winner)) : Json()},
             {"forces", {{"first", game.forces[0]}, {"second", game.forces[1]}}},
             {"left_behind", std::move(left)},
             {"tree", branches_json(game.tree)}});
    }
    return whole.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace lastmove::gadgets
