// The packed forms and their steps, against brute force. The liar here offers every kind of step
// for every claim about a node, true or false: one that passes must leave a false goal for a false
// one.
#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "games/edge_geography/edge_node.hpp"
#include "games/geography/geography_node.hpp"
#include "lastmove/io.hpp"
#include "proof/cases.hpp"
#include "proof/verifier/steps.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

using proof::Claim;
using proof::Node;
using proof::Numbers;

std::string key_of(const Node& node) {
    std::string key;
    node.append_key(key);
    return key;
}

/// Values by the nodes' moves alone. Nodes go by their keys, which `keeps_its_key` holds to
/// account.
class NodeOracle {
public:
    bool is_true(const Node& node, const Claim& claim) {
        if (claim.on_nimber()) return claim.holds_for(nimber(node));
        return claim.on_score() ? claim.follows_from(longest(node)) : claim.holds_for(winner(node));
    }

    /// Whether the node's own options give the value of the first node that had its key.
    bool keeps_its_key(const Node& node, const Claim& claim) {
        if (claim.on_nimber()) return nimber(node) == nimber_by_options(node);
        if (claim.on_score()) return longest(node) == longest_by_options(node);
        std::vector<Winner> winners;
        each_option(node, [&](const Node& next) { winners.push_back(winner(next)); });
        return winner(node) == (winners.empty() ? node.result() : best_of(winners, node.to_move()));
    }

    Nimber nimber(const Node& node) {
        const std::string key = key_of(node);
        return nimbers_.contains(key) ? nimbers_[key] : nimbers_[key] = nimber_by_options(node);
    }

    Score longest(const Node& node) {
        const std::string key = key_of(node);
        return lengths_.contains(key) ? lengths_[key] : lengths_[key] = longest_by_options(node);
    }

    /// By a fixed point, so endless play is a draw.
    Winner winner(const Node& node) {
        std::vector<Entry*> fresh;
        const Entry* const entry = entry_for(node, fresh);
        for (bool changed = true; changed;) {
            changed = false;
            for (Entry* const open : fresh) {
                std::vector<Winner> winners;
                for (const Entry* option : open->options) winners.push_back(option->winner);
                const Winner best = best_of(winners, open->mover);
                changed |= std::exchange(open->winner, best) != best;
            }
        }
        return entry->winner;
    }

private:
    struct Entry {
        Player mover = Player::first;
        Winner winner = Winner::draw;
        std::vector<const Entry*> options;
    };

    static void each_option(const Node& node, Node::Visit visit) {
        for (const std::uint32_t move : node.moves()) node.after(move, visit);
    }

    static Winner best_of(const std::vector<Winner>& winners, Player mover) {
        for (const Winner wanted : {win_for(mover), Winner::draw}) {
            if (std::ranges::count(winners, wanted) > 0) return wanted;
        }
        return win_for(other(mover));
    }

    const Entry* entry_for(const Node& node, std::vector<Entry*>& fresh) {
        const auto [place, is_new] = winners_.try_emplace(key_of(node));
        Entry& entry = place->second;
        if (!is_new) return &entry;
        entry.mover = node.to_move();
        each_option(node,
                    [&](const Node& next) { entry.options.push_back(entry_for(next, fresh)); });
        if (entry.options.empty()) entry.winner = node.result();
        if (!entry.options.empty()) fresh.push_back(&entry);
        return &entry;
    }

    Nimber nimber_by_options(const Node& node) {
        Word options = 0;
        each_option(node, [&](const Node& next) { options |= Word{1} << nimber(next); });
        if (options == 0) return node.result() == win_for(node.to_move()) ? 1 : 0;
        return std::countr_one(options);
    }

    Score longest_by_options(const Node& node) {
        Score most = 0;
        each_option(node, [&](const Node& next) { most = std::max(most, 1 + longest(next)); });
        return most;
    }

    std::unordered_map<std::string, Nimber> nimbers_;
    std::unordered_map<std::string, Score> lengths_;
    std::unordered_map<std::string, Entry> winners_;
};

class PackedLiar final : public proof::Goals {
public:
    PackedLiar(Random& random, const Position& position, std::map<std::string, int>& passed)
        : random_(random), position_(position), passed_(passed) {}

    NodeOracle oracle;

    /// Goes down one line of goals, by whatever steps pass.
    void try_line(const Node& root, const Claim& first) {
        std::pair<std::unique_ptr<Node>, Claim> goal{root.clone(), first};
        for (int depth = 0; depth < 8 && !testing::Test::HasFailure(); ++depth) {
            EXPECT_TRUE(oracle.keeps_its_key(*goal.first, goal.second)) << write(position_);
            std::vector<std::pair<std::unique_ptr<Node>, Claim>> later;
            const Lines steps = attempts_at(*goal.first);
            for (const Claim& claim : claims_like(*goal.first, goal.second)) {
                for (const std::string& step : steps) {
                    if (!passes(*goal.first, claim, step) || goals_.empty()) continue;
                    later.push_back(std::move(goals_[random_.below(goals_.size())]));
                }
            }
            if (later.empty()) return;
            goal = std::move(later[random_.below(later.size())]);
        }
    }

