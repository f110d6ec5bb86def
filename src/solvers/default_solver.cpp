// The solver of any game that has none of its own: the shared searches over its plain rules.
#include <algorithm>
#include <atomic>
#include <map>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "search/nimber.hpp"
#include "search/outcome.hpp"
#include "search/score.hpp"
#include "solvers/solver.hpp"

namespace lastmove {
namespace {

/// A state on the line of play that is being searched.
struct PlainNode {
    std::unique_ptr<State> state;
    std::vector<Move> moves;
    /// Of the state and the question.
    Key<2> key;
    bool same_mover;
    const PlainNode* parent;
    /// Which of the parent's moves led here.
    int move;
    std::size_t depth;
    /// The last node above it whose depth is 0 or a power of two.
    const PlainNode* milestone;
    /// The points of the move that led here, for the player who made it.
    Score gain = 0;
};

/// The moves that lead to a node, and then one of its own.
std::vector<Move> line_through(const PlainNode* node, int move) {
    std::vector<Move> line;
    for (; node != nullptr; move = node->move, node = node->parent)
        line.push_back(node->moves[move]);
    std::reverse(line.begin(), line.end());
    return line;
}

[[noreturn]] void refuse_repetition(const PlainNode& last) {
    std::vector<const PlainNode*> nodes;
    for (const PlainNode* node = &last; node != nullptr; node = node->parent) nodes.push_back(node);
    std::reverse(nodes.begin(), nodes.end());
    std::map<Key<2>, std::size_t> depths;
    std::vector<Move> line;
    while (depths.emplace(nodes[line.size()]->key, line.size()).second) {
        line.push_back(nodes[line.size()]->moves[nodes[line.size() + 1]->move]);
    }
    throw endless_play(line, depths[nodes[line.size()]->key]);
}

/// What the searches have in common. Each keeps its keys apart by a tag.
class PlainGame {
public:
    using Option = PlainNode;
    using Options = MoveList<Option, 4, true>;

    PlainGame(Table<2>& table, Word tag) : table_(table), tag_(tag) {}

    Table<2>& table() const { return table_; }
    static int score(const Option& option) { return static_cast<int>(option.moves.size()); }

    Option root(const State& state) const { return node_of(state.clone(), nullptr, 0); }

protected:
    /// A search that descends for ever in a finite game comes to go round one cycle, and then meets
    /// its milestone again (Brent's method).
    Option child(Worker& worker, const Option& node, int move) const {
        worker.tick();
        Option next = played(node, move);
        next.same_mover = next.state->to_move() == node.state->to_move();
        next.depth = node.depth + 1;
        next.milestone = (node.depth & (node.depth - 1)) == 0 ? &node : node.milestone;
        if (next.key == next.milestone->key) refuse_repetition(next);
        return next;
    }

    Option node_of(std::unique_ptr<State> state, const Option* parent, int move) const {
        Fingerprint fingerprint;
        fingerprint.add(tag_);
        add_text(fingerprint, state->key());
        table_.prefetch(fingerprint.key());
        std::vector<Move> moves = state->moves();
        return {std::move(state), std::move(moves), fingerprint.key(), false, parent, move, 0,
                nullptr};
    }

private:
    Option played(const Option& node, int move) const {
        try {
            std::unique_ptr<State> state = node.state->clone();
            state->play(node.moves[move]);
            return node_of(std::move(state), &node, move);
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            throw on_line(error, line_through(&node, move));
        }
    }

    Table<2>& table_;
    Word tag_;
};

/// The game in which draws count as wins for one of the players.
class PlainOutcomes : public PlainGame {
public:
    PlainOutcomes(Table<2>& table, Player has_draws, std::atomic<bool>& met_draw)
        : PlainGame(table, static_cast<Word>(has_draws)),
          has_draws_(has_draws),
          met_draw_(met_draw) {}

    /// A move that wins at once is left last in the list.
    std::optional<bool> list(Worker& worker, const Option& node, Options& options) const {
        if (node.moves.empty()) return winner_of(*node.state) == node.state->to_move();
        options.reserve(static_cast<int>(node.moves.size()));
        for (int move = 0; move < std::ssize(node.moves); ++move) {
            const Option& next = options.add(child(worker, node, move));
            if (!next.moves.empty()) continue;
            if (winner_of(*next.state) == node.state->to_move()) return true;
            options.truncate(options.size() - 1);
        }
        return std::nullopt;
    }

    /// Whether the player to move wins, and if so by which move.
    bool mover_wins(Worker& worker, const State& state, std::optional<Move>& move) const {
        const Option node = root(state);
        Options options;
        const std::optional<bool> at_once = list(worker, node, options);
        const int found = at_once ? options.size() - 1 : outcome::find_win(*this, worker, options);
        if (found >= 0) move = node.moves[options[found].move];
        return at_once.value_or(found >= 0);
    }

