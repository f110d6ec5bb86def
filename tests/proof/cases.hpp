// Small positions of every game, their true values, and proofs as lists of lines.
#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "lastmove/proof.hpp"
#include "proof/verifier/version1.hpp"
#include "proof/writer/plain_steps.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {

using Lines = std::vector<std::string>;

/// How many random cases a test takes. `LASTMOVE_PROOF_ROUNDS` makes a longer run.
int proof_rounds();

/// With random rules, and now and then some moves already played.
Position small_position(Random& random, const Game& game);

/// The same for a game of cards, with hands of about this size and in `durak` often a stock.
Position larger_deal(Random& random, const Game& game, int hand);

Position position_from(const std::string& json);

bool has_nimber(const Position& position);

/// By a fixed point over all states of the plain rules, so endless play is a draw.
Winner true_winner(const Position& position);
Winner true_winner(const State& state);

/// The compressed file that `prove` writes.
std::string proof_file(const Position& position, Options options = {});

Lines lines_of(const std::string& file);

Verification verdict_on_file(const std::string& file);
Verification verdict_on(const Lines& lines);

/// The verdict on these steps of version 1 for this claim, such as "winner first".
Verification verdict_on(const Position& position, const std::string& claim, const Lines& steps);

/// The same in version 2, where `body` begins with the form.
Verification verdict_on_lemmas(const Position& position, const std::string& claim,
                               const Lines& body);

/// A step of version 1 for the checker's goal, which is true.
std::string honest_step(proof::PlainSteps& steps, const proof::StepChecker& checker);

/// Positions whose proofs have, between them, every step that the writer knows.
std::vector<std::pair<Position, Options>> positions_for_every_step();

/// Whether the verdict is a rejection with a cause, or else a true claim.
testing::AssertionResult is_sound(const Verification& verdict);

}  // namespace lastmove::test
