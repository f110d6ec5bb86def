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

    /// The first operand, if it names reductions. Beside --gadget or --command it need not.
    std::string names() const { return names_is_input() ? "" : names_; }
    /// Whether there are names or a gadget.
    bool has_links() const { return !names().empty() || app_.count("--gadget") > 0; }
    /// It reads any gadget's file, which may be standard input.
    ReduceOptions options() const;

    bool has_input() const;
    std::vector<std::string> inputs() const;
    /// The inputs, and any gadget's file.
    std::vector<std::string> files() const;
    /// The game that the operands name, or empty.
    const Game* game() const;
    Setup setup() const { return input_.setup(); }

    /// As `InputOptions::for_each_position`, for a reduction that takes these games. A bare graph
    /// is read as the first of them that fits its direction. It ends early if `use` returns false.
    Status for_each_source(const std::vector<const Game*>& games, const Options& limits,
                           const std::function<bool(Position)>& use) const;

private:
    bool names_is_input() const;
    bool names_is_game() const;

    CLI::App& app_;
    std::string names_;
    /// Declared before `input_`, so that it takes the first operand.
    CLI::Option* names_option_;
    InputOptions input_;
    ReduceOptions options_;
    std::string gadget_;
};

}  // namespace lastmove::cli
