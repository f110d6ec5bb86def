#include "server/http.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "server/request.hpp"

namespace lastmove::server {
namespace {

constexpr std::chrono::milliseconds glance{50};

/// A streamed reply has no length, and ends with its connection.
std::string head_text(const Reply& reply, const Site& site) {
    namespace http = boost::beast::http;
    const std::string reason(http::obsolete_reason(http::int_to_status(reply.status)));
    std::string text = fmt::format("HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: {}\r\n",
                                   reply.status, reason, reply.type);
    if (!reply.stream) text += fmt::format("Content-Length: {}\r\n", reply.content.size());
    for (const auto& [name, value] : site.headers) text += fmt::format("{}: {}\r\n", name, value);
    return text + "\r\n";
}

/// One request a connection, so the body of a refused request is never read as another.
void converse(Connection& connection, const Site& site, int port) {
    const Reply malformed{.status = 400, .type = "text/plain"};
    RequestReader request(connection);
    std::optional<Head> head = request.head();
    if (!head) return connection.write(head_text(malformed, site));
    head->port = port;
    const Reply reply = site.route(*head);
    if (!reply.stream) {
        const bool with_content = head->method != "HEAD";
        return connection.write(head_text(reply, site) + (with_content ? reply.content : ""));
    }
    const std::optional<std::string> body = request.body();
    connection.write(head_text(body ? reply : malformed, site));
    if (!body) return;
    reply.stream(*body, {[&](std::string_view text) { connection.write(text); },
                         [&] { return *site.stop || connection.has_hung_up(); }});
}

void turn_on(int socket, int level, int option) {
    const int yes = 1;
    ::setsockopt(socket, level, option, &yes, sizeof yes);
}

/// Each connection has a thread, so that none waits behind one whose request is slow to come.
void accept_until_stopped(int listener, const Site& site, int port) {
    std::atomic<std::size_t> open{0};
    for (pollfd request{listener, POLLIN, 0}; !*site.stop;) {
        if (::poll(&request, 1, glance.count()) <= 0) continue;
        const int socket = ::accept(listener, nullptr, nullptr);
        if (socket < 0) {
            // The descriptors may be used up, until some connection ends.
            std::this_thread::sleep_for(glance);
            continue;
        }
        turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
        ++open;
        const auto task = [&, socket] {
            try {
                Connection connection(socket, site, open);
                converse(connection, site, port);
            } catch (const std::exception&) {
                // This client is dropped, and the others are still served.
            }
            --open;
        };
        try {
            std::thread(task).detach();
        } catch (const std::system_error&) {
            // The system gives no more threads, so later connections wait for this one.
            task();
        }
    }
    while (open > 0) std::this_thread::sleep_for(glance / 10);
}

}  // namespace

int listen(const Site& site) {
    const int listener = ::socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0) return errno;
    ::fcntl(listener, F_SETFD, FD_CLOEXEC);
    ::fcntl(listener, F_SETFL, O_NONBLOCK);
    turn_on(listener, SOL_SOCKET, SO_REUSEADDR);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(site.port);
    auto* const name = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const bool listens = ::bind(listener, name, size) == 0 && ::listen(listener, SOMAXCONN) == 0 &&
                         ::getsockname(listener, name, &size) == 0;
    const int error = listens ? 0 : errno;
    if (listens) {
        site.on_listening(ntohs(address.sin_port));
        accept_until_stopped(listener, site, ntohs(address.sin_port));
    }
    ::close(listener);
    return error;
}

}  // namespace lastmove::server
