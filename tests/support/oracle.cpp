#include "support/oracle.hpp"

#include <set>
#include <sstream>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove::test {
namespace {

std::unique_ptr<State> child_of(const State& state, const Move& move) {
    auto child = state.clone();
    child->play(move);
    return child;
}

/// What is wrong with a result, or "".
std::string fault_in(const Result& result, const Options& asked, const State& root,
                     Oracle& oracle) {
    const Winner winner = oracle.winner(root);
    if (result.winner != winner) return "the winner is " + std::string(to_string(winner));
    if (asked.nimber && result.nimber != oracle.nimber(root)) return "wrong nimber";
    const std::vector<Move> moves = root.moves();
    const bool has_move = !moves.empty() && winner != win_for(other(root.to_move()));
    if (result.move.has_value() != has_move) return "a move is missing, or one too many";
    if (has_move && std::find(moves.begin(), moves.end(), *result.move) == moves.end()) {
        return "the move " + *result.move + " is not among the legal ones";
    }
    if (has_move && oracle.winner(*child_of(root, *result.move)) != winner) {
        return "the move " + *result.move + " throws the game away";
    }
    if (asked.moves) {
        if (!result.moves || result.moves->size() != moves.size()) return "moves are missing";
        for (const MoveValue& value : *result.moves) {
            const auto child = child_of(root, value.move);
            if (value.winner != oracle.winner(*child) ||
                (asked.nimber && value.nimber != oracle.nimber(*child))) {
                return "wrong value for the move " + value.move;
            }
        }
    }
    if (asked.line) {
        if (!result.line) return "the line is missing";
        const auto state = root.clone();
        for (const Move& move : *result.line) {
            state->play(move);
            if (oracle.winner(*state) != winner) return "the line goes wrong at " + move;
        }
        if (!state->moves().empty()) return "the line ends early";
    }
    return "";
}

std::string describe(const Position& position) {
    std::ostringstream out;
    out << position.game << (position.misere ? " misere " : " ") << position.name << " vertices "
        << position.graph.vertices << (position.graph.directed ? " arcs" : " edges");
    for (const Edge& edge : position.graph.edges) {
        out << ' ' << edge.from << '-' << edge.to;
        if (edge.length > 1) out << '*' << edge.length;
    }
    out << " chosen " << testing::PrintToString(position.settings.numbers("chosen")) << " tokens "
        << testing::PrintToString(position.settings.numbers("tokens")) << " heights "
        << testing::PrintToString(std::vector<int>(position.settings.numbers("heights").begin(),
                                                   position.settings.numbers("heights").end()))
        << " mover " << position.settings.flag("mover")
        << (position.settings.flag("distinct") ? " distinct" : "");
    for (const auto* hand : {&position.deal.attacker, &position.deal.defender}) {
        for (const Card& card : *hand) out << ' ' << card.suit << ':' << card.rank;
        if (!hand->empty()) out << " /";
    }
    out << " after " << joined(position.after, " ");
    return out.str();
}

}  // namespace

Winner Oracle::winner(const State& state) {
    const std::string key = state.key();
    if (const auto known = winners_.find(key); known != winners_.end()) return known->second;
    const std::vector<Move> moves = state.moves();
    Winner best = moves.empty() ? state.result() : win_for(other(state.to_move()));
    for (const Move& move : moves) {
        const Winner value = winner(*child_of(state, move));
        if (value != win_for(other(state.to_move()))) best = value;
        if (value == win_for(state.to_move())) break;
    }
    return winners_[key] = best;
}

Nimber Oracle::nimber(const State& state) {
    const std::string key = state.key();
    if (const auto known = nimbers_.find(key); known != nimbers_.end()) return known->second;
    std::set<Nimber> options;
    for (const Move& move : state.moves()) options.insert(nimber(*child_of(state, move)));
    Nimber least = options.empty() && state.result() == win_for(state.to_move()) ? 1 : 0;
    while (options.contains(least)) ++least;
    return nimbers_[key] = least;
}

Winner plain_winner(const Position& position) { return Oracle().winner(*start(position)); }

std::vector<Variant> engine_variants() {
    const Options search{.theory = false, .threads = 1};
    return {{},
            {search},
            {search, {.least_words = 2}},
            {search, {.least_words = 4}},
            {search, {.least_words = 5}},
            {search, {.most_kernels = Kernels::portable}},
            {search, {.most_kernels = Kernels::avx2}},
            {search, {.table_bytes = 256}},
            {{.theory = false, .threads = 3}, {.eager_threads = true}}};
}

std::vector<Variant> rule_variants(std::uint32_t rules) {
    const Options search{.theory = false, .threads = 1};
    std::vector<Variant> variants{{search}, {search, {.disabled_rules = rules}}};
    for (std::uint32_t rest = rules; rest != 0; rest &= rest - 1) {
        variants.push_back({search, {.disabled_rules = rest & -rest}});
    }
    return variants;
}

testing::AssertionResult matches_rules(const Position& position,
                                       const std::vector<Variant>& variants) {
    const Game& game = game_of(position);
    const auto root = start(position);
    Oracle oracle;
    for (std::size_t index = 0; index < variants.size(); ++index) {
        // The winner alone is often found another way than with everything else.
        for (const bool everything : {false, true}) {
            Options options = variants[index].options;
            options.nimber = everything && game.impartial;
            options.moves = options.line = everything;
            const Result result = solve(position, options, variants[index].tuning);
            const std::string fault = fault_in(result, options, *root, oracle);
            if (fault.empty()) continue;
            return testing::AssertionFailure() << fault << " (variant " << index << ", "
                                               << result.method << "): " << describe(position);
        }
    }
    return testing::AssertionSuccess();
}

std::string input_error(FunctionRef<void()> action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace lastmove::test