    void add(const Node& node, const Claim& claim) override {
        goals_.emplace_back(node.clone(), claim);
    }

private:
    bool passes(const Node& node, const Claim& claim, const std::string& step) {
        goals_.clear();
        try {
            proof::apply_step(node, claim, step, *this);
        } catch (const InputError&) {
            return false;
        }
        ++passed_[step.substr(0, step.find(' '))];
        const auto is_true = [&](const auto& goal) {
            return oracle.is_true(*goal.first, goal.second);
        };
        EXPECT_TRUE(oracle.is_true(node, claim) || !std::ranges::all_of(goals_, is_true))
            << write(position_) << step << " passes for: " << claim.text();
        return true;
    }

    std::vector<Claim> claims_like(const Node& node, const Claim& claim) {
        if (claim.on_score()) {
            const Score longest = oracle.longest(node);
            return {proof::at_most_moves(longest - 1), proof::at_most_moves(longest)};
        }
        if (claim.on_nimber()) {
            const auto nimber = static_cast<Nimber>(random_.chance(0.6) ? 0 : random_.below(4));
            return {{Claim::nimber_is, nimber}, {Claim::nimber_is_not, nimber}};
        }
        const auto kind =
            position_.game == "durak" && random_.chance(0.5) ? Claim::does_not_lose : Claim::wins;
        return {{kind, 0, Player::first}, {kind, 0, Player::second}};
    }

    /// A few swaps, which a small graph often has as a symmetry; or a turn or a reflection.
    Numbers some_map(std::size_t size) {
        Numbers map(size);
        std::iota(map.begin(), map.end(), 0);
        if (size == 0) return map;
        if (random_.chance(0.4)) {
            std::rotate(map.begin(), map.begin() + (random_.chance(0.5) ? size / 2 : 0), map.end());
            if (random_.chance(0.6)) std::reverse(map.begin(), map.end());
            return map;
        }
        for (int swaps = random_.between(0, 2); swaps > 0; --swaps) {
            std::swap(map[random_.below(size)], map[random_.below(size)]);
        }
        return map;
    }

    Numbers some_play(const Node& from, std::size_t most) {
        Numbers play;
        std::unique_ptr<Node> node = from.clone();
        for (Numbers moves; play.size() < most && !(moves = node->moves()).empty();) {
            std::unique_ptr<Node> next;
            node->after(play.emplace_back(moves[random_.below(moves.size())]),
                        [&](const Node& after) { next = after.clone(); });
            node = std::move(next);
        }
        return play;
    }

    template <class Tokens>
    void add_races(const Node& node, Lines& steps) {
        const auto* const tokens = dynamic_cast<const Tokens*>(&node);
        if (tokens == nullptr || std::max(tokens->mine(), tokens->theirs()) >= 128) return;
        for (const Vertex token : {tokens->mine(), tokens->theirs()}) {
            Numbers play = some_play(tokens->alone(token), random_.between(1, 9));
            steps.push_back(proof::with_numbers("race", play));
            for (std::uint32_t& move : play) move /= proof::GeographyNode::most_vertices;
            steps.push_back(proof::with_numbers("outrun", play));
        }
    }

    /// Answers with any neighbours, until all that can be asked is listed or chance ends the list.
    void add_answers(const Node& node, Lines& steps) {
        const auto* const token = dynamic_cast<const proof::GeographyNode*>(&node);
        if (token == nullptr) return;
        const auto& out = token->board().out;
        Numbers triples;
        auto unasked = token->open();
        for (auto asked = out[token->mine()] & unasked; !asked.empty() && random_.chance(0.95);
             asked &= unasked) {
            const Vertex vertex = triples.emplace_back(asked.lowest());
            unasked.erase(vertex);
            Numbers answers{token->mine()};
            out[vertex].for_each([&](Vertex next) { answers.push_back(next); });
            for (int unit = 0; unit < 2; ++unit) {
                asked |= out[triples.emplace_back(answers[random_.below(answers.size())])];
            }
        }
        steps.push_back(proof::with_numbers("answers", triples));
    }

    Lines attempts_at(const Node& node) {
        using proof::with_numbers;
        Lines steps{"all", "end", with_numbers("play", some_play(node, 1))};
        const Game& game = game_of(position_);
        const Numbers map = some_map(position_.graph.vertices);
        if (game.board == Board::cards) {
            steps.emplace_back("give");
        } else if (game.placement) {
            const bool triples = game.tuned_solver == "general-position";
            const Numbers own = triples ? map : some_map(node.moves().size());
            steps.insert(
                steps.end(),
                {"small", "sum", with_numbers("sum", {Nimber(random_.below(4))}), "heaps", "path",
                 with_numbers(triples ? "image" : "pairing", own),
                 with_numbers("replies", some_play(node, 2)), with_numbers("replies /", own)});
        } else {
            steps.insert(steps.end(), {"count", "trim", "acyclic", with_numbers("symmetry", map)});
            add_answers(node, steps);
            add_races<proof::GeographyNode>(node, steps);
            add_races<proof::EdgeNode>(node, steps);
            Numbers some;
            for (Vertex vertex = 0; vertex < map.size(); ++vertex) {
                if (random_.chance(0.3)) some.push_back(vertex);
            }
            if (!game.multigraph) steps.push_back(with_numbers("matching", some) + " /");
            if (game.multigraph) {
                steps.insert(steps.end(),
                             {"small", with_numbers("mirror", map), with_numbers("kernel", some)});
            }
        }
        return steps;
    }

