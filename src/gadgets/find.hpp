// The search for gadgets. It can rule a gadget out, and never prove one right.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checkpoint/checkpoint.hpp"
#include "gadgets/family.hpp"
#include "lastmove/solve.hpp"

namespace lastmove::gadgets {

/// What became of the candidates with one number of vertices. Each counts once up to isomorphism.
struct SizeResult {
    int vertices = 0;
    std::uint64_t candidates = 0;
    /// Those with fewer edges first, and then those with lower heights.
    std::vector<Gadget> passed{};
    /// These failed no test, but one was not solved within the limits.
    std::vector<Gadget> undecided{};
    /// The work is cut into pieces, by the graph's smaller ancestors.
    std::size_t pieces = 0;
    std::size_t pieces_done = 0;
    /// Equal for two runs that cut the work alike, which rests on the version of nauty.
    std::uint64_t cut = 0;

    bool complete() const { return pieces_done == pieces; }
};

struct FindOptions {
    Family family{};
    int least_vertices = 1;
    int vertices = 0;
    /// End after the first size at which any passes.
    bool smallest = false;
    /// The random tests, which follow all the smallest sources.
    std::uint64_t count = 500;
    std::uint64_t seed = 1;
    /// Take only the pieces whose number leaves `part` when divided by `parts`.
    std::size_t part = 0;
    std::size_t parts = 1;

    /// `time` is for the whole search. The result is the same on any number of threads.
    Options limits{};
    /// Its `task` and `revision` are filled in.
    std::optional<Checkpoint::Settings> checkpoint{};
    /// Told of the size under way a few times a second, by one thread at a time.
    std::function<void(const SizeResult&)> progress{};
    /// Told of each size when it ends.
    std::function<void(const SizeResult&)> finished{};
};

struct FindResult {
    /// As `checked_family` returns it.
    Family family{};
    std::vector<SizeResult> sizes{};
    std::size_t tests = 0;
    /// Empty, or what ended it early: "time", "memory" or "interrupt".
    std::string limit{};
};

/// Throws InputError for options that make no sense.
FindResult find_gadgets(const FindOptions& options);

/// The order of `SizeResult::passed`.
void sort_gadgets(std::vector<Gadget>& gadgets);

}  // namespace lastmove::gadgets
