#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"
#include "lastmove/reduce.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

/// A source position, and a sentence on what went wrong with it.
struct Finding {
    Position position{};
    std::string reason{};
};

/// The depth of a position is the length of its game if the winner hurries and the loser delays.
struct Depths {
    /// The positions measured: the graphs and deals that were drawn at random, in games with a
    /// winner.
    std::uint64_t count = 0;
    int least = 0;
    int most = 0;
    std::uint64_t sum = 0;
    /// False if some depths are only lower bounds.
    bool exact = true;

    double mean() const { return static_cast<double>(sum) / static_cast<double>(count); }
};

struct CheckResult {
    std::uint64_t checked = 0;
    /// The source positions by winner.
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    /// Those that have a score, which the result must have too, or its negative if it flips.
    std::uint64_t scored = 0;
    /// The winners differ, a promise is broken, or a user's reduction failed.
    std::uint64_t wrong = 0;
    /// One side was not solved within the limits. That never counts as agreement.
    std::uint64_t unknown = 0;
    Depths depths{};
    /// The first wrong position, as it was drawn or given.
    std::optional<Finding> first_wrong{};
    /// That position, shrunk until no single step makes a smaller one with the same kind of fault.
    std::optional<Finding> counterexample{};
    /// The first hundred unknown positions.
    std::vector<Finding> undecided{};
    /// False if it was cancelled, while checking or shrinking, or if a user's program hung.
    bool complete = true;
};

/// Source positions are those given, or all up to a size, or else drawn at random, with long
/// play and the two players winning by turns. A size of 0 stands for the reduction's default.
struct CheckOptions {
    std::vector<Position> positions{};
    bool exhaustive = false;
    /// 0: 100, except that qbf-to-durak then gets all formulas of its default size.
    std::uint64_t count = 0;
    std::uint64_t seed = 1;

    /// The source game, or "sat" for formulas with no universal variable. A user's reduction needs
    /// it, unless the positions are given and name it. Empty: each that the reductions take.
    std::string game{};
    /// As in `Position`.
    std::shared_ptr<const Game> definition{};
    /// Draw misère positions only. Else built-in reductions get each kind of play that they take.
    bool misere = false;
    int variables = 0;
    int clauses = 0;
    int vertices = 0;
    /// Vertex geography: the greatest height.
    int height = 0;
    int cards = 0;

    /// Of these, `theory`, `threads`, `memory` (in all), `time` (per search) and `cancel` count.
    /// The result is the same on any number of threads, if no limit is met.
    Options limits{};
    /// Told the counts so far after each position, by one thread at a time.
    std::function<void(const CheckResult&)> progress{};
};

/// Solves source positions and their reductions, each on its own, and compares the winners and what
/// the reductions promise. Throws InputError for options or positions that do not fit the chain.
CheckResult check(std::string_view chain, const CheckOptions& options = {},
                  const ReduceOptions& construction = {});

struct UserReduction {
    /// Called from several threads at once, unless `limits.threads` is 1. A SystemError ends the
    /// check and is thrown on. Any other std::exception, or an invalid result, counts as wrong.
    std::function<Position(const Position&)> reduce{};
    /// Whether the first player is to win the result exactly when the second wins the source.
    bool flips = false;
};

CheckResult check(const UserReduction& reduction, const CheckOptions& options);

/// The user's reduction gets the results of the chain.
CheckResult check(std::string_view chain, const UserReduction& then, const CheckOptions& options,
                  const ReduceOptions& construction = {});

}  // namespace lastmove
