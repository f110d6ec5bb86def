// A socket as cpp-httplib reads and writes it. The library's own stream bounds neither the headers
// nor the time that a whole request may take.
#pragma once

#include <httplib.h>

#include <chrono>
#include <string>

#include "server/http/site.hpp"

namespace lastmove::server {

// The virtual functions of httplib::Stream differ from one version to the next.
// NOLINTBEGIN(modernize-use-override)
class Connection final : public httplib::Stream {
public:
    /// Takes the socket over. `open` counts all connections.
    Connection(int socket, const Site& site, const std::atomic<std::size_t>& open);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    bool is_readable() const;
    bool wait_readable() const { return is_readable(); }
    /// False once the client has hung up.
    bool is_writable() const;
    bool wait_writable() const { return is_writable(); }
    time_t duration() const { return 0; }
    ssize_t read(char* bytes, size_t size);
    ssize_t write(const char* bytes, size_t size);
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
    socket_t socket() const { return socket_; }

private:
    using Clock = std::chrono::steady_clock;

    bool wait_for(short event, Clock::time_point deadline) const;

    int socket_;
    const Site& site_;
    const std::atomic<std::size_t>& open_;
    const Clock::time_point opened_ = Clock::now();
    Clock::time_point request_due_;
    std::size_t received_ = 0;
    char buffer_[1 << 14];
    std::string_view unread_;
};
// NOLINTEND(modernize-use-override)

}  // namespace lastmove::server
