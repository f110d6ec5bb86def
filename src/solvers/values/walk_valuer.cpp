// Canonical forms of geography with a token for each player. On vertices and on edges alike, a
// token takes steps from place to place, and each step needs some items and uses one of them up.
#include "games/edge_geography/edge_geography.hpp"
#include "games/geography/geography.hpp"
#include "games/sides.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove {
namespace {

constexpr std::uint64_t most_items = 4096;

struct WalkStep {
    int to;
    int needed;
    int used;
};

struct WalkBoard {
    /// Per place.
    std::vector<std::vector<WalkStep>> steps;
    int items;
    /// Whether each place is also the item of its number, which no step may touch while the other
    /// token stands there.
    bool tokens_block;
    /// An item that is never used up, for steps that use none.
    int none;
};

struct WalkState {
    std::vector<int> items;
    std::array<int, 2> tokens;
};

template <int Words>
class WalkValuer final : public Valuer {
public:
    using Set = Bits<Words>;
    static constexpr int absent = -1;

    struct Part {
        Set items;
        std::array<int, 2> tokens;
        Key<2> key;
        bool negated;
    };
    using Options = value::Options<Part>;

    WalkValuer(WalkBoard board, std::function<WalkState(const State&)> read, value::Space& space)
        : board_(std::move(board)),
          read_(std::move(read)),
          space_(space),
          table_(space.context().table<2>(0.5)),
          splits_(space.context().uses_rule(value_rule::components)) {}

    values::Ref value(const State& state) override {
        const WalkState walk = read_(state);
        Set items(board_.items);
        for (const int item : walk.items) items.insert(item);
        return value::of_position(*this, space_, [&](Options& options) {
            add_parts(items.with(board_.none), walk.tokens, options);
            options.close(values::left);
        });
    }

    Table<2>& table() const { return table_; }

    void list(Worker& worker, const Part& part, Options& options) const {
        worker.tick();
        for (const int side : {values::left, values::right}) {
            if (part.tokens[side] == absent) continue;
            const int blocked = board_.tokens_block ? part.tokens[1 - side] : absent;
            for (const WalkStep& step : board_.steps[part.tokens[side]]) {
                if (!is_open(step, part.items) || step.needed == blocked || step.used == blocked)
                    continue;
                std::array<int, 2> tokens = part.tokens;
                tokens[side] = step.to;
                add_parts(part.items.without(step.used).with(board_.none), tokens, options);
                options.close(side);
            }
        }
    }

private:
    LASTMOVE_INLINE static bool is_open(const WalkStep& step, const Set& items) {
        return items.contains(step.needed) && items.contains(step.used);
    }

    /// All the items that a token may yet touch, wherever the other goes.
    Set zone_of(int token, const Set& items) const {
        Set zone = items.cleared();
        if (token == absent) return zone;
        if (board_.tokens_block) zone.insert(token);
        Set seen = items.cleared().with(token);
        for (Set waiting = seen; !waiting.empty();) {
            for (const WalkStep& step : board_.steps[waiting.pop_lowest()]) {
                if (!is_open(step, items)) continue;
                zone.insert(step.needed);
                zone.insert(step.used);
                if (!seen.contains(step.to)) waiting.insert(step.to);
                seen.insert(step.to);
            }
        }
        return zone.without(board_.none) & items;
    }

    /// Tokens whose zones share no item cannot affect each other, so the position is a sum.
    void add_parts(const Set& items, std::array<int, 2> tokens, Options& options) const {
        if (!splits_) return add_part(items, tokens, options);
        const Set lefts = zone_of(tokens[0], items);
        const Set rights = zone_of(tokens[1], items);
        if (lefts.intersects(rights)) return add_part(lefts | rights, tokens, options);
        if (tokens[0] != absent) add_part(lefts, {tokens[0], absent}, options);
        if (tokens[1] != absent) add_part(rights, {absent, tokens[1]}, options);
    }

    /// Both tokens have the same steps, so swapping them negates the value.
    void add_part(const Set& items, std::array<int, 2> tokens, Options& options) const {
        Fingerprint fingerprint;
        fingerprint.add(items);
        fingerprint.add(std::min(tokens[0], tokens[1]) * 2 * most_items +
                        std::max(tokens[0], tokens[1]));
        table_.prefetch(fingerprint.key());
        options.parts.add(items.with(board_.none), tokens, fingerprint.key(),
                          tokens[0] < tokens[1]);
    }

