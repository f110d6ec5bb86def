#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace lastmove {

struct Period {
    /// The index of the first value that repeats.
    std::size_t from;
    std::size_t length;

    bool operator==(const Period&) const = default;
};

/// The period that explains the longest tail of a sequence. It is only a guess, offered when that
/// tail is at least a third of the sequence, and two periods and four more values long.
std::optional<Period> guess_period(const std::vector<std::string>& values);

/// Whether the nimbers of an octal game on heaps of `first` and more, in which a move takes at most
/// `most_taken`, have this period for ever (Guy and Smith, "The G-values of various games").
bool proves_period(const Period& period, std::size_t first, std::size_t count,
                   std::size_t most_taken);

}  // namespace lastmove
