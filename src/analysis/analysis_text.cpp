#include "analysis/analysis_text.hpp"

#include <fmt/core.h>

#include <algorithm>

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

}  // namespace

std::string review_text(const Position& position, const Review& review) {
    std::string out = position.name.empty() ? "" : printable(position.name) + ": ";
    out += outcome_text(review.winner, review.score) + " at the start\n";
    std::size_t width = 0;
    for (const ReviewedMove& move : review.moves) width = std::max(width, move.move.size());
    std::size_t number = 0;
    std::size_t mistakes = 0;
    Winner before = review.winner;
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
    }
    out += fmt::format(
        "  {} at the end; {} move{} changed the result",
        outcome_text(before, review.moves.empty() ? review.score : review.moves.back().score),
        mistakes == 0 ? "no" : std::to_string(mistakes), mistakes > 1 ? "s" : "");
    if (review.limit.empty()) return out + '\n';
    const auto unsolved =
        std::count_if(review.moves.begin(), review.moves.end(),
                      [](const auto& move) { return move.winner == Winner::unknown; });
    return out + fmt::format(", but those up to move {} are not judged ({})\n",
                             std::min<std::size_t>(unsolved + 1, review.moves.size()),
                             review.limit == "interrupt" ? "interrupted" : review.limit + " limit");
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
        R"({{"version":1{},"game":{},{},"review":[{}]{},"nodes":{},"seconds":{:.6f}}})"
        "\n",
        position.name.empty() ? "" : ",\"name\":" + json_string(position.name),
        json_string(position.game), outcome_json(review.winner, review.score), joined(moves, ","),
        review.limit.empty() ? "" : ",\"limit\":" + json_string(review.limit), review.nodes,
        review.seconds);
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
