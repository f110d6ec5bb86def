// Solving a ranged family, and writing its table.
#pragma once

#include <string>

#include "batch/cell_proofs.hpp"
#include "cli/checkpoint_options.hpp"
#include "cli/input_options.hpp"

namespace lastmove::cli {

/// `form` is "text", "csv", "latex", "bfile", "json" or a picture format.
Status write_table(const InputOptions& input, Job job, const std::string& form,
                   const std::string& path, const CheckpointOptions* checkpoint = nullptr,
                   const CellProofs* proofs = nullptr, std::string_view quantity = {});

}  // namespace lastmove::cli
