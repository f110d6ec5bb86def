// A written game as a program for machine.hpp, which lists the states after each move.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "solvers/written/terms.hpp"

namespace lastmove::written {

/// Operands are places in an array of words. A number takes one word, a set `Program::set_words`,
/// and a pick from a set has its index in the word after it.
enum class Code : std::uint8_t {
    halt,
    /// Lists the child that `Program::emissions[a]` describes, as the `ChildResult` b.
    emit,
    /// `to` becomes the number a itself.
    load,
    copy_number,
    copy_set,

    /// `to` becomes a function of a, b and c, as the `Form` of the same name says.
    plus,
    minus,
    times,
    remainder,
    size,
    total,
    distance,
    unite,
    subtract,
    intersect,
    /// c is the `Map`.
    image,
    along,
    ball,
    interval,
    reach,
    reach_along,
    visible,
    below,
    fill,
    assign_at,
    add_at,
    /// A sum that may leave the range on its way.
    accumulate,

    /// The same, from a table, where the set operands are the indices of picks.
    entry,
    distance_of_picks,
    image_of_pick,
    ball_of_pick,
    interval_of_picks,

    /// `to` is an instruction. All but the first go there if the test of a and b comes out as c.
    jump,
    jump_less,
    jump_equal,
    jump_same_set,
    jump_subset,
    jump_disjoint,
    /// If the set a is not empty, moves its least member to the pick b and jumps.
    next_member,
    /// Raises the pick b by one, and jumps unless it has passed a.
    next_number,

    /// Marks a target of jumps, until the program is put together.
    label,
};

struct Instruction {
    Code code;
    std::int32_t to = 0;
    std::int32_t a = 0;
    std::int32_t b = 0;
    std::int32_t c = 0;
};

/// For the player who has moved.
enum class ChildResult : std::uint8_t { open, won, lost, drawn };

/// Where the facts about a child are when it is emitted.
struct Emission {
    /// For each word of its state.
    std::vector<std::int32_t> state;
    /// The index or number of each pick.
    std::vector<std::int32_t> picks;
    std::int32_t line;
    /// Each term of its score.
    std::vector<std::int32_t> points;
    /// Roughly how many moves each side then has. A count of 0 is exact.
    std::array<std::int32_t, 2> moves;
};

/// A variable of the state, which begins at the machine's first word.
struct Slot {
    std::size_t variable;
    Sort sort;
    int offset;
    int words;
};

/// A game in which the players claim free members, and Maker wins just by claiming all of a winning
/// set. There is one such set for each vertex or edge: all that it leads to along the paths.
struct MakerBreaker {
    Side maker;
    /// Which of the two slots is Maker's set.
    int makers_slot;
    Sort claimed;
    Sort named;
    std::vector<std::vector<Map>> paths;
};

struct Program {
    int set_words = 1;
    /// The words of `numbers`, at a byte for each vertex. It is even.
    int numbers_words = 8;
    std::vector<Slot> slots{};
    /// The slots take `key_words`. After them come the sets of picks that may still be legal, for
    /// lines with a dear condition that never holds again once it has failed. They start full.
    int key_words = 0;
    int state_words = 0;
    std::vector<Sort> narrowed{};
    /// Each `BoardSet` in turn.
    int board_sets = 0;
    int words = 0;

    std::vector<Instruction> code{};
    std::vector<Emission> emissions{};
    /// The routines. `set_up` works out all that depends on the board alone, and `start` emits the
    /// start for the first player. For each side, `narrow` updates the picks that may be legal,
    /// and then `list` emits the children.
    int set_up = 0;
    int start = 0;
    std::array<int, 2> narrow{};
    std::array<int, 2> list{};

    /// Whether the counts of moves are never too low, and whether they are exact.
    bool counts_all_moves = false;
    bool counts_exactly = false;
    /// Whether moves drop what the tokens cannot reach.
    bool is_walk = false;
    std::optional<MakerBreaker> maker_breaker{};
    /// Bounds on the points of one move.
    std::int64_t least_points = 0;
    std::int64_t most_points = 0;

    bool uses(Code wanted) const;
};

struct CompileOptions {
    int set_words = 1;
    int numbers_words = 8;
    /// By variable, the numbers that replace the starts of the rules.
    std::vector<std::optional<std::int32_t>> numbers{};
    Side first_player = Side::left;
    bool narrows = true;
    bool drops_unreachable = true;
    bool finds_maker_breaker = true;
};

/// Throws TooComplex.
Program compile(const Rules& rules, const CompileOptions& options);

}  // namespace lastmove::written
