// The search of impartial edge geography: winners, and nimbers on top of them.
#include "search/nimber.hpp"
#include "search/proof_numbers.hpp"
#include "solvers/edge_geography/impartial_moves.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {
namespace {

template <int Words>
class ImpartialSearch final : public EdgeSearch {
public:
    ImpartialSearch(const LinkGraph& layout, Context& context, Table<2>& table)
        : arena_(layout, context),
          moves_(arena_, context, table),
          misere_(layout.rules.misere),
          allows_proof_numbers_(!layout.keyed_by_shape && (!misere_ || layout.rules.directed) &&
                                context.uses_rule(pruning::proof_numbers)),
          uses_orbits_(context.uses_rule(pruning::orbits)) {}

    Finding solve(Worker& worker, const Query& query) override {
        begin(query);
        const Set zone = arena_.zone_of(query);
        const std::vector<Option> options = distinct_options(arena_.layout(), query, uses_orbits_);
        if (options.empty()) return {misere_};
        typename Moves::Options children;
        children.reserve(static_cast<int>(options.size()));
        for (const Option option : options) {
            worker.tick();
            Child child{option.link == no_link ? zone : zone.without(option.link), option,
                        option.to};
            const Value value = moves_.settle_afresh(child);
            if (value == Value::lost) return {true, option};
            if (value == Value::open) children.add(child);
        }
        const int found = find_win(worker, children);
        return found < 0 ? Finding{} : Finding{true, children[found].option};
    }

    Nimber nimber(Worker& worker, const Query& query) override {
        begin(query);
        const Nimbers game{*this};
        const auto root = game.option_of(arena_.zone_of(query), query.mover);
        return game.is_lost(worker, root) ? 0 : nimber::value_of_win(game, worker, root);
    }

private:
    using Set = Bits<Words>;
    using Moves = ImpartialMoves<Words>;
    using Child = typename Moves::Option;

    /// The game for nimber.hpp. Dead ends and kernels tell only 0 from the rest, so they serve
    /// only `is_lost`.
    struct Nimbers {
        struct Option {
            Set zone;
            Vertex token;
            Nimber moves;
            Key<2> key;
        };
        using Options = Children<Option, Words>;

        /// Checkpoints of version 0.1 may hold keys with small tags.
        static constexpr unsigned tag = UINT32_MAX;

        LASTMOVE_INLINE Option option_of(const Set& unused, Vertex token) const {
            const Arena<Words>& arena = search.arena_;
            const Set zone = arena.reach(unused, token);
            const Key<2> key = arena.key(zone, token, no_vertex, tag);
            table().prefetch(key);
            return {zone, token, static_cast<Nimber>(arena.choices(zone, token).count()), key};
        }

        Table<2>& table() const { return search.moves_.table(); }
        static Nimber most(const Option& option) { return option.moves; }
        static int score(const Option& option) { return option.zone.count() + 2 * option.moves; }

        std::optional<Nimber> list(Worker& worker, const Option& node, Options& options) const {
            const Arena<Words>& arena = search.arena_;
            options.reserve(node.moves);
            arena.choices(node.zone, node.token).for_each([&](int link) {
                worker.tick();
                options.add(option_of(node.zone.without(link), arena.across(link, node.token)));
            });
            return std::nullopt;
        }

        bool is_lost(Worker& worker, const Option& node) const {
            Child child{node.zone, {no_link, node.token}, node.token};
            const Value value = search.moves_.settle_afresh(child);
            if (value != Value::open) return value == Value::lost;
            typename Moves::Options only;
            only.reserve(1);
            only.add(child);
            return search.find_win(worker, only) >= 0;
        }

        std::uint64_t closed_form_cost() const { return search.arena_.closed_form_cost(); }
        std::optional<Nimber> closed_form(const Option& node) const {
            const auto verdict = search.arena_.closed_form(node.zone, node.token, no_vertex);
            return verdict ? verdict->nimber : std::nullopt;
        }

        const ImpartialSearch& search;
    };

    void begin(const Query& query) {
        // The threads of a proof ask side by side, and all with no limit.
        if (query.most_nodes == most_nodes_) return;
        moves_.limit_nodes(most_nodes_ = query.most_nodes);
        // A search that may give up is a small one, on which proof numbers do not pay.
        uses_proof_numbers_ = allows_proof_numbers_ && query.most_nodes == UINT64_MAX;
    }

    int find_win(Worker& worker, typename Moves::Options& children) const {
        if (!uses_proof_numbers_) return outcome::find_win(moves_, worker, children);
        return ProofNumberSearch(moves_).find_win(worker, {children.begin(), children.end()});
    }

    Arena<Words> arena_;
    Moves moves_;
    bool misere_;
    bool allows_proof_numbers_;
    bool uses_proof_numbers_ = allows_proof_numbers_;
    std::uint64_t most_nodes_ = UINT64_MAX;
    bool uses_orbits_;
};

}  // namespace

std::unique_ptr<EdgeSearch> make_impartial(const LinkGraph& layout, Context& context,
                                           Table<2>& table) {
    return with_width(context.set_words(layout.links.size()), [&](auto width) {
        return std::unique_ptr<EdgeSearch>(new ImpartialSearch<width()>(layout, context, table));
    });
}

}  // namespace lastmove::edges::LASTMOVE_KERNEL
