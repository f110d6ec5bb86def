// Games that are rules and nothing else are drawn, played and proved with no other line.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <sstream>

#include "api/questions.hpp"
#include "api/terminal_game.hpp"
#include "batch/stream.hpp"
#include "core/graph.hpp"
#include "core/names.hpp"
#include "games/game.hpp"
#include "lastmove/draw.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "lastmove/proof.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using api::Json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Col: each player in turn paints a vertex that has no neighbour of that player's colour.
class Col final : public State {
public:
    explicit Col(const Position& position)
        : graph_(position.graph), names_(position.graph), colours_(graph_.size(), '.') {}

    std::unique_ptr<State> clone() const override { return std::make_unique<Col>(*this); }
    Player to_move() const override { return to_move_; }
    Winner result() const override { return win_for(other(to_move_)); }
    std::string key() const override { return colours_ + own_colour(); }

    std::vector<Move> moves() const override {
        std::vector<Move> list;
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
            if (may_paint(vertex)) list.push_back(names_.spell(vertex));
        }
        return list;
    }

    Move play(std::string_view move) override {
        const Vertex vertex = names_.find(move);
        if (!may_paint(vertex)) throw InputError("that vertex cannot have your colour");
        colours_[vertex] = own_colour();
        to_move_ = other(to_move_);
        return names_.spell(vertex);
    }

    View view() const override {
        View view{{{"blue", Style::filled, Player::first}, {"red", Style::filled, Player::second}}};
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
            if (colours_[vertex] == '.') continue;
            view.sets[colours_[vertex] == 'b' ? 0 : 1].members.push_back(Element::vertex(vertex));
        }
        return view;
    }

    Touch touch(std::string_view move) const override {
        return {{Element::vertex(names_.find(move))}};
    }

private:
    char own_colour() const { return to_move_ == Player::first ? 'b' : 'r'; }
    bool may_paint(Vertex vertex) const {
        const auto is_own = [&](Vertex next) { return colours_[next] == own_colour(); };
        return colours_[vertex] == '.' && std::ranges::none_of(graph_[vertex], is_own);
    }

    Adjacency graph_;
    VertexNames names_;
    std::string colours_;
    Player to_move_ = Player::first;
};

/// The players claim edges, and one turn of the game may be a pass. Whoever owns two edges that
/// meet wins, and with no edge left it is a draw. Its view has a mark of every kind.
class Corner final : public State {
public:
    explicit Corner(const Position& position)
        : graph_(position.graph), owners_(graph_.edges.size(), '.') {}

    std::unique_ptr<State> clone() const override { return std::make_unique<Corner>(*this); }
    Player to_move() const override { return to_move_; }
    Winner result() const override { return winner_; }
    std::string key() const override { return owners_ + std::to_string(passes_); }

    std::vector<Move> moves() const override {
        std::vector<Move> list;
        for (std::size_t edge = 0; edge < owners_.size() && winner_ == Winner::draw; ++edge) {
            if (owners_[edge] == '.') list.push_back(std::to_string(edge));
        }
        if (!list.empty() && passes_ > 0) list.emplace_back("pass");
        return list;
    }

    Move play(std::string_view move) override {
        if (std::ranges::count(moves(), move) == 0) throw InputError("there is no such move");
        if (move == "pass") {
            --passes_;
        } else {
            const char own = to_move_ == Player::first ? '1' : '2';
            owners_[std::stoul(Move(move))] = own;
            if (std::ranges::max(degrees(own)) > 1) winner_ = win_for(to_move_);
        }
        to_move_ = other(to_move_);
        return Move(move);
    }

    View view() const override {
        View view{.sets = {{"walls", Style::filled, Player::first},
                           {"hedges", Style::filled, Player::second},
                           {"<flag>", Style::token, {}, {Element::vertex(0)}},
                           {"pawn", Style::token, {}, {Element::vertex(1)}}},
                  .vertex_numbers = {{"load", degrees('1')}},
                  .numbers = {{"passes", passes_}}};
        for (std::size_t edge = 0; edge < owners_.size(); ++edge) {
            if (owners_[edge] != '.') view.sets[owners_[edge] - '1'].members.push_back(ends(edge));
        }
        return view;
    }

