#include "proof/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/text.hpp"
#include "proof/verifier/steps.hpp"
#include "solvers/canonical_form.hpp"
#include "solvers/measure.hpp"
#include "solvers/session.hpp"

namespace lastmove::proof {
namespace {

using Role = StrategyMove::Role;

class StrategyFinder {
public:
    StrategyFinder(Session& session, bool nimbers) : session_(session), nimbers_(nimbers) {}

    /// Fills in what follows a move, after which the claim is true of the state. A move stays where
    /// it is once it is in the tree, so later lines can point to it.
    void go_on(const State& state, const Claim& claim, StrategyMove& last) {
        if (nimbers_ && claim.kind == Claim::nimber_is) last.nimber = claim.nimber;
        const std::vector<Move> moves = state.moves();
        if (moves.empty()) {
            last.ending = ending_of(state);
            if (nimbers_) last.nimber = state.result() == win_for(state.to_move()) ? 1 : 0;
            return;
        }
        const auto [entry, is_new] =
            met_.try_emplace(name_of(state, claim), Met{&last, state.key()});
        if (!is_new) {
            references_.emplace_back(&last, entry->second.move);
            last.by_symmetry = entry->second.key != state.key();
        } else if (!claim.chooses(state.to_move())) {
            last.next.reserve(claim.nimber + moves.size());
            for (Nimber lesser = 0; lesser < claim.nimber; ++lesser) {
                const Claim refuted{Claim::nimber_is_not, lesser};
                play(state, refuted, best_move(state, refuted).value(), Role::offered, last);
            }
            for (const Move& move : moves) play(state, claim, move, Role::answered, last);
        } else if (const std::optional<Move> move = best_move(state, claim)) {
            play(state, claim, *move, Role::chosen, last);
        } else {
            // No option has the nimber, so the state's own is less.
            met_.erase(entry);
            go_on(state, {Claim::nimber_is, *session_.solver().solve(state, {true}).nimber}, last);
        }
    }

    /// Numbers the states that are referred to, in the order of their lines.
    void add_labels(std::vector<StrategyTree>& trees) {
        for (const auto& reference : references_) reference.second->label = 1;
        int labels = 0;
        const auto number = [&](const auto& self, StrategyMove& move) -> void {
            if (move.label != 0) move.label = ++labels;
            for (StrategyMove& next : move.next) self(self, next);
        };
        for (StrategyTree& tree : trees) number(number, tree.start);
        for (const auto& [from, to] : references_) from->goes_on_at = to->label;
    }

private:
    struct Met {
        StrategyMove* move;
        std::string key;
    };

    static std::string ending_of(const State& state) {
        if (const auto scoring = state.scoring()) return fmt::format("score {}", scoring->points);
        const Winner winner = state.result();
        return std::string(to_string(winner)) + (winner == Winner::draw ? "" : " wins");
    }

    /// The scores at the ends of lines are totals, so the points so far tell states apart.
    std::string name_of(const State& state, const Claim& claim) const {
        constexpr Vertex most_vertices_for_symmetry = 256;
        const Position& position = session_.position();
        const bool symmetric = session_.game().deciding_vertices && !position.graph.directed &&
                               position.graph.vertices <= most_vertices_for_symmetry;
        return fmt::format("{},{},{}", claim.text(), to_string(state.to_move()),
                           symmetric ? canonical_form(position, state) : state.key());
    }

    void play(const State& state, const Claim& claim, const Move& move, Role role,
              StrategyMove& last) {
        if (++moves_ > most_strategy_moves) {
            throw LimitError(fmt::format(
                "the strategy has more than {} moves, too many to read; --proof has no such limit",
                with_commas(most_strategy_moves)));
        }
        const std::unique_ptr<State> next = state.clone();
        next->play(move);
        go_on(*next, claim.next().less_gain(state, *next),
              last.next.emplace_back(StrategyMove{move, state.to_move(), role}));
    }

    bool is_true(const State& state, const Claim& claim) {
        const Answer answer = session_.solver().solve(state, {.nimber = claim.nimber > 0});
        if (claim.on_score()) return claim.follows_from(*answer.score - state.scoring()->points);
        if (!claim.on_nimber()) return claim.holds_for(answer.winner);
        return claim.holds_for(answer.nimber.value_or(answer.winner == win_for(state.to_move())));
    }

