#include <httplib.h>

#include "server/http/connection.hpp"
#include "server/http/connection_threads.hpp"
#include "server/http/site.hpp"

namespace lastmove::server {
namespace {

class Listener final : public httplib::Server {
public:
    explicit Listener(const Site& site) : site_(site), port_(site.port) {
        new_task_queue = [this] {
            return new ConnectionThreads(open_, [this] {
                if (*site_.stop) stop();
            });
        };
        set_idle_interval(std::chrono::milliseconds(50));
        set_default_headers({site.headers.begin(), site.headers.end()});
        set_tcp_nodelay(true);
        // The library's default also lets a second server share the port.
        set_socket_options([](socket_t socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_pre_routing_handler([this](const auto& request, auto& response) {
            const Reply reply = site_.route(head_of(request));
            if (reply.stream) return HandlerResponse::Unhandled;
            response.status = reply.status;
            response.set_content(reply.content, reply.type);
            return HandlerResponse::Handled;
        });
        Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
            stream(request, response);
        });
    }

    int run() {
        const std::string address = "127.0.0.1";
        errno = 0;
        if (port_ == 0) {
            port_ = bind_to_any_port(address);
        } else if (!bind_to_port(address, port_)) {
            port_ = -1;
        }
        if (port_ < 0) return errno != 0 ? errno : EADDRNOTAVAIL;
        // The library's backlog of 5 would make a burst of connections wait a second to retry.
        ::listen(svr_sock_, SOMAXCONN);
        site_.on_listening(port_);

        listen_after_bind();
        return 0;
    }

private:
    /// One request a connection, so the body of a refused request is never read as another.
    bool process_and_close_socket(socket_t socket) override {
        Connection connection(socket, site_, open_);
        connection_ = &connection;
        return process(*this, connection);
    }

    /// Later versions of the library also take the addresses of the two ends.
    template <class Self>
    static bool process(Self& self, Connection& connection) {
        bool closed = false;
        // Replies go out whole and uncompressed.
        const std::function<void(httplib::Request&)> plain = [](httplib::Request& request) {
            request.ranges.clear();
            request.headers.erase("Accept-Encoding");
        };
        if constexpr (requires { self.process_request(connection, true, closed, plain); }) {
            return self.process_request(connection, true, closed, plain);
        } else {
            return self.process_request(connection, "", 0, "", 0, true, closed, plain);
        }
    }

    Head head_of(const httplib::Request& request) const {
        Head head{.method = request.method, .path = request.path, .port = port_};
        for (const auto& [name, value] : request.headers) {
            std::string lower = name;
            for (char& letter : lower) letter = std::tolower(static_cast<unsigned char>(letter));
            const auto [place, is_new] = head.headers.emplace(lower, value);
            if (!is_new) place->second += ',' + value;
        }
        return head;
    }

    void stream(const httplib::Request& request, httplib::Response& response) const {
        const Reply reply = site_.route(head_of(request));
        response.set_chunked_content_provider(
            reply.type, [this, reply, &request](std::size_t /*offset*/, httplib::DataSink& sink) {
                const auto send = [&](std::string_view text) {
                    if (!text.empty()) sink.write(text.data(), text.size());
                };
                reply.stream(request.body,
                             {send, [&] { return *site_.stop || !connection_->is_writable(); }});
                sink.done();
                return true;
            });
    }

    /// The one that this thread is serving.
    static inline thread_local const Connection* connection_ = nullptr;
    const Site& site_;
    int port_;
    std::atomic<std::size_t> open_{0};
};

}  // namespace

int lastmove_listen(const Site* site) { return Listener(*site).run(); }

}  // namespace lastmove::server
