#include "checkpoint/version1.hpp"

#include "formats/identity.hpp"

namespace lastmove::checkpoint {
namespace {

/// Every list goes in with its length, so that different positions give different sequences.
class IdentityMaker {
public:
    template <class... Values>
    void add_all(const Values&... values) {
        (add(values), ...);
    }

    Key<2> key() const { return fingerprint_.key(); }

private:
    void add(Word number) { fingerprint_.add(number); }
    void add(const std::string& text) { add_text(fingerprint_, text); }
    void add(const Edge& edge) { add_all(edge.from, edge.to, edge.length); }
    void add(const Card& card) { add_all(card.suit, card.rank); }
    void add(const Quantifier& bound) { add_all(bound.universal, bound.variable); }

    template <class Item>
    void add(const std::vector<Item>& items) {
        add(items.size());
        for (const Item& item : items) add(item);
    }

    Fingerprint fingerprint_;
};

}  // namespace

Key<2> identity_in_version1(const Position& position) {
    // A new field stops this compiling. A position that uses it must match no stored fingerprint.
    const auto& [game, definition, name, graph, family, misere, settings, deal, formula, after,
                 meta] = position;
    const auto& [attacker, defender, trump, threshold, cap, transfer, stock, hand, first_five,
                 suits, roles] = deal;
    IdentityMaker maker;
    maker.add_all(game, family, misere, after);
    maker.add_all(graph.vertices, graph.edges, graph.directed, graph.labels,
                  settings.texts("words"));
    maker.add_all(settings.numbers("chosen"), settings.numbers("tokens"),
                  settings.numbers("heights"), settings.number("mover"), settings.flag("distinct"));
    maker.add_all(attacker, defender, trump.has_value(), trump.value_or(0), threshold.value_or(0),
                  cap, transfer, suits);
    maker.add_all(formula.prefix, formula.clauses);
    // No game of version 1 was made at run time, whatever its name, and no deal had a stock.
    if (definition || !stock.empty() || first_five) maker.add_all(true);
    return maker.key();
}

}  // namespace lastmove::checkpoint
