// --threads, --memory, --time and --no-theory.
#pragma once

#include <string>

#include "cli/command.hpp"
#include "lastmove/solve.hpp"

namespace lastmove::cli {

/// Reads "90", "500ms", "60s", "5m", "2h" or "1d" as seconds.
double parse_duration(const std::string& option, const std::string& text);

class LimitOptions {
public:
    explicit LimitOptions(CLI::App& app);

    /// From now on Ctrl-C is caught, and the whole process is held to the memory. Progress is shown
    /// on a terminal.
    Options options() const;

private:
    unsigned threads_ = 0;
    std::string memory_;
    std::string time_;
    bool no_theory_ = false;
};

}  // namespace lastmove::cli
