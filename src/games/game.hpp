// The registry of games. Help, the readers, the shared tests and every front end go by it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "games/solver.hpp"
#include "lastmove/position.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

namespace proof {
class StepFinder;
}

/// Remarks on a state, in two forms.
struct Commentary {
    /// Indented lines, to follow those of a result.
    std::string text;
    /// One object, with no line end.
    std::string json;
};

enum class Board : std::uint8_t { graph, cards, formula };

enum class Direction : std::uint8_t { undirected, directed, either };

/// Every function here gets a position that `prepared` has returned, unless it says otherwise.
struct Game {
    std::string_view name;
    /// One line for `lastmove list games`.
    std::string_view summary;
    std::string_view alias{};
    Board board = Board::graph;
    Direction direction = Direction::undirected;
    /// The keys that its positions may have besides those of its board: some of "chosen",
    /// "tokens", "heights", "mover", "directed", "distinct" and "words".
    std::vector<std::string_view> keys{};
    /// Set if the name fixes the play: whether that is misère.
    std::optional<bool> misere{};
    /// Whether it has nimbers in normal play.
    bool impartial = false;
    /// Whether `Solver::largest` applies.
    bool placement = false;
    /// Whether loops, parallel edges and paths count; other games ignore the first two and refuse
    /// the third.
    bool multigraph = false;
    /// How many tokens `--start` places.
    int tokens = 0;
    /// A release that corrects an answer of this game raises it by one. Checkpoints and shards
    /// that were stored under a lower revision are then solved again.
    unsigned revision = 0;

    /// The plain rules, before the `after` moves. Throws InputError for an invalid position.
    /// The state does not refer to the position, which may be gone before it.
    std::unique_ptr<State> (*start)(const Position& position) = nullptr;

    /// Optional: a tuned solver. `root` is the state after the `after` moves; the solver is asked
    /// only about it and the states that follow it. The arguments outlive the solver.
    std::unique_ptr<Solver> (*solver)(const Position& position, const State& root,
                                      Context& context) = nullptr;

    /// Optional, in place of `split_list`: the moves of a typed line of play.
    std::vector<Move> (*split_moves)(const Position& position, std::string_view line) = nullptr;

    /// Optional: an answer, with its move, for a position that has an unbuilt `family` and no
    /// `after` moves. Not called with theory off.
    std::optional<Answer> (*family_theory)(const Position& position, Question question,
                                           Context& context) = nullptr;

    /// Optional, for one-token games: an answer, with its move, for a token on each vertex in turn,
    /// if that is cheaper than solving them one by one. Those of deleted vertices are ignored.
    std::optional<std::vector<Answer>> (*all_starts)(const Position& position, Question question,
                                                     Context& context) = nullptr;

    /// Optional. `rules` has no graph, and at most `misere` and `distinct` set. May return null.
    std::unique_ptr<TinySolver> (*tiny)(const Position& rules, Question question,
                                        const Tuning& tuning) = nullptr;

    /// Optional, for a game that cannot start until its tokens are placed: the view without them.
    View (*board_view)(const Position& position) = nullptr;

    /// Optional: finds the steps that the states' `check_step` checks. May return null. The
    /// arguments outlive the finder.
    std::unique_ptr<proof::StepFinder> (*step_finder)(const State& root, Solver& solver,
                                                      Context& context) = nullptr;

    /// Optional: what theory says about a state with no search, for `solve --explain`.
    Commentary (*comment)(const State& state) = nullptr;

    bool has_key(std::string_view key) const;
};

const std::vector<Game>& games();

/// By name or alias; null if there is none.
const Game* find_game(std::string_view name);

/// As `suggestion`, among the games' names.
std::string game_suggestion(std::string_view typed);

/// Throws an InputError, with a suggestion, if there is none.
const Game& game_named(std::string_view name);

// Each family of games lists its own, in its folder under solvers/.
void add_kayles_games(std::vector<Game>& list);
void add_general_position_games(std::vector<Game>& list);
void add_geography_games(std::vector<Game>& list);
void add_edge_geography_games(std::vector<Game>& list);
void add_durak_games(std::vector<Game>& list);
void add_qbf_games(std::vector<Game>& list);

}  // namespace lastmove