    WalkBoard board_;
    std::function<WalkState(const State&)> read_;
    value::Space& space_;
    Table<2>& table_;
    bool splits_;
};

std::unique_ptr<Valuer> walk_valuer(WalkBoard board, std::function<WalkState(const State&)> read,
                                    value::Space& space) {
    const int words = space.context().set_words(board.items);
    if (words == 1)
        return std::make_unique<WalkValuer<1>>(std::move(board), std::move(read), space);
    return std::make_unique<WalkValuer<any_width>>(std::move(board), std::move(read), space);
}

}  // namespace

/// The items are the vertices. Where a move deletes the vertex that it leaves, it might as well
/// delete the one that it enters, which no other token could enter meanwhile.
std::unique_ptr<Valuer> vertex_walk_valuer(const Position& /*position*/, const State& root,
                                           value::Space& space) {
    const geography::Board& plain = static_cast<const geography::GeographyState&>(root).board();
    const int size = static_cast<int>(plain.out().size());
    const bool free = plain.variant.free;
    if (plain.stacked || plain.out().arcs() + size > most_items) return nullptr;
    WalkBoard board{std::vector<std::vector<WalkStep>>(size), size + 1, free, size};
    for (int from = 0; from < size; ++from) {
        for (const int to : plain.out()[from]) {
            if (!free) board.steps[from].push_back({to, to, to});
            if (!free) continue;
            for (const int deleted : plain.in()[to]) board.steps[from].push_back({to, to, deleted});
        }
    }
    const auto read = [free](const State& state) {
        const auto& game = static_cast<const geography::GeographyState&>(state);
        WalkState walk{{},
                       {static_cast<int>(game.tokens()[0]), static_cast<int>(game.tokens()[1])}};
        for (int vertex = 0; vertex < std::ssize(game.heights()); ++vertex) {
            const bool under_token = std::ranges::count(walk.tokens, vertex) > 0;
            if (game.heights()[vertex] > 0 && (free || !under_token)) walk.items.push_back(vertex);
        }
        return walk;
    };
    return walk_valuer(std::move(board), read, space);
}

/// The items are the places, of which the last is off the board, and then the edges.
std::unique_ptr<Valuer> edge_walk_valuer(const Position& position, const State& root,
                                         value::Space& space) {
    const auto& start = static_cast<const edges::EdgeGeographyState&>(root);
    const edges::EdgeBoard& plain = start.board();
    if (plain.steps() > most_items || plain.graph().vertices + 2 * plain.steps() + 2 > most_items)
        return nullptr;
    std::vector<edges::Place> places = plain.places();
    places.push_back(edges::off_board);
    const int first_edge = static_cast<int>(places.size());
    const int none = first_edge + static_cast<int>(plain.steps());
    const bool distinct = start.rules().distinct;
    const auto index_of = [places](edges::Place place) {
        return static_cast<int>(std::ranges::lower_bound(places, place) - places.begin());
    };
    WalkBoard board{{}, none + 1, distinct, none};
    for (const edges::Place place : places) {
        std::vector<WalkStep>& steps = board.steps.emplace_back();
        if (place == edges::off_board && !start.rules().opens_by_sliding) {
            for (int to = 0; to + 1 < first_edge; ++to)
                steps.push_back({to, distinct ? to : none, none});
            continue;
        }
        for (const edges::Slide slide : plain.slides_from(place)) {
            const int to = index_of(plain.target(slide));
            const int edge = first_edge + static_cast<int>(slide.step);
            steps.push_back({to, distinct ? to : edge, edge});
        }
    }
    const Player left = left_player(game_of(position), position).value();
    const auto read = [=](const State& state) {
        const auto& game = static_cast<const edges::EdgeGeographyState&>(state);
        WalkState walk{{}, {index_of(game.token(left)), index_of(game.token(other(left)))}};
        for (int item = distinct ? 0 : first_edge; item < none; ++item) {
            if (item < first_edge || !game.is_used(item - first_edge)) walk.items.push_back(item);
        }
        return walk;
    };
    return walk_valuer(std::move(board), read, space);
}

}  // namespace lastmove
