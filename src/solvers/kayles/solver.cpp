#include "solvers/kayles/solver.hpp"

#include <algorithm>

#include "solvers/kayles/guide.hpp"
#include "solvers/kayles/largest.hpp"
#include "solvers/kayles/values.hpp"

namespace lastmove::kayles {
namespace {

std::optional<Item> partner_of(const Pairing& pairing, Item item) {
    const auto found = std::lower_bound(pairing.begin(), pairing.end(), std::pair(item, Item{0}));
    if (found == pairing.end() || found->first != item) return std::nullopt;
    return found->second;
}

/// Whether the set holds the partner of each of its members.
bool is_paired(const Pairing& pairing, Items set) {
    return std::all_of(set.begin(), set.end(), [&](Item item) {
        const auto partner = partner_of(pairing, item);
        return partner && std::binary_search(set.begin(), set.end(), *partner);
    });
}

class PairSolver final : public Solver {
public:
    PairSolver(const PlacementBoard& board, Context& context)
        : Solver(context), board_(board), conflicts_(board), values_(conflicts_, context) {}

    Answer solve(const State& state, Question question) override {
        const ItemAnswer verdict = judge(static_cast<const PlacementState&>(state), question);
        Answer answer = answer_for(state.to_move(), verdict.wins);
        answer.nimber = verdict.nimber;
        if (verdict.move) answer.move = board_.spell(*verdict.move);
        if (values_.used_period()) answer.method = "period of paths";
        return answer;
    }

    std::uint64_t largest(const State& state) override {
        const auto& placed = static_cast<const PlacementState&>(state);
        return placed.taken().size() + largest_subset(placed.playable(), conflicts_, context());
    }

    Conflicts& conflicts() { return conflicts_; }
    Values& values() { return values_; }

private:
    ItemAnswer judge(const PlacementState& state, Question question) {
        const Items set = state.playable();
        if (board_.misere) return values_.misere(set, 0, question);
        // A position that was won by a pairing may be far too large to search, so play keeps to it.
        const Pairing& pairing = values_.pairing();
        if (is_paired(pairing, set)) return {.wins = false, .nimber = 0};
        if (!question.nimber && !state.taken().empty()) {
            const auto reply = partner_of(pairing, state.taken().back());
            if (reply && std::binary_search(set.begin(), set.end(), *reply) &&
                is_paired(pairing, conflicts_.after(set, *reply))) {
                return {.wins = true, .move = reply};
            }
        }
        return values_.normal(set, 0, question);
    }

    const PlacementBoard& board_;
    Conflicts conflicts_;
    Values values_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Position& /*position*/, const State& root,
                                    Context& context) {
    return std::make_unique<PairSolver>(static_cast<const PlacementState&>(root).board(), context);
}

std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& /*claim*/,
                                         Solver& solver, Context& context) {
    auto& own = static_cast<PairSolver&>(solver);
    return make_pair_guide(static_cast<const PlacementState&>(root), own.conflicts(), own.values(),
                           context);
}

}  // namespace lastmove::kayles
