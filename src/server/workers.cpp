#include "server/workers.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <iterator>
#include <utility>

#include "api/protocol.hpp"
#include "lastmove/error.hpp"
#include "platform/machine.hpp"
#include "platform/process.hpp"

namespace lastmove::server {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

/// A search stops itself at its limits; these end a worker that does not. Tables and stacks each
/// reserve address space for all of a search's memory, and use little of it.
ProcessOptions hard_limits(const api::Topic& topic, const Options& limits) {
    constexpr double seconds_without_search = 15;
    constexpr double seconds_of_grace = 5;
    const std::size_t threads = limits.threads > 0 ? limits.threads : available_cores();
    const std::size_t for_search = 2 * limits.memory + threads * 16 * megabyte;
    return {.seconds = topic.searches ? limits.time + seconds_of_grace : seconds_without_search,
            .memory = 512 * megabyte + (topic.searches ? for_search : 0),
            .most_output = 64 * megabyte};
}

void write_out(const std::string& line) {
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

}  // namespace

void answer_question(std::string_view name, const Options& limits) {
    const api::Topic* const topic = api::find_topic(name);
    if (topic == nullptr) throw InputError("there is no question " + in_quotes(name));
    // Long searches give way to the server and to the questions that need none.
    become_worker(topic->searches);
    const std::string request(std::istreambuf_iterator<char>(std::cin), {});
    api::answer_in_lines(*topic, request, limits, write_out);
}

std::size_t memory_per_request() {
    return std::clamp(available_memory() / 2 / most_workers, 64 * megabyte, 1024 * megabyte);
}

void Workers::answer(const api::Topic& topic, const std::string& body,
                     const Client& client) noexcept {
    try {
        if (++running_ > most_workers) {
            client.send(api::error_line("the server is busy with other requests; try again"));
        } else {
            run(topic, body, client);
        }
    } catch (const std::exception& error) {
        client.send(api::error_line(error.what()));
    }
    --running_;
}

void Workers::run(const api::Topic& topic, const std::string& body, const Client& client) const {
    std::vector<std::string> command = settings_.worker;
    command.emplace_back(topic.name);
    ProcessOptions options = hard_limits(topic, settings_.limits);
    options.input = body;
    options.cancelled = client.gone;
    // Only whole lines go out, since the worker may be ended in the middle of one.
    std::string held;
    options.on_output = [&](std::string_view piece) {
        const std::size_t end = piece.rfind('\n') + 1;
        if (end > 0) client.send(std::exchange(held, "").append(piece.substr(0, end)));
        held += piece.substr(end);
    };
    const ProcessResult result = run_program(command, options);
    if (result.end == ProcessResult::End::timed_out) {
        client.send(api::limit_line("time"));
    } else if (!result.succeeded()) {
        client.send(api::error_line("the process for this request " + result.ending()));
    }
}

}  // namespace lastmove::server
