// What a game is, and the registry of games. Help, the readers and every front end go by it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/setting.hpp"
#include "lastmove/position.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

/// Remarks on a state, in two forms.
struct Commentary {
    /// Indented lines, to follow those of a result.
    std::string text;
    /// One object, with no line end.
    std::string json;
};

/// What a point is worth to the player to move, in a game for a score: 1 or -1.
inline int sign_of(const State& state) {
    return state.scoring().value().maximiser == state.to_move() ? 1 : -1;
}

enum class Board : std::uint8_t { graph, cards, formula };

enum class Direction : std::uint8_t { undirected, directed, either };

/// Every function here gets a position that `prepared` has returned, unless it says otherwise.
struct Game {
    std::string name;
    /// One line for `lastmove list games`.
    std::string summary{};
    std::string alias{};
    /// The game that this one is, if its name only fixes whether play is misère.
    std::string variant_of{};
    /// The text that an unregistered game was made from. Without it, its positions cannot be
    /// stored.
    std::string rules{};
    /// The entry of solvers/registry.cpp that solves it. With none, its plain rules are searched.
    std::string tuned_solver{};
    Board board = Board::graph;
    Direction direction = Direction::undirected;
    std::vector<Setting> settings{};
    /// Set if the name fixes the play: whether that is misère.
    std::optional<bool> misere{};
    /// Whether it has nimbers in normal play.
    bool impartial = false;
    /// Whether play may end in a draw.
    bool may_draw = false;
    /// If it has no canonical forms even in normal play, why not: "its turns do not alternate".
    std::string lacks_values{};
    /// Whether its states have a `scoring`.
    bool for_score = false;
    /// Whether `Solver::largest` applies.
    bool placement = false;
    /// Whether loops, parallel edges and paths count; other games ignore the first two and refuse
    /// the third.
    bool multigraph = false;
    /// Whether a move is an edge, spelt "a-b".
    bool plays_edges = false;
    /// Whether a move of a written game may be other than one vertex, or than one edge.
    bool compound_moves = false;
    /// Whether parallel edges change nothing, although it is a `multigraph` for its loops.
    bool ignores_repeats = false;
    /// How many vertices its `tokens_setting` holds.
    int tokens = 0;
    /// A release that corrects an answer of this game raises it by one. Checkpoints and shards
    /// that were stored under a lower revision are then solved again.
    unsigned revision = 0;

    /// The plain rules, before the `after` moves. Throws InputError for an invalid position.
    /// The state does not refer to the position, which may be gone before it.
    std::function<std::unique_ptr<State>(const Position&)> start{};

    /// Optional, in place of `split_list`: the moves of a typed line of play.
    std::function<std::vector<Move>(const Position&, std::string_view line)> split_moves{};

    /// Optional: whether the tokens may start on these vertices. By default they may start on any.
    std::function<bool(const Position&, const std::vector<Vertex>& tokens)> allows_start{};

    /// Optional, for a game that cannot start until its tokens are placed: the view without them.
    std::function<View(const Position&)> board_view{};

    /// Optional: what theory says about a state with no search, for `solve --explain`.
    std::function<Commentary(const State&)> comment{};

    /// Optional: vertices that, with the player to move, decide a state's future. Two states are
    /// then the same game if an automorphism of the graph takes one's vertices to the other's.
    std::function<std::vector<Vertex>(const State&)> deciding_vertices{};

    /// Set by `unregistered`, for `set_game`.
    std::weak_ptr<const Game> self{};

    /// Null if it has none of this name.
    const Setting* setting(std::string_view setting_name) const;
    /// Whether it cannot start because a required setting is left out.
    bool lacks_setting(const Position& position) const;
};

/// Those that are built in or registered.
const std::deque<Game>& games();

/// Those, and then the library of written games, which this call has to read.
std::vector<const Game*> games_with_library();

/// Makes a game known by its name, to every front end. No other thread may be using the library.
/// Throws InputError if the name is taken.
const Game& register_game(Game game);

/// A game that is known only to the positions that `set_game` gives it to, and lives as they do.
std::shared_ptr<const Game> unregistered(Game game);

/// By name or alias, or from the library; null if there is none.
const Game* find_game(std::string_view name);

/// As `suggestion`, among the games' names.
std::string game_suggestion(std::string_view typed);

/// Throws an InputError, with a suggestion, if there is none.
const Game& game_named(std::string_view name);

/// The game of each name.
std::vector<const Game*> games_named(const std::vector<std::string_view>& names);

/// The game of a Position, ReadOptions or Job. Throws as `game_named` does.
template <class Holder>
const Game& game_of(const Holder& holder) {
    return holder.definition ? *holder.definition : game_named(holder.game);
}

/// The same, but null if it names no game.
template <class Holder>
const Game* find_game_of(const Holder& holder) {
    return holder.game.empty() && !holder.definition ? nullptr : &game_of(holder);
}

template <class Holder>
void set_game(Holder& holder, const Game& game) {
    holder.game = game.name;
    holder.definition = game.self.lock();
}

/// A position of the game, with an empty board.
Position blank_position(const Game& game);

/// The game of a deal or a formula that names none: the first that is played on such a board.
const Game& default_game(Board board);

/// The first game that has this setting, for input that holds it and names no game.
const Game& game_with_setting(std::string_view name);

/// The settings of registered games that have a JSON key or an option of their own, each once.
const std::vector<Setting>& standard_settings();

/// The game's own setting of this name, or else the standard one, or else null. `game` may be null.
const Setting* find_setting(const Game* game, std::string_view name);

/// The same, but throws an InputError with a suggestion if there is none.
const Setting& setting_named(const Game* game, std::string_view name);

// Each family of games lists its own, in its folder under games/.
void add_placement_games(std::vector<Game>& list);
void add_geography_games(std::vector<Game>& list);
void add_edge_geography_games(std::vector<Game>& list);
void add_durak_games(std::vector<Game>& list);
void add_qbf_games(std::vector<Game>& list);

/// The game that a text in the rule language defines. `file` is for messages. Throws InputError.
std::shared_ptr<const Game> written_game(std::string text, std::string file = {});

}  // namespace lastmove
