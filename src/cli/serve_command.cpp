#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/limit_options.hpp"
#include "platform/console.hpp"
#include "platform/process.hpp"
#include "server/server.hpp"

namespace lastmove::cli {
namespace {

constexpr int usual_port = 8357;
constexpr double usual_request_seconds = 60;

std::vector<std::string> worker_command(const Options& limits) {
    std::vector<std::string> command{own_program(), "serve", fmt::format("--time={}", limits.time),
                                     fmt::format("--memory={}", limits.memory)};
    if (limits.threads > 0) command.push_back(fmt::format("--threads={}", limits.threads));
    if (!limits.theory) command.emplace_back("--no-theory");
    command.emplace_back("--internal-worker");
    return command;
}

class ServeCommand final : public Command {
public:
    explicit ServeCommand(CLI::App& app) : limits_(app) {
        app.add_option("--port", port_,
                       fmt::format("0 for any free port (default: {} if it is free)", usual_port))
            ->check(CLI::Range(0, 65535).description(""))
            ->type_name("N");
        app.add_flag("--no-browser", no_browser_, "Only print the page's address");
        app.add_option("--internal-worker", question_)->group("");
        app.get_option("--time")->description(
            fmt::format("Time per request (default: {}s)", usual_request_seconds));
        app.get_option("--memory")
            ->description("Memory per request (default: 1/64 of what is allowed, 64M to 1G)");
    }

    Status run() override {
        Options limits = limits_.options();
        if (limits.time == 0) limits.time = usual_request_seconds;
        if (limits.memory == 0) limits.memory = server::memory_per_request();
        if (!question_.empty()) {
            server::answer_question(question_, limits);
            return Status::answered;
        }
        server::serve({.port = port_.value_or(usual_port),
                       .any_port_will_do = !port_,
                       .limits = limits,
                       .worker = worker_command(limits),
                       .on_listening = [this](const std::string& url) { announce(url); }});
        return Status::answered;
    }

private:
    void announce(const std::string& url) const {
        std::printf("The page is at %s (Ctrl-C stops the server)\n", url.c_str());
        std::fflush(stdout);
        if (!no_browser_ && is_terminal(stdout)) open_in_browser(url);
    }

    LimitOptions limits_;
    std::optional<int> port_;
    bool no_browser_ = false;
    std::string question_;
};

}  // namespace

CommandInfo serve_command() {
    return {"serve",
            "A page on this machine for play, reductions and durak",
            {"lastmove serve", "lastmove serve --port 9000 --time 10m --memory 4G"},
            make_command<ServeCommand>};
}

}  // namespace lastmove::cli
