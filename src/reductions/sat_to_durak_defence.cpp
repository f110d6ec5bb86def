// Bonnet, Theorem 1. The attacker leads the lowest card of a variable's suit, and the defender's
// cover puts the rank of one literal on the table, which makes that literal false. A clause's suit
// has an attack card for each of its literals and one cover fewer, so the defence holds exactly if
// no clause has all its literals false.
#include <map>

#include "lastmove/error.hpp"
#include "reductions/deal_builder.hpp"
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

int defence_rank(int literal) { return 2 * std::abs(literal) + (literal < 0 ? 1 : 0); }

void shape_for_defence(Shaper& shaper) {
    for (const Quantifier& quantifier : shaper.formula().prefix) {
        if (!quantifier.universal) continue;
        throw InputError(fmt::format(
            "sat-to-durak-defence takes no universal variable, such as x{}; qbf-to-durak does",
            quantifier.variable));
    }
    shaper.drop_repeated_literals();
    shaper.widen_to_two();
    shaper.ensure_a_variable();
}

Promise defence_promise(const Input& input) {
    const Count n = input.formula.levels();
    const Count m = input.formula.clauses.size();
    Count literals;
    std::size_t longest = 1;
    for (const auto& clause : input.formula.clauses) {
        literals = literals + clause.size();
        longest = std::max(longest, clause.size());
    }
    return {.cards = 3 * n + 2 * literals - m,
            .attacker_cards = n + literals,
            .suits = n + m,
            .ranks = 2 * n + longest};
}

Position build_defence(const Input& input) {
    const Naming names(input.formula);
    DealBuilder builder;
    for (int i = 1; i <= names.n; ++i) {
        builder.suit(names.of("x", i), names.variable_role(i), {1}, {2 * i, 2 * i + 1});
    }
    for (int j = 1; j <= names.m; ++j) {
        DealBuilder::Ranks attacks;
        for (const int literal : names.literals(j)) attacks.push_back(defence_rank(literal));
        const int highest = 2 * names.n + static_cast<int>(attacks.size());
        builder.suit(Naming::clause(j), Naming::clause_role(j), attacks,
                     DealBuilder::with_run({}, 2 * names.n + 2, highest));
    }
    return {.deal = std::move(builder).deal()};
}

Step literal_attack(const Input& input, int j, int literal) {
    return {.move = card_move(Naming::clause(j), defence_rank(literal)),
            .meaning = fmt::format("attacks clause {} at its literal {}", j,
                                   literal_text(input.formula, literal)),
            .clause = j};
}

Step variable_attack(const Naming& names, int i) {
    return {card_move(names.of("x", i), 1), names.of("asks for the value of x", i)};
}

Move value_cover(const Naming& names, int i, bool value) {
    return card_move(names.of("x", i), defence_rank(value ? -i : i));
}

/// The defender answers attacks in any order from one satisfying assignment.
void defend(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    std::vector<Step> attacks;
    std::vector<Step> settings;
    for (int i = 1; i <= names.n; ++i) {
        const bool value = intended.advised_value();
        attacks.push_back(variable_attack(names, i));
        settings.push_back(intended.setting(value_cover(names, i, value), value));
        intended.assign(value);
    }
    for (const bool holds : {false, true}) {
        for (int j = 1; j <= names.m; ++j) {
            for (const int literal : names.literals(j)) {
                if (intended.holds(literal) == holds) {
                    attacks.push_back(literal_attack(input, j, literal));
                }
            }
        }
    }
    std::map<Move, std::size_t> unplayed;
    for (std::size_t index = 0; index < attacks.size(); ++index) {
        unplayed[attacks[index].move] = index;
    }
    std::vector<int> covers_spent(names.m + 1);
    for (std::size_t next = 0; !intended.over();) {
        while (next < attacks.size() && !unplayed.contains(attacks[next].move)) ++next;
        const Move wish = next < attacks.size() ? attacks[next].move : "done";
        const auto attack = unplayed.find(intended.coming(wish));
        if (attack == unplayed.end()) return intended.move({"done", "ends the attack"});
        const std::size_t index = attack->second;
        const int j = attacks[index].clause;
        unplayed.erase(attack);
        intended.move(attacks[index]);
        intended.move(
            j == 0 ? settings[index]
                   : Step{.move = card_move(Naming::clause(j), 2 * names.n + 2 + covers_spent[j]++),
                          .meaning = fmt::format("spends a cover of clause {}", j),
                          .clause = j});
    }
}

/// The attacker asks for every value, and then exhausts the covers of a false clause.
void break_through(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    const auto gives_up = [&] { return intended.made() != nullptr && *intended.made() == "take"; };
    for (int i = 1; i <= names.n; ++i) {
        intended.move(variable_attack(names, i));
        if (gives_up()) return intended.play_out("gives up the defence");
        intended.set_variable(value_cover(names, i, true), value_cover(names, i, false));
    }
    const int j = intended.weakest_clause();
    int cover = 2 * names.n + 2;
    for (const int literal : names.literals(j)) {
        intended.move(literal_attack(input, j, literal));
        const Move reply = intended.coming(card_move(Naming::clause(j), cover++));
        if (reply == "take") break;
        intended.move(
            {.move = reply, .meaning = fmt::format("spends a cover of clause {}", j), .clause = j});
    }
    intended.play_out(fmt::format("gives up, since clause {} is false", j));
}

}  // namespace

Reduction sat_to_durak_defence() {
    return {.info = {.name = "sat-to-durak-defence",
                     .from = {"qbf"},
                     .to = {"durak-defence"},
                     .flips = true,
                     .status = "proved",
                     .source = "Bonnet, The Complexity of Playing Durak, Theorem 1; extended to "
                               "clauses of any length",
                     .promises = "n+m suits; 3n+5m cards for clauses of three literals",
                     .off_script = "proof"},
            .checked = {.variables = 4, .clauses = 5, .existential = true},
            .shape = shape_for_defence,
            .promise = defence_promise,
            .build = build_defence,
            .play = [](const Input& input, IntendedPlay& intended) {
                (intended.formula_holds() ? defend : break_through)(input, intended);
            }};
}

}  // namespace lastmove::reducing
