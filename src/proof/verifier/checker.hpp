// The heart of the verifier: a stack of goals, each a claim about a state. A step takes the top
// goal and settles it, or puts in its place goals that imply it. A proof is valid if it empties the
// stack. States come only from playing moves by the plain rules; a proof never supplies one.
// The steps here serve every game, and a state checks those of its own game.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "games/claim.hpp"
#include "platform/block_heap.hpp"

namespace lastmove::proof {

/// The claims that together say who wins from this state, or what its nimber or score is.
std::vector<Claim> claims_for(const State& state, bool impartial, Winner winner,
                              std::optional<Nimber> nimber, std::optional<Score> score = {});

struct Goal {
    std::shared_ptr<const State> state{};
    Claim claim{};
    /// The state's `proof_key`.
    std::string key{};
};

class StepChecker final : public ProvedClaims {
public:
    StepChecker(const std::shared_ptr<const State>& root, const std::vector<Claim>& claims);

    bool done() const { return goal_.state == nullptr; }
    const Goal& goal() const { return goal_; }
    /// Unless `done`. Throws an InputError if the step does not apply to the goal, or does not
    /// prove it; the goal then stays.
    void step(std::string_view line);

    bool knows(const std::string& key, const Claim& claim) const override;
    std::optional<Nimber> known_nimber(const std::string& key) const override;
    /// Whether the goal is one whose proof has begun and not ended.
    bool is_circular() const;

private:
    /// A goal that was met before. It is `proved` once all the goals that replaced it are.
    struct Fact {
        /// The nimber, or the bound on the points.
        Score value = 0;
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
    void infer(const Inference& inference);
    void sum(const Inference& inference);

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
