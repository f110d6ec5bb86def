// A compiled game as the shared searches see it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "search/adaptive_table.hpp"
#include "search/history.hpp"
#include "search/nimber.hpp"
#include "search/outcome.hpp"
#include "search/score.hpp"
#include "solvers/written/machine.hpp"
#include "solvers/written/state_keys.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

struct CompiledNode {
    const Word* state;
    Key<2> key;
    const CompiledNode* parent;
    /// The last node above it whose depth is 0 or a power of two.
    const CompiledNode* milestone;
    std::int64_t gain;
    std::uint32_t depth;
    /// The move that led here: its place among those of the parent, and a hash of its picks.
    int index;
    std::uint32_t move;
    /// At least the number of its moves, if the program counts all of them.
    int moves;
    int score;
    History::Slots slots;
    Side side;

    static constexpr bool same_mover = false;
};

struct CompiledNodes : MoveList<CompiledNode, 24, true> {
    MoveList<Word, 96, true> states;
};

/// What a search asks. The first two are for who wins, when draws count as wins for one side.
enum class Asked : std::uint8_t { left_has_draws, right_has_draws, nimber, score };

/// What the searches of one game have in common.
template <int Words>
struct CompiledGame {
    struct WorkerData {
        Machine<Words> machine;
        History history{};
    };

    CompiledGame(const Program& compiled, const Rules& source, bool is_misere,
                 StateKeys<Words> state_keys, Context& context, const std::string& meaning)
        : program(compiled),
          rules(source),
          misere(is_misere),
          board(compiled, source.uses_edges),
          keys(std::move(state_keys)),
          table(context, keys.bits(), meaning),
          impartial(source.is_impartial()) {
        for (unsigned worker = 0; worker < context.threads(); ++worker)
            workers.push_back({{program, board}});
    }

    void set_graph(const Graph& graph, Vertex columns) {
        board.fill(graph, columns);
        for (WorkerData& worker : workers) worker.machine.set_up();
    }

    /// For the side that is to move and has no move: 1 for a win, 0 for a draw and -1 for a loss.
    LASTMOVE_INLINE int value_if_stuck(Side side) const {
        if (rules.finish == Finish::last_move) return misere ? 1 : -1;
        if (rules.finish == Finish::draw) return 0;
        return (rules.finish == Finish::left_wins) == (side == Side::left) ? 1 : -1;
    }

    const Program& program;
    const Rules& rules;
    bool misere;
    BoardTables<Words> board;
    StateKeys<Words> keys;
    AdaptiveTable table;
    bool impartial;
    Word salt = 0;
    /// Past this many nodes a search stops as at a time limit.
    std::uint64_t most_nodes = UINT64_MAX;
    mutable std::vector<WorkerData> workers;
};

/// Lists the options of a node, for one question.
template <int Words>
class Lister {
public:
    using Option = CompiledNode;
    using Options = CompiledNodes;

    Lister(const CompiledGame<Words>& game, Asked asked)
        : game_(game), program_(game.program), asked_(asked) {
        const bool left_gains = game.rules.finish != Finish::left_minimises;
        for (const Side side : {Side::left, Side::right}) {
            const int sign = (side == Side::left) == left_gains ? 1 : -1;
            signs_[index_of(side)] = sign;
            // Where points only pile up, the side that wants them wants a long game.
            const bool likes_moves =
                asked == Asked::score &&
                std::min(sign * program_.least_points, sign * program_.most_points) > 0;
            next_weights_[index_of(side)] = likes_moves ? -move_weight : move_weight;
        }
        own_weight_ = asked == Asked::score || game.impartial || game.misere ? 0 : move_weight;
        history_weight_ = program_.is_walk ? 0 : game.impartial ? 1 : 6;
    }

    LASTMOVE_INLINE const AdaptiveTable& table() const { return game_.table; }
    LASTMOVE_INLINE static int score(const Option& option) { return option.score; }
    LASTMOVE_INLINE void learn(Worker& worker, const Option& option, bool won) const {
        game_.workers[worker.index()].history.record(option.slots, won);
    }

