// What `reduce` and `check` share: NAME[,NAME...] [GAME] INPUT..., and how to build.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input_options.hpp"
#include "lastmove/reduce.hpp"

namespace lastmove::cli {

class ChainOptions {
public:
    explicit ChainOptions(CLI::App& app);

    /// The first operand, which names the reductions.
    const std::string& names() const { return names_; }
    /// Has the first operand read as an input, where something else stands for the reductions.
    void expect_no_names() { names_is_input_ = true; }
    ReduceOptions options() const;

    bool has_input() const;
    std::vector<std::string> inputs() const;
    /// The game that the operands name, or empty.
    const Game* game() const { return input_.game(); }
    Setup setup() const { return input_.setup(); }

    /// As `InputOptions::for_each_position`, for a reduction that takes these games. A bare graph
    /// is read as the first of them that fits its direction. It ends early if `use` returns false.
    Status for_each_source(const std::vector<const Game*>& games, const Options& limits,
                           const std::function<bool(Position)>& use) const;

private:
    CLI::App& app_;
    std::string names_;
    /// Declared before `input_`, so that it takes the first operand.
    CLI::Option* names_option_;
    InputOptions input_;
    ReduceOptions options_;
    bool names_is_input_ = false;
};

}  // namespace lastmove::cli