    Touch touch(std::string_view move) const override {
        return move == "pass" ? Touch{} : Touch{{ends(std::stoul(Move(move)))}};
    }

private:
    Element ends(std::size_t edge) const {
        return Element::edge(graph_.edges[edge].to, graph_.edges[edge].from);
    }

    std::vector<int> degrees(char owner) const {
        std::vector<int> found(graph_.vertices);
        for (std::size_t edge = 0; edge < owners_.size(); ++edge) {
            if (owners_[edge] != owner) continue;
            ++found[graph_.edges[edge].from];
            ++found[graph_.edges[edge].to];
        }
        return found;
    }

    Graph graph_;
    std::string owners_;
    int passes_ = 1;
    Player to_move_ = Player::first;
    Winner winner_ = Winner::draw;
};

template <class Rules>
std::unique_ptr<State> start_rules(const Position& position) {
    return std::make_unique<Rules>(position);
}

class NewGame : public testing::Test {
protected:
    static void SetUpTestSuite() {
        register_game({.name = "coded-col", .start = start_rules<Col>});
        register_game({.name = "corner", .start = start_rules<Corner>});
    }
};

Position new_position(const std::string& game, const std::string& board,
                      std::vector<Move> after = {}) {
    Position position = read(board, {.game = game});
    position.after = std::move(after);
    return position;
}

std::string picture_with_values(const Position& position, const std::string& format = "svg") {
    return draw(position, {format, {solve(position, {.moves = true, .threads = 1})}});
}

std::string terminal_text(const Position& position, const std::string& typed) {
    std::istringstream input(typed);
    std::ostringstream output;
    api::play_in_terminal(position, {.threads = 1}, {.input = input, .output = output});
    return output.str();
}

Json ask(std::string_view topic, const Json& request) {
    return api::find_topic(topic)->answer(request, {.limits = {.threads = 1}});
}

class WinnerList final : public Sink {
public:
    Detail detail() const override { return Detail::values; }
    void result(const Entry& /*entry*/, const Result& result) override {
        winners.push_back(result.winner);
    }
    void tiny_results(std::span<const TinyResult> /*results*/, double /*seconds*/) override {
        FAIL();
    }
    void error(const InputError& error) override { FAIL() << error.what(); }

    std::vector<Winner> winners;
};

TEST_F(NewGame, IsSolvedAndCounted) {
    std::string stream;
    std::vector<Winner> expected;
    for (const char* const board :
         {"path:1", "path:2", "cycle:5", "star:4", "grid:2x3", "complete:3"}) {
        const Position position = new_position("coded-col", board);
        EXPECT_TRUE(matches_rules(position, engine_variants()));
        stream += write(position, "graph6");
        expected.push_back(plain_winner(position));
    }
    WinnerList sink;
    solve_stream(*text_source(stream, "graphs.g6", {.game = "coded-col"}), {.game = "coded-col"},
                 sink);
    EXPECT_EQ(sink.winners, expected);
    EXPECT_THAT(expected,
                AllOf(testing::Contains(Winner::first), testing::Contains(Winner::second)));
}

TEST_F(NewGame, IsDrawnWithItsSetsOnSquaresAndOnNodes) {
    for (const char* board : {"king:3x3", "cycle:9"}) {
        const Position position = new_position("coded-col", board, {"0", "1"});
        EXPECT_THAT(
            picture_with_values(position),
            AllOf(HasSubstr(">blue (first player)<"), HasSubstr(">red (second player)<"),
                  HasSubstr("#24478f"), HasSubstr("#b8321a"), HasSubstr("for the first player<")));
        EXPECT_THAT(picture_with_values(position, "tikz"), HasSubstr("red (second player)"));
        EXPECT_THAT(draw(new_position("coded-col", board, {"0"})), Not(HasSubstr("#b8321a")));
    }
}