    Option root(const Word* state, Side side) const {
        return {state, key_of(state, side), nullptr, nullptr, 0, 0, 0, 0, INT32_MAX, 0, {}, side};
    }

protected:
    LASTMOVE_INLINE static int index_of(Side side) { return static_cast<int>(side); }

    LASTMOVE_INLINE Key<2> key_of(const Word* state, Side side) const {
        const int turn = game_.impartial ? 0 : index_of(side);
        return game_.keys.key(state, game_.salt << 3 | static_cast<Word>(asked_) << 1 | turn);
    }

    /// Whether a side that is to move and has no move wins.
    LASTMOVE_INLINE bool wins_if_stuck(Side side) const {
        const int value = game_.value_if_stuck(side);
        return value == 0 ? index_of(side) == static_cast<int>(asked_) : value > 0;
    }

    /// If `ForWinner`, children that are decided are left out, and the result says whether the
    /// mover wins if that is then plain. A child that wins at once is left last in the list.
    template <bool ForWinner>
    LASTMOVE_INLINE std::optional<bool> list_children(Worker& worker, const Option& node,
                                                      Options& options) const {
        check_for_repetition(node);
        auto& [machine, history] = game_.workers[worker.index()];
        Word* const words = machine.words();
        const int size = program_.state_words;
        const Side next = opponent(node.side);
        const bool stuck_child_wins = ForWinner && !wins_if_stuck(next);
        int children = 0;
        const auto add = [&](const Emission& child, ChildResult result)
            __attribute__((always_inline)) {
            ++children;
            const auto moves = static_cast<int>(words[child.moves[index_of(next)]]);
            if (ForWinner && result == ChildResult::open && moves == 0)
                result = stuck_child_wins ? ChildResult::won : ChildResult::lost;
            if (result == ChildResult::lost) return false;
            Option& option = options.extend();
            option.index = children - 1;
            if (result == ChildResult::won) return true;
            for (const int place : child.state) options.states.add(words[place]);
            Word move = child.line * 2 + index_of(next);
            for (const int place : child.picks) move = move * 1021 + words[place];
            option.move = move;
            option.moves = moves;
            option.gain = 0;
            for (const int place : ForWinner ? std::span<const int>() : child.points) {
                option.gain +=
                    signs_[index_of(node.side)] * static_cast<std::int64_t>(words[place]);
            }
            option.score = -own_weight_ * static_cast<int>(words[child.moves[index_of(node.side)]]);
            return false;
        };
        bool won = false;
        try {
            for (int word = 0; word < size; ++word) words[word] = node.state[word];
            if (!program_.narrowed.empty())
                machine.run(program_.narrow[index_of(node.side)], never);
            won = machine.run(program_.list[index_of(node.side)], add);
        } catch (const OutOfRange&) {
            refuse(node);
        }
        for (int index = 0; index < options.size() && !won; ++index) {
            Option& option = options[index];
            Word* const state = options.states.begin() + static_cast<std::ptrdiff_t>(index) * size;
            option.state = state;
            option.key = key_of(state, next);
            table().prefetch(option.key);
            option.side = next;
            option.parent = &node;
            option.depth = node.depth + 1;
            option.milestone = (node.depth & (node.depth - 1)) == 0 ? &node : node.milestone;
            option.slots = History::slots_for(option.move, Word{node.move} << 32 | option.move);
            option.score += next_weights_[index_of(node.side)] * option.moves -
                            history_weight_ * history.success(option.slots) / 4;
            if (!ForWinner)
                option.score -= point_weight * static_cast<int>(std::clamp<std::int64_t>(
                                                   option.gain, -1'000'000, 1'000'000));
        }
        worker.tick(children + 1);
        if (worker.nodes() > game_.most_nodes) throw Stopped(Stopped::Reason::time);
        if (won) return true;
        if (ForWinner && children == 0) return wins_if_stuck(node.side);
        return std::nullopt;
    }

