// Runs a process for each question, and passes its lines on to the client.
#pragma once

#include <atomic>
#include <string>

#include "api/questions.hpp"
#include "server/http.hpp"
#include "server/server.hpp"

namespace lastmove::server {

inline constexpr std::size_t most_workers = 32;

class Workers {
public:
    explicit Workers(const ServerOptions& settings) : settings_(settings) {}

    /// Whatever becomes of the worker, a client that stays gets a last line.
    void answer(const api::Topic& topic, const std::string& body, const Client& client) noexcept;

private:
    void run(const api::Topic& topic, const std::string& body, const Client& client) const;

    const ServerOptions& settings_;
    std::atomic<std::size_t> running_{0};
};

}  // namespace lastmove::server
