#include "solvers/kayles/shape_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

std::unique_ptr<KaylesSearch> shape_engine(const Adjacency& graph, const Plan& plan, Tables& tables,
                                           Context& context) {
    return make_shape_engine<ShapeSearch>(graph, plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL
