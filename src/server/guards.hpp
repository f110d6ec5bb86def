// Which requests are refused before their bodies are read.
#pragma once

#include <optional>
#include <string>

#include "server/http.hpp"

namespace lastmove::server {

inline constexpr std::size_t most_body_bytes = std::size_t{4} << 20;

Reply refusal(int status, const std::string& reason);

/// Refuses a request that another site may have sent: by its own name for this address (DNS
/// rebinding), which shows in Host, or from one of its pages, which shows in Origin.
std::optional<Reply> refuse_stranger(const Head& head);

/// Refuses a body that is not plain JSON of a stated, small size.
std::optional<Reply> refuse_body(const Head& head);

}  // namespace lastmove::server
