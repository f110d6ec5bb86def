// Debian's shared nauty asks for three functions of Cliquer, which is under the GPL, for a search
// for cliques that lastmove never calls. A wheel carries this library in Cliquer's place.
#include <cstdlib>

extern "C" {
void clique_unweighted_find_single() { std::abort(); }
void graph_free() { std::abort(); }
void graph_new() { std::abort(); }
}