    Random& random_;
    const Position& position_;
    std::map<std::string, int>& passed_;
    std::vector<std::pair<std::unique_ptr<Node>, Claim>> goals_;
};

/// Now and then with symmetry, or with components that are too large to be small.
Position packable_position(Random& random, const Game& game) {
    if (game.board == Board::cards && random.chance(0.5)) return larger_deal(random, game, 3);
    Position position = small_position(random, game);
    for (Edge& edge : position.graph.edges) edge.length = 1;
    if (game.board != Board::graph || random.chance(0.6)) {
        if (game.multigraph) position.after.clear();
        return position;
    }
    const Lines families =
        game.name == "node-kayles"
            ? Lines{"union(path:11,cycle:11)", "grid:2x6", "union(path:3,path:3)", "empty:4"}
            : Lines{"cycle:6", "grid:2x3", "path:6", "complete:4", "union(path:3,path:3)"};
    position.graph = read(families[random.below(families.size())]).graph;
    position.after.clear();
    position.settings.erase("heights");
    if (game.tokens == 2) position.settings["tokens"] = {0, position.graph.vertices - 1};
    return position;
}

std::shared_ptr<const Node> packed(Random& random, const Position& position, const State& state) {
    Lines forms{"packed 0", "packed 9", "packed shapes", "packed"};
    random.shuffle(forms);
    for (const std::string& form : forms) {
        try {
            return proof::root_node(state, form);
        } catch (const InputError&) {
            // It is a form of another game.
        }
    }
    EXPECT_THAT(position.game, testing::AnyOf("qbf", "durak-defence"));
    return nullptr;
}

TEST(PackedProofs, HaveThePlainValuesAndALiarGetsNoStepThrough) {
    Random random(19);
    std::map<std::string, int> passed;
    for (const Game& game : games()) {
        for (int round = 0; round < proof_rounds() && !HasFailure(); ++round) {
            const Position position = packable_position(random, game);
            const std::unique_ptr<State> state = start(position);
            const std::shared_ptr<const Node> root = packed(random, position, *state);
            if (!root) break;
            PackedLiar liar(random, position, passed);
            const Claim claim{game.impartial ? Claim::nimber_is : Claim::wins};
            // Brute force on the plain rules takes too long for the two large components.
            if (position.graph.vertices <= 12) {
                const bool mover_wins = game.impartial && liar.oracle.nimber(*root) != 0;
                const Player mover = state->to_move();
                EXPECT_EQ(game.impartial ? win_for(mover_wins ? mover : other(mover))
                                         : liar.oracle.winner(*root),
                          true_winner(*state))
                    << write(position);
                if (has_nimber(position)) {
                    EXPECT_EQ(liar.oracle.nimber(*root), Oracle().nimber(*state))
                        << write(position);
                }
            }
            liar.try_line(*root, claim);
        }
    }
    for (const char* step :
         {"small", "sum", "heaps", "path", "pairing", "replies", "image", "race", "count", "outrun",
          "trim", "symmetry", "mirror", "kernel", "matching", "acyclic", "answers", "give"}) {
        EXPECT_GT(passed[step], 0) << step;
    }
}

/// The play-outs have their own shortcuts, which only larger positions reach.
TEST(PackedProofs, PlayOutsGiveTheSolversValue) {
    Random random(20);
    for (int round = 0; round < 4 * proof_rounds(); ++round) {
        const bool pairs = round % 2 == 0;
        Position position{.game = pairs ? "node-kayles" : "general-position",
                          .graph = random_graph(random, random.between(10, pairs ? 18 : 14),
                                                0.15 + 0.3 * random.fraction()),
                          .misere = round % 3 == 0};
        const Result result = solve(position, {.nimber = !position.misere, .threads = 1});
        const std::string form = pairs ? "packed 0" : "packed";
        for (Nimber nimber = 0; nimber < 6 && !position.misere; ++nimber) {
            const std::string claim = "nimber " + std::to_string(nimber);
            EXPECT_EQ(verdict_on_lemmas(position, claim, {form, "proof:", "small"}).valid,
                      result.nimber == nimber)
                << write(position);
        }
        EXPECT_EQ(verdict_on_lemmas(position, "winner first", {form, "proof:", "small"}).valid,
                  result.winner == Winner::first)
            << write(position);
    }
}

}  // namespace
}  // namespace lastmove::test
