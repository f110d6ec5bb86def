// Reads one request from a connection: its head, and only on demand its body.
#pragma once

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>
#include <string>

#include "server/connection.hpp"

namespace lastmove::server {

class RequestReader {
public:
    explicit RequestReader(Connection& connection);

    /// None if it is malformed, late, or longer than 64 KB.
    std::optional<Head> head();
    /// After the head. None if it is cut short or late.
    std::optional<std::string> body();

private:
    /// Gives the parser what it takes in one step, which ends at the latest with the head. False if
    /// the request cannot go on.
    bool advance();

    Connection& connection_;
    boost::beast::http::request_parser<boost::beast::http::string_body> parser_;
    std::string unread_;
};

}  // namespace lastmove::server
