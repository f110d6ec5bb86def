// The heart of the verifier: a stack of goals, each a claim about a state. A step takes the top
// goal and settles it, or puts in its place goals that imply it. A proof is valid if it empties the
// stack. States come only from playing moves by the plain rules; a proof never supplies one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lastmove/solve.hpp"
#include "lastmove/state.hpp"
#include "platform/block_heap.hpp"

namespace lastmove::proof {

/// Claims on impartial games are about the nimber: the least number that is not that of an option,
/// but 1 at the end of a misère game. It is 0 just when the mover loses. All others name a player.
struct Claim {
    enum Kind : std::uint8_t { nimber_is, nimber_is_not, wins, does_not_lose };

    Kind kind = wins;
    Nimber nimber = 0;
    Player player = Player::first;

    bool on_nimber() const { return kind == nimber_is || kind == nimber_is_not; }
    /// Whether one move can prove it, where otherwise all have to be answered.
    bool chooses(const State& state) const {
        return on_nimber() ? kind == nimber_is_not : state.to_move() == player;
    }
    /// What it comes to after a move.
    Claim next() const;
    bool holds_for(Nimber value) const;
    bool holds_for(Winner winner) const;
    std::string text() const;
};

/// The claims that together say who wins from this state, or what its nimber is.
std::vector<Claim> claims_for(const State& state, bool impartial, Winner winner,
                              std::optional<Nimber> nimber);

struct Goal {
    std::shared_ptr<const State> state{};
    Claim claim{};
    /// The state's `exact_key`.
    std::string key{};
};

class Checker {
public:
    Checker(const std::shared_ptr<const State>& root, const std::vector<Claim>& claims);

    bool done() const { return goal_.state == nullptr; }
    const Goal& goal() const { return goal_; }
    /// Unless `done`. Throws an InputError if the step does not apply to the goal, or does not
    /// prove it; the goal then stays.
    void step(std::string_view line);

    /// Whether `seen` would prove this claim about the state with this key.
    bool knows(const std::string& key, const Claim& claim) const;
    std::optional<Nimber> known_nimber(const std::string& key) const;
    /// Whether the goal is one whose proof has begun and not ended.
    bool is_circular() const;

private:
    /// A goal that was met before. It is `proved` once all the goals that replaced it are.
    struct Fact {
        Nimber nimber = 0;
        bool proved = false;
    };
    using Facts = std::pmr::unordered_map<std::string_view, Fact>;

    /// A goal, about `state` or the state after `move`; or, below its subgoals, a fact to close.
    struct Task {
        std::shared_ptr<const State> state{};
        Claim claim{};
        std::optional<Move> move{};
        Facts::value_type* fact = nullptr;
    };

    void play(std::string_view move);
    void answer_all();
    void end() const;
    void seen() const;
    void sum(std::string_view nimbers);
    void same(std::string_view order);
    Nimber witnessed_nimber(std::string_view name, std::string_view witness) const;

    const Fact* find(const std::string& key, const Claim& claim) const;
    void remember();
    void take_next_goal();

    Goal goal_;
    std::vector<Task> stack_;
    BlockHeap arena_;
    /// It goes with the arena and is never destroyed, which would visit every fact.
    Facts& facts_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Facts>();
};

}  // namespace lastmove::proof
