// Sets of any width gain little from a newer instruction set, so they are compiled only once.
#define LASTMOVE_KERNEL wide

#include "solvers/durak/any_deck.hpp"
#include "solvers/durak/deck_engine.hpp"

namespace lastmove::durak {

std::unique_ptr<DurakSearch> make_wide_engine(const DurakState& root, Context& context) {
    return std::make_unique<wide::DeckEngine<wide::AnyDeck<any_width>>>(root, CardOrder(root),
                                                                        context);
}

}  // namespace lastmove::durak
