#include "server/server.hpp"

#include <fmt/core.h>

#include <system_error>

#include "api/catalog.hpp"
#include "api/questions.hpp"
#include "lastmove/error.hpp"
#include "server/guards.hpp"
#include "server/page_files.hpp"
#include "server/workers.hpp"

namespace lastmove::server {
namespace {

constexpr std::string_view api_prefix = "/api/v1/";
constexpr int seconds_to_send = 10;

Reply route(const Head& head, Workers& workers) {
    if (auto refused = refuse_stranger(head)) return *std::move(refused);
    const std::string name =
        head.path.starts_with(api_prefix) ? head.path.substr(api_prefix.size()) : "";
    if (const api::Topic* const topic = api::find_topic(name)) {
        if (head.method != "POST") return refusal(405, "this route takes POST");
        if (auto refused = refuse_body(head)) return *std::move(refused);
        return {.type = "application/x-ndjson",
                .stream = [&workers, topic](const std::string& body, const Client& client) {
                    workers.answer(*topic, body, client);
                }};
    }
    if (head.method == "GET" || head.method == "HEAD") {
        if (name == "catalog") return {.type = "application/json", .content = api::catalog_json()};
        for (const auto& [path, type, content] : page_files()) {
            if (path == head.path) return {200, std::string(type), std::string(content)};
        }
    }
    return refusal(404, "there is no such route");
}

}  // namespace

void serve(const ServerOptions& settings) {
    if (page_files().empty()) {
        throw SystemError(
            "this lastmove was built without its page, as npm was missing or could not fetch its "
            "packages. Install npm, see that it reaches its registry, and configure and build "
            "lastmove again (or repeat the pip install)");
    }
    Workers workers(settings);
    Site site{
        .port = settings.port,
        .connections = 8 * most_workers,
        .request_seconds = seconds_to_send,
        .headers = {{"Content-Security-Policy",
                     "default-src 'self'; img-src data:; font-src data:; base-uri 'none'; "
                     "form-action 'none'; frame-ancestors 'none'"},
                    {"Cross-Origin-Resource-Policy", "same-origin"},
                    {"X-Content-Type-Options", "nosniff"},
                    {"Cache-Control", "no-cache"}},
        .route = [&](const Head& head) { return route(head, workers); },
        .on_listening =
            [&](int port) { settings.on_listening(fmt::format("http://127.0.0.1:{}/", port)); },
        .stop = settings.limits.cancel};
    int error = listen(site);
    if (error == EADDRINUSE && settings.any_port_will_do) {
        site.port = 0;
        error = listen(site);
    }
    if (error != 0) {
        throw SystemError(fmt::format("cannot listen on port {}: {}; --port 0 takes a free one",
                                      site.port, std::generic_category().message(error)));
    }
}

}  // namespace lastmove::server
