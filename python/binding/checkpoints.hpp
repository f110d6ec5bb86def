#pragma once

#include <memory>
#include <string>
#include <vector>

#include "batch/journal.hpp"
#include "checkpoint/checkpoint.hpp"

namespace lastmove::python {

/// `warnings` must outlive the checkpoint.
inline std::unique_ptr<Checkpoint> checkpoint_for(const std::string& path, double period,
                                                  const Job& job, Detail detail,
                                                  std::vector<std::string>& warnings) {
    return open_checkpoint(
        job, detail,
        {.path = path,
         .description = "a Python call on " + job.game,
         .limits = std::to_string(job.options.time) + " " + std::to_string(job.options.memory),
         .period = period,
         .warn = [&warnings](const std::string& message) { warnings.push_back(message); }});
}

}  // namespace lastmove::python
