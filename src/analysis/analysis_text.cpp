#include "analysis/analysis_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/review.hpp"
#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "solvers/measure.hpp"

namespace lastmove {
namespace {

std::string outcome_text(Winner winner, std::optional<Score> score) {
    if (score) return fmt::format("score {}", *score);
    if (winner == Winner::draw || winner == Winner::unknown) return std::string(to_string(winner));
    return fmt::format("{} player wins", to_string(winner));
}

std::string mistake_text(const ReviewedMove& move, Winner before) {
    if (move.score) {
        return fmt::format("? lets the score become {}; {} holds it", *move.score,
                           printable(*move.better));
    }
    const char* const fault = before == Winner::draw        ? "turns a draw into a loss"
                              : move.winner == Winner::draw ? "turns a win into a draw"
                                                            : "turns a win into a loss";
    return fmt::format("? {}; {} {}", fault, printable(*move.better),
                       before == Winner::draw ? "draws" : "wins");
}

std::string limit_text(const std::string& limit) {
    return limit == "interrupt" ? "interrupted" : limit + " limit";
}

std::string name_json(const Position& position) {
    return position.name.empty() ? "" : ",\"name\":" + json_string(position.name);
}

/// The last members of an object, and its end.
template <class Found>
std::string cost_json(const Found& found) {
    return fmt::format("{},\"nodes\":{},\"seconds\":{:.6f}}}\n",
                       found.limit.empty() ? "" : ",\"limit\":" + json_string(found.limit),
                       found.nodes, found.seconds);
}

}  // namespace

std::string review_text(const Position& position, const Review& review) {
    std::string out = position.name.empty() ? "" : printable(position.name) + ": ";
    out += outcome_text(review.winner, review.score) + " at the start\n";
    std::size_t width = 0;
    for (const ReviewedMove& move : review.moves) width = std::max(width, move.move.size());
    std::size_t number = 0;
    std::size_t mistakes = 0;
    Winner before = review.winner;
    const std::size_t unjudged = unjudged_moves(review);
    for (const ReviewedMove& move : review.moves) {
        out += fmt::format("{:4}. {:6}  ", ++number, to_string(move.player));
        if (move.better) {
            ++mistakes;
            out +=
                fmt::format("{:{}}  {}", printable(move.move), width, mistake_text(move, before));
        } else {
            out += printable(move.move);
        }
        out += '\n';
        before = move.winner;
        if (number == unjudged && number < review.moves.size()) {
            out += "      judged from here on: " + outcome_text(move.winner, move.score) + '\n';
        }
    }
    out += fmt::format(
        "  {} at the end; {} move{} changed the result",
        outcome_text(before, review.moves.empty() ? review.score : review.moves.back().score),
        mistakes == 0 ? "no" : std::to_string(mistakes), mistakes > 1 ? "s" : "");
    if (review.limit.empty()) return out + '\n';
    return out + fmt::format(", but those up to move {} are not judged ({})\n", unjudged,
                             limit_text(review.limit));
}

std::string review_json(const Position& position, const Review& review) {
    std::vector<std::string> moves;
    moves.reserve(review.moves.size());
    for (const ReviewedMove& move : review.moves) {
        moves.push_back(fmt::format(R"({{"move":{},"player":"{}",{},"better":{}}})",
                                    json_string(move.move), to_string(move.player),
                                    outcome_json(move.winner, move.score),
                                    move.better ? json_string(*move.better) : "null"));
    }
    return fmt::format(
        R"({{"version":1{},"game":{},{},"review":[{}]{}{})", name_json(position),
        json_string(position.game), outcome_json(review.winner, review.score), joined(moves, ","),
        review.winner == Winner::unknown ? fmt::format(R"(,"unjudged":{})", unjudged_moves(review))
                                         : "",
        cost_json(review));
}

std::string arrangements_text(const Position& position, const Arrangements& found) {
    std::string out = position.name.empty() ? "" : printable(position.name) + ": ";
    if (found.solved == 0) return out + "unknown (" + limit_text(found.limit) + ")\n";
    out += fmt::format("{} arrangement{}; {} player to move\n  each ? is one of: {}\n",
                       with_commas(found.total), found.total == 1 ? "" : "s",
                       to_string(found.to_move), joined(found.cards, " "));
    if (found.moves.empty()) return out + "  no move is left\n";
    std::size_t width = 4;
    for (const MoveCounts& counts : found.moves) width = std::max(width, counts.move.size());
    const auto add_row = [&](const std::string& move, const auto&... cells) {
        out += fmt::format("  {:{}}", move, width) + (fmt::format(" {:>9}", cells) + ...) + '\n';
    };
    add_row("move", "won", "drawn", "lost");
    for (const auto& [move, won, drawn, lost] : found.moves) {
        add_row(move, with_commas(won), with_commas(drawn), with_commas(lost));
    }
    if (!found.limit.empty()) {
        out += fmt::format("  Only the first {} are solved, which are no fair sample ({}).\n",
                           with_commas(found.solved), limit_text(found.limit));
    }
    return out +
           "  These are results with open cards, not the chance of winning with hidden ones.\n";
}

std::string arrangements_json(const Position& position, const Arrangements& found) {
    std::vector<std::string> cards = found.cards;
    for (std::string& card : cards) card = json_string(card);
    std::vector<std::string> moves;
    moves.reserve(found.moves.size());
    for (const auto& [move, won, drawn, lost] : found.moves) {
        moves.push_back(fmt::format(R"({{"move":{},"won":{},"drawn":{},"lost":{}}})",
                                    json_string(move), won, drawn, lost));
    }
    return fmt::format(
        R"({{"version":1{},"game":{},"to_move":"{}","unseen":[{}],"arrangements":{},"solved":{},)"
        R"("with_open_cards":[{}]{})",
        name_json(position), json_string(position.game), to_string(found.to_move),
        joined(cards, ","), found.total, found.solved, joined(moves, ","), cost_json(found));
}

Commentary commentary_on(const Position& position) {
    const Game& game = game_of(position);
    if (game.comment != nullptr) return game.comment(*start(position));
    std::vector<std::string> explained;
    for (const Game& other : games()) {
        if (other.comment != nullptr) explained.emplace_back(other.name);
    }
    throw InputError(fmt::format("{} has no explanation; these games have one: {}", game.name,
                                 joined(explained, ", ")));
}

}  // namespace lastmove
