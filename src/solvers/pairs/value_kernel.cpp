// Canonical forms. A position is a set of open moves, and the sum of its components.
#include "solvers/kayles/shape_keys.hpp"
#include "solvers/pairs/dominance.hpp"
#include "solvers/pairs/search.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {
namespace {

namespace shapes = kayles::LASTMOVE_KERNEL;

template <int Words>
class FormsOf final : public Forms {
public:
    using Set = Bits<Words>;

    /// A component of at least two moves.
    struct Part {
        Set set;
        std::uint16_t size;
        /// Whether Right has more moves in it than Left. Its shape is then its negative's.
        bool negated;
        std::uint16_t edges = 0;
        Key<2> key{};
    };
    using Options = value::Options<Part>;

    FormsOf(const Adjacency& conflicts, Vertex left_count, value::Space& space)
        : space_(space),
          board_(conflicts),
          sides_{Set(conflicts.size()), Set(conflicts.size())},
          keys_(board_, rounds),
          table_(space.context().table<2>(0.6)) {
        for (Vertex move = 0; move < conflicts.size(); ++move)
            sides_[move < left_count ? values::left : values::right].insert(move);
        keys_.mark(sides_[values::left]);
    }

    values::Ref value(std::span<const Vertex> open) override {
        return value::of_position(*this, space_, [&](Options& options) {
            add_option(board_.set_of(open), values::left, options);
            add_keys(board_.set_of(open), options);
        });
    }

    Table<2>& table() const { return table_; }

    void list(Worker& worker, const Part& part, Options& options) const {
        worker.tick();
        const auto closed = [&](int move) -> const Set& { return board_.closed(move); };
        for (const int side : {values::left, values::right}) {
            Set moves = part.set & sides_[side];
            if (space_.context().uses_rule(rule::dominated_moves))
                moves = undominated(moves, part.set - moves, closed, closed, closed);
            moves.for_each([&](int move) { add_option(part.set - closed(move), side, options); });
        }
        add_keys(part.set, options);
    }

private:
    static constexpr int rounds = 5;

    LASTMOVE_INLINE int lefts_in(const Set& set) const { return (set & sides_[0]).count(); }

    /// A move that conflicts with none is a spare move for its owner.
    LASTMOVE_INLINE void add_option(const Set& open, int side, Options& options) const {
        const Set core = board_.without_isolated(open);
        for (Set rest = core; !rest.empty();) {
            const Set set = board_.some_component(rest);
            rest ^= set;
            const int size = set.count();
            options.parts.add(set, static_cast<std::uint16_t>(size), 2 * lefts_in(set) < size);
        }
        options.close(side, 2 * lefts_in(open ^ core) - (open ^ core).count());
    }

    /// The marked moves have the first places of a shape, so their number tells whose each is.
    LASTMOVE_INLINE void add_keys(const Set& within, Options& options) const {
        if (options.parts.size() == 0) return;
        keys_.fill(within, options.parts.begin(), options.parts.size());
        for (Part& part : options.parts) {
            const int lefts = lefts_in(part.set);
            part.key[0] ^= scramble(part.negated ? part.size - lefts : lefts);
            table_.prefetch(part.key);
        }
    }

    value::Space& space_;
    shapes::Board<Words> board_;
    std::array<Set, 2> sides_;
    shapes::ShapeKeys<Words> keys_;
    Table<2>& table_;
};

}  // namespace

std::unique_ptr<Forms> make_kernel_forms(const Adjacency& conflicts, Vertex left_count,
                                         value::Space& space) {
    const int words = space.context().set_words(conflicts.size());
    if (words == 1) return std::make_unique<FormsOf<1>>(conflicts, left_count, space);
    if (words == 2) return std::make_unique<FormsOf<2>>(conflicts, left_count, space);
    return std::make_unique<FormsOf<any_width>>(conflicts, left_count, space);
}

}  // namespace lastmove::pairs::LASTMOVE_KERNEL
