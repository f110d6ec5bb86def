// The formula game (Stockmeyer and Meyer). The variables are set in the order of the prefix: the
// first player sets the existential ones and the second the universal ones. Once all are set, the
// first player wins if every clause holds. So the first player wins iff the formula is true.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/formula.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

class QbfState final : public State {
public:
    explicit QbfState(LevelledFormula formula);

    const LevelledFormula& formula() const { return *formula_; }
    /// 0 or 1 for each level that is set, outermost first.
    const std::vector<std::uint8_t>& values() const { return values_; }
    int next_level() const { return static_cast<int>(values_.size()) + 1; }
    bool over() const { return next_level() > formula_->levels(); }
    /// Whether a signed level is set and true.
    bool holds(int literal) const;
    /// The move that gives the next variable this value.
    Move spell(bool value) const;
    /// `play`, by value.
    void set(bool value) { values_.push_back(value ? 1 : 0); }
    /// The clauses that do not hold yet, without their false literals, under the unset quantifiers.
    Formula rest() const;

    std::unique_ptr<State> clone() const override;
    Player to_move() const override;
    std::vector<Move> moves() const override;
    Move play(std::string_view move) override;
    Winner result() const override;
    std::string key() const override;
    View view() const override;
    Touch touch(std::string_view move) const override;
    std::string proof_key() const override;
    /// See units.hpp.
    proof::Inference check_step(std::string_view name, std::string_view witness) const override;

private:
    std::shared_ptr<const LevelledFormula> formula_;
    std::vector<std::uint8_t> values_;
};

/// For `Game::start`.
std::unique_ptr<State> start_qbf(const Position& position);

}  // namespace lastmove
