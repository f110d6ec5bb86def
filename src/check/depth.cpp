#include "check/depth.hpp"

#include <string>
#include <unordered_map>

#include "games/game.hpp"

namespace lastmove::checking {
namespace {

class DepthSearch {
public:
    /// The result, if either player can force it within so many moves; else `unknown`.
    Winner decided(const State& state, int within) {
        const std::vector<Move> moves = state.moves();
        if (moves.empty()) return state.result();
        if (within == 0) return Winner::unknown;
        Known& known = known_[state.key()];
        if (within >= known.decided_within) return known.winner;
        if (within <= known.open_within) return Winner::unknown;
        const Winner winner = best_of(state, moves, within);
        if (winner == Winner::unknown) {
            known.open_within = within;
        } else {
            known.decided_within = within;
            known.winner = winner;
        }
        return winner;
    }

    bool exhausted() const { return moves_left_ <= 0; }

private:
    struct Known {
        int open_within = 0;
        int decided_within = INT32_MAX;
        Winner winner = Winner::unknown;
    };

    Winner best_of(const State& state, const std::vector<Move>& moves, int within) {
        const Winner own = win_for(state.to_move());
        Winner best = win_for(other(state.to_move()));
        for (const Move& move : moves) {
            if (--moves_left_ <= 0) return Winner::unknown;
            const auto next = state.clone();
            next->play(move);
            const Winner winner = decided(*next, within - 1);
            if (winner == own) return own;
            if (winner == Winner::unknown || (winner == Winner::draw && best != Winner::unknown)) {
                best = winner;
            }
        }
        return best;
    }

    std::unordered_map<std::string, Known> known_;
    int moves_left_ = 3000;
};

}  // namespace

std::optional<Depth> depth_of(const Position& position) {
    const Game& game = game_of(position);
    if (game.board == Board::formula || game.for_score) return std::nullopt;
    const auto root = start(position);
    DepthSearch search;
    for (int moves = 0;; ++moves) {
        if (search.decided(*root, moves) != Winner::unknown) return Depth{moves};
        if (search.exhausted()) return Depth{moves, false};
    }
}

}  // namespace lastmove::checking
