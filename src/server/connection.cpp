#include "server/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace lastmove::server {

Connection::Connection(int socket, const Site& site, const std::atomic<std::size_t>& open)
    : socket_(socket), site_(site), open_(open) {}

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

bool Connection::has_hung_up() const {
    // The request has been read, so any further bytes mean nothing.
    char dropped[sizeof buffer_];
    const ssize_t count = ::recv(socket_, dropped, sizeof dropped, MSG_DONTWAIT);
    return broken_ || count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

std::string_view Connection::read() {
    if (!wait_for(POLLIN, opened_ + std::chrono::seconds(site_.request_seconds))) return {};
    const ssize_t count = ::recv(socket_, buffer_, sizeof buffer_, 0);
    return {buffer_, count > 0 ? static_cast<std::size_t>(count) : 0};
}

void Connection::write(std::string_view bytes) {
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(site_.request_seconds);
    while (!bytes.empty() && !broken_) {
        broken_ = !wait_for(POLLOUT, deadline);
        if (broken_) return;
        const ssize_t count =
            ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        broken_ = count < 0 && errno != EAGAIN && errno != EINTR;
        if (count > 0) bytes.remove_prefix(count);
    }
}

}  // namespace lastmove::server
