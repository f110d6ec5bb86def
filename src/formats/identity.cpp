#include "formats/identity.hpp"

#include <utility>

#include "formats/json/json.hpp"
#include "games/game.hpp"

namespace lastmove {
namespace {

/// As `Game::revision`, for a correction in what all games share, such as the graph of a family.
constexpr unsigned shared_revision = 0;

}  // namespace

Key<2> identity(const Position& position) {
    Fingerprint fingerprint;
    add_text(fingerprint, position.family);
    // JSON has no zero byte, so a short last word is like no full one.
    Word word = 0;
    io::stream_json_without_notes(position, [&](std::string_view piece) {
        for (const unsigned char byte : piece) {
            word = word << 8 | byte;
            if (word >> 56 != 0) fingerprint.add(std::exchange(word, 0));
        }
    });
    fingerprint.add(word);
    return fingerprint.key();
}

unsigned answers_revision(std::string_view game) {
    unsigned revision = shared_revision;
    for (const Game& each : games()) {
        // A rule may turn a game into a variant that is named after it.
        if (each.name.starts_with(game)) revision += each.revision;
    }
    return revision;
}

}  // namespace lastmove
