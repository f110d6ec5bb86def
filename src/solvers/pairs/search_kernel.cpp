// A node of the search is a sum: some open moves, a number, and perhaps a star. The last two stand
// for the small components that equal them.
#include <fmt/core.h>

#include "search/history.hpp"
#include "search/outcome.hpp"
#include "solvers/pairs/small_values.hpp"
#include "solvers/pairs/symmetries.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {
namespace {

struct SumKey {
    /// Of all but the number.
    Key<2> rest;
    /// What the number is worth to the mover.
    int number;
};

/// A larger number never hurts the mover, so one entry serves every number: it holds the largest
/// that is known to lose and the least that is known to win.
class ThresholdTable {
public:
    explicit ThresholdTable(Table<2>& table) : table_(table) {}

    LASTMOVE_INLINE void prefetch(const SumKey& key) const { table_.prefetch(key.rest); }

    LASTMOVE_INLINE std::optional<std::uint32_t> find(const SumKey& key) const {
        const std::optional<std::uint32_t> entry = table_.find(key.rest);
        if (!entry || std::abs(key.number) >= beyond) return std::nullopt;
        if (field(key.number) <= (*entry & low_field)) return 0;
        if (field(-key.number) <= *entry >> field_bits) return 1;
        return std::nullopt;
    }

    LASTMOVE_INLINE void store(const SumKey& key, std::uint32_t won, std::uint64_t cost) const {
        if (std::abs(key.number) >= beyond) return;
        const std::uint32_t low = won != 0 ? 0 : field(key.number);
        const std::uint32_t high = won != 0 ? field(-key.number) << field_bits : 0;
        table_.merge(key.rest, high | low, cost, [&](std::uint32_t old) {
            return std::max(old & ~low_field, high) | std::max(old & low_field, low);
        });
    }

private:
    //  25            13 12            0
    //  [ field(-wins)  | field(loses) ]     0 where none is known
    static constexpr int field_bits = 13;
    static constexpr std::uint32_t low_field = (1U << field_bits) - 1;
    static constexpr int beyond = 1 << (field_bits - 1);
    static std::uint32_t field(int number) { return number + beyond; }

    Table<2>& table_;
};

template <int Words>
class SearchOf final : public Search {
public:
    using Open = OpenMoves<Words>;

    struct Option {
        Open open;
        SumKey key;
        bool star;
        /// The move that leads here, or -1 for one in the number or the star.
        int move;
        int score;
        static constexpr bool same_mover = false;
    };
    using Options = MoveList<Option, Words == any_width ? 0 : 64, true>;

    SearchOf(const Adjacency& conflicts, Vertex left_count, Context& context)
        : context_(context),
          board_(conflicts, left_count),
          small_(board_, context),
          symmetries_(board_, conflicts, context),
          least_symmetric_(static_cast<int>(conflicts.size()) * 65 / 100),
          table_(kept_table(conflicts, left_count)),
          histories_(context.threads()) {}

    std::optional<Vertex> winning_move(std::span<const Vertex> open, bool left_moves) override {
        const int side = left_moves ? 0 : 1;
        Option root{{board_.none(), board_.none(), side}, {}, false, -1, 0};
        for (const Vertex vertex : open)
            (board_.side_of(vertex) == side ? root.open.mine : root.open.theirs)
                .insert(board_.move_of(vertex));
        std::optional<Vertex> move;
        context_.run([&](Worker& worker) {
            Options options;
            const int found = list(worker, root, options)
                                  ? options.size() - 1
                                  : outcome::find_win(*this, worker, options);
            if (found >= 0) move = board_.vertex_of(side, options[found].move);
        });
        return move;
    }

    const ThresholdTable& table() const { return table_; }
    int score(const Option& option) const { return option.score; }
    void learn(Worker& worker, const Option& option, bool won) const {
        histories_[worker.index()].record(history_slots(option), won);
    }

    /// Never returns false. If it returns true, the last option wins.
    std::optional<bool> list(Worker& worker, const Option& node, Options& options) const {
        worker.tick();
        const auto wins_with = [&](const Open& open, int number, bool star, int move) {
            Option& option = options.add(open, SumKey{{}, -number}, star, move, 0);
            const std::optional<bool> reply_wins = simplify(worker, option);
            if (reply_wins == true) options.truncate(options.size() - 1);
            return reply_wins == false;
        };
        const int number = node.key.number;
        const Bits<Words> moves = context_.uses_rule(rule::dominated_moves)
                                      ? board_.undominated(node.open)
                                      : node.open.mine;
        // A move that wins with no search is most often one that gains most in mobility.
        NarrowRanking<64 * Words> order;
        moves.for_each([&](int move) {
            const Open next = board_.after(node.open, move);
            order.add(most_moves + next.mine.count() - next.theirs.count(), move);
        });
        order.sort();
        for (int place = 0; place < order.size(); ++place) {
            const int move = order[place];
            if (wins_with(board_.after(node.open, move), number, node.star, move)) return true;
        }
        // A move in a number is needed only if the rest equals a number too. If that rest has the
        // star in it, taking the star does as well.
        if (node.star) {
            if (wins_with(node.open.turned(), number, false, -1)) return true;
        } else if (number > 0 || number % whole_move != 0) {
            const int cost = std::min(number & -number, whole_move);
            if (wins_with(node.open.turned(), number - cost, false, -1)) return true;
        }
        return std::nullopt;
    }

private:
    /// The small components that are neither a number nor a number and a star.
    struct HotParts {
        /// The sums of the mover's stops and of the opponent's, as worth to the mover.
        int best = 0;
        int worst = 0;
        /// The most that moving first gains in one of them.
        int swing = 0;
        /// The sum of their shapes' fingerprints, which does not depend on their order.
        Key<2> shapes{};
    };

