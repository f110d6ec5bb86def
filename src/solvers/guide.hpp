// How a game's solver chooses the steps of a proof on the game's packed form, from its warm tables
// and on all threads. Nothing here is trusted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "games/proof_node.hpp"
#include "search/table.hpp"
#include "search/worker.hpp"

namespace lastmove::proof {

/// Each call is about a goal that is true, and may come from any thread of one search.
class Guide {
public:
    virtual ~Guide() = default;

    /// Line 4 of the proof.
    virtual std::string form() const = 0;

    enum class Kind : std::uint8_t {
        /// The goal is worth a lemma, which may be there already.
        none,
        /// The step leaves no goal, so the writer need not check it.
        settles,
        leads_on
    };

    /// Sets `step`, if there is one that takes no lemma.
    virtual Kind shortcut(Worker& worker, const Node& node, const Claim& claim,
                          std::string& step) = 0;
    /// The first step of a new lemma.
    virtual std::string step(Worker& worker, const Node& node, const Claim& claim) = 0;
    /// Whether play can go round in a circle.
    virtual bool may_repeat() const { return false; }

protected:
    /// These two set a step, for `shortcut`.
    static Kind settled_by(std::string_view text, std::string& step) {
        step = text;
        return Kind::settles;
    }
    static Kind led_on_by(std::string_view text, std::string& step) {
        step = text;
        return Kind::leads_on;
    }
};

inline std::string with_number(std::string step, std::uint32_t number) {
    append_number(step += ' ', number);
    return step;
}

/// For the goal that the nimber is not `value`: an option has that nimber, or else the node's own
/// is less. `move_to` gives a move to a nimber, if there is one.
std::string refutation(Nimber value, FunctionRef<std::optional<std::uint32_t>(Nimber)> move_to);

/// The step `replies` for the goal that the nimber is `value`. `reply_to` gives a move that takes
/// an option to that nimber, if there is one. `symmetries` is the end of the step.
std::string replies_step(const Node& node, const Orbits& orbits, const std::string& symmetries,
                         FunctionRef<std::optional<std::uint32_t>(const Node&)> reply_to);

/// The step `race`; see `add_race`. `most_moves` bounds the moves of a node of a player alone, and
/// `table` is for this function's own use.
std::string race_step(Worker& worker, const Node& mover, const Node& waiter, bool mover_wins,
                      FunctionRef<int(const Node&)> most_moves, Table<2>& table);

}  // namespace lastmove::proof
