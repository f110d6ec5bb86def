// The gadgets that have a proof. The proofs of all but the first are in
// docs/reductions/theorems.md.
#include "reductions/proof_lines.hpp"

namespace lastmove::reducing {

// The heights make the path one-way: by Lemma 2 of Fox and Geissler, the player to move at its
// start is, with best play, to move at its end, and whoever enters it backwards or again loses.
Reduction dir_to_uir4() {
    using enum ProofLine::End;
    return proved_substitution(
        {.name = "dir-to-uir4",
         .from = {"dir"},
         .to = {"uir"},
         .status = "proved",
         .source = "Fox and Geissler, On the Computational Complexities of Various "
                   "Geography Variants, Theorem 6",
         .promises =
             "5V vertices; 4V+A edges; heights up to 4; keeps a graph bipartite; degree up "
             "to 3 if in- and out-degree are up to 2; keeps a graph of degree up to 3 planar",
         .off_script = "proof"},
        {.replaces = Replaces::vertex,
         .from = {"dir"},
         .to = {"uir"},
         .graph = {.vertices = 5,
                   .edges = {{0, 1}, {1, 2}, {2, 3}, {3, 4}},
                   .labels = {"1", "2", "3", "4", "5"}},
         .heights = {2, 4, 3, 1, 1},
         .ports = {0, 4}},
        {{"1 2 3 2 3 4 5", crosses},
         {"1 2 3 2 3 2 3 4 5", crosses},
         {"1 2 3 2 3 2 1 2 3 4 5", crosses},
         {"1 2 3 2 3 4 3 2 1 2", traps},
         {"1 2 3 2 3 2 3 2 1", traps},
         {"1 2 3 2 3 4 5 1 2 3 2", traps},
         {"1 2 3 2 3 2 3 4 5 1 2", traps},
         {"5 4 3 2", traps}});
}

//   a(1) - p(3) - q(2) - r(1) - b(1)
//           |
//          z(1)
Reduction dir_to_uir3() {
    using enum ProofLine::End;
    return proved_substitution(
        {.name = "dir-to-uir3",
         .from = {"dir"},
         .to = {"uir"},
         .status = "proved",
         .source = "lastmove's own; the proof is model-written and not refereed",
         .promises =
             "6V vertices; 5V+A edges; heights up to 3; keeps a graph bipartite; degree up "
             "to 3 if in- and out-degree are up to 2; keeps a graph of degree up to 3 planar",
         .off_script = "proof"},
        {.replaces = Replaces::vertex,
         .from = {"dir"},
         .to = {"uir"},
         .graph = {.vertices = 6,
                   .edges = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {1, 5}},
                   .labels = {"a", "p", "q", "r", "b", "z"}},
         .heights = {1, 3, 2, 1, 1, 1},
         .ports = {0, 4}},
        {{"a p q r b", crosses},
         {"a p q p q r b", crosses},
         {"a p q r q p z p", traps},
         {"a p q p q p z", traps},
         {"b r q p", traps}});
}

//   v - c - d - w
//       | / |
//       e - f
Reduction dir_to_uif() {
    using enum ProofLine::End;
    return proved_substitution(
        {.name = "dir-to-uif",
         .from = {"dir"},
         .to = {"uif"},
         .status = "proved",
         .source = "lastmove's own; the proof is model-written and not refereed",
         .promises =
             "V+4A vertices; 7A edges; keeps a graph planar; degree up to 4 if the source's is",
         .off_script = "proof"},
        {.replaces = Replaces::arc,
         .from = {"dir"},
         .to = {"uif"},
         .graph = {.vertices = 6,
                   .edges = {{0, 2}, {2, 3}, {2, 4}, {3, 4}, {3, 5}, {4, 5}, {3, 1}},
                   .labels = {"v", "w", "c", "d", "e", "f"}},
         .ports = {0, 1}},
        {// The winner crosses.
         {"c/v d/c w/d", crosses},
         {"c/v d/f w/d", crosses},
         {"c/v d/w e/c", traps},
         {"c/v e/c d/w", traps},
         {"c/v e/f d/w", traps},
         // The loser crosses, or tries something else on the way.
         {"c/v d/c w/* d/w", traps},
         {"c/v d/c e/f d/e w/d", crosses},
         {"c/v d/c f/e d/f w/d", crosses},
         {"c/d v/c", returns},
         {"c/e v/c", returns},
         // The loser enters from the head.
         {"d/w e/c", traps},
         {"d/c w/d", returns},
         {"d/f w/d", returns},
         // The loser enters what is left of a damaged arc.
         {"c/e v/c d/f w/d", returns},
         {"d/f w/d c/e v/c", returns}});
}

//   v - c ----- d - w
//       |       |
//       g - f - e
//       |  /
//       h
Reduction dir_to_uif_degree_3() {
    using enum ProofLine::End;
    return proved_substitution(
        {.name = "dir-to-uif-degree-3",
         .from = {"dir"},
         .to = {"uif"},
         .status = "proved",
         .source = "lastmove's own; the proof is model-written and not refereed",
         .promises =
             "V+6A vertices; 9A edges; keeps a graph planar; degree up to 3 if the source's is",
         .off_script = "proof"},
        {.replaces = Replaces::arc,
         .from = {"dir"},
         .to = {"uif"},
         .graph =
             {.vertices = 8,
              .edges = {{0, 2}, {2, 3}, {3, 1}, {3, 4}, {4, 5}, {5, 6}, {6, 2}, {5, 7}, {6, 7}},
              .labels = {"v", "w", "c", "d", "e", "f", "g", "h"}},
         .ports = {0, 1}},
        {// The winner crosses.
         {"c/v d/c w/d", crosses},
         {"c/v d/e w/d", crosses},
         {"c/v d/w e/d f/e g/c", traps},
         {"c/v g/c f/e", traps},
         {"c/v g/h c/g d/c w/d", crosses},
         // The loser crosses, or tries something else on the way.
         {"c/v d/c w/* d/w e/d f/e", traps},
         {"c/v d/c e/d f/e", traps},
         {"c/v d/c e/f d/e w/d", crosses},
         {"c/d v/c", returns},
         {"c/g v/c", returns},
         // The loser enters from the head.
         {"d/w e/d f/e g/c", traps},
         {"d/c w/d", returns},
         {"d/e w/d", returns},
         // The loser enters what is left of a damaged arc.
         {"c/g v/c d/w e/d", traps},
         {"c/g v/c d/e w/d", returns},
         {"d/e w/d c/v g/c", traps},
         {"d/e w/d c/g v/c", returns}});
}

}  // namespace lastmove::reducing