    /// A move has one record for the whole game, and one for each stage of it.
    static History::Slots history_slots(const Option& option) {
        const Word move = 2 * (option.move + 2) + option.open.side;
        return History::slots_for(move, move * most_moves + option.open.count() / 8);
    }

    Table<2>& kept_table(const Adjacency& conflicts, Vertex left_count) {
        Fingerprint graph;
        graph.add(left_count);
        for (Vertex vertex = 0; vertex < conflicts.size(); ++vertex) {
            for (const Vertex next : conflicts[vertex]) graph.add(Word{vertex} << 32 | next);
        }
        Table<2>& table = context_.table<2>(0.9);
        context_.keep(table, fmt::format("forbidden pairs 1, words {}, graph {:x} {:x}",
                                         board_.none().words(), graph.key()[0], graph.key()[1]));
        return table;
    }

    /// Moves the small components that equal a number, or a number and a star, into the node's own,
    /// and the other small ones into `hot`. Returns the moves of the remaining components.
    LASTMOVE_INLINE Open value_small_components(Worker& worker, Option& node, HotParts& hot) const {
        Open large = node.open;
        for (Open rest = large; !rest.empty();) {
            const Open part = board_.component(rest);
            rest.remove(part);
            if (part.count() > most_small) continue;
            const Word shape = small_.shape(part);
            const std::optional<Stops> stops = small_.stops(worker, part, shape, false);
            if (!stops) continue;
            large.remove(part);
            const int best = Stops::worth(stops->mine);
            const int worst = -Stops::worth(stops->theirs);
            const auto is_star = [&] {
                const std::optional<Stops> with_star = small_.stops(worker, part, shape, true);
                return with_star && with_star->is_number();
            };
            if (stops->is_number() || (best == worst && is_star())) {
                node.key.number += best;
                node.star ^= !stops->is_number();
                node.open.remove(part);
                continue;
            }
            Fingerprint print;
            print.add(shape);
            hot = {hot.best + best,
                   hot.worst + worst,
                   std::max(hot.swing, best - worst),
                   {hot.shapes[0] + print.key()[0], hot.shapes[1] + print.key()[1]}};
        }
        return large;
    }

    /// Returns whether the node's mover wins, if that takes no search, or else sets its key and its
    /// score.
    std::optional<bool> simplify(Worker& worker, Option& node) const {
        const int& number = node.key.number;
        // A star, and whatever an inexact bound leaves out, is less than every positive number.
        const auto is_at_most_zero = [&](int bound, bool exact) {
            return bound < (exact && !node.star ? 1 : 0);
        };
        if (is_at_most_zero(number, true) && symmetries_.can_be_mirrored(node.open)) return false;
        HotParts hot;
        const Open large = context_.uses_rule(rule::small_components)
                               ? value_small_components(worker, node, hot)
                               : node.open;
        if (node.open.empty()) return !is_at_most_zero(number, true);

        // The mover can start in one hot component and then only answer, and can do no better than
        // to start in all of them. Their stops are inexact, since they leave out infinitesimals.
        const Bound mine = board_.lower_bound(large);
        const int least = number + hot.worst + mine.worth;
        const bool bounded = context_.uses_rule(rule::bounds);
        const bool exact = large.count() == node.open.count();
        if (bounded && (least + hot.swing > 0 ||
                        (mine.first_gain > 0 && is_at_most_zero(-least - mine.first_gain, exact))))
            return true;
        const int most = number + hot.best - board_.lower_bound(large.turned()).worth;
        if (bounded && is_at_most_zero(most, exact)) return false;
        // The opponent's worst prospects come first. The weights were tuned on Domineering, Snort
        // and Col.
        node.score = 2 * (least + most) + 2 * (2 * number + hot.best + hot.worst) +
                     72 * (large.mine.count() - large.theirs.count()) -
                     5 * histories_[worker.index()].success(history_slots(node));

        const bool by_shape = context_.uses_rule(rule::shapes);
        Open keyed = by_shape ? large : node.open;
        if (keyed.count() >= least_symmetric_) keyed = symmetries_.least_image(keyed);
        Fingerprint print;
        print.add(keyed.mine);
        print.add(keyed.theirs);
        print.add((keyed.empty() ? 0 : 2 * keyed.side) + (node.star ? 1 : 0));
        node.key.rest = print.key();
        for (int word = 0; by_shape && word < 2; ++word) node.key.rest[word] += hot.shapes[word];
        table_.prefetch(node.key);
        return std::nullopt;
    }

    Context& context_;
    Board<Words> board_;
    SmallValues<Words> small_;
    Symmetries<Words> symmetries_;
    /// With fewer open moves than this, a search seldom meets a node's images.
    int least_symmetric_;
    ThresholdTable table_;
    mutable std::vector<History> histories_;
};

}  // namespace

std::unique_ptr<Search> make_kernel_search(const Adjacency& conflicts, Vertex left_count,
                                           Context& context) {
    const int words = context.set_words(std::max(left_count, conflicts.size() - left_count));
    return with_width(words, [&](auto width) -> std::unique_ptr<Search> {
        return std::make_unique<SearchOf<width>>(conflicts, left_count, context);
    });
}

}  // namespace lastmove::pairs::LASTMOVE_KERNEL
