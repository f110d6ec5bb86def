// A client's socket. No wait on it is endless, and each ends when the server stops.
#pragma once

#include <atomic>
#include <chrono>
#include <string_view>

#include "server/http.hpp"

namespace lastmove::server {

class Connection {
public:
    /// Takes the socket over. `open` counts all connections.
    Connection(int socket, const Site& site, const std::atomic<std::size_t>& open);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// The next bytes, which last until the next call. Empty at the end, or once the request is
    /// late.
    std::string_view read();
    /// Gives up on a client that has gone or does not read.
    void write(std::string_view bytes);
    bool has_hung_up() const;

private:
    using Clock = std::chrono::steady_clock;

    bool wait_for(short event, Clock::time_point deadline) const;

    int socket_;
    const Site& site_;
    const std::atomic<std::size_t>& open_;
    const Clock::time_point opened_ = Clock::now();
    bool broken_ = false;
    char buffer_[1 << 14];
};

}  // namespace lastmove::server
