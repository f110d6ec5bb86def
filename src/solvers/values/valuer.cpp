#include "solvers/values/valuer.hpp"

#include "games/sides.hpp"
#include "games/sums/sums.hpp"
#include "solvers/registry.hpp"

namespace lastmove {
namespace {

using values::Ref;

/// An impartial game equals its nimber (Sprague and Grundy).
class NimberValuer final : public Valuer {
public:
    NimberValuer(const Position& position, const State& root, value::Space& space)
        : space_(space), solver_(make_solver(position, root, space.context())) {}

    Ref value(const State& state) override {
        const Nimber nimber = solver_->solve(state, {.nimber = true}).nimber.value();
        return space_.arithmetic().infinitesimal(0, static_cast<int>(nimber));
    }

private:
    value::Space& space_;
    std::unique_ptr<Solver> solver_;
};

class GivenValuer final : public Valuer {
public:
    explicit GivenValuer(value::Space& space) : space_(space) {}

    Ref value(const State& state) override {
        const Value& given = static_cast<const sums::ValueState&>(state).value();
        Ref game{};
        space_.context().run(
            [&](Worker&) { game = space_.arithmetic().import(given.held().game); });
        return game;
    }

private:
    value::Space& space_;
};

class SumValuer final : public Valuer {
public:
    SumValuer(const State& root, value::Space& space) : space_(space) {
        for (const auto& part : static_cast<const sums::SumState&>(root).parts())
            valuers_.push_back(make_valuer(*part.position, *part.state, space));
    }

    Ref value(const State& state) override {
        Ref sum = values::number(0);
        auto valuer = valuers_.begin();
        for (const auto& part : static_cast<const sums::SumState&>(state).parts()) {
            const Ref own = (*valuer++)->value(*part.state);
            space_.context().run([&](Worker&) { sum = space_.arithmetic().add(sum, own); });
        }
        return sum;
    }

private:
    value::Space& space_;
    std::vector<std::unique_ptr<Valuer>> valuers_;
};

class ValueSolver final : public Solver {
public:
    ValueSolver(Player left, Valuer& valuer, Context& context)
        : Solver(context), left_(left), valuer_(valuer) {}

    Answer solve(const State& state, Question question) override {
        const Ref game = valuer_.value(state);
        Answer answer = answer_for(state.to_move(),
                                   state.to_move() == left_ ? game.upper() > 0 : game.lower() < 0);
        if (question.nimber) answer.nimber = game.form->nimber;
        answer.method = "values";
        return answer;
    }

private:
    Player left_;
    Valuer& valuer_;
};

}  // namespace

std::unique_ptr<Valuer> make_valuer(const Position& position, const State& root,
                                    value::Space& space) {
    const Game& game = game_of(position);
    const TunedSolver tuned = tuned_solver_of(game);
    if (game.impartial && !tuned.solves_by_values())
        return std::make_unique<NimberValuer>(position, root, space);
    std::unique_ptr<Valuer> valuer = tuned.valuer ? tuned.valuer(position, root, space) : nullptr;
    return valuer ? std::move(valuer) : plain_valuer(position, space);
}

std::unique_ptr<Solver> solver_by_values(const Position& position, Valuer& valuer,
                                         Context& context) {
    const Player left = left_player(game_of(position), position).value_or(Player::first);
    return std::make_unique<ValueSolver>(left, valuer, context);
}

TunedSolver tuned_value(const Game& /*game*/) {
    return {.valuer = [](const Position&, const State&,
                         value::Space& space) -> std::unique_ptr<Valuer> {
        return std::make_unique<GivenValuer>(space);
    }};
}

TunedSolver tuned_sum(const Game& /*game*/) {
    return {.valuer = [](const Position&, const State& root,
                         value::Space& space) -> std::unique_ptr<Valuer> {
        return std::make_unique<SumValuer>(root, space);
    }};
}

}  // namespace lastmove
