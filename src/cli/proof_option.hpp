// `solve --proof FILE`.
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

    bool given() const { return path_.has_value(); }
    /// Solves the one position of the input, writes its proof and prints the result.
    Status run(const InputOptions& input, const CheckpointOptions& checkpoints,
               const Options& options, bool json) const;

private:
    std::optional<std::string> path_;
};

}  // namespace lastmove::cli
