// The values of games in normal play (Siegel, "Combinatorial Game Theory", chapter II).
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/solve.hpp"

namespace lastmove {

namespace values {
struct Held;
}

/// A fraction in its lowest terms, whose denominator is a power of two.
struct Dyadic {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;

    /// Such as "-3/2" or "4".
    std::string text() const;
    double approximate() const;
    bool operator==(const Dyadic&) const = default;
};

/// The stops of a game when each move costs a tax, from a tax of 0 up to the game's temperature.
struct Thermograph {
    struct Corner {
        Dyadic tax;
        Dyadic stop;
    };
    /// Each wall is straight between its corners, and goes straight up from the last, where the two
    /// meet.
    std::vector<Corner> left;
    std::vector<Corner> right;
    Dyadic mean;
    /// That of an integer is -1, and that of a number with denominator d is -1/d.
    Dyadic temperature;
};

/// A game in canonical form. It never changes, copies are cheap, and threads may share it.
/// An operation throws LimitError if a number in it passes 2^30 or is finer than 2^-29.
class Value {
public:
    /// Zero.
    Value();
    /// The form with these options, made canonical.
    Value(const std::vector<Value>& left, const std::vector<Value>& right);
    /// From the notation, such as "{1|-1}" or "1/2^*". Throws InputError.
    explicit Value(std::string_view text);
    static Value of_nimber(Nimber nimber);

    /// The notation; none if that takes more than so many bytes, as it may be exponentially long.
    std::optional<std::string> text(std::size_t most_bytes = 10'000'000) const;
    /// The notation, with "..." for as much of the deepest part as keeps it near this length.
    std::string short_text(std::size_t bytes = 160) const;

    /// A short list of numbers that `unpacked` makes the value of again, in any release.
    std::vector<std::int64_t> packed() const;
    /// Throws InputError.
    static Value unpacked(const std::vector<std::int64_t>& numbers);

    /// The canonical options, in the order of the notation.
    std::vector<Value> left() const;
    std::vector<Value> right() const;

    Outcome outcome() const;
    std::optional<Dyadic> number() const;
    std::optional<Nimber> nimber() const;
    Dyadic left_stop() const;
    Dyadic right_stop() const;
    Thermograph thermograph() const;
    Dyadic mean() const { return thermograph().mean; }
    Dyadic temperature() const { return thermograph().temperature; }
    /// None unless the game is all-small: wherever one player has a move, so has the other.
    std::optional<Value> atomic_weight() const;

    Value operator-() const;
    Value operator+(const Value& other) const;
    Value operator-(const Value& other) const { return *this + -other; }
    /// Greater is better for Left. Two games are unordered if the starter wins their difference.
    std::partial_ordering operator<=>(const Value& other) const;
    bool operator==(const Value& other) const;
    /// Equal values have equal hashes, in every run.
    std::uint64_t hash() const;

    /// For the library itself.
    explicit Value(std::shared_ptr<const values::Held> held) : held_(std::move(held)) {}
    const values::Held& held() const { return *held_; }

private:
    std::shared_ptr<const values::Held> held_;
};

/// "L", "R", "N" or "P".
std::string_view to_string(Outcome outcome);

/// The positions side by side: a move is a move in one of them. Left starts, unless the setting
/// "mover" of the sum is on. Throws InputError if one of them has no value.
Position sum_of(const std::vector<Position>& parts);

/// A position in which the players move to the canonical options of a value.
Position position_of(const Value& value);

}  // namespace lastmove
