// `solve --proof FILE` and `solve --strategy FILE`.
#pragma once

#include <optional>
#include <string>

#include "cli/checkpoint_options.hpp"
#include "cli/command.hpp"
#include "cli/input_options.hpp"

namespace lastmove::cli {

class ProofOption {
public:
    explicit ProofOption(CLI::App& app);

    bool given() const { return path_ || strategy_; }
    /// Solves the one position of the input, writes its proof or strategy and prints the result.
    Status run(const InputOptions& input, const CheckpointOptions& checkpoints,
               const Options& options, bool json) const;

private:
    std::optional<std::string> path_;
    std::optional<std::string> strategy_;
};

}  // namespace lastmove::cli
