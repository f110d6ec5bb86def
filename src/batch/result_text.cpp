#include "batch/result_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "core/names.hpp"
#include "games/sides.hpp"
#include "lastmove/error.hpp"
#include "lastmove/value.hpp"

namespace lastmove {
namespace {

std::string subject_of(const Position& position, const Result& result) {
    std::string subject = result.name;
    std::vector<std::string> tokens;
    for (const Vertex token : result.tokens) {
        const auto& labels = position.graph.labels;
        tokens.push_back(labels.empty() ? std::to_string(token) : spell_label(labels[token]));
    }
    if (!tokens.empty()) subject += (subject.empty() ? "from " : " from ") + joined(tokens, ",");
    return subject.empty() ? "" : subject + ": ";
}

std::string_view side_of(Winner winner, std::optional<Player> left) {
    return !left ? "" : winner == win_for(*left) ? ", playing Left" : ", playing Right";
}

std::string value_lines(const Value& value) {
    const Thermograph graph = value.thermograph();
    std::string out = "  value: " + value.short_text() + "\n";
    out +=
        fmt::format("  mean {}, temperature {}, stops {} and {}", graph.mean.text(),
                    graph.temperature.text(), value.left_stop().text(), value.right_stop().text());
    if (const std::optional<Value> weight = value.atomic_weight())
        out += ", atomic weight " + weight->short_text();
    return out + "\n";
}

std::string verdict_of(const Position& position, const Result& result) {
    if (result.winner == Winner::unknown) return "unknown";
    if (result.score)
        return fmt::format("score {}{}", *result.score,
                           result.move ? ", best move " + *result.move : "");
    if (result.winner == Winner::draw)
        return result.move ? "draw, held by " + *result.move : "draw";
    const bool first = result.winner == Winner::first;
    std::string verdict = first ? "first player wins" : "second player wins";
    const Game& game = position.game.empty() ? game_named(result.game) : game_of(position);
    const Board board = game.board;
    if (board == Board::cards) verdict = (first ? "win: " : "loss: ") + verdict;
    if (board == Board::formula && position.after.empty()) {
        verdict = (first ? "true, " : "false, ") + verdict;
    }
    if (result.move) verdict += " with " + *result.move;
    return verdict.append(side_of(result.winner, left_player(game, position)));
}

std::string limit_note(const std::string& limit) {
    return limit == "interrupt" ? "interrupted" : "stopped at the " + limit + " limit";
}

std::string line_text(Position position, const Result& result) {
    if (result.line->empty()) return "  line: the game is over\n";
    if (!result.tokens.empty()) position.settings["tokens"] = result.tokens;
    return "  line: " + printable(start(position)->transcript(*result.line)) + "\n";
}

}  // namespace

std::string outcome_text(Outcome outcome) {
    constexpr const char* meanings[] = {"Left wins, whoever starts", "Right wins, whoever starts",
                                        "whoever starts wins", "whoever starts loses"};
    return fmt::format("{} ({})", to_string(outcome), meanings[static_cast<int>(outcome)]);
}

std::string moves_text(const Result& result) {
    constexpr const char* headings[] = {"winning ", "drawing ", "losing ", "", "unknown "};
    const Winner win = win_for(result.to_move.value_or(Player::first));
    // By their heading, and then by their nimber or score, their length and their value.
    using Group = std::tuple<int, std::optional<Score>, std::optional<std::uint32_t>, std::string>;
    std::map<Group, std::vector<std::string>> groups;
    for (const MoveValue& value : *result.moves) {
        int heading = value.winner == win ? 0 : 2;
        if (value.winner == Winner::draw) heading = 1;
        if (value.score) heading = 3;
        if (value.winner == Winner::unknown) heading = 4;
        groups[{heading, value.nimber ? *value.nimber : value.score, value.length,
                value.value ? value.value->short_text(60) : ""}]
            .push_back(printable(value.move));
    }
    std::string out = groups.empty() ? "  no move is left\n" : "";
    for (const auto& [group, moves] : groups) {
        const auto& [heading, number, length, value] = group;
        const bool spaced = joined(moves, "").find(' ') != std::string::npos;
        out += fmt::format(
            "  {}moves{}{}{}: {}\n", headings[heading],
            number ? fmt::format(" to {} {}", heading == 3 ? "score" : "nimber", *number) : "",
            value.empty() ? "" : " to " + value,
            length ? fmt::format(", with {} left", *length) : "",
            joined(moves, spaced ? ", " : " "));
    }
    return out;
}

std::string result_text(const Position& position, const Result& result) {
    std::string head = subject_of(position, result) + verdict_of(position, result);
    if (result.nimber) head += fmt::format(", nimber {}", *result.nimber);
    if (result.length) head += fmt::format(", length {}", *result.length);
    if (result.to_move) head += fmt::format("; {} player to move", to_string(*result.to_move));
    std::string cost = result.limit.empty() ? result.method : limit_note(result.limit);
    if (result.nodes > 0) {
        cost += ", " + with_commas(result.nodes) + (result.nodes == 1 ? " node" : " nodes");
    }
    if (result.seconds >= 0.005) cost += fmt::format(", {:.2f} s", result.seconds);

    std::string out = printable(head) + " (" + cost + ")\n";
    if (result.outcome) out += "  outcome: " + outcome_text(*result.outcome) + "\n";
    if (result.value) out += value_lines(*result.value);
    if (result.moves) out += moves_text(result);
    if (result.line) out += line_text(position, result);
    if (result.largest) out += fmt::format("  largest legal set: {}\n", *result.largest);
    return out;
}

void append_tiny_text(std::string& out, std::span<const TinyResult> results, bool nimbers,
                      std::optional<Player> left) {
    for (const TinyResult& result : results) {
        out += result.text;
        out += result.winner == Winner::first ? ": first player wins" : ": second player wins";
        if (!result.move().empty()) out.append(" with ").append(result.move());
        if (left) out += side_of(result.winner, left);
        if (nimbers) out.append(", nimber ").append(std::to_string(result.nimber));
        out += " (search)\n";
    }
}

std::string tally_text(const Tally& tally) {
    const std::string total = with_commas(tally.total());
    std::string out = total + (tally.total() == 1 ? " position\n" : " positions\n");
    const auto add = [&](std::uint64_t count, const std::string& what) {
        const double share = static_cast<double>(count) / std::max<double>(1, tally.total());
        out += fmt::format("{:>{}} {:5.1f}%  {}\n", with_commas(count), total.size(), 100 * share,
                           what);
    };
    if (tally.scores().empty() || tally.count(Winner::first) + tally.count(Winner::second) > 0) {
        add(tally.count(Winner::first), "first player wins");
        add(tally.count(Winner::second), "second player wins");
    }
    for (const auto& [score, count] : tally.scores()) add(count, fmt::format("score {}", score));
    for (const Winner winner : {Winner::draw, Winner::unknown}) {
        if (tally.count(winner) > 0) add(tally.count(winner), std::string(to_string(winner)));
    }
    for (std::size_t nimber = 0; nimber < tally.nimbers().size(); ++nimber) {
        const std::uint64_t count = tally.nimbers()[nimber];
        if (count > 0) add(count, fmt::format("nimber {}", nimber));
    }
    for (const auto& [quantity, counts] : tally.others()) {
        std::vector<std::pair<std::string, std::uint64_t>> rows(counts.begin(), counts.end());
        std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
        constexpr std::size_t widest = 160;
        for (const auto& [text, count] : rows) {
            add(count, fmt::format("{} {:.{}}{}", quantity->name, text, widest,
                                   text.size() > widest ? "..." : ""));
        }
    }
    return out;
}

}  // namespace lastmove
