// [GAME] INPUT..., and the options that say how to read an input and which rules to play it by.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/stream.hpp"
#include "cli/command.hpp"

namespace lastmove::cli {

class InputOptions {
public:
    explicit InputOptions(CLI::App& app, const std::string& operands = "[GAME] INPUT");

    /// Null if the input is to name it. Throws InputError if it seems to be mistyped.
    const Game* game() const;
    /// Standard input if none is given and that is not a terminal.
    std::vector<std::string> inputs() const;
    /// The inputs, and any rule file.
    std::vector<std::string> files() const;
    ReadOptions read_options() const;
    Setup setup() const;
    /// With `--start all` as its choice of starts.
    Job job(const Options& options) const;

    /// Leaves families unbuilt, for `solve_stream`.
    std::unique_ptr<Source> open(const std::string& input) const;

    /// Calls `use` with each position of each input, built and set up. An InputError, in reading
    /// or from `use`, is reported with its place, and the rest is still read.
    Status for_each_position(const Options& limits, const std::function<void(Position)>& use) const;

    /// The one position of the one input, built and set up.
    Position only_position() const;

    /// Every position of the inputs, side by side. A game among the operands is that of the inputs
    /// after it, and a setting goes to each part that has it. `--after` and `--mover` are the
    /// sum's.
    Position sum() const;

private:
    void add_rule_options(CLI::App& app);
    bool names_game() const;
    bool asks_for_all_starts() const;

    std::vector<std::string> operands_;
    std::string words_;
    ReadOptions reading_;
    Setup setup_;
};

}  // namespace lastmove::cli
