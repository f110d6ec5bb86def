#include "reductions/intended_play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lastmove/error.hpp"
#include "solvers/session.hpp"

namespace lastmove::reducing {
namespace {

/// Keeps to its plan while the game does, and runs this class again when a player chooses
/// otherwise.
class SceneScript final : public Script {
public:
    struct Setting {
        Setting(const Reduction& reduction, Input given, const State& start, const Options& limits)
            : play(reduction.play),
              input(std::move(given)),
              start(start.clone()),
              // By level, since padding may have passed the highest number that is allowed.
              formula_search({.game = "qbf", .formula = input.formula.by_level()}, limits) {}

        decltype(Reduction::play) play;
        Input input;
        std::unique_ptr<State> start;
        Session formula_search;
    };

    explicit SceneScript(std::shared_ptr<Setting> setting) : setting_(std::move(setting)) {
        make_plan();
    }

    std::unique_ptr<Script> clone() const override { return std::make_unique<SceneScript>(*this); }

    std::optional<Move> advice(const State& /*state*/) override {
        if (history_.size() >= plan_->steps.size()) return std::nullopt;
        return plan_->steps[history_.size()].move;
    }

    std::optional<Step> follow(const State& state, const Move& move) override {
        const bool planned = advice(state) == move;
        history_.push_back(move);
        if (!planned) make_plan();
        if (history_.size() > plan_->steps.size()) return std::nullopt;
        return plan_->steps[history_.size() - 1];
    }

    std::vector<Step> outline() override {
        return history_.size() == plan_->steps.size() ? plan_->outline : std::vector<Step>{};
    }

private:
    struct Plan {
        std::vector<Step> steps;
        std::vector<Step> outline;
    };

    void make_plan() {
        IntendedPlay intended(setting_->input, *setting_->start, setting_->formula_search,
                              history_);
        setting_->play(setting_->input, intended);
        plan_ = std::make_shared<Plan>(
            Plan{std::move(intended.steps()), std::move(intended.outline())});
    }