    /// For a node of the other search.
    bool is_lost(Worker& worker, const Option& twin) const {
        const Option node = node_of(twin.state->clone(), twin.parent, twin.move);
        return !outcome::memoised(table(), worker, node.key,
                                  [&] { return outcome::expand(*this, worker, node); });
    }

private:
    Player winner_of(const State& over) const {
        const Winner result = over.result();
        if (result != Winner::draw) return result == Winner::first ? Player::first : Player::second;
        met_draw_ = true;
        return has_draws_;
    }

    Player has_draws_;
    std::atomic<bool>& met_draw_;
};

class PlainNimbers : public PlainGame {
public:
    explicit PlainNimbers(const PlainOutcomes& outcomes)
        : PlainGame(outcomes.table(), 2), outcomes_(outcomes) {}

    /// With no move the nimber is 0, or in misère play 1.
    static Nimber most(const Option& option) {
        if (!option.moves.empty()) return static_cast<Nimber>(option.moves.size());
        return option.state->result() == win_for(option.state->to_move()) ? 1 : 0;
    }
    bool is_lost(Worker& worker, const Option& node) const {
        return outcomes_.is_lost(worker, node);
    }

    std::optional<Nimber> list(Worker& worker, const Option& node, Options& options) const {
        if (node.moves.empty()) return most(node);
        options.reserve(static_cast<int>(node.moves.size()));
        for (int move = 0; move < std::ssize(node.moves); ++move)
            options.add(child(worker, node, move));
        return std::nullopt;
    }

private:
    const PlainOutcomes& outcomes_;
};

class PlainScores : public PlainGame {
public:
    explicit PlainScores(Table<2>& table) : PlainGame(table, 3) {}

    static score::Bounds bounds(const Option& option) {
        return option.moves.empty() ? score::Bounds{0, 0} : score::Bounds{};
    }

    void list(Worker& worker, const Option& node, Options& options) const {
        options.reserve(static_cast<int>(node.moves.size()));
        for (int move = 0; move < std::ssize(node.moves); ++move) {
            Option next = child(worker, node, move);
            next.gain = sign_of(*node.state) * (points_of(next) - points_of(node));
            options.add(std::move(next));
        }
    }

    Answer solve(Worker& worker, const State& state) const {
        const Option node = root(state);
        Options options;
        list(worker, node, options);
        const auto [gain, best] = score::best_of(*this, worker, options);
        Answer answer = answer_with_gain(state, gain);
        if (best >= 0) answer.move = node.moves[options[best].move];
        return answer;
    }

private:
    static Score points_of(const Option& node) { return node.state->scoring().value().points; }
};

class DefaultSolver final : public Solver {
public:
    explicit DefaultSolver(Context& context)
        : Solver(context),
          table_(context.table<2>()),
          met_draw_(context.tuning().keeper != nullptr) {
        context.keep(table_, "plain rules 1");
    }

    Answer solve(const State& state, Question question) override {
        Answer answer;
        context().run([&](Worker& worker) {
            if (state.scoring()) {
                answer = PlainScores(table_).solve(worker, state);
                return;
            }
            const PlainOutcomes outcomes(table_, Player::second, met_draw_);
            std::optional<Move> move;
            const bool wins = outcomes.mover_wins(worker, state, move);
            answer = answer_for(state.to_move(), wins);
            // If no search has met a draw, the second player has won without one.
            if (answer.winner == Winner::second && met_draw_) {
                const PlainOutcomes other_way(table_, Player::first, met_draw_);
                std::optional<Move> other_move;
                if (other_way.mover_wins(worker, state, other_move) != wins)
                    answer.winner = Winner::draw;
                if (other_move) move = other_move;
            }
            answer.move = move;
            if (!question.nimber) return;
            const PlainNimbers nimbers(outcomes);
            answer.nimber = wins ? nimber::value_of_win(nimbers, worker, nimbers.root(state)) : 0;
        });
        return answer;
    }

private:
    Table<2>& table_;
    /// Set from the start if the table may hold what an earlier run found.
    std::atomic<bool> met_draw_;
};

}  // namespace

InputError endless_play(const std::vector<Move>& line, std::size_t first_time) {
    const std::string before =
        first_time == 0 ? "at the start" : "after move " + std::to_string(first_time);
    return InputError("play need not end: the line " + joined(line, " ") +
                      " comes back to the state " + before);
}

InputError on_line(const InputError& error, const std::vector<Move>& line) {
    if (line.empty()) return error;
    return InputError(error.cause() + "\n  on the line of play " + joined(line, " "), error.file(),
                      error.line());
}

std::unique_ptr<Solver> default_solver(Context& context) {
    return std::make_unique<DefaultSolver>(context);
}

}  // namespace lastmove
