#include "formats/reading.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "games/game.hpp"

namespace lastmove::io {

Reading::Reading(std::unique_ptr<Bytes> bytes, std::string input_name, ReadOptions read_options)
    : options(std::move(read_options)),
      name(std::move(input_name)),
      game(find_game_of(options)),
      lines(std::move(bytes), options.encoding, options.most_bytes) {}

bool Reading::directed() const {
    return options.directed || (game != nullptr && game->direction == Direction::directed);
}

bool Reading::counts_edges() const {
    return game == nullptr || (game->multigraph && !game->ignores_repeats);
}

void Reading::check_count(std::uint64_t declared, std::uint64_t found,
                          std::string_view things) const {
    if (declared == found || options.ignore_counts) return;
    throw InputError(fmt::format("the file declares {} {}, but there are {}{}", declared, things,
                                 found, ignore_counts_hint),
                     {}, line);
}

void Reading::warn(std::string_view kind, const std::string& message) {
    if (!would_warn(kind)) return;
    warned_.emplace(kind);
    options.warn(name.empty() ? message : printable(name) + ": " + message);
}

bool Reading::would_warn(std::string_view kind) const {
    return options.warn && !warned_.contains(kind);
}

void Reading::warn_of_weights() {
    if (would_warn("weights")) warn("weights", "weights and other edge data are ignored");
}

void Reading::warn_of_title(std::string_view title) {
    titled = true;
    constexpr std::size_t most_told = 5;
    const std::string message = in_quotes(title) + " is skipped as a title";
    if (titles_told_++ < most_told) warn(message, message);
}

}  // namespace lastmove::io