    std::shared_ptr<Setting> setting_;
    std::shared_ptr<const Plan> plan_;
    std::vector<Move> history_;
};

}  // namespace

IntendedPlay::IntendedPlay(const Input& input, const State& start, Session& formula_search,
                           const std::vector<Move>& history)
    : formula_(input.formula),
      formula_search_(formula_search),
      history_(history),
      state_(start.clone()),
      assignment_(static_cast<const QbfState&>(formula_search.root())) {}

const Move* IntendedPlay::made() const {
    return !over_ && steps_.size() < history_.size() ? &history_[steps_.size()] : nullptr;
}

Move IntendedPlay::coming(const Move& wish) const {
    if (const Move* move = made()) return *move;
    try {
        return state_->clone()->play(wish);
    } catch (const InputError&) {
        const std::vector<Move> moves = state_->moves();
        return moves.empty() ? Move() : moves.back();
    }
}

bool IntendedPlay::try_play(Step& step) {
    formula_search_.context().check_limits();
    try {
        step.move = state_->play(step.move);
    } catch (const InputError&) {
        return false;
    }
    steps_.push_back(std::move(step));
    return true;
}

std::size_t IntendedPlay::choose(std::vector<Step> options, std::size_t advised) {
    if (over_) return advised;
    std::size_t chosen = advised;
    if (const Move* move = made(); move != nullptr && options[advised].move != *move) {
        chosen = std::find_if(options.begin(), options.end(),
                              [&](const Step& option) { return option.move == *move; }) -
                 options.begin();
    }
    over_ = chosen == options.size() || !try_play(options[chosen]);
    return over_ ? advised : chosen;
}

void IntendedPlay::anything(Step step) {
    if (over_) return;
    if (const Move* move = made()) step.move = *move;
    if (!step.move.empty() && try_play(step)) return;
    const auto move = any_move(*state_);
    step.move = move.value_or("");
    over_ = !move || !try_play(step);
}

void IntendedPlay::give_role(std::string role) {
    if (!over_) steps_.back().role = std::move(role);
}

void IntendedPlay::play_out(const std::string& meaning) {
    while (!over_) anything({.meaning = meaning});
}

void IntendedPlay::abridge(std::vector<Step> outline) {
    if (!over_) outline_ = std::move(outline);
    over_ = true;
}

bool IntendedPlay::formula_holds() {
    return formula_search_.solver().solve(assignment_, {}).winner == Winner::first;
}

bool IntendedPlay::advised_value() {
    if (over_) return true;
    const Answer answer = formula_search_.solver().answer(assignment_, {.move = true});
    return answer.move != assignment_.spell(false);
}

Step IntendedPlay::setting(Move move, bool value) const {
    const int variable = formula_.named(assignment_.next_level());
    return {.move = std::move(move),
            .meaning = fmt::format("sets x{} {}", variable, value),
            .literal = value ? variable : -variable};
}

void IntendedPlay::assign(bool value) { assignment_.set(value); }

bool IntendedPlay::set_variable(Move if_true, Move if_false) {
    const bool advised = made() != nullptr || advised_value();
    const bool value =
        choose({setting(std::move(if_false), false), setting(std::move(if_true), true)},
               advised ? 1 : 0) == 1;
    assign(value);
    return value;
}

bool IntendedPlay::clause_holds(int clause) const {
    const auto& literals = formula_.clauses[clause - 1];
    return std::any_of(literals.begin(), literals.end(), [&](int l) { return holds(l); });
}

int IntendedPlay::weakest_clause() const {
    for (int clause = 1; clause <= static_cast<int>(formula_.clauses.size()); ++clause) {
        if (!clause_holds(clause)) return clause;
    }
    return 1;
}

std::size_t IntendedPlay::strongest_slot(int clause) const {
    const auto& literals = formula_.clauses[clause - 1];
    for (std::size_t slot = 0; slot < literals.size(); ++slot) {
        if (holds(literals[slot])) return slot;
    }
    return 0;
}

int IntendedPlay::pick_clause(const std::function<Move(int)>& move_for) {
    std::vector<Step> options;
    for (int clause = 1; clause <= static_cast<int>(formula_.clauses.size()); ++clause) {
        options.push_back(
            {.move = move_for(clause),
             .meaning = fmt::format("picks {}, which is {}", clause_text(formula_, clause),
                                    clause_holds(clause)),
             .clause = clause});
    }
    return static_cast<int>(choose(std::move(options), weakest_clause() - 1)) + 1;
}

std::size_t IntendedPlay::pick_literal(int clause,
                                       const std::function<Move(std::size_t)>& move_for) {
    std::vector<Step> options;
    for (const int literal : formula_.clauses[clause - 1]) {
        options.push_back(
            {.move = move_for(options.size()),
             .meaning = fmt::format("picks the literal {} of clause {}, which is {}",
                                    literal_text(formula_, literal), clause, holds(literal)),
             .clause = clause});
    }
    return choose(std::move(options), strongest_slot(clause));
}

void Lane::then(Step step) {
    then_do([this, step = std::move(step)] { scene_.move(step); });
}

void Lane::walk(const std::string& stem, int first, int last, const std::string& meaning) {
    const int direction = first <= last ? 1 : -1;
    for (int index = first; index != last + direction; index += direction) {
        then({stem + std::to_string(index), meaning});
    }
}

void Lane::take_turn() {
    if (turns_.empty()) {
        scene_.anything({.meaning = "uses up a spare move"});
        return;
    }
    const std::function<void()> turn = std::move(turns_.front());
    turns_.pop_front();
    turn();
}

void Lane::race(Lane& opponent) {
    while (!scene_.over()) {
        take_turn();
        opponent.take_turn();
    }
}

std::unique_ptr<Script> scene_script(const Reduction& reduction, Input input, const State& start,
                                     const Options& limits) {
    return std::make_unique<SceneScript>(
        std::make_shared<SceneScript::Setting>(reduction, std::move(input), start, limits));
}

}  // namespace lastmove::reducing
