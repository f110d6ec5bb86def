#include "proof/cases.hpp"

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <sstream>

#include "base/text.hpp"
#include "games/prepare.hpp"
#include "lastmove/io.hpp"
#include "proof/lines.hpp"
#include "proof/verify.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

Deal small_deal(Random& random) {
    std::vector<Card> pack(9);
    for (int card = 0; card < 9; ++card) pack[card] = {card % 3, 1 + card / 3};
    random.shuffle(pack);
    Deal deal{.attacker = {pack.begin(), pack.begin() + random.between(1, 3)},
              .defender = {pack.end() - random.between(1, 2), pack.end()},
              .cap = random.chance(0.5),
              .transfer = random.chance(0.5)};
    if (random.chance(0.5)) deal.trump = 0;
    if (random.chance(0.3)) deal.threshold = random.between(1, 2);
    return deal;
}

Formula small_formula(Random& random) {
    constexpr int variables = 5;
    Formula formula;
    for (int variable = random.between(1, 2); variable <= variables; ++variable) {
        formula.prefix.push_back({random.chance(0.4), variable});
    }
    formula.clauses.resize(random.between(0, 7));
    for (std::vector<int>& clause : formula.clauses) {
        clause.resize(random.between(2, 3));
        for (int& literal : clause) {
            literal = random.between(1, variables) * (random.chance(0.5) ? 1 : -1);
        }
    }
    return formula;
}

void add_multigraph(Random& random, const Game& game, Position& position) {
    Graph& graph = position.graph;
    graph.vertices = random.between(3, 5);
    for (int left = random.between(3, 6); left > 0; --left) {
        graph.edges.push_back({static_cast<Vertex>(random.below(graph.vertices)),
                               static_cast<Vertex>(random.below(graph.vertices)),
                               random.chance(0.15) ? 2U : 1U});
    }
    position.settings["distinct"] = game.setting("distinct") != nullptr && random.chance(0.5);
    if (random.chance(0.25)) position.settings.erase("tokens");
}

void add_board(Random& random, const Game& game, Position& position) {
    const bool directed = game.direction == Direction::directed ||
                          (game.direction == Direction::either && random.chance(0.5));
    position.misere = !game.misere && random.chance(0.3);
    position.graph.directed = directed;
    for (int token = 0; token < game.tokens; ++token)
        position.settings["tokens"].numbers.push_back(token);
    if (game.setting("mover") != nullptr) position.settings["mover"] = random.between(0, 1);
    if (game.multigraph) {
        add_multigraph(random, game, position);
        return;
    }
    const bool large = game.placement && game.name != "arc-kayles";
    const Vertex vertices = large ? random.between(5, 12) : random.between(4, 7);
    // A directed game on an undirected graph gets an arc each way.
    position.graph = random_graph(random, vertices, 0.2 + 0.3 * random.fraction(),
                                  directed && random.chance(0.75));
    if (game.setting("chosen") != nullptr && random.chance(0.2)) position.settings["chosen"] = {0};
    if (game.setting("heights") != nullptr && vertices <= 5) {
        const int tallest = random.between(2, 3);
        position.settings["heights"].numbers.resize(vertices);
        for (std::int64_t& height : position.settings["heights"].numbers)
            height = random.between(1, tallest);
    }
}

struct PlainNode {
    Player mover = Player::first;
    std::vector<std::size_t> options{};
    Winner winner = Winner::draw;
};

std::vector<PlainNode> all_states(const State& root) {
    std::vector<std::unique_ptr<State>> states;
    states.push_back(root.clone());
    std::unordered_map<std::string, std::size_t> indices{{states[0]->key(), 0}};
    std::vector<PlainNode> nodes;
    while (nodes.size() < states.size()) {
        const State& state = *states[nodes.size()];
        PlainNode node{state.to_move()};
        for (const Move& move : state.moves()) {
            auto next = state.clone();
            next->play(move);
            const auto [entry, is_new] = indices.emplace(next->key(), states.size());
            if (is_new) states.push_back(std::move(next));
            node.options.push_back(entry->second);
        }
        if (node.options.empty()) node.winner = state.result();
        nodes.push_back(std::move(node));
    }
    return nodes;
}

}  // namespace

int proof_rounds() {
    const char* const given = std::getenv("LASTMOVE_PROOF_ROUNDS");
    return given != nullptr ? std::stoi(given) : 30;
}

Position small_position(Random& random, const Game& game) {
    Position position{.game = std::string(game.name)};
    if (game.board == Board::cards) position.deal = small_deal(random);
    if (game.board == Board::formula) position.formula = small_formula(random);
    if (game.board == Board::graph) add_board(random, game, position);
    while (random.chance(0.3)) {
        const std::vector<Move> moves = start(position)->moves();
        if (!moves.empty()) position.after.push_back(moves[random.below(moves.size())]);
    }
    return position;
}

Position larger_deal(Random& random, const Game& game, int hand) {
    Position position{.game = game.name, .deal = small_deal(random)};
    Deal& deal = position.deal;
    const int suits = random.between(2, 4);
    std::vector<Card> pack(3 * hand + 3);
    for (int card = 0; card < std::ssize(pack); ++card) pack[card] = {card % suits, card / suits};
    random.shuffle(pack);
    deal.attacker.assign(pack.begin(), pack.begin() + hand);
    deal.defender.assign(pack.begin() + hand, pack.begin() + 2 * hand - random.between(0, 1));
    if (game.name == "durak" && random.chance(0.5)) {
        deal.stock.assign(pack.end() - random.between(1, 2), pack.end());
        deal.trump = deal.stock.back().suit;
        deal.hand = random.between(2, hand);
    } else if (random.chance(0.2)) {
        // The limit of the first round needs six cards that could go into it.
        deal = {.defender = {{0, 2}, {1, 1}}, .trump = deal.trump, .first_five = true};
        for (int suit = 2; suit < 8; ++suit) deal.attacker.push_back({suit, 1});
    }
    while (random.chance(0.5)) {
        const std::vector<Move> moves = start(position)->moves();
        if (!moves.empty()) position.after.push_back(moves[random.below(moves.size())]);
    }
    return position;
}

