// How canonical forms are held. Adding a number to a game that is none adds it to each option
// (Conway's translation theorem), so one Form serves all the games that differ by a number.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/bits.hpp"

namespace lastmove::values {

/// A fixed-point number. Its lowest bit is 0, except in a bound, where an odd value lies just
/// beside the even one that it stands for: nearer than any number.
using Number = std::int64_t;

inline constexpr Number one = Number{1} << 30;
inline constexpr Number most_number = Number{1} << 60;

/// Indices of the two players.
inline constexpr int left = 0;
inline constexpr int right = 1;

struct Form;

/// A game: a form plus a number. Two of one Store are equal games just if they are equal here.
struct Ref {
    const Form* form;
    /// The left stop.
    Number shift;

    bool operator==(const Ref&) const = default;
    bool is_number() const;
    /// A number is at least the game just if it is at least `upper`, and at most the game just if
    /// it is at most `lower`.
    Number upper() const;
    Number lower() const;
};

/// A canonical form whose left stop is 0. Here a number has no options.
struct Form {
    const Ref* first_option = nullptr;
    Number lower = 0;
    /// It depends on the game alone.
    Word hash = 0;
    std::uint32_t id = 0;
    std::array<std::uint16_t, 2> counts{};
    /// If `nimber` is not negative, the game is so many ups plus that nimber.
    std::int32_t ups = 0;
    std::int16_t nimber = 0;
    std::int8_t upper = 0;

    LASTMOVE_INLINE std::span<const Ref> options(int side) const {
        return {first_option + (side == left ? 0 : counts[left]), counts[side]};
    }
    bool has_name() const { return nimber >= 0; }
};

extern const Form zero;

inline bool Ref::is_number() const { return form == &zero; }
inline Number Ref::upper() const { return shift + form->upper; }
inline Number Ref::lower() const { return shift + form->lower; }

inline Ref number(Number value) { return {&zero, value}; }
inline Number right_stop(Ref game) { return (game.lower() + 1) & ~Number{1}; }

/// Each throws LimitError.
[[noreturn]] void refuse_large_number();
[[noreturn]] void refuse_fine_number();

LASTMOVE_INLINE Ref shifted(Ref game, Number by) {
    game.shift += by;
    if (game.shift > most_number || game.shift < -most_number) refuse_large_number();
    return game;
}

/// Each recursion over forms calls this once a level. It throws Stopped at a limit of the current
/// budget, and StackExhausted in place of an overflow.
void descend();

}  // namespace lastmove::values
