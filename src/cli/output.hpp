// What keeps a command's output from costing the user a file.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "platform/output_file.hpp"

namespace lastmove::cli {

/// As `require_separate`, for these inputs and the files that the command's options name.
void require_separate_files(const CLI::App& app, std::vector<std::string> inputs);

/// Commits output that falls short for this reason only if it replaces nothing; else says so, and
/// returns false. With no reason, it commits.
bool commit_unless_short(OutputFile& output, const std::string& reason);

}  // namespace lastmove::cli
