// Checks the steps of a proof of version 1, which are one list with no lemmas. It keeps a stack of
// goals, each a claim about a state. A step takes the top goal and settles it, or puts in its place
// goals that imply it; `seen` settles one that was proved before.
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

    /// Whether the goal is one whose proof has begun and not ended.
    bool is_circular() const;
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
