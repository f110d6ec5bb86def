#include "solvers/geography/guide.hpp"

#include <algorithm>
#include <utility>

#include "games/geography/geography_node.hpp"
#include "solvers/geography/reserved_answers.hpp"
#include "solvers/geography/witnesses.hpp"

namespace lastmove::geography {
namespace {

using proof::Claim;
using proof::GeographyNode;
using proof::Numbers;

class GeographyGuide final : public proof::Guide {
public:
    using Set = GeographyNode::Set;

    GeographyGuide(const GeographyState& root, const Arena& arena, GeographySearch& engine,
                   Context& context)
        : arena_(arena), engine_(engine), context_(context), walks_(context.table<2>(0.1)) {
        constexpr std::size_t most_symmetries = 64;
        const Board& board = root.board();
        SymmetryQuery query{{root.heights().begin(), root.heights().end()}, board.variant.directed};
        query.colours[root.mine()] += 256;
        query.colours[root.theirs()] += 512;
        symmetries_ = group_members(find_symmetry(board.out(), query).generators,
                                    board.out().size(), most_symmetries);
        symmetries_.erase(symmetries_.begin());
    }

    std::string form() const override { return "packed"; }

    Kind shortcut(Worker& worker, const proof::Node& any, const Claim& claim,
                  std::string& step) override {
        const auto& node = static_cast<const GeographyNode&>(any);
        const Set exits = node.exits();
        if (exits.empty()) return settled_by("end", step);
        const std::optional<bool> wins = proof::says_mover_wins(claim, node.to_move());
        if (node.is_alone()) {
            if (node.most_moves() <= claim.points) return settled_by("count", step);
        } else if (wins && arena_.partizan() && !arena_.misere()) {
            if (outruns(node, *wins, step)) return Kind::settles;
        } else if (wins && !arena_.misere() && (!arena_.undirected() || arena_.tallest() > 1)) {
            if (node.trimmed()) return led_on_by("trim", step);
        }
        worker.tick();
        if (exits.count() > 1 || claim.nimber > 0 || node.moves().size() > 1) return Kind::none;
        // A forced move is not worth a lemma, but a long way must not take one step inside another.
        if ((node.mine() + 2 * node.theirs() + node.height(node.mine())) % 16 == 0)
            return Kind::none;
        if (!claim.chooses(node.to_move())) return led_on_by("all", step);
        return led_on_by(proof::with_number("play", node.moves()[0]), step);
    }

    std::string step(Worker& worker, const proof::Node& any, const Claim& claim) override {
        const auto& node = static_cast<const GeographyNode&>(any);
        if (node.is_alone()) return "all";
        const bool chooses = claim.chooses(node.to_move());
        if (arena_.partizan() && !arena_.misere() && node.are_apart()) {
            const auto most = [](const proof::Node& alone) {
                return static_cast<const GeographyNode&>(alone).most_moves();
            };
            return proof::race_step(worker, node.alone(node.mine()), node.alone(node.theirs()),
                                    chooses, most, walks_);
        }
        if (find_answers_ && claim == Claim{Claim::nimber_is}) {
            if (std::optional<std::string> step = find_answers_(node)) return *std::move(step);
        }
        if (may_be_polynomial(node, claim)) {
            const std::optional<proof::TokenGraph> graph = node.token_graph();
            if (auto step = graph ? proof::witness_step(*graph, claim, context_) : std::nullopt) {
                return *std::move(step);
            }
        }
        if (!chooses) return all_moves(node);
        return proof::refutation(claim.nimber,
                                 [&](Nimber value) { return move_to(worker, node, value); });
    }

private:
    /// Tries one walk, by Warnsdorff's rule: the fewest ways on, but a dead end last.
    static bool outruns(const GeographyNode& node, bool mover, std::string& step) {
        const std::vector<Set>& out = node.board().out;
        const Set land = land_of(node, mover);
        Vertex walk[GeographyNode::most_vertices + 1];
        std::size_t length = 0;
        const bool wins = !land.empty() && node.outruns(mover, [&](Vertex from, const Set& safe) {
            unsigned best = UINT32_MAX;
            (out[from] & safe).for_each([&](unsigned to) {
                best = std::min(best, ((out[to] & safe & land).count() - 1U) << 8 | to);
            });
            return walk[length++] = best & 255;
        });
        if (wins) step = proof::with_numbers("outrun", Numbers(walk, walk + length));
        return wins;
    }

