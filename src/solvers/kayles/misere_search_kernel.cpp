#include "solvers/kayles/misere_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

std::unique_ptr<KaylesSearch> misere_engine(const Adjacency& graph, const Plan& plan,
                                            Tables& tables, Context& context) {
    return make_shape_engine<MisereSearch>(graph, plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
