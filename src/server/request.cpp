#include "server/request.hpp"

#include <utility>

#include "formats/text/typography.hpp"

namespace lastmove::server {

RequestReader::RequestReader(Connection& connection) : connection_(connection) {
    parser_.header_limit(64'000);
    // The route bounds the body before any of it is read.
    parser_.body_limit(UINT64_MAX);
}

bool RequestReader::advance() {
    boost::beast::error_code error = boost::beast::http::error::need_more;
    if (!unread_.empty()) unread_.erase(0, parser_.put(boost::asio::buffer(unread_), error));
    if (error != boost::beast::http::error::need_more) return !error;
    const std::string_view more = connection_.read();
    unread_ += more;
    return !more.empty();
}

std::optional<Head> RequestReader::head() {
    while (!parser_.is_header_done()) {
        if (!advance()) return std::nullopt;
    }
    const auto& request = parser_.get();
    const std::string target(request.target());
    Head head{.method = std::string(request.method_string()),
              .path = target.substr(0, target.find('?'))};
    for (const auto& field : request) {
        const std::string value(field.value());
        const auto [place, is_new] =
            head.headers.emplace(io::in_lower_case(std::string(field.name_string())), value);
        if (!is_new) place->second += ',' + value;
    }
    return head;
}

std::optional<std::string> RequestReader::body() {
    while (!parser_.is_done()) {
        if (!advance()) return std::nullopt;
    }
    return std::move(parser_.get().body());
}

}  // namespace lastmove::server
