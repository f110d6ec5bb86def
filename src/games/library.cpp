#include "games/library.hpp"

#include <map>
#include <mutex>

#include "platform/budget.hpp"

namespace lastmove {
namespace {

/// The game that is kept under a key, which `make` gives the first time.
template <class Make>
const Game& kept_game(std::string_view key, const Make& make) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Game>, std::less<>> kept;
    const std::lock_guard lock(mutex);
    if (!kept.contains(key)) {
        const Budget::Scope unlimited(nullptr);
        kept.emplace(key, make());
    }
    return *kept.find(key)->second;
}

}  // namespace

const Game* find_library_game(std::string_view name) {
    for (const LibraryFile& file : library_files()) {
        if (file.name != name) continue;
        return &kept_game(name, [&] { return written_game(std::string(file.text)); });
    }
    return nullptr;
}

std::shared_ptr<const Game> game_with_rules(const std::string& text) {
    for (const LibraryFile& file : library_files()) {
        if (file.text == text) return find_library_game(file.name)->self.lock();
    }
    thread_local std::weak_ptr<const Game> last;
    std::shared_ptr<const Game> game = last.lock();
    if (!game || game->rules != text) last = game = written_game(text);
    return game;
}

}  // namespace lastmove