    /// The vertices that a player gets to first, or none if they are too few to win by.
    static Set land_of(const GeographyNode& node, bool mover) {
        if (node.rules().stacked) return {};
        const std::vector<Set>& out = node.board().out;
        Set unclaimed = node.open().without(node.mine()).without(node.theirs());
        Set lands[2];
        Set fronts[2]{out[node.mine()], out[node.theirs()]};
        while ((fronts[0] | fronts[1]).intersects(unclaimed)) {
            for (const int side : {0, 1}) {
                const Set gain = std::exchange(fronts[side], {}) & unclaimed;
                unclaimed -= gain;
                lands[side] |= gain;
                gain.for_each([&](int vertex) { fronts[side] |= out[vertex]; });
            }
        }
        return (lands[0].count() > lands[1].count()) == mover ? lands[mover ? 0 : 1] : Set();
    }

    /// Whether a matching or the lack of a cycle may settle the goal, and is worth a look.
    bool may_be_polynomial(const GeographyNode& node, const Claim& claim) const {
        if (arena_.partizan() || !context_.theory()) return false;
        const bool lost = claim == Claim{Claim::nimber_is} && !arena_.misere();
        // Where just the winner of normal play counts, `trim` deals with what has no cycle.
        if (arena_.undirected() ? !lost : claim.nimber == 0 && !arena_.misere()) return false;
        constexpr int least_polynomial = 8;
        const std::vector<Set>& out = node.board().out;
        Set rest = node.reach(node.mine()).with(node.mine());
        if (rest.count() < least_polynomial) return false;
        bool low = true;
        rest.for_each([&](int vertex) { low &= node.height(vertex) <= 2; });
        if (!low || (arena_.undirected() && !arena_.free())) return low;
        for (Set layer = Set().with(node.mine()); arena_.undirected() && !layer.empty();) {
            Set next;
            layer.for_each([&](int vertex) { next |= out[vertex]; });
            if (next.intersects(layer)) return false;
            layer = next & (rest -= layer);
        }
        for (Set before; !(before == rest);) {
            (before = rest).for_each([&](int vertex) {
                if (!out[vertex].intersects(rest)) rest.erase(vertex);
            });
        }
        return rest.empty();
    }

    std::string all_moves(const GeographyNode& node) const {
        std::string maps;
        for (const Permutation& map : symmetries_) {
            if (node.is_kept_by(map))
                maps = proof::with_numbers(maps.empty() ? "" : maps + " /", map);
        }
        return maps.empty() ? "all" : "symmetry" + maps;
    }

    ArenaState state_of(const GeographyNode& node) const {
        ArenaState state{Heights(arena_.size()), arena_.from_board(node.mine()),
                         arena_.from_board(node.theirs())};
        for (Vertex vertex = 0; vertex < arena_.size(); ++vertex) {
            state.heights[vertex] = node.height(arena_.on_board(vertex));
        }
        return state;
    }

    /// The solver is asked about the state with nothing barred, which has the same winning moves.
    std::optional<std::uint32_t> move_to(Worker& worker, const GeographyNode& node,
                                         Nimber value) const {
        if (value == 0) {
            const std::optional<Step> step = engine_.winning_step(worker, state_of(node));
            if (!step) return std::nullopt;
            return GeographyNode::move_of(arena_.on_board(*step));
        }
        for (const std::uint32_t move : node.moves()) {
            bool leads = false;
            node.after(move, [&](const proof::Node& next) {
                leads = engine_.has_nimber(
                    worker, state_of(static_cast<const GeographyNode&>(next)), value);
            });
            if (leads) return move;
        }
        return std::nullopt;
    }

    const Arena& arena_;
    GeographySearch& engine_;
    Context& context_;
    Table<2>& walks_;
    AnswersFinder find_answers_ = answers_finder(arena_);
    /// Some of those that keep the root.
    std::vector<Permutation> symmetries_;
};

}  // namespace

std::unique_ptr<proof::Guide> make_geography_guide(const GeographyState& root, const Arena& arena,
                                                   GeographySearch& engine, Context& context) {
    return std::make_unique<GeographyGuide>(root, arena, engine, context);
}

}  // namespace lastmove::geography
