#include "games/game.hpp"
#include "games/qbf/qbf.hpp"

namespace lastmove {

void add_qbf_games(std::vector<Game>& list) {
    list.push_back({
        .name = "qbf",
        .summary = "Set a formula's variables in turn; the first player wins if it comes out true",
        .tuned_solver = "qbf",
        .board = Board::formula,
        .start = start_qbf,
    });
}

}  // namespace lastmove
