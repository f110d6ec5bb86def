#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

using Nimber = std::uint32_t;

/// See value.hpp.
class Value;

/// Who wins: Left or Right, whoever starts; or the next player, who starts, or the previous one.
enum class Outcome : std::uint8_t { left, right, next, previous };

struct Progress {
    std::uint64_t nodes = 0;
    double seconds = 0;
    /// Bytes held by the search.
    std::size_t memory = 0;
};

struct Options {
    /// Impartial games only. In misère play it is the misère nimber.
    bool nimber = false;
    /// The value of every move.
    bool moves = false;
    /// Best play to the end.
    bool line = false;
    /// Placement games only: the size of a largest legal set.
    bool largest = false;
    /// Off: search only, with no closed form or polynomial case.
    bool theory = true;

    /// 0: all cores.
    unsigned threads = 0;
    /// Bytes. 0: half of what the process may use.
    std::size_t memory = 0;
    /// Seconds per position. 0: no limit.
    double time = 0;
    /// Set it, from any thread or a signal handler, to end with `unknown`.
    const std::atomic<bool>* cancel = nullptr;
    /// Called a few times a second during a long search, by one of its threads at a time.
    std::function<void(const Progress&)> progress{};

    /// The outcome class, of a game with no draw.
    bool outcome = false;
    /// The canonical form, and with it the outcome class. Normal play only.
    bool value = false;
    /// The number of moves left when the winner hurries and the loser delays. `line` follows it.
    bool length = false;
};

struct MoveValue {
    Move move{};
    /// Who wins after this move.
    Winner winner = Winner::unknown;
    /// The nimber after this move, if nimbers were asked for.
    std::optional<Nimber> nimber{};
    /// The score of best play after this move, in a game for a score.
    std::optional<Score> score{};
    /// The value and the length after this move, if they were asked for.
    std::shared_ptr<const Value> value{};
    std::optional<std::uint32_t> length{};
};

/// What was asked for and not reached within the limits is left out or `unknown`; see `limit`.
struct Result {
    std::string name{};
    std::string game{};
    Winner winner = Winner::unknown;
    /// Set when the position has `after` moves.
    std::optional<Player> to_move{};
    std::optional<Nimber> nimber{};
    /// The score of best play, with the points of the `after` moves. The winner is then `none`.
    std::optional<Score> score{};
    /// A best move for the player to move; none if that player loses or has no move.
    std::optional<Move> move{};
    std::optional<std::vector<MoveValue>> moves{};
    std::optional<std::vector<Move>> line{};
    std::optional<std::uint64_t> largest{};
    /// From `solve_all_starts`: where the tokens stood.
    std::vector<Vertex> tokens{};
    /// "search", or the name of the theory that gave the answer.
    std::string method = "search";
    /// Empty if all that was asked is answered; else "time", "memory" or "interrupt".
    std::string limit{};
    std::uint64_t nodes = 0;
    double seconds = 0;
    /// In a partizan game, the player who is Left.
    std::optional<Player> left{};
    std::optional<Outcome> outcome{};
    std::shared_ptr<const Value> value{};
    /// None in a drawn position.
    std::optional<std::uint32_t> length{};
};

/// Throws InputError for an invalid position, or options that do not fit its game.
/// Calls from several threads are independent.
Result solve(const Position& position, const Options& options = {});

/// Solves a game with tokens from every start vertex, or every ordered choice if there are more
/// tokens, in increasing order, until `each` returns false. The position's own tokens are ignored.
void solve_all_starts(const Position& position, const Options& options,
                      const std::function<bool(const Result&)>& each);

}  // namespace lastmove
