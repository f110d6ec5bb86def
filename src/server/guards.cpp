#include "server/guards.hpp"

#include <fmt/core.h>

#include "api/protocol.hpp"
#include "base/text.hpp"

namespace lastmove::server {

Reply refusal(int status, const std::string& reason) {
    return {.status = status, .type = "application/json", .content = api::error_line(reason)};
}

std::optional<Reply> refuse_stranger(const Head& head) {
    constexpr int unwritten_port = 80;
    const std::string port = head.port == unwritten_port ? "" : fmt::format(":{}", head.port);
    const std::string host(head.header("host").value_or(""));
    if (host != "127.0.0.1" + port && host != "localhost" + port) {
        return refusal(403, fmt::format("the Host must be 127.0.0.1{0} or localhost{0}", port));
    }
    const auto origin = head.header("origin");
    if (origin && *origin != "http://" + host) {
        return refusal(403, "the Origin must be this server's own page");
    }
    return std::nullopt;
}

std::optional<Reply> refuse_body(const Head& head) {
    const auto length = parse_natural(head.header("content-length").value_or(""));
    if (!length || head.header("transfer-encoding")) {
        return refusal(411, "a request must state its Content-Length");
    }
    if (*length > most_body_bytes) {
        return refusal(413, fmt::format("the page takes requests of up to {} MB; the command line "
                                        "takes larger input",
                                        most_body_bytes >> 20));
    }
    // Another site's form cannot send this type, and its script must ask first and is not let.
    const std::string_view type = head.header("content-type").value_or("");
    if (trimmed(type.substr(0, type.find(';'))) != "application/json" ||
        head.header("content-encoding")) {
        return refusal(415, "a request must be application/json, uncompressed");
    }
    return std::nullopt;
}

}  // namespace lastmove::server
