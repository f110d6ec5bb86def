// Solving a ranged family, and writing its table.
#pragma once

#include <string>

#include "batch/cell_proofs.hpp"
#include "cli/checkpoint_options.hpp"
#include "cli/input_options.hpp"
#include "lastmove/draw.hpp"

namespace lastmove::cli {

struct TableForm {
    /// "text", "csv", "latex", "bfile", "json" or a picture format.
    std::string name;
    std::string path;
    Look look{};
    /// As for a ValueTable.
    std::string_view quantity{};
    const CheckpointOptions* checkpoint = nullptr;
    const CellProofs* proofs = nullptr;
};

Status write_table(const InputOptions& input, Job job, const TableForm& form);

}  // namespace lastmove::cli
