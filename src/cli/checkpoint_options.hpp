// --checkpoint and --checkpoint-every.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "batch/stream.hpp"
#include "checkpoint/checkpoint.hpp"
#include "cli/command.hpp"

namespace lastmove::cli {

class CheckpointOptions {
public:
    explicit CheckpointOptions(CLI::App& app);

    /// All but the task and the revision; none if no checkpoint is asked for.
    std::optional<Checkpoint::Settings> settings(const Options& limits) const;

    /// Null if none is asked for.
    std::unique_ptr<Checkpoint> open(const Job& job, Detail detail) const;

private:
    /// The command, without the options that may change from one run to the next.
    std::string description() const;

    const CLI::App& app_;
    std::optional<std::string> path_;
    std::string period_ = "60s";
};

}  // namespace lastmove::cli
