// Solves a position and writes its proof, in a run that can be resumed.
#pragma once

#include <functional>
#include <string>

#include "lastmove/proof.hpp"
#include "search/context.hpp"

namespace lastmove::proof {

struct Resuming {
    /// Keeps the tables of the search.
    Keeper* keeper = nullptr;
    /// The file that keeps the steps so far. It is removed when the proof is complete.
    std::string draft{};
    /// Seconds between saves of the steps.
    double period = 60;
    /// The time limit of the run, if it has one.
    double time = 0;
    /// Told of a draft that is damaged or cannot be saved. The run goes on after both.
    std::function<void(const std::string&)> warn{};
};

/// The public `prove`, which resumes if there is a keeper.
Result prove_resuming(const Position& position, const Options& options, const std::string& path,
                      const Resuming& resuming);

}  // namespace lastmove::proof
