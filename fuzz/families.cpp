// The name of a family of graphs or of deals, perhaps with ranges.
#include "core/families.hpp"

#include <algorithm>

#include "batch/ranges.hpp"
#include "core/graph.hpp"
#include "formats/cards/deal_families.hpp"
#include "formats/graphs/repeats.hpp"
#include "lastmove/state.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

bool is_small_family(const Family& family) {
    const FamilySize size = size_of(family);
    return size.vertices <= 200 && size.edges <= 2000 &&
           std::all_of(family.operands.begin(), family.operands.end(), is_small_family);
}

void check_family(const Family& family, const std::string& text) {
    if (!is_small_family(family)) return;
    const Graph graph = build(family);
    validate(graph);
    const auto is_loop = [](const Edge& edge) { return edge.from == edge.to; };
    demand(!io::has_repeats(graph) && std::none_of(graph.edges.begin(), graph.edges.end(), is_loop),
           "a family's graph is simple");
    if (text.find("random") != text.npos || text.find("line") != text.npos) return;
    demand(
        size_of(family).vertices == graph.vertices && size_of(family).edges == graph.edges.size(),
        "a family knows its size");
}

bool run_families(std::string_view input) {
    std::string text(input);
    const bool ranged = accepts([&] {
        const RangedFamily table(text);
        text = table.member(table.cells() - 1);
    });
    if (!ranged) return false;
    if (find_deal_family(text) != nullptr) {
        std::optional<Position> deal;
        if (has_large_number(text) || !accepts([&] { deal = DealFamily(text).next(); }))
            return false;
        if (deal) start(*deal);
        return true;
    }
    Family family;
    if (!accepts([&] { family = parse_family(text); })) return false;
    check_family(family, text);
    return true;
}

std::vector<std::string> family_seeds() {
    return {"union(path:3,cycle:4)",
            "join(complete:3, empty:2)",
            "cartesian(star:3,hypercube:2)",
            "lexicographic(multipartite:1,2,wheel:1,3)",
            "complement(kneser:5,2)",
            "line(petersen:5,2)",
            "grid:2..3x1..4",
            "union(torus:3×4,king:3)",
            "join(knight:3x4,queens:2X3)",
            "union(rook:2,3,cylinder:2x4)",
            "random:9,0.5,1",
            "regular:8,3,18446744073709551615",
            "deal:3,3,1,24",
            "deals:2,2,5,1",
            "abstract-deals:2,2,3,3,1,1",
            "one-suit:4"};
}

}  // namespace

Target families_target() { return {"families", run_families, family_seeds}; }

}  // namespace lastmove::fuzz
