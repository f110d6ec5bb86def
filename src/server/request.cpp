#include "server/request.hpp"

#include <utility>

#include "formats/text/typography.hpp"

namespace lastmove::server {

RequestReader::RequestReader(Connection& connection) : connection_(connection) {
    http_parser_init(&parser_, HTTP_REQUEST);
    parser_.data = this;
}

// Any of the texts may come in several pieces.
const http_parser_settings& RequestReader::callbacks() {
    static constexpr auto self = [](http_parser* parser) {
        return static_cast<RequestReader*>(parser->data);
    };
    static constexpr auto add_field = [](http_parser* parser, bool is_name,
                                         std::string_view piece) {
        std::vector<std::string>& fields = self(parser)->fields_;
        if ((fields.size() % 2 == 0) == is_name) fields.emplace_back();
        fields.back() += piece;
        return 0;
    };
    static constexpr auto pause = [](http_parser* parser) {
        http_parser_pause(parser, 1);
        return 0;
    };
    static const http_parser_settings settings = [] {
        http_parser_settings made{};
        made.on_url = [](http_parser* parser, const char* at, std::size_t size) {
            self(parser)->target_.append(at, size);
            return 0;
        };
        made.on_header_field = [](http_parser* parser, const char* at, std::size_t size) {
            return add_field(parser, true, {at, size});
        };
        made.on_header_value = [](http_parser* parser, const char* at, std::size_t size) {
            return add_field(parser, false, {at, size});
        };
        made.on_body = [](http_parser* parser, const char* at, std::size_t size) {
            self(parser)->body_.append(at, size);
            return 0;
        };
        made.on_headers_complete = pause;
        made.on_message_complete = pause;
        return made;
    }();
    return settings;
}

bool RequestReader::parse_part() {
    http_parser_pause(&parser_, 0);
    while (parser_.http_errno == HPE_OK) {
        if (unread_.empty()) unread_ = connection_.read();
        if (unread_.empty()) return false;
        unread_.remove_prefix(
            http_parser_execute(&parser_, &callbacks(), unread_.data(), unread_.size()));
    }
    return parser_.http_errno == HPE_PAUSED;
}

std::optional<Head> RequestReader::head() {
    if (!parse_part()) return std::nullopt;
    Head head{.method = http_method_str(static_cast<http_method>(parser_.method)),
              .path = target_.substr(0, target_.find('?'))};
    for (std::size_t at = 0; at + 1 < fields_.size(); at += 2) {
        const std::string& value = fields_[at + 1];
        const auto [place, is_new] = head.headers.emplace(io::in_lower_case(fields_[at]), value);
        if (!is_new) place->second += ',' + value;
    }
    return head;
}

std::optional<std::string> RequestReader::body() {
    return parse_part() ? std::optional(std::move(body_)) : std::nullopt;
}

}  // namespace lastmove::server
