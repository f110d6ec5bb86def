// Proves that the hero wins however the either-cards are dealt. The rival may attack and cover with
// them, and all his moves are searched. The hero plays only cards that are surely his, and only
// the moves that look promising. So a success is a proof, and a failure says nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "search/context.hpp"
#include "solvers/durak/either/marks.hpp"

namespace lastmove::durak::either {

/// How hard to try.
enum class Care : std::uint8_t {
    /// Go by the marks.
    coarse,
    /// Where that fails, split into two cases by who holds a card of the strong suit.
    splitting,
    /// Within such a case: the strong suit is exact, and nothing is forgotten.
    fine
};

class Prover {
public:
    /// Thrown when the worker has counted `most_nodes`.
    struct OutOfNodes {};

    Prover(const Cards& cards, const Marks& marks, Table<2>& table, Worker& worker,
           std::uint64_t most_nodes)
        : cards_(cards), marks_(marks), table_(table), worker_(worker), most_nodes_(most_nodes) {}

    /// What the hero allows himself.
    struct Plan {
        Care care = Care::coarse;
        /// The rounds that he may start before Lemma 1 must apply.
        int leads = 2;
        /// Whether he may give up the lead.
        bool yields = true;
    };

    bool wins_leading(Hands hands, Plan plan);
    bool wins_defending(Hands hands, Plan plan);
    /// A lead that wins, or -1. It does not try Lemma 1.
    int winning_lead(const Hands& hands, Plan plan);

private:
    struct Round {
        Hands hands;
        Set table{};
        /// Those on the table that attacked.
        Set attacks{};
        Ranks open = 0;
        int room = 0;
    };
    enum class Turn : std::uint8_t { hero, rival };

    template <class ValueSearch>
    bool remembered(Turn turn, const Hands& hands, const Set& table, Plan plan,
                    const ValueSearch& search);
    Round with_attack(Round round, int card) const;
    Round with_cover(Round round, int card) const;
    Set distinct(const Set& cards, const Round& round) const;
    Set exact(Plan plan) const;

    Ranks weaknesses(const Hands& hands) const;
    bool lemma_one_holds(const Hands& hands, Ranks weak) const;
    int count_covers(int card, const Hands& hands) const;
    std::vector<int> one_of_each(Ranks ranks, const Hands& hands) const;
    bool attack_wins(const Round& before, int card, Plan plan);
    bool wins_adding(const Round& round, Plan plan);
    bool wins_after_take(const Round& round, Plan plan);

    bool wins_by_waiting(const Hands& hands) const;
    bool answers_leads(const Hands& hands, Plan plan);
    bool answers_by_cases(Round before, int card, int unknown, Plan plan);
    bool answers_attack(const Round& before, int card, Plan plan);
    bool answers_additions(const Round& round, Plan plan);
    bool wins_by_taking(const Round& round, int unbeaten, bool may_repeat, Plan plan);
    bool survives_gifts(const Hands& hands, Set undecided, int room, bool needs_gift, Plan plan);

    const Cards& cards_;
    const Marks& marks_;
    Table<2>& table_;
    Worker& worker_;
    std::uint64_t most_nodes_;
    /// The questions between rounds that are being searched.
    std::vector<std::pair<Key<2>, std::uint32_t>> path_;
};

}  // namespace lastmove::durak::either
