// For version 1. A mutant mostly fails within a few steps. The liar here gets much further with a
// false claim: it proves each true goal as the writer would, and on a false one tries every kind of
// step.
#include <gtest/gtest.h>

#include <numeric>

#include "base/text.hpp"
#include "games/placement/item_game.hpp"
#include "games/proof_steps.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "proof/cases.hpp"

namespace lastmove::test {
namespace {

class Liar {
public:
    Liar(Random& random, const Position& position)
        : random_(random), session_(position, {.threads = 1, .memory = std::size_t{1} << 28}) {}

    std::vector<proof::Claim> false_claims() {
        using proof::Claim;
        std::vector<Claim> claims;
        for (const Player player : {Player::first, Player::second}) {
            claims.push_back({Claim::wins, 0, player});
            claims.push_back({Claim::does_not_lose, 0, player});
        }
        if (session_.game().impartial) claims = {{Claim::nimber_is}, {Claim::nimber_is_not}};
        for (Nimber nimber = 1; nimber < 4 && has_nimber(session_.position()); ++nimber) {
            claims.push_back({Claim::nimber_is, nimber});
        }
        std::erase_if(claims, [&](const Claim& claim) { return is_true(session_.root(), claim); });
        return claims;
    }

    /// Whether the checker comes to accept the claim.
    bool convinces(const proof::Claim& claim) {
        steps.clear();
        proof::StepChecker checker(session_.root().clone(), {claim});
        proof::PlainSteps honest(session_, checker);
        while (!checker.done()) {
            if (is_true(*checker.goal().state, checker.goal().claim)) {
                checker.step(steps.emplace_back(honest_step(honest, checker)));
            } else if (lies > most_lies_ || !lie(checker)) {
                most_lies_ = lies + lies_per_claim;
                return false;
            }
        }
        return true;
    }

    Lines steps;
    int lies = 0;

private:
    static constexpr int lies_per_claim = 60;

    Nimber plain_nimber(const State& state) {
        const bool items = dynamic_cast<const proof::ItemGame*>(&state) != nullptr;
        const std::string key = state.key() + (items ? 'i' : 's');
        if (const auto found = nimbers_.find(key); found != nimbers_.end()) return found->second;
        const std::vector<Move> moves = state.moves();
        std::vector<bool> reached(moves.size() + 2);
        reached[0] = moves.empty() && session_.position().misere;
        for (const Move& move : moves) {
            const auto option = state.clone();
            option->play(move);
            reached[std::min<std::size_t>(plain_nimber(*option), moves.size() + 1)] = true;
        }
        return nimbers_[key] = std::find(reached.begin(), reached.end(), false) - reached.begin();
    }

    bool is_true(const State& state, const proof::Claim& claim) {
        if (claim.on_nimber()) {
            return (plain_nimber(state) == claim.nimber) == (claim.kind == proof::Claim::nimber_is);
        }
        const Winner winner =
            session_.position().deal.transfer ? true_winner(state) : oracle_.winner(state);
        return claim.kind == proof::Claim::wins ? winner == win_for(claim.player)
                                                : winner != win_for(other(claim.player));
    }

    /// Those that would settle the goal come first.
    Lines attempts_at(const State& state) {
        Lines closing{"seen", "end", "acyclic", "units", "units 0", "units 1", "matching /"};
        Lines opening{"all", "items", "nimber " + std::to_string(random_.below(3))};
        if (const std::vector<Move> moves = state.moves(); !moves.empty()) {
            opening.push_back("play " + moves[random_.below(moves.size())]);
        }
        if (const auto* game = dynamic_cast<const proof::ItemGame*>(&state)) {
            proof::Numbers order(game->size());
            std::iota(order.begin(), order.end(), 0);
            random_.shuffle(order);
            closing.push_back(proof::with_numbers("same", order));
            closing.push_back(proof::with_numbers("pairing", order));
            proof::Numbers nimbers;
            for (const proof::ItemGame& part : game->parts()) {
                nimbers.push_back(plain_nimber(part) ^ (random_.chance(0.2) ? 1 : 0));
            }
            if (!nimbers.empty()) nimbers.pop_back();
            opening.push_back(proof::with_numbers("sum", nimbers));
        }
        random_.shuffle(opening);
        closing.insert(closing.end(), opening.begin(), opening.end());
        return closing;
    }

    bool lie(proof::StepChecker& checker) {
        for (const std::string& step : attempts_at(*checker.goal().state)) {
            try {
                checker.step(step);
            } catch (const InputError&) {
                continue;
            }
            steps.push_back(step);
            ++lies;
            return true;
        }
        return false;
    }

    Random& random_;
    Session session_;
    Oracle oracle_;
    std::unordered_map<std::string, Nimber> nimbers_;
    int most_lies_ = lies_per_claim;
};

TEST(ProofLiar, NeverGetsAFalseClaimThrough) {
    Random random(10);
    for (const Game& game : games()) {
        int lies = 0;
        for (int round = 0; round < 25; ++round) {
            const Position position = small_position(random, game);
            Liar liar(random, position);
            for (const proof::Claim& claim : liar.false_claims()) {
                ASSERT_FALSE(liar.convinces(claim)) << write(position) << claim.text() << "\n"
                                                    << joined(liar.steps, "\n");
            }
            lies += liar.lies;
        }
        EXPECT_GT(lies, 5) << game.name;
    }
}

}  // namespace
}  // namespace lastmove::test
