// The comparison of one source position with its reduction.
#pragma once

#include <cstdint>
#include <string>

#include "check/subject.hpp"

namespace lastmove::checking {

enum class Outcome : std::uint8_t { agrees, unknown, other_winner, breach, failure, runaway };

struct Judgement {
    Outcome outcome = Outcome::agrees;
    Winner source = Winner::unknown;
    /// Empty if it agrees.
    std::string reason{};
};

/// Throws InputError for a source that is invalid, or that a built-in reduction does not take.
/// `answer` is as in `Subject::reduce`.
Judgement judge(const Subject& subject, const Position& source, const Options& limits,
                std::optional<Position> answer = {});

}  // namespace lastmove::checking
