#include <fmt/core.h>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "reductions/reduction.hpp"

namespace lastmove::reducing {

const std::vector<Reduction>& registry() {
    static const std::vector<Reduction> all{
        qbf_to_dir(),
        qbf_to_bipartite_dir(),
        qbf_to_dif(),
        qbf_to_dpf(),
        qbf_to_upr(),
        qbf_to_upf(),
        undirected_to_directed(),
        unstack(),
        dir_to_uir4(),
        dir_to_uir3(),
        dir_to_uif(),
        dir_to_uif_degree_3(),
        dir_to_degree_3(),
        qbf_to_edge_geography(),
        qbf_to_node_kayles(),
        qbf_to_misere_node_kayles(),
        node_kayles_to_clique_forming(),
        clique_forming_to_gp_achievement(),
        clique_forming_to_gp_avoidance(),
        sat_to_durak_defence(),
        qbf_to_durak(),
    };
    return all;
}

const Reduction* find_reduction(std::string_view name) {
    for (const Reduction& reduction : registry()) {
        if (reduction.info.name == name) return &reduction;
    }
    return nullptr;
}

const Reduction& reduction_named(std::string_view name) {
    if (const Reduction* const found = find_reduction(name)) return *found;
    std::vector<std::string_view> names;
    for (const Reduction& reduction : registry()) names.push_back(reduction.info.name);
    const std::string hint = suggestion(name, names);
    throw InputError(fmt::format("there is no reduction {}{}", in_quotes(name),
                                 hint.empty() ? "; see 'lastmove list reductions'" : hint));
}

}  // namespace lastmove::reducing
