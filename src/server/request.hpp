// Reads one request from a connection: its head, and only on demand its body.
#pragma once

#include <http_parser.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/connection.hpp"

namespace lastmove::server {

class RequestReader {
public:
    explicit RequestReader(Connection& connection);
    RequestReader(const RequestReader&) = delete;
    RequestReader& operator=(const RequestReader&) = delete;

    /// None if it is malformed, late, or longer than the library's limit of 80 KB.
    std::optional<Head> head();
    /// After the head. None if it is cut short or late.
    std::optional<std::string> body();

private:
    static const http_parser_settings& callbacks();
    /// Until a callback pauses the parser, which it does after the head and after the body.
    bool parse_part();

    Connection& connection_;
    http_parser parser_{};
    std::string_view unread_;
    std::string target_;
    /// Names and values by turns.
    std::vector<std::string> fields_;
    std::string body_;
};

}  // namespace lastmove::server
