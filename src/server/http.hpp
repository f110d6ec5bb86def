// HTTP on 127.0.0.1, with one request and one thread for each connection.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace lastmove::server {

/// A request whose body is not read yet.
struct Head {
    std::string method;
    std::string path;
    /// By name in lower case. The values of a repeated header are joined by commas.
    std::map<std::string, std::string, std::less<>> headers{};
    /// The server's own.
    int port = 0;

    std::optional<std::string_view> header(std::string_view name) const {
        const auto found = headers.find(name);
        if (found == headers.end()) return std::nullopt;
        return found->second;
    }
};

struct Client {
    std::function<void(std::string_view)> send;
    /// Whether it has hung up, or the server is stopping.
    std::function<bool()> gone;
};

struct Reply {
    int status = 200;
    std::string type{};
    std::string content{};
    /// If set, the request's body is read, and this sends the content as it comes. The route must
    /// have bounded the Content-Length.
    std::function<void(const std::string& body, const Client& client)> stream{};
};

struct Site {
    /// 0 for any free one.
    int port = 0;
    /// While more connections than this are open, those whose request has stalled are dropped.
    std::size_t connections = 0;
    /// A connection is dropped if its request is slower than this.
    int request_seconds = 0;
    /// Sent with every reply.
    std::map<std::string, std::string> headers{};
    /// Called from many threads at once.
    std::function<Reply(const Head&)> route{};
    std::function<void(int port)> on_listening{};
    const std::atomic<bool>* stop = nullptr;
};

/// Serves on 127.0.0.1 until `stop` is set. Returns 0, or the errno of a port that it cannot have.
int listen(const Site& site);

}  // namespace lastmove::server
