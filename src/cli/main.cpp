#include <cstdio>
#include <new>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

std::vector<CommandInfo> commands() {
    return {solve_command(),   census_command(), table_command(), reduce_command(), check_command(),
            gadget_command(),  verify_command(), draw_command(),  play_command(),   serve_command(),
            convert_command(), list_command(),   rules_command()};
}

std::string examples_text(const std::vector<std::string>& examples) {
    return "Examples:\n  " + joined(examples, "\n  ");
}

void check_command_name(const std::vector<CommandInfo>& infos, std::string_view typed) {
    std::vector<std::string_view> names;
    for (const CommandInfo& info : infos) {
        if (info.name == typed) return;
        names.push_back(info.name);
    }
    const std::string hint = suggestion(typed, names);
    throw InputError("there is no command " + in_quotes(typed) +
                     (hint.empty() ? " (see 'lastmove --help')" : hint));
}

/// The part of a command, such as `gadget find`, that was typed.
const CLI::App& innermost(const CLI::App& app) {
    const CLI::App* typed = &app;
    while (!typed->get_subcommands().empty()) typed = typed->get_subcommands().front();
    return *typed;
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& extra) {
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
    const std::string typed = extra.substr(0, extra.find('='));
    const std::string hint = suggestion(typed, {known.begin(), known.end()});
    throw InputError(app.get_name() + " does not take " + in_quotes(extra) +
                     (hint.empty() ? " (see --help)" : hint));
}

Status run_program(int count, char** arguments) {
    CLI::App app("Tells who wins a game, and proves it.", "lastmove");
    app.set_version_flag("--version", "lastmove " LASTMOVE_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(28);

    // "lastmove help solve" is "lastmove solve --help".
    std::vector<std::string> words(arguments + 1, arguments + count);
    const bool asks_for_help = !words.empty() && words[0] == "help";
    if (asks_for_help) {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const std::vector<CommandInfo> infos = commands();
    const std::string name = words.empty() || words[0].starts_with('-') ? "" : words[0];
    if (!name.empty()) check_command_name(infos, name);

    std::unique_ptr<Command> command;
    const CLI::App* chosen = &app;
    std::vector<std::string> first_examples;
    for (const CommandInfo& info : infos) {
        CLI::App* const options = app.add_subcommand(info.name, info.summary);
        first_examples.push_back(info.examples.front());
        if (info.name != name) continue;
        options->footer(examples_text(info.examples));
        command = info.make(*options);
        chosen = options;
    }
    app.footer(examples_text(first_examples));

    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Status::answered;
    } catch (const CLI::ExtrasError&) {
        refuse_extra(innermost(*chosen), app.remaining(true).front());
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + " (see --help)");
    }
    if (command) {
        require_separate_files(innermost(*chosen), command->inputs());
        return command->run();
    }
    std::fputs(app.help().c_str(), stderr);
    return Status::bad_input;
}

}  // namespace
}  // namespace lastmove::cli

int main(int count, char** arguments) {
    using namespace lastmove::cli;
    lastmove::survive_file_size_limit();
    Status status = Status::bad_input;
    try {
        status = run_program(count, arguments);
    } catch (const lastmove::Error& error) {
        complain(error.what());
    } catch (const lastmove::Stopped& stopped) {
        const std::string limit = stopped.what();
        complain((limit == "interrupt" ? "interrupted" : "stopped at the " + limit + " limit") +
                 ": this input, and any further one, is not answered");
        status = Status::unknown;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
        status = Status::unknown;
    } catch (const std::exception& error) {
        complain(std::string("internal error: ") + error.what());
    }
    return static_cast<int>(status);
}
