// A byte chooses a position, and the rest is a typed line of play.
#include <algorithm>

#include "base/text.hpp"
#include "games/setup.hpp"
#include "lastmove/state.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

bool run_lines(std::string_view input) {
    const Position& position = sample_positions()[take_choice(input, sample_positions().size())];
    std::vector<Move> typed;
    if (!accepts([&] { typed = split_moves(position, input); })) return false;
    const auto state = start(position);
    std::vector<Move> line;
    for (const Move& move : typed) {
        const std::vector<Move> legal = state->moves();
        const std::string before = state->key();
        if (accepts([&] { line.push_back(state->play(move)); })) {
            demand(std::count(legal.begin(), legal.end(), line.back()) == 1,
                   "only a legal move is played", move);
        } else {
            demand(state->key() == before && state->moves() == legal,
                   "a refused move changes nothing", move);
        }
    }
    const auto again = start(position);
    const std::string transcript = again->transcript(line);
    for (const Move& move : split_moves(position, transcript)) again->play(move);
    // Durak's notation does not spell the "done" that follows the game's last "take".
    if (state->moves().empty() && again->key() != state->key()) again->play("done");
    demand(again->key() == state->key(), "a transcript leads to the same state", transcript);
    return line.size() == typed.size();
}

std::vector<std::string> line_seeds() {
    std::vector<std::string> seeds;
    for (std::size_t index = 0; index < sample_positions().size(); ++index) {
        const Position& position = sample_positions()[index];
        const auto state = start(position);
        std::vector<Move> line;
        std::vector<std::string> quoted;
        for (auto moves = state->moves(); !moves.empty(); moves = state->moves()) {
            line.push_back(state->play(moves[(line.size() + 1) % moves.size()]));
            quoted.push_back(json_string(line.back()));
        }
        seeds.push_back(static_cast<char>(index) + start(position)->transcript(line));
        seeds.push_back(static_cast<char>(index) + ('[' + joined(quoted, ",") + ']'));
    }
    return seeds;
}

}  // namespace

Target lines_target() { return {"lines", run_lines, line_seeds}; }

}  // namespace lastmove::fuzz
