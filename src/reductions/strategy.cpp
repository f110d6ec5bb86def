#include "reductions/strategy.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "core/card_names.hpp"
#include "core/names.hpp"
#include "solvers/session.hpp"

namespace lastmove::reducing {
namespace {

class SameMoves final : public CarriedScript<SameMoves> {
public:
    using CarriedScript::CarriedScript;

    std::optional<Move> advice(const State& /*state*/) override { return source_.advice(); }
    std::optional<Step> follow(const State& /*state*/, const Move& move) override {
        return source_.play(move);
    }
};

}  // namespace

struct Strategy::Shared {
    Shared(const Position& position, const Options& limits) : session(position, limits) {
        const Graph& graph = session.position().graph;
        for (std::size_t vertex = 0; vertex < graph.roles.size(); ++vertex) {
            if (!graph.labels.empty()) roles.emplace(graph.labels[vertex], graph.roles[vertex]);
        }
        const Deal& deal = session.position().deal;
        const CardNames cards(deal);
        const std::vector<Card> dealt = all_cards(deal);
        for (std::size_t index = 0; index < deal.roles.size(); ++index) {
            roles.emplace(cards.spell(dealt[index]), deal.roles[index]);
        }
    }

    /// Of the card or vertex that a move plays or enters; empty if the move names none first.
    std::string role_of(const Move& move) const {
        const auto found = roles.find(read_label(split_outside_quotes(move, "/").front()));
        return found == roles.end() ? std::string() : std::string(found->second);
    }

    Session session;
    std::unordered_map<std::string, std::string_view> roles;
};

Strategy::Strategy(const Position& position, const Options& limits, std::unique_ptr<Script> script)
    : shared_(std::make_shared<Shared>(position, limits)),
      state_(shared_->session.root().clone()),
      script_(std::move(script)) {}

Strategy::Strategy(const Strategy& other)
    : shared_(other.shared_),
      state_(other.state_->clone()),
      script_(other.script_ ? other.script_->clone() : nullptr),
      left_script_(other.left_script_) {}

const Position& Strategy::position() const { return shared_->session.position(); }

std::optional<Move> Strategy::advice() {
    if (auto move = scripted_advice()) return move;
    auto fallback = any_move(*state_);
    if (!fallback) return std::nullopt;
    if (script_) left_script_ = true;
    auto best = shared_->session.solver().answer(*state_, {.move = true}).move;
    return best ? best : fallback;
}

Step Strategy::play(std::string_view move) {
    const Player player = state_->to_move();
    const Move spelt = state_->play(move);
    std::optional<Step> step = script_ ? script_->follow(*state_, spelt) : std::nullopt;
    if (!step) {
        step.emplace();
        step->meaning = script_        ? "leaves the intended play"
                        : left_script_ ? "plays on, off the intended play"
                                       : fmt::format("plays {} in {}", spelt, position().game);
        if (script_) left_script_ = true;
        script_.reset();
    }
    step->move = spelt;
    step->player = player;
    if (std::string role = shared_->role_of(spelt); !role.empty()) step->role = std::move(role);
    return *std::move(step);
}

std::unique_ptr<Script> same_moves(Strategy source) {
    return std::make_unique<SameMoves>(std::move(source));
}

std::optional<Move> any_move(const State& state) {
    std::vector<Move> moves = state.moves();
    if (moves.empty()) return std::nullopt;
    return std::move(moves.front());
}

}  // namespace lastmove::reducing