TEST_F(NewGame, IsDrawnWithItsEdgesTokensAndNumbers) {
    // A board's squares would hide the edges.
    EXPECT_THAT(picture_with_values(new_position("corner", "king:2x3", {"0", "5"})),
                AllOf(HasSubstr(">walls (first player)<"), HasSubstr(">hedges (second player)<"),
                      HasSubstr(">&#60;flag&#62;<"), HasSubstr(">pawn<"), HasSubstr(">load<"),
                      HasSubstr(">passes = 1<"), HasSubstr(">pass<")));
}

TEST_F(NewGame, IsPlayedInTheTerminal) {
    // On a path of three the reply to the middle is an end, after which the first has no move.
    EXPECT_THAT(terminal_text(new_position("coded-col", "path:3"), "7\n1\n"),
                AllOf(HasSubstr("That is not legal"), HasSubstr("blue (first player): 1\n"),
                      HasSubstr("I win.")));
    EXPECT_THAT(terminal_text(new_position("coded-col", "grid:2x3", {"0", "4"}), ""),
                HasSubstr("  # 1 2\n  3 O 5\n  # blue (first player): 0\n"
                          "  O red (second player): 4\n"));
    EXPECT_THAT(terminal_text(new_position("corner", "cycle:5", {"0", "pass"}), ""),
                AllOf(HasSubstr("  load: 0:1 1:1 2:0 3:0 4:0\n"),
                      HasSubstr("  walls (first player): 0-1\n"), HasSubstr("  pawn: 1\n"),
                      HasSubstr("  passes: 0\n")));
}

TEST_F(NewGame, IsPlayedThroughThePagesQuestions) {
    const Json opened = ask("open", {{"game", "coded-col"}, {"text", "king:2x3"}});
    EXPECT_EQ(opened["board"]["squares"], true);
    EXPECT_EQ(ask("open", {{"game", "corner"}, {"text", "king:2x3"}})["board"]["squares"], false);

    Json request{{"position", opened["position"]}, {"moves", Json::array()}};
    const Json foretold = ask("solve", request)["winner"];
    Json state = ask("play", request);
    for (; !state["moves"].empty(); state = ask("play", request)) {
        for (const Json& move : state["moves"]) {
            EXPECT_EQ(move["played"][0]["index"].dump(), move["move"].get<std::string>());
        }
        const Json best = ask("solve", request)["move"];
        request["moves"].push_back(best.is_null() ? state["moves"][0]["move"] : best);
    }
    EXPECT_EQ(state["winner"], foretold);
    const Json& sets = state["view"]["sets"];
    EXPECT_EQ(sets[1]["name"], "red");
    EXPECT_EQ(sets[1]["owner"], "second");
    EXPECT_EQ(sets[0]["members"].size() + sets[1]["members"].size(), request["moves"].size());
}

TEST_F(NewGame, IsProvedByTheGeneralSteps) {
    const std::string path = testing::TempDir() + "new-game-" + std::to_string(getpid());
    std::map<Winner, int> proved;
    for (const Graph& graph : all_graphs(4)) {
        for (const char* game : {"coded-col", "corner"}) {
            const Position position{.game = game, .graph = graph};
            const Winner winner = Oracle().winner(*start(position));
            ASSERT_EQ(prove(position, {.threads = 1}, path).winner, winner) << write(position);
            const Verification found = verify(path, position);
            ASSERT_TRUE(found.valid) << found.error;
            ASSERT_EQ(found.winner, winner);
            ++proved[winner];
        }
    }
    std::remove(path.c_str());
    EXPECT_EQ(proved.size(), 3);
}

TEST(Questions, ReportFaultsAsLines) {
    const auto lines_for = [](std::string_view request) {
        std::string lines;
        api::answer_in_lines(*api::find_topic("open"), request, {},
                             [&](const std::string& line) { lines += line; });
        return lines;
    };
    EXPECT_THAT(lines_for(R"({"game":"uir","text":"path:3"})"),
                testing::StartsWith("{\"result\":"));
    EXPECT_THAT(lines_for(R"({"game":"nim","text":"path:3"})"), HasSubstr("there is no game"));
    EXPECT_THAT(lines_for("{"), HasSubstr("{\"error\":\"the request is malformed"));
}

}  // namespace
}  // namespace lastmove::test
