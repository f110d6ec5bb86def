#include "solvers/edge_geography/guide.hpp"

#include <algorithm>
#include <numeric>

#include "core/symmetry.hpp"
#include "games/edge_geography/edge_node.hpp"
#include "solvers/geography/witnesses.hpp"

namespace lastmove::edges {
namespace {

using proof::Claim;
using proof::EdgeNode;
using proof::Numbers;

class EdgeGuide final : public proof::Guide {
public:
    /// The search is laid out as the solver's own, and so finds all that that has left in the
    /// table.
    EdgeGuide(const EdgeGeographyState& root, Table<2>& table, Context& context)
        : graph_(root.board().graph()),
          remaining_(reachable_part(remaining_graph_of(root))),
          layout_(link_graph_of(remaining_, context)),
          engine_(make_engine(layout_, context, table)),
          walks_(context.table<2>(0.1)),
          vertices_(graph_.vertices, no_vertex),
          simple_(Adjacency(graph_).arcs() == (graph_.directed ? 1 : 2) * graph_.edges.size()) {
        for (Vertex vertex = 0; vertex < remaining_.vertices(); ++vertex) {
            vertices_[remaining_.places[vertex]] = vertex;
        }
        for (const Edge& edge : graph_.edges) {
            Link link{vertices_[edge.from], vertices_[edge.to]};
            if (!graph_.directed && link.to < link.from) std::swap(link.from, link.to);
            links_.push_back(std::lower_bound(layout_.links.begin(), layout_.links.end(), link) -
                             layout_.links.begin());
        }
        for (const Automorphism& symmetry : layout_.symmetries) {
            Numbers& map = symmetries_.emplace_back(graph_.vertices);
            std::iota(map.begin(), map.end(), 0);
            bool swaps = true;
            for (Vertex vertex = 0; vertex < remaining_.vertices(); ++vertex) {
                map[remaining_.places[vertex]] = remaining_.places[symmetry.vertices[vertex]];
                swaps &= symmetry.vertices[symmetry.vertices[vertex]] == vertex;
            }
            if (swaps && layout_.rules.partizan) mirrors_.push_back(map);
        }
    }

    std::string form() const override { return is_shaped() ? "packed shapes" : "packed"; }

    Kind shortcut(Worker& /*worker*/, const proof::Node& any, const Claim& claim,
                  std::string& step) override {
        const auto& node = static_cast<const EdgeNode&>(any);
        if (!node.is_placed()) return node.moves().empty() ? settled_by("end", step) : Kind::none;
        const std::optional<bool> wins = proof::says_mover_wins(claim, node.to_move());
        if (wins &&
            node.zone().count() <= (is_shaped() ? most_small_if_shaped : EdgeNode::most_played_out))
            return settled_by("small", step);
        if (node.is_alone() && node.most_moves() <= claim.points) return settled_by("count", step);
        const EdgeRules& rules = layout_.rules;
        if (wins && !rules.misere && !rules.partizan && node.trimmed()) {
            return led_on_by("trim", step);
        }
        const Numbers moves = node.moves();
        if (moves.empty()) return settled_by("end", step);
        // A forced move is not worth a lemma.
        if (moves.size() > 1 || claim.nimber > 0) return Kind::none;
        if (!claim.chooses(node.to_move())) return led_on_by("all", step);
        return led_on_by(proof::with_number("play", moves[0]), step);
    }

    std::string step(Worker& worker, const proof::Node& any, const Claim& claim) override {
        const auto& node = static_cast<const EdgeNode&>(any);
        if (node.is_alone()) return "all";
        const bool chooses = claim.chooses(node.to_move());
        if (!layout_.rules.misere && node.are_apart()) {
            const auto most = [](const proof::Node& alone) {
                return static_cast<const EdgeNode&>(alone).most_moves();
            };
            return proof::race_step(worker, node.alone(node.mine()), node.alone(node.theirs()),
                                    chooses, most, walks_);
        }
        if (!chooses) return answers(node, claim);
        return proof::refutation(claim.nimber,
                                 [&](Nimber value) { return move_to(worker, node, value); });
    }

private:
    /// A graph that goes by its shape is dense, and so dearer to play out.
    static constexpr int most_small_if_shaped = 12;
    static constexpr int most_kernels_tried = 200;

    bool is_shaped() const {
        return layout_.keyed_by_shape && simple_ && graph_.vertices <= EdgeNode::most_shaped;
    }

