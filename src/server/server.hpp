// The server of the page. It keeps no state, and reads no position itself: each question goes to a
// process of its own, so limits are hard ones and a cancelled search is simply ended.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/solve.hpp"

namespace lastmove::server {

struct ServerOptions {
    /// 0 for any free one.
    int port = 0;
    /// Take any free port if that one is in use.
    bool any_port_will_do = false;
    /// Of each request; its time and memory must be set. `cancel` stops the server.
    Options limits{};
    /// A command that, with a question's name after it, runs `answer_question` within `limits`.
    std::vector<std::string> worker{};
    std::function<void(const std::string& url)> on_listening{};
};

/// The default for a request's memory, with which all that run at once fit in the machine.
std::size_t memory_per_request();

/// Returns when it is cancelled. Throws SystemError if it cannot start.
void serve(const ServerOptions& settings);

/// A worker's whole job: reads a request from standard input, and answers on standard output.
void answer_question(std::string_view name, const Options& limits);

}  // namespace lastmove::server
