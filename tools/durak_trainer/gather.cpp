#include "gather.hpp"

#include <cmath>
#include <optional>

#include "solvers/durak/best_first.hpp"
#include "solvers/durak/pack_deck.hpp"

namespace lastmove::durak::trainer {
namespace {

/// A node that is expected to take this many nodes is always sampled, and a cheaper one in
/// proportion, which gives each order of magnitude below it a like share.
constexpr double dear_node = 150;

struct CutOff {};

/// Stands in for a Worker.
struct Student {
    const Moves<PackDeck>& moves;
    const Weights& weights;
    Random& random;
    std::vector<Sample>& samples;
    Table<2>& table;
    std::uint64_t most_nodes;
    std::uint64_t counted = 0;

    std::uint64_t nodes() const { return counted; }
    void tick(std::uint64_t nodes = 1) {
        counted += nodes;
        if (counted > most_nodes) throw CutOff();
        if (counted % 1024 == 0) table.grow_if_crowded();
    }
    template <class Test>
    int any(int count, const Test& test) {
        for (int index = 0; index < count; ++index) {
            if (test(*this, index)) return index;
        }
        return -1;
    }
};

/// Now and then a move jumps the queue, so that underrated ones are learnt from too.
int jitter(Student& student) {
    const std::uint64_t bits = student.random.next();
    return bits % 16 == 0 ? static_cast<int>(bits / 16 % (3 * score_scale)) : 0;
}

/// None for most of the cheap nodes. The choice must not depend on how their searches went.
std::optional<Sample> sample_of(Student& student, const Node<PackDeck::Set>& node) {
    const Prospects guess = prospects_of(student.moves, student.weights, node);
    const double expected =
        std::exp(-std::max(guess.attacker, guess.defender) / double{score_scale});
    if (!student.random.chance(expected / dear_node)) return std::nullopt;
    Sample sample{.network = static_cast<std::uint8_t>(network_of(node))};
    const auto note = [&](int first, int second) {
        sample.features[sample.count++] = first;
        sample.features[sample.count++] = second;
    };
    if (node.stage.stock != 0) {
        count_stock_features(student.moves, node, note);
    } else {
        count_features(student.moves, node, node.attacker, node.defender, note);
    }
    return sample;
}

void keep(Student& student, Sample sample, int value, int need, std::uint64_t nodes) {
    if (value != unfinished) sample.won = {value >= need, value < need};
    sample.nodes = static_cast<float>(nodes + 1);
    student.samples.push_back(sample);
}

template <class Visit>
int watched(Student& student, const Node<PackDeck::Set>& node, int need, const Visit& visit) {
    // Looking at a node costs about as much as searching it, so most get no look.
    if (student.random.next() % 4 != 0) return visit();
    const std::optional<Sample> sample = sample_of(student, node);
    const std::uint64_t start = student.counted;
    const int value = visit();
    if (sample) keep(student, *sample, value, need, student.counted - start);
    return value;
}

void closing(Student& student, const Branch<PackDeck::Set>& branch) {
    if (branch.value == unfinished && branch.moves.empty()) return;
    const std::optional<Sample> sample = sample_of(student, branch.node);
    if (sample) keep(student, *sample, branch.value, branch.need, branch.spent);
}

/// Mostly table rules and the pack of 36, with hands of about one size.
Deal random_deal(int most_cards, Random& random) {
    const int ranks = random.chance(0.85) ? 9 : random.chance(0.5) ? 6 : 13;
    std::vector<Card> pack;
    for (int card = 0; card < 4 * ranks; ++card) pack.push_back({card % 4, card / 4});
    random.shuffle(pack);
    const int cards = random.between(most_cards - 6, most_cards);
    const int leaders =
        random.chance(0.7) ? (cards + random.between(0, 1)) / 2 : random.between(2, cards - 2);
    Deal deal{{pack.begin(), pack.begin() + leaders},
              {pack.begin() + leaders, pack.begin() + cards}};
    deal.transfer = random.chance(0.08);
    if (random.chance(0.06)) return deal;
    deal.trump = 0;
    deal.threshold = 6;
    deal.cap = true;
    return deal;
}

/// Hands of six under table rules, with a stock whose last card is a trump.
Deal deal_with_stock(int most_cards, Random& random) {
    const int ranks = random.chance(0.5) ? 9 : 6;
    std::vector<Card> pack;
    for (int card = 0; card < 4 * ranks; ++card) pack.push_back({card % 4, card / 4});
    random.shuffle(pack);
    const int hand = std::min(most_cards / 2 - 2, random.chance(0.9) ? 6 : random.between(3, 5));
    pack.resize(std::max(2 * hand + 1, random.between(most_cards - 7, most_cards + 2)));
    const auto defenders = pack.begin() + hand;
    return {.attacker = {pack.begin(), defenders},
            .defender = {defenders, defenders + hand},
            .trump = pack.back().suit,
            .threshold = 6,
            .cap = true,
            .transfer = random.chance(0.08),
            .stock = {defenders + hand, pack.end()},
            .hand = hand};
}

}  // namespace

int gather(const Weights& weights, int most_cards, std::uint64_t nodes, Random& random,
           std::vector<Sample>& samples) {
    int deals = 0;
    for (std::uint64_t spent = 0; spent < nodes; ++deals) {
        const DurakState root(Goal::whole_game, deals % 2 == 0
                                                    ? random_deal(most_cards, random)
                                                    : deal_with_stock(most_cards, random));
        Context context({.threads = 1, .memory = std::size_t{256} << 20});
        const Moves<PackDeck> moves(root, CardOrder(root), context);
        Table<2>& table = context.table<2>(0.5);
        const ValueSearch<PackDeck, Student> values(moves, weights, table);
        BestFirst<PackDeck, Student> search(values, context);
        // Short searches give many deals, and a few long ones teach what is dear.
        const std::uint64_t most_nodes = 400'000 / random.between(1, 40);
        Student student{moves, weights, random, samples, table, most_nodes};
        try {
            search.bound(student, moves.node_of(root), random.between(0, 1));
            spent += student.counted;
        } catch (const CutOff&) {
            spent += most_nodes;
        }
        search.give_up(student);
    }
    return deals;
}

}  // namespace lastmove::durak::trainer
