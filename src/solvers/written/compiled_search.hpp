// The search of a written game on its compiled program, seen from outside its templates.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "games/written/state.hpp"
#include "platform/kernel.hpp"
#include "search/value.hpp"
#include "solvers/solver.hpp"
#include "solvers/written/program.hpp"

namespace lastmove::written {

/// The bits of `Tuning::disabled_rules`.
namespace rule {
/// Without this, the plain rules are searched.
inline constexpr std::uint32_t compiled = 1;
inline constexpr std::uint32_t symmetry = 2;
inline constexpr std::uint32_t narrowing = 4;
/// Games of forbidden pairs go to solvers of their own.
inline constexpr std::uint32_t pairs = 8;
inline constexpr std::uint32_t reach = 16;
inline constexpr std::uint32_t maker_breaker = 32;
inline constexpr std::uint32_t all = 63;
}  // namespace rule

/// The first `Program::key_words` of a state.
using PackedState = std::vector<Word>;

/// A symmetry of the board, as the image of each vertex and of each edge.
struct BoardSymmetry {
    std::vector<std::uint8_t> vertices;
    std::vector<std::uint8_t> edges;
};

/// Some symmetries other than the identity, of those that keep the state as it is.
std::vector<BoardSymmetry> symmetries_of(const WrittenState& state);

/// For the player to move. Here a move is its index in `WrittenState::picked_moves`.
struct Solution {
    /// 1 for a win, 0 for a draw and -1 for a loss, or else the points that are still to come.
    std::int64_t value = 0;
    Nimber nimber = 0;
    /// A best move, unless the mover loses or has none.
    std::optional<int> move{};
};

/// Thrown when play meets a state again or a number leaves its range, with the moves that lead
/// from the one that was asked about to there.
struct FaultyLine {
    std::vector<int> moves;
};

class CompiledSearch {
public:
    virtual ~CompiledSearch() = default;

    /// For a state in which no ending has held.
    virtual Solution solve(const PackedState& state, Side side, Question question) = 0;

    /// The canonical form. The moves of a FaultyLine from here mean nothing.
    virtual values::Ref value(const PackedState& state, value::Space& space) = 0;
};

/// `root` is packed in `packed_root`. The arguments outlive the search.
using MakeCompiledSearch = std::unique_ptr<CompiledSearch>(const Program& program,
                                                           const WrittenState& root,
                                                           const PackedState& packed_root,
                                                           Context& context);

/// The program is for sets of one word, and has the starts.
using MakeTinySearch = std::unique_ptr<TinySolver>(Program program,
                                                   std::shared_ptr<const Rules> rules, bool misere,
                                                   Side first_player, Question question,
                                                   const Tuning& tuning);

LASTMOVE_DECLARE_KERNEL(MakeCompiledSearch make_compiled_search; MakeTinySearch make_tiny_search)

}  // namespace lastmove::written
