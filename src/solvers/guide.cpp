#include "solvers/guide.hpp"

#include <algorithm>
#include <stdexcept>

namespace lastmove::proof {
namespace {

/// Finds long plays in the game that one player has alone.
class Walker {
public:
    Walker(Worker& worker, FunctionRef<int(const Node&)> most_moves, Table<2>& table)
        : worker_(worker), most_moves_(most_moves), table_(table) {}

    /// Whether there is a play of at least `length` moves. It is then added to `walk`, and goes on
    /// for as long as it can.
    bool find(const Node& node, int length, Numbers& walk) {
        worker_.tick();
        const Numbers moves = node.moves();
        if (moves.empty()) return length <= 0;
        if (moves.size() == 1) return follow(node, moves[0], length, walk);
        if (length > 1 && most_moves_(node) < length) return false;
        // The table has lengths that are known to be too much.
        constexpr int least_stored = 5;
        const bool stored = length >= least_stored;
        const Key<2> key = stored ? key_of(node) : Key<2>{};
        if (stored && std::cmp_less_equal(table_.find(key).value_or(INT32_MAX), length))
            return false;
        const std::uint64_t before = worker_.nodes();
        for (const std::uint32_t ranked : in_order(node, moves)) {
            if (follow(node, ranked & 0xFFFF, length, walk)) return true;
        }
        if (stored) table_.store(key, length, worker_.nodes() - before);
        return false;
    }

private:
    bool follow(const Node& node, std::uint32_t move, int length, Numbers& walk) {
        bool found = false;
        walk.push_back(move);
        node.after(move, [&](const Node& next) { found = find(next, length - 1, walk); });
        if (!found) walk.pop_back();
        return found;
    }

    /// Warnsdorff's rule: the fewest ways on, but a dead end last. Those are above each move.
    static Numbers in_order(const Node& node, Numbers moves) {
        for (std::uint32_t& move : moves) {
            node.after(move, [&](const Node& next) { move |= (next.moves().size() - 1) << 16; });
        }
        std::sort(moves.begin(), moves.end());
        return moves;
    }

    Key<2> key_of(const Node& node) {
        bytes_.clear();
        node.append_key(bytes_);
        Fingerprint fingerprint;
        add_text(fingerprint, bytes_);
        return fingerprint.key();
    }

    Worker& worker_;
    FunctionRef<int(const Node&)> most_moves_;
    Table<2>& table_;
    std::string bytes_;
};

}  // namespace

std::string refutation(Nimber value, FunctionRef<std::optional<std::uint32_t>(Nimber)> move_to) {
    if (const auto move = move_to(value)) return with_number("play", *move);
    if (value == 0) throw std::logic_error("the solver has no winning move where it saw one");
    Nimber own = 0;
    while (own + 1 < value && move_to(own)) ++own;
    return with_number("nimber", own);
}

std::string replies_step(const Node& node, const Orbits& orbits, const std::string& symmetries,
                         FunctionRef<std::optional<std::uint32_t>(const Node&)> reply_to) {
    // The moves that leave least go first: their replies spare moves that would be dearer.
    std::vector<std::pair<std::size_t, std::uint32_t>> by_size;
    for (const std::uint32_t move : orbits.leaders()) {
        node.after(move,
                   [&](const Node& next) { by_size.emplace_back(next.moves().size(), move); });
    }
    std::sort(by_size.begin(), by_size.end());
    Numbers pairs;
    Numbers spared;
    for (const auto& entry : by_size) {
        const std::uint32_t move = entry.second;
        if (entry.first == 0 || std::count(spared.begin(), spared.end(), move) > 0) continue;
        node.after(move, [&](const Node& next) {
            const std::optional<std::uint32_t> reply = reply_to(next);
            if (!reply) return;
            pairs.insert(pairs.end(), {move, *reply});
            spared.push_back(orbits.leader(*reply));
        });
    }
    return with_numbers("replies", pairs) + symmetries;
}

// Each side in turn outdoes the other's best so far, until the loser cannot.
std::string race_step(Worker& worker, const Node& mover, const Node& waiter, bool mover_wins,
                      FunctionRef<int(const Node&)> most_moves, Table<2>& table) {
    const Node& winner = mover_wins ? mover : waiter;
    const Node& loser = mover_wins ? waiter : mover;
    const int lead = mover_wins ? 1 : 0;
    Walker walker(worker, most_moves, table);
    for (Numbers rival;;) {
        Numbers walk;
        if (!walker.find(winner, static_cast<int>(rival.size()) + lead, walk)) {
            throw std::logic_error("the solver has the wrong winner of a race");
        }
        rival.clear();
        if (const std::size_t enough = most_moves(loser) + lead; walk.size() >= enough) {
            walk.resize(enough);
        } else if (walker.find(loser, static_cast<int>(walk.size()) - lead + 1, rival)) {
            continue;
        }
        return with_numbers("race", walk);
    }
}

}  // namespace lastmove::proof