Position position_from(const std::string& json) { return Reader::from_text(json).next().value(); }

bool has_nimber(const Position& position) {
    return game_named(position.game).impartial && !with_checked_keys(position).misere;
}

Winner true_winner(const Position& position) { return true_winner(*start(position)); }

Winner true_winner(const State& state) {
    std::vector<PlainNode> nodes = all_states(state);
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t index = nodes.size(); index-- > 0;) {
            PlainNode& node = nodes[index];
            if (node.winner != Winner::draw || node.options.empty()) continue;
            node.winner = win_for(other(node.mover));
            for (const std::size_t option : node.options) {
                const Winner after = nodes[option].winner;
                if (node.winner == win_for(node.mover)) break;
                if (after != win_for(other(node.mover))) node.winner = after;
            }
            changed |= node.winner != Winner::draw;
        }
    }
    return nodes[0].winner;
}

std::string proof_file(const Position& position, Options options) {
    const std::string path = testing::TempDir() + "lastmove-" + std::to_string(getpid()) + ".proof";
    options.threads = std::max(options.threads, 1U);
    options.memory = std::size_t{1} << 28;
    EXPECT_EQ(prove(position, options, path).limit, "");
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    std::remove(path.c_str());
    return bytes.str();
}

Lines lines_of(const std::string& file) {
    std::istringstream input(file);
    proof::LineReader reader(input, SIZE_MAX);
    Lines lines;
    while (const auto line = reader.next()) lines.emplace_back(*line);
    return lines;
}

Verification verdict_on_file(const std::string& file) {
    std::istringstream input(file);
    return proof::verify_stream(input, {.threads = 2, .memory = std::size_t{1} << 28});
}

Verification verdict_on(const Lines& lines) { return verdict_on_file(joined(lines, "\n") + "\n"); }

Verification verdict_on(const Position& position, const std::string& claim, const Lines& steps) {
    Lines lines{"lastmove-proof 1", std::string(trimmed(write(position))), claim};
    lines.insert(lines.end(), steps.begin(), steps.end());
    return verdict_on(lines);
}

Verification verdict_on_lemmas(const Position& position, const std::string& claim,
                               const Lines& body) {
    Lines lines{"lastmove-proof 2", std::string(trimmed(write(position))), claim};
    lines.insert(lines.end(), body.begin(), body.end());
    return verdict_on(lines);
}

std::string honest_step(proof::PlainSteps& steps, const proof::StepChecker& checker) {
    const proof::Goal& goal = checker.goal();
    if (checker.knows(goal.key, goal.claim)) return "seen";
    return steps.step(proof::PlainNode(goal.state), goal.claim);
}

std::vector<std::pair<Position, Options>> positions_for_every_step() {
    std::vector<std::pair<Position, Options>> all;
    const auto add = [&](const char* game, const char* family, const Options& options = {},
                         const std::vector<Vertex>& tokens = {}, bool misere = false) {
        Position position = read(family, {.game = game});
        position.misere = misere;
        if (!tokens.empty()) position.settings["tokens"] = tokens;
        all.emplace_back(position, options);
    };
    add("node-kayles", "grid:3x9", {.nimber = true});
    add("node-kayles", "union(cycle:30,grid:3x5)", {.nimber = true});
    add("node-kayles", "grid:3x7", {}, {}, true);
    add("node-kayles", "grid:5x5");
    add("node-kayles", "queens:9");
    add("arc-kayles", "grid:3x5", {.nimber = true});
    add("gp-achievement", "kneser:9,3");
    add("gp-achievement", "union(petersen:6,2,cycle:13)", {.nimber = true});
    add("upr", "grid:5x6", {}, {0, 29});
    add("upr", "grid:5x5", {}, {0, 24});
    add("dpf", "grid:3x4", {}, {0, 11});
    add("uir", "grid:4x4", {.nimber = true}, {0});
    add("uir", "grid:3x3", {}, {1});
    all.back().first.settings["heights"] = {3, 2, 4, 3, 3, 1, 2, 4, 3};
    add("dir", "grid:3x4", {}, {0}, true);
    add("trail-trap", "complete:7");
    add("partizan-edge-geography", "grid:4x4", {}, {0, 15});
    add("partizan-edge-geography", "grid:4x5", {}, {0, 7});
    add("edge-geography", "king:3x4", {}, {0});
    add("durak", "deal:5,5,1");
    add("durak", "deal:4,4,2");
    all.back().first.deal.transfer = true;
    Random random(5);
    all.push_back({{.game = "dir", .graph = random_graph(random, 40, 0.07, true)}, {}});
    all.back().first.settings["tokens"] = {0};
    return all;
}

testing::AssertionResult is_sound(const Verification& verdict) {
    if (!verdict.valid) {
        if (verdict.winner == Winner::unknown && !verdict.nimber && !verdict.error.empty()) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "a rejection has a value, or no cause";
    }
    const Position& position = verdict.position;
    const bool holds = verdict.nimber ? verdict.nimber == Oracle().nimber(*start(position))
                                      : verdict.winner == true_winner(position);
    if (holds) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "a false claim passes for " << write(position);
}

}  // namespace lastmove::test
