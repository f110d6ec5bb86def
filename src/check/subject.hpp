// What is being checked: a chain of built-in reductions, a user's function or program, or the one
// and then the other.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "lastmove/check.hpp"
#include "reductions/chain.hpp"

namespace lastmove::checking {

struct Product {
    Position position{};
    bool flips = false;
    /// The first promise that a construction broke.
    std::optional<std::string> breach{};
};

/// A user's reduction gave no valid position. `what` is a sentence on why.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A user's program had to be stopped, which would take too long to do over and over.
class Runaway : public Failure {
public:
    using Failure::Failure;
};

struct OwnReduction {
    /// Throws Failure.
    std::function<Position(const Position&)> reduce;
    bool flips = false;
    /// Optional, and called by one thread: the results of many at once. Where it gives none,
    /// `reduce` is asked.
    std::function<std::vector<std::optional<Position>>(const std::vector<Position>&)> reduce_all{};
};

struct Subject {
    std::optional<reducing::Chain> chain{};
    std::optional<OwnReduction> own{};

    /// What the user's reduction is given. Throws Stopped at a limit, and InputError for a source
    /// that the chain does not take.
    Product built_in_part(const Position& source, const Options& limits) const;

    /// Throws Failure too. An `answer` is what the user's reduction has made of this source
    /// already.
    Product reduce(const Position& source, const Options& limits,
                   std::optional<Position> answer) const;
};

OwnReduction users_function(UserReduction reduction);

}  // namespace lastmove::checking
