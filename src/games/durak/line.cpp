// Lines of play: "," stands between pairs and ";" between rounds.
#include "base/text.hpp"
#include "core/names.hpp"
#include "games/durak/durak.hpp"
#include "games/durak/words.hpp"
#include "lastmove/error.hpp"

namespace lastmove::durak {
namespace {

std::vector<Move> typed_moves(std::string_view line) {
    std::vector<Move> moves;
    bool first_round = true;
    for (const std::string_view round : split_outside_quotes(line, ";")) {
        if (!first_round && (moves.empty() || read_keyword(moves.back()) != "done")) {
            moves.emplace_back("done");
        }
        first_round = false;
        for (std::string& word : split_words(round)) {
            if (!moves.empty() && read_keyword(moves.back()) == "pass") {
                moves.back() += " " + word;
            } else {
                moves.push_back(std::move(word));
            }
        }
    }
    return moves;
}

}  // namespace

std::vector<Move> split_line(const Position& position, std::string_view line) {
    std::vector<Move> typed = trimmed(line).starts_with('[') ? split_list(line) : typed_moves(line);
    std::vector<Move> moves;
    std::size_t next = 0;
    try {
        DurakState state(Goal::whole_game, position.deal);
        for (const Move& move : position.after) state.play(move);
        for (; next < typed.size(); ++next) {
            const bool may_end = state.phase() == Phase::add || state.phase() == Phase::taken;
            if (may_end && read_keyword(typed[next]) != "done" && state.moves().size() == 1) {
                // If the move is wrong in the next round too, it is blamed in this one.
                DurakState tried = state;
                tried.play("done");
                tried.play(typed[next]);
                moves.push_back(state.play("done"));
            }
            moves.push_back(state.play(typed[next]));
        }
    } catch (const InputError&) {
        // Whoever plays the moves meets the same fault, and reports it with its place.
        moves.insert(moves.end(), typed.begin() + static_cast<std::ptrdiff_t>(next), typed.end());
    }
    return moves;
}

std::string DurakState::transcript(const std::vector<Move>& line) const {
    DurakState state = *this;
    std::string text;
    std::string_view separator;
    for (const Move& typed : line) {
        const Phase phase = state.phase();
        const Player attacker = state.attacker();
        const Move move = state.play(typed);
        if (move == "done" && phase == Phase::taken && !text.empty()) {
            // The semicolon alone says that no more is added.
            if (!state.over()) text += ';';
            separator = " ";
            continue;
        }
        text.append(separator).append(move);
        const bool covered =
            phase == Phase::defend && move != "take" && state.attacker() == attacker;
        separator = move == "done" ? "; " : covered ? ", " : " ";
    }
    return text;
}

}  // namespace lastmove::durak
