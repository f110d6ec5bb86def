// What the commands of the program share.
#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lastmove::cli {

/// The exit statuses.
enum class Status { answered = 0, fault = 1, bad_input = 2, unknown = 3 };

/// The status of a run in which both apply.
constexpr Status worse(Status a, Status b) {
    for (const Status status : {Status::bad_input, Status::fault, Status::unknown}) {
        if (a == status || b == status) return status;
    }
    return Status::answered;
}

/// A command adds its options to `app` in its constructor, and is run once they are parsed.
class Command {
public:
    virtual ~Command() = default;
    /// An Error that it throws is printed, and ends the program with `bad_input`.
    virtual Status run() = 0;
    /// What it will read, which none of the files that it writes may be.
    virtual std::vector<std::string> inputs() const { return {}; }
};

struct CommandInfo {
    std::string name;
    std::string summary;
    /// Command lines for the end of its help.
    std::vector<std::string> examples;
    std::function<std::unique_ptr<Command>(CLI::App& app)> make;
};

template <class Kind>
std::unique_ptr<Command> make_command(CLI::App& app) {
    return std::make_unique<Kind>(app);
}

// Each is defined in the file of its name.
CommandInfo solve_command();
CommandInfo census_command();
CommandInfo table_command();
CommandInfo reduce_command();
CommandInfo check_command();
CommandInfo gadget_command();
CommandInfo verify_command();
CommandInfo draw_command();
CommandInfo play_command();
CommandInfo serve_command();
CommandInfo convert_command();
CommandInfo list_command();
CommandInfo rules_command();

}  // namespace lastmove::cli
