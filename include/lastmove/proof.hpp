#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "lastmove/solve.hpp"

namespace lastmove {

/// Solves as `solve` does, and writes to `path` a proof of the winner or score, and of the nimber
/// if that is asked for. At a limit the winner is `unknown`, and any old file stays as it is.
/// Throws InputError as `solve` does, also for a family too large to build, and SystemError if the
/// file cannot be written.
Result prove(const Position& position, const Options& options, const std::string& path);

struct Verification {
    bool valid = false;
    /// What the proof is about, if that much can be read. Its `name`, `meta` and `roles` are the
    /// author's words, which nothing checks.
    Position position{};
    /// `unknown` unless the proof is valid.
    Winner winner = Winner::unknown;
    std::optional<Nimber> nimber{};
    std::optional<Score> score{};
    /// Why the proof is rejected, with the step that fails.
    std::string error{};
    /// "time", "memory" or "interrupt" if the check was stopped, and says nothing either way.
    std::string limit{};
    std::uint64_t steps = 0;
    double seconds = 0;
};

/// Checks a proof with the plain rules. Of the options it reads the limits and `progress`.
/// Throws InputError only for a file that cannot be opened or is of a newer version.
Verification verify(const std::string& path, const Options& options = {});

/// The same, but a proof of any other position than `against` is rejected.
Verification verify(const std::string& path, const Position& against, const Options& options = {});

}  // namespace lastmove