    const CompiledGame<Words>& game_;
    const Program& program_;
    /// What a point is worth to each side.
    int signs_[2]{};

private:
    /// What one move more or less, and one point, weigh in the order of options.
    static constexpr int move_weight = 8;
    static constexpr int point_weight = 16;

    static constexpr auto never = [](const Emission&, ChildResult) { return false; };

    /// A search that descends for ever in a finite game comes to go round one cycle, and then meets
    /// its milestone again (Brent's method).
    LASTMOVE_INLINE void check_for_repetition(const Option& node) const {
        const Option* const earlier = node.milestone;
        if (earlier == nullptr || earlier->key[0] != node.key[0] || earlier->side != node.side)
            return;
        if (std::equal(node.state, node.state + program_.key_words, earlier->state)) refuse(node);
    }

    [[noreturn]] __attribute__((noinline)) void refuse(const Option& last) const {
        FaultyLine line;
        for (const Option* node = &last; node->parent != nullptr; node = node->parent) {
            line.moves.push_back(node->index);
        }
        std::reverse(line.moves.begin(), line.moves.end());
        throw std::move(line);
    }

    Asked asked_;
    /// What each move of the next player, and each of the mover's own, adds to an option's score.
    int next_weights_[2]{};
    int own_weight_;
    /// In quarters. What has won elsewhere says less where both players have the same moves. In a
    /// walk a fixed order is better, as it makes more lines of play meet.
    int history_weight_;
};

/// The game for outcome.hpp.
template <int Words>
class CompiledOutcomes : public Lister<Words> {
public:
    using Lister<Words>::Lister;

    LASTMOVE_INLINE std::optional<bool> list(Worker& worker, const CompiledNode& node,
                                             CompiledNodes& options) const {
        return this->template list_children<true>(worker, node, options);
    }

    /// For a node of the search for nimbers.
    bool is_lost(Worker& worker, CompiledNode node) const {
        node.key = this->key_of(node.state, node.side);
        return !outcome::memoised(this->table(), worker, node.key,
                                  [&] { return outcome::expand(*this, worker, node); });
    }
};

/// The game for nimber.hpp, and the one for score.hpp.
template <int Words>
class CompiledValues : public Lister<Words> {
public:
    CompiledValues(const CompiledGame<Words>& game, Asked asked)
        : Lister<Words>(game, asked), outcomes_(game, Asked::left_has_draws) {}

    __attribute__((noinline)) std::optional<Nimber> list(Worker& worker, const CompiledNode& node,
                                                         CompiledNodes& options) const {
        this->template list_children<false>(worker, node, options);
        if (options.size() == 0 && this->game_.misere) return 1;
        return std::nullopt;
    }

    bool is_lost(Worker& worker, const CompiledNode& node) const {
        return outcomes_.is_lost(worker, node);
    }
    LASTMOVE_INLINE Nimber most(const CompiledNode& node) const {
        if (!this->program_.counts_all_moves) return nimber::whole_value;
        return std::max<Nimber>(node.moves, this->game_.misere ? 1 : 0);
    }

    /// If no move can lose points, or none can win any, then neither can the rest of the game,
    /// and a state that has a move gets at least the points of one.
    LASTMOVE_INLINE score::Bounds bounds(const CompiledNode& node) const {
        if (node.moves == 0) return {0, 0};
        const Program& program = this->program_;
        const Points moves = program.counts_exactly ? 1 : 0;
        const Points least =
            program.least_points >= 0 ? moves * program.least_points : -score::Bounds::endless;
        const Points most =
            program.most_points <= 0 ? moves * program.most_points : score::Bounds::endless;
        return this->signs_[this->index_of(node.side)] > 0 ? score::Bounds{least, most}
                                                           : score::Bounds{-most, -least};
    }

private:
    using Points = score::Points;

    CompiledOutcomes<Words> outcomes_;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL
