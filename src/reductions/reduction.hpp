// The registry of reductions. A new one is a file with its construction, promise and strategy, and
// a line in registry.cpp.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "lastmove/reduce.hpp"
#include "reductions/promise.hpp"
#include "reductions/shape.hpp"
#include "reductions/strategy.hpp"

namespace lastmove::reducing {

class IntendedPlay;

/// What a construction reads.
struct Input {
    /// From a formula: in the shape that `Reduction::shape` gave it.
    LevelledFormula formula{};
    /// From a graph: with no `after` moves, loops, repeated edges or edges at deleted vertices.
    Position position{};
    ReduceOptions options{};
};

/// The formulas that `check` takes by default. In a chain the smallest size counts; 0 is none.
struct CheckedFormulas {
    int variables = 0;
    int clauses = 0;
    /// With no universal variable.
    bool existential = false;
    /// With both literals of each variable, since padding for a missing one is slow to solve.
    bool every_literal = false;
    /// All of that size, and not a sample.
    bool all = false;
};

struct Reduction {
    ReductionInfo info;
    CheckedFormulas checked{};
    /// Set if it is the substitution of a gadget.
    std::shared_ptr<const Gadget> gadget{};

    /// From a formula.
    void (*shape)(Shaper& shaper) = nullptr;
    /// From a graph, optional: throws InputError for a position that it does not take.
    std::function<void(const Input& input)> admit{};

    std::function<Promise(const Input& input)> promise{};
    /// All of the result but its game, name and meta.
    std::function<Position(const Input& input)> build{};

    /// From a formula: the intended play.
    void (*play)(const Input& input, IntendedPlay& intended) = nullptr;
    /// From a graph, if it has a proof: a script that plays the result as `source` plays the input.
    std::function<std::unique_ptr<Script>(const Input& input, const Position& result,
                                          Strategy source)>
        carry{};
};

const std::vector<Reduction>& registry();

/// Null if there is none.
const Reduction* find_reduction(std::string_view name);

/// Throws an InputError, with a suggestion, if there is none.
const Reduction& reduction_named(std::string_view name);

Reduction qbf_to_dir();
Reduction qbf_to_bipartite_dir();
Reduction qbf_to_dif();
Reduction qbf_to_dpf();
Reduction qbf_to_upr();
Reduction qbf_to_upf();
Reduction undirected_to_directed();
Reduction unstack();
Reduction dir_to_uir4();
Reduction dir_to_uir3();
Reduction dir_to_uif();
Reduction dir_to_uif_degree_3();
Reduction dir_to_degree_3();
Reduction qbf_to_edge_geography();
Reduction qbf_to_node_kayles();
Reduction qbf_to_misere_node_kayles();
Reduction node_kayles_to_clique_forming();
Reduction clique_forming_to_gp_achievement();
Reduction clique_forming_to_gp_avoidance();
Reduction sat_to_durak_defence();
Reduction qbf_to_durak();

}  // namespace lastmove::reducing
