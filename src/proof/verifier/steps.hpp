// The heart of the verifier: what one step shows. A goal is a claim about a node, and a step
// settles it or puts in its place goals that imply it. Nodes come only from the steps' moves; a
// proof never supplies one. The steps here serve every game, and a node checks those of its own.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "games/proof_node.hpp"

namespace lastmove::proof {

/// The claims that together say who wins from this state, or what its nimber or score is.
std::vector<Claim> claims_for(const State& state, bool impartial, Winner winner,
                              std::optional<Nimber> nimber, std::optional<Score> score = {});

/// Throws an InputError unless the text is a number within the range of scores.
Score read_score(std::string_view text);

/// The node for a state, in the form that line 4 of a proof names. Throws an InputError if the
/// state has no such form. The result must outlive the nodes that come from it.
std::shared_ptr<const Node> root_node(const State& state, std::string_view form);

inline constexpr std::string_view plain_form = "plain";

/// Throws an InputError if the step does not apply to the goal, or does not prove it.
void apply_step(const Node& node, const Claim& claim, std::string_view line, Goals& goals);

/// A state of the plain rules. A move is its place among the moves, in the byte order of their
/// names.
class PlainNode final : public CopiedNode<PlainNode> {
public:
    explicit PlainNode(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    const State& state() const { return *state_; }
    const std::vector<Move>& names() const;

    Player to_move() const override { return state_->to_move(); }
    Numbers moves() const override;
    void after(std::uint32_t move, Visit visit) const override;
    std::uint32_t read_move(std::string_view text) const override;
    Winner result() const override { return state_->result(); }
    Score points() const override { return state_->scoring().value().points; }
    void append_key(std::string& key) const override { key += state_->proof_key(); }
    /// Those of `State::check_step`.
    void infer(const Step& step, const Claim& claim, Goals& goals) const override;

private:
    std::shared_ptr<const State> state_;
    /// Listed on first use, which must not be by two threads at once.
    mutable std::optional<std::vector<Move>> names_;
};

}  // namespace lastmove::proof
