#include "server/http/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace lastmove::server {

Connection::Connection(int socket, const Site& site, const std::atomic<std::size_t>& open)
    : socket_(socket),
      site_(site),
      open_(open),
      request_due_(opened_ + std::chrono::seconds(site.request_seconds)) {}

Connection::~Connection() {
    // Closing with bytes unread resets the connection, and a client that is still sending a refused
    // request would lose the refusal.
    ::shutdown(socket_, SHUT_WR);
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
    while (wait_for(POLLIN, deadline) && ::recv(socket_, buffer_, sizeof buffer_, 0) > 0) {
    }
    ::shutdown(socket_, SHUT_RD);
    ::close(socket_);
}

bool Connection::wait_for(short event, Clock::time_point deadline) const {
    constexpr int glance_milliseconds = 100;
    pollfd request{socket_, event, 0};
    while (!*site_.stop && Clock::now() < deadline) {
        if (::poll(&request, 1, glance_milliseconds) > 0) return true;
        // Clients that keep the server waiting must not use up its threads and descriptors.
        const bool slow = Clock::now() - opened_ > std::chrono::milliseconds(250);
        if (event == POLLIN && slow && open_ > site_.connections) break;
    }
    return false;
}

bool Connection::is_readable() const { return !unread_.empty() || wait_for(POLLIN, request_due_); }

bool Connection::is_writable() const {
    pollfd request{socket_, POLLRDHUP, 0};
    return ::poll(&request, 1, 0) <= 0;
}

ssize_t Connection::read(char* bytes, size_t size) {
    if (unread_.empty()) {
        if (received_ > site_.request_bytes || !is_readable()) return -1;
        const ssize_t count = ::recv(socket_, buffer_, sizeof buffer_, 0);
        if (count <= 0) return count;
        received_ += count;
        unread_ = {buffer_, static_cast<std::size_t>(count)};
    }
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    return static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, size_t size) {
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(site_.request_seconds);
    for (std::size_t sent = 0; sent < size;) {
        if (!wait_for(POLLOUT, deadline)) return -1;
        const ssize_t count =
            ::send(socket_, bytes + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN && errno != EINTR) return -1;
        if (count > 0) sent += count;
    }
    return static_cast<ssize_t>(size);
}

}  // namespace lastmove::server
