// Node Kayles on paths and cycles, which is Dawson's chess. A position is just a length.
#pragma once

#include <optional>
#include <vector>

#include "core/graph.hpp"
#include "search/context.hpp"

namespace lastmove::kayles {

class Paths {
public:
    explicit Paths(Context& context) : context_(context) {}

    /// Starts from the period, which is found once for all callers. So a table of a family does not
    /// find it again in each cell.
    static Paths periodic(Context& context);

    /// For a connected graph with no degree above 2.
    Nimber nimber(std::size_t vertices, bool cycle);
    std::optional<Vertex> move_to(const Adjacency& graph, Nimber value);
    /// The same, with the vertices numbered along it.
    std::optional<std::size_t> place_for(std::size_t vertices, bool cycle, Nimber value);

    /// Whether some nimber has come from the period, not from search.
    bool used_period() const { return used_period_; }

private:
    Nimber of_path(std::size_t vertices);
    Nimber after_move(std::size_t vertices, std::size_t place);
    void extend(std::size_t vertices);
    void look_for_period();

    Context& context_;
    std::vector<Nimber> nimbers_{0};
    /// 0 until one is proved.
    std::size_t period_ = 0;
    bool used_period_ = false;
};

}  // namespace lastmove::kayles
