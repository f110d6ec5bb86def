// What the comments at the top of a table say of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lastmove::io {

/// Ends the comment with which our writers say that a name is all that stands between spaces.
inline constexpr std::string_view plain_rows_mark = ", split at spaces";

struct Preamble {
    /// The name of the format, which also says that there is no title and no header; or "".
    std::string_view format{};
    std::optional<bool> directed{};
    bool plain = false;
    /// In SNAP's and KONECT's files, all that follows the first two cells is data.
    bool snap = false;
    bool konect = false;
    /// KONECT: each side counts from 1; the third cell may count parallel edges.
    bool bipartite = false;
    bool multiple = false;
    std::optional<std::uint64_t> edges{};
    /// Of the graph, or of each side.
    std::optional<std::uint64_t> vertices[2]{};
};

Preamble read_preamble(std::string_view text);

}  // namespace lastmove::io