    std::string answers(const EdgeNode& node, const Claim& claim) const {
        if (node.is_placed()) {
            for (const Numbers& map : mirrors_) {
                if (map[node.mine()] == node.theirs() && node.is_mirrored_by(map)) {
                    return proof::with_numbers("mirror", map);
                }
            }
        }
        if (claim.nimber == 0 && !layout_.rules.misere && !graph_.directed) {
            if (auto kernel = kernel_step(node)) return *std::move(kernel);
        }
        if (node.is_placed() && is_shaped()) return "all";
        std::string maps;
        for (const Numbers& map : symmetries_) {
            const auto fixes = [&](Vertex token) {
                return token == EdgeNode::off_board || map[token] == token;
            };
            if (!fixes(node.mine()) || !fixes(node.theirs()) || !node.edge_images(map)) continue;
            maps = proof::with_numbers(maps.empty() ? "" : maps + " /", map);
        }
        return maps.empty() ? "all" : "symmetry" + maps;
    }

    /// Looks for an even kernel that holds the token. It is grown from the token: a vertex with an
    /// odd number of edges into it needs one more of its neighbours in it.
    std::optional<std::string> kernel_step(const EdgeNode& node) const {
        if (layout_.rules.partizan || !node.is_placed()) return std::nullopt;
        using Set = EdgeNode::Set;
        std::vector<Set> odd_to(graph_.vertices);
        std::vector<Set> adjacent(graph_.vertices);
        node.zone().for_each([&](int index) {
            const Edge& edge = graph_.edges[index];
            for (const Link link : {Link{edge.from, edge.to}, Link{edge.to, edge.from}}) {
                odd_to[link.from] ^= Set().with(link.to);
                adjacent[link.from].insert(link.to);
            }
        });
        int tries = most_kernels_tried;
        Numbers kernel;
        const auto grow = [&](const auto& self, Vertex added, Set odd, Set barred) -> bool {
            if (adjacent[added].contains(added) || --tries < 0) return false;
            kernel.push_back(added);
            odd ^= odd_to[added];
            barred |= adjacent[added].with(added);
            if (odd.empty()) return true;
            Set fewest = Set::full(EdgeNode::most_packed);
            odd.for_each([&](int vertex) {
                const Set candidates = odd_to[vertex] - barred;
                if (candidates.count() < fewest.count()) fewest = candidates;
            });
            while (!fewest.empty()) {
                const Vertex next = fewest.pop_lowest();
                if (self(self, next, odd, barred)) return true;
                barred.insert(next);
            }
            kernel.pop_back();
            return false;
        };
        if (!grow(grow, node.mine(), {}, {})) return std::nullopt;
        return proof::with_numbers("kernel", kernel);
    }

    Query query_of(const EdgeNode& node) const {
        const auto vertex_of = [&](Vertex token) {
            return token == EdgeNode::off_board ? no_vertex : vertices_[token];
        };
        Query query{.mover = vertex_of(node.mine())};
        if (layout_.rules.partizan) query.waiter = vertex_of(node.theirs());
        query.links.reserve(node.zone().count());
        EdgeNode::Set listed;
        node.zone().for_each([&](int edge) {
            std::uint32_t link = links_[edge];
            while (listed.contains(link)) ++link;
            listed.insert(link);
            query.links.push_back(link);
        });
        if (node.is_placed()) return query;
        query.vertices.resize(layout_.vertices);
        std::iota(query.vertices.begin(), query.vertices.end(), 0);
        return query;
    }

    std::optional<std::uint32_t> move_to(Worker& worker, const EdgeNode& node, Nimber value) const {
        const Numbers moves = node.moves();
        if (value > 0) {
            for (const std::uint32_t move : moves) {
                Nimber nimber = 0;
                node.after(move, [&](const proof::Node& next) {
                    nimber = engine_->nimber(worker, query_of(static_cast<const EdgeNode&>(next)));
                });
                if (nimber == value) return move;
            }
            return std::nullopt;
        }
        Query query = query_of(node);
        query.seeks_orbits = !node.is_placed();
        const std::optional<Option> option = engine_->solve(worker, query).option;
        if (!option) return std::nullopt;
        return *std::ranges::find_if(moves, [&](std::uint32_t move) {
            return vertices_[node.target(move)] == option->to &&
                   (option->link == no_link ||
                    layout_.links[links_[move / 2]] == layout_.links[option->link]);
        });
    }

    const Graph& graph_;
    RemainingGraph remaining_;
    LinkGraph layout_;
    std::unique_ptr<EdgeSearch> engine_;
    Table<2>& walks_;
    /// Per vertex and edge of the board, the layout's vertex and the first of its parallel links.
    std::vector<Vertex> vertices_;
    Numbers links_;
    bool simple_;
    /// Maps of the board's vertices, and those of them that are their own inverses.
    std::vector<Numbers> symmetries_;
    std::vector<Numbers> mirrors_;
};

}  // namespace

std::unique_ptr<proof::Guide> make_edge_guide(const EdgeGeographyState& root, Table<2>& table,
                                              Context& context) {
    return std::make_unique<EdgeGuide>(root, table, context);
}

}  // namespace lastmove::edges
