#include "solvers/durak/either.hpp"

#include "games/durak/lemmas.hpp"
#include "solvers/durak/either/prover.hpp"

namespace lastmove::durak {
namespace {

using either::Care;
using either::Prover;

/// For each player and degree of care.
constexpr std::uint64_t most_nodes = 30'000'000;

std::optional<Answer> prove(const DurakState& state, const std::vector<Player>& heroes,
                            Context& context) {
    const auto cards = either::Cards::of(state);
    if (!cards) return std::nullopt;
    // A key says who holds what as hero and rival, so an entry is true whoever the hero is.
    Table<2>& table = context.table<2>(0.3);
    context.keep(table, "durak either 1");
    std::optional<Answer> found;
    for (const Care care : {Care::coarse, Care::splitting}) {
        for (const Player hero : heroes) {
            const either::Hands hands{
                cards->set_of(state.hand(hero)), cards->set_of(state.hand(other(hero))), {}};
            const bool leads = hero == state.attacker();
            const either::Marks marks = either::marks_for(*cards, hands, leads);
            context.run([&](Worker& worker) {
                Prover prover(*cards, marks, table, worker, worker.nodes() + most_nodes);
                try {
                    if (!leads) {
                        if (prover.wins_defending(hands, {care})) found = {.winner = win_for(hero)};
                    } else if (const int lead = prover.winning_lead(hands, {care}); lead >= 0) {
                        found = Answer{.winner = win_for(hero),
                                       .move = state.board().spell(cards->id(lead))};
                    }
                } catch (const Prover::OutOfNodes&) {
                    found.reset();
                }
            });
            if (found) return found;
        }
    }
    return std::nullopt;
}

}  // namespace

bool proves_win(const Deal& deal, Player winner, Context& context) {
    const DurakState state(Goal::whole_game, deal);
    const Winner plain = state.over() ? state.result() : apply_lemma_one(state).winner;
    if (plain != Winner::unknown) return plain == win_for(winner);
    return prove(state, {winner}, context).has_value();
}

std::optional<Answer> prove_either_way(const DurakState& state, Context& context) {
    if (state.over()) return std::nullopt;
    return prove(state, {state.attacker(), state.defender()}, context);
}

}  // namespace lastmove::durak