    /// Of the moves that keep the claim: one that ends the game or goes on at another line, or else
    /// that leaves the fewest moves.
    std::optional<Move> best_move(const State& state, const Claim& claim) {
        // Where play can go round, only the solver's move is sure to bring a win nearer.
        if (claim.kind == Claim::wins && session_.position().deal.transfer) {
            return session_.solver().answer(state, {.move = true}).move;
        }
        std::vector<std::pair<std::size_t, Move>> by_cost;
        for (const Move& move : state.moves()) {
            const std::unique_ptr<State> next = state.clone();
            next->play(move);
            const bool met = met_.contains(name_of(*next, claim.next().less_gain(state, *next)));
            by_cost.emplace_back(met ? 1 : 2 * next->moves().size(), move);
        }
        std::ranges::stable_sort(by_cost, {}, [](const auto& entry) { return entry.first; });
        for (const auto& [cost, move] : by_cost) {
            const std::unique_ptr<State> next = state.clone();
            next->play(move);
            if (is_true(*next, claim.next().less_gain(state, *next))) return move;
        }
        if (claim.nimber == 0) throw std::logic_error("no move keeps the solver's value");
        return std::nullopt;
    }

    Session& session_;
    bool nimbers_;
    std::size_t moves_ = 0;
    std::map<std::string, Met> met_;
    std::vector<std::pair<StrategyMove*, StrategyMove*>> references_;
};

std::string heading_for(const Claim& claim, const Result& result) {
    if (result.nimber) return claim.text();
    if (claim.on_nimber()) return fmt::format("the {} player wins", to_string(result.winner));
    if (!claim.on_score()) return claim.text();
    return fmt::format("the {} player makes the score at {} {}", to_string(claim.player),
                       claim.kind == Claim::at_least ? "least" : "most", result.score.value_or(0));
}

std::string phrase_for(const StrategyMove& move) {
    const std::string remark = remark_on(move);
    return fmt::format("{}{} {} {}{}{}", move.role == Role::answered ? "if " : "",
                       to_string(move.mover), move.role == Role::offered ? "could play" : "plays",
                       printable(move.move), remark.empty() ? "" : " [" + remark + "]",
                       move.label != 0 ? fmt::format(" ({})", move.label) : "");
}

/// A line goes on for as long as the strategy makes the moves, and nothing refers to their states.
void append_lines(const StrategyMove& last, std::size_t depth, std::string& text) {
    for (const StrategyMove& first : last.next) {
        const StrategyMove* move = &first;
        text.append(2 * depth, ' ').append(phrase_for(*move));
        while (move->label == 0 && move->next.size() == 1 && move->next[0].role == Role::chosen) {
            move = move->next.data();
            text += ", " + phrase_for(*move);
        }
        text += '\n';
        append_lines(*move, depth + 1, text);
    }
}

}  // namespace

Strategy find_strategy(const Position& position, const Options& options) {
    Strategy strategy;
    strategy.result = unknown_if_stopped(position, [&] {
        Session session(position, options);
        Result result = session.solve_root(options);
        if (!result.limit.empty()) return result;
        const Budget::Scope scope(&session.context().budget());
        const std::vector<Claim> claims = claims_for(session.root(), session.game().impartial,
                                                     result.winner, result.nimber, result.score);
        StrategyFinder finder(session, options.nimber);
        std::vector<StrategyTree> trees(claims.size());
        for (std::size_t index = 0; index < claims.size(); ++index) {
            trees[index].claim = heading_for(claims[index], result);
            finder.go_on(session.root(), claims[index], trees[index].start);
        }
        finder.add_labels(trees);
        strategy.trees = std::move(trees);
        return result;
    });
    return strategy;
}

std::string remark_on(const StrategyMove& move) {
    std::vector<std::string> parts;
    if (move.nimber) parts.push_back(fmt::format("nimber {}", *move.nimber));
    if (!move.ending.empty()) parts.push_back(move.nimber ? "no move is left" : move.ending);
    if (move.goes_on_at != 0) {
        parts.push_back(
            fmt::format("as at ({}){}", move.goes_on_at, move.by_symmetry ? ", by symmetry" : ""));
    }
    return joined(parts, ", ");
}

std::string strategy_text(const Strategy& strategy) {
    std::string text;
    for (const StrategyTree& tree : strategy.trees) {
        const std::string& name = strategy.result.name;
        text += (name.empty() ? "" : printable(name) + ": ") + tree.claim;
        if (tree.start.label != 0) text += fmt::format(" ({})", tree.start.label);
        text += tree.start.next.empty() ? ", as the game is over\n" : "\n";
        append_lines(tree.start, 1, text);
    }
    return text;
}

}  // namespace lastmove::proof
