// A game's declarations are all that JSON, options and --against need.
#include <gmock/gmock.h>

#include "formats/identity.hpp"
#include "formats/source.hpp"
#include "games/placement/placement.hpp"
#include "games/prepare.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "proof/difference.hpp"
#include "support/graphs.hpp"

namespace lastmove {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Node Kayles, with a setting of each kind that its rules ignore.
Game with_every_kind(const char* name, Direction direction = Direction::undirected) {
    using enum Setting::Kind;
    return {.name = name,
            .direction = direction,
            .settings = {{.name = "strict"},
                         {.name = "k", .kind = number, .usual = 2, .least = -3, .most = 9},
                         {.name = "red", .kind = vertex_set, .usual = std::nullopt},
                         {.name = "cut", .kind = edge_set},
                         {.name = "load", .kind = number_per_vertex, .least = 0, .most = 5},
                         mover_setting()},
            .start = start_placement<Placement::node_kayles>};
}

/// The registry is left alone, since other tests go through all of it.
const Game& every_kind() {
    static const auto game = unregistered([] {
        Game made = with_every_kind("every-kind");
        made.rules = "text";
        return made;
    }());
    return *game;
}

Position set_up(std::map<std::string, std::string> typed,
                const Graph& graph = test::graph_of("01 12 21"), const Game& game = every_kind()) {
    Position position = blank_position(game);
    position.graph = graph;
    lastmove::Setup{.settings = std::move(typed)}.apply(position);
    return prepared(position);
}

Position from_json(const std::string& members) {
    ReadOptions options;
    set_game(options, every_kind());
    return *text_source(R"({"vertices":3,"edges":[[0,1],[1,2],[2,1]],)" + members + "}", "",
                        options)
                ->next();
}

template <class Work>
std::string refusal_of(const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.cause();
    }
    return "nothing is refused";
}

TEST(Settings, AreTypedWrittenAndRead) {
    const Position position = set_up({{"strict", "on"},
                                      {"k", "-3"},
                                      {"red", "2,0"},
                                      {"cut", "1-0 1-2#2"},
                                      {"load", "4"},
                                      {"mover", "1"}});
    const std::string members =
        R"("mover":1,"settings":{"cut":[0,2],"k":-3,"load":[4,4,4],"red":[2,0],"strict":true})";
    EXPECT_THAT(write(position), HasSubstr(members));
    EXPECT_EQ(from_json(members), position);
    EXPECT_THAT(write(set_up({{"load", "1,2,3"}}, test::graph_of("01 12")), "dot"),
                HasSubstr("2 [load=3]"));
    for (const auto& [name, value] : position.settings) {
        const Setting& setting = *every_kind().setting(name);
        EXPECT_EQ(setting.parse(setting.spell(value, position.graph), position.graph), value);
    }
}

TEST(Settings, OnlyADefaultIsLeftOut) {
    const Position plain = set_up({});
    EXPECT_EQ(set_up({{"strict", "off"}, {"k", "2"}, {"cut", ""}}), plain);
    for (const auto& [name, typed] :
         {std::pair("k", "0"), {"red", ""}, {"strict", "1"}, {"cut", "0-1"}}) {
        const Position changed = set_up({{name, typed}});
        EXPECT_NE(identity(changed), identity(plain)) << name;
        EXPECT_THAT(proof::difference(changed, plain), HasSubstr(name));
    }
}

TEST(Settings, BadValuesAreRefusedWithTheirName) {
    const auto typed = [](const char* name, const char* value) {
        return refusal_of([&] { set_up({{name, value}}); });
    };
    EXPECT_THAT(typed("k", "10"), HasSubstr("--set k takes a whole number from -3 to 9"));
    EXPECT_THAT(typed("loads", "1"), HasSubstr("did you mean 'load'"));
    EXPECT_THAT(typed("load", "1,2"), HasSubstr("2 values of 'load' for 3 vertices"));
    EXPECT_THAT(typed("cut", "0-2"), HasSubstr("there is no edge '0-2'"));
    EXPECT_THAT(typed("cut", "1-2"), HasSubstr("could be several edges"));
    EXPECT_THAT(typed("heights", "2"), HasSubstr("--heights does not apply to every-kind"));
    const auto read = [](const char* members) { return refusal_of([&] { from_json(members); }); };
    EXPECT_THAT(read(R"("settings":{"cut":[3]})"), HasSubstr("off the graph, which has 3 edges"));
    EXPECT_THAT(read(R"("settings":{"k":[1]})"), HasSubstr("'k' must be"));
    EXPECT_THAT(read(R"("settings":{"strict":1})"), HasSubstr("true or false"));
    EXPECT_THAT(read(R"("mover":1,"settings":{"mover":0})"), HasSubstr("given twice"));
    EXPECT_THAT(read(R"("k":1)"), HasSubstr("no key 'k'"));
}

TEST(Settings, EdgesAreComparedInAnyOrderAndDoubledIntoArcs) {
    const Position one = set_up({{"cut", "0-1"}}, test::graph_of("01 12"));
    EXPECT_EQ(proof::difference(one, set_up({{"cut", "0-1"}}, test::graph_of("21 10"))), "");
    EXPECT_NE(proof::difference(one, set_up({{"cut", "1-2"}}, test::graph_of("21 10"))), "");
    const auto directed = unregistered(with_every_kind("arcs", Direction::directed));
    EXPECT_THAT(
        set_up({{"cut", "1-2"}}, test::graph_of("01 12"), *directed).settings.numbers("cut"),
        ElementsAre(1, 3));
}

TEST(Settings, APositionKeepsItsGameAlive) {
    Position position = blank_position(*unregistered(with_every_kind("passing")));
    position.graph = test::graph_of("01 12");
    EXPECT_THAT(start(position)->moves(), ElementsAre("0", "1", "2"));
    EXPECT_EQ(find_game("passing"), nullptr);
    EXPECT_THAT(refusal_of([&] { write(position); }), HasSubstr("defined by code"));
    EXPECT_THAT(refusal_of([] { register_game(with_every_kind("geography")); }),
                HasSubstr("a name of its own"));
}

}  // namespace
}  // namespace lastmove
