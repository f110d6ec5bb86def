#include "solvers/durak/any_deck.hpp"
#include "solvers/durak/deck_engine.hpp"
#include "solvers/durak/pack_deck.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

std::unique_ptr<DurakSearch> make_word_engine(const DurakState& root, Context& context,
                                              Table<2>* shared) {
    const CardOrder layout(root);
    if (PackDeck::holds(layout) && context.uses_rule(rule::pack_layout)) {
        return std::make_unique<DeckEngine<PackDeck>>(root, layout, context, shared);
    }
    return std::make_unique<DeckEngine<AnyDeck<1>>>(root, layout, context);
}

}  // namespace lastmove::durak::LASTMOVE_KERNEL
