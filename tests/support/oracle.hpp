// Values by brute force over the plain rules, to hold the tuned solvers against.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <unordered_map>
#include <vector>

#include "solvers/session.hpp"

namespace lastmove {

inline void PrintTo(Winner winner, std::ostream* out) { *out << to_string(winner); }

}  // namespace lastmove

namespace lastmove::test {

/// For the states of one position, in a game where no state can come again.
class Oracle {
public:
    Winner winner(const State& state);
    Nimber nimber(const State& state);

private:
    std::unordered_map<std::string, Winner> winners_;
    std::unordered_map<std::string, Nimber> nimbers_;
};

Winner plain_winner(const Position& position);

struct Variant {
    Options options{.threads = 1};
    Tuning tuning{};
};

/// The ways to run a search that must all agree: as shipped, and then with theory off: each bit-set
/// width, the portable kernels, a tiny table, and three threads.
std::vector<Variant> engine_variants();

/// With theory off: each of the rules in this mask left out in turn, and all of them together.
std::vector<Variant> rule_variants(std::uint32_t rules);

/// Whether under each variant the winner, the move, the nimber where there is one, the value of
/// every move and the line of best play are those of the plain rules.
testing::AssertionResult matches_rules(const Position& position,
                                       const std::vector<Variant>& variants = {Variant{}});

/// The message of the InputError that `action` throws, or "no error".
std::string input_error(FunctionRef<void()> action);

}  // namespace lastmove::test
