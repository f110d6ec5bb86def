// A Maker-Breaker game on one word, for outcome.hpp. A winning set is *live* while Breaker has none
// of it.
#pragma once

#include <utility>

#include "solvers/written/compiled_game.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

class MakerBreakerGame {
public:
    struct Option {
        Word makers;
        /// A bit for each live winning set.
        Word live;
        bool maker_moves;
        int member = 0;
        int score = 0;
        Key<2> key{};

        static constexpr bool same_mover = false;
    };
    using Options = MoveList<Option, 64>;

    explicit MakerBreakerGame(const CompiledGame<1>& game)
        : game_(game), kind_(*game.program.maker_breaker), all_(all_of(kind_.claimed)) {
        for_each(all_, [&](int member) { holding_[member] = 0; });
        for_each(all_of(kind_.named), [&](int index) {
            sets_[index] = 0;
            for (const std::vector<Map>& path : kind_.paths) {
                Word reached = Word{1} << index;
                for (const Map map : path) {
                    for_each(std::exchange(reached, 0), [&](int from) {
                        reached |= game.board.image_of(static_cast<int>(map), from).word(0);
                    });
                }
                sets_[index] |= reached;
            }
            for_each(sets_[index], [&](int member) { holding_[member] |= Word{1} << index; });
        });
    }

    /// None if the two players' sets meet, as they can only at a start that was made so.
    std::optional<Solution> solve(Worker& worker, const Word* state, Side side,
                                  Question question) const {
        const Word breakers = state[1 - kind_.makers_slot];
        Option root{state[kind_.makers_slot], all_of(kind_.named), side == kind_.maker};
        if ((root.makers & breakers) != 0) return std::nullopt;
        for_each(breakers, [&](int member) { root.live &= ~holding_[member]; });
        Options options;
        const std::optional<bool> plain = list(worker, root, options);
        const Word free = all_ & ~root.makers & ~breakers;
        if (plain && !(*plain && question.move && free != 0))
            return Solution{.value = *plain ? 1 : -1};
        if (plain) {
            // Every move is listed, since those that decide it at a glance are not.
            for_each(free,
                     [&](int member) { add(root, member, weights_of(root)[member], options); });
        }
        const int found = outcome::find_win(*this, worker, options);
        if (found < 0) return Solution{.value = -1};
        return Solution{
            .value = 1,
            .move = __builtin_popcountll(free & ((Word{1} << options[found].member) - 1))};
    }

    LASTMOVE_INLINE const AdaptiveTable& table() const { return game_.table; }
    LASTMOVE_INLINE static int score(const Option& option) { return option.score; }

    LASTMOVE_INLINE std::optional<bool> list(Worker& worker, const Option& node,
                                             Options& options) const {
        worker.tick();
        Word wanted = 0;
        Word threats = 0;
        Weight total = 0;
        bool made = false;
        for_each(node.live, [&](int index) {
            const Word missing = sets_[index] & ~node.makers;
            wanted |= missing;
            made |= missing == 0;
            threats |= (missing & (missing - 1)) == 0 ? missing : 0;
            total += weight_of(missing);
        });
        if (made || (node.maker_moves ? threats != 0 : (threats & (threats - 1)) != 0))
            return node.maker_moves;
        // Erdős and Selfridge: if a set that lacks k members weighs 2^-k, Breaker wins by always
        // claiming the heaviest member once it is Breaker's turn and the total is below 1. Maker's
        // move adds the weight of the member that it claims.
        if (!node.maker_moves && total < one) return true;
        const Weights weights = weights_of(node);
        for_each(threats != 0 ? threats : wanted, [&](int member) {
            if (node.maker_moves && total + weights[member] < one) return;
            if (threats != 0 || !is_dominated(node, member, wanted))
                add(node, member, weights[member], options);
        });
        return options.size() == 0 ? std::optional(false) : std::nullopt;
    }

private:
    using Weight = std::uint32_t;
    using Weights = std::array<Weight, 64>;

    /// Weights are rounded up, which keeps the argument: a set that lacks more is lighter than it
    /// seems.
    static constexpr int weight_bits = 24;
    static constexpr Weight one = 1 << weight_bits;

    template <class Visit>
    LASTMOVE_INLINE static void for_each(Word set, const Visit& visit) {
        for (; set != 0; set &= set - 1) visit(__builtin_ctzll(set));
    }
    LASTMOVE_INLINE static Weight weight_of(Word missing) {
        return one >> std::min(weight_bits, __builtin_popcountll(missing));
    }
    Word all_of(Sort sort) const { return game_.board.sets()[sort == Sort::edges ? 2 : 1].word(0); }

    LASTMOVE_INLINE Weights weights_of(const Option& node) const {
        Weights weights;
        for_each(all_, [&](int member) { weights[member] = 0; });
        for_each(node.live, [&](int index) {
            const Word missing = sets_[index] & ~node.makers;
            for_each(missing, [&](int member) { weights[member] += weight_of(missing); });
        });
        return weights;
    }

    /// A member that lies in every live set that another lies in is at least as good for either
    /// player: swapping the two in a strategy keeps it winning.
    LASTMOVE_INLINE bool is_dominated(const Option& node, int member, Word wanted) const {
        const Word own = holding_[member] & node.live;
        for_each(own, [&](int index) { wanted &= sets_[index]; });
        bool dominated = false;
        for_each(wanted, [&](int other) {
            dominated |= other < member || (holding_[other] & node.live) != own;
        });
        return dominated;
    }

    /// The key is that of the state in which Breaker also has all that lies in no live set. That
    /// changes no live set, and a move elsewhere is never of use.
    LASTMOVE_INLINE void add(const Option& node, int member, Weight weight,
                             Options& options) const {
        Option& next = node.maker_moves
                           ? options.add(node.makers | Word{1} << member, node.live, false)
                           : options.add(node.makers, node.live & ~holding_[member], true);
        next.member = member;
        next.score = -static_cast<int>(weight);
        Word used = 0;
        for_each(next.live, [&](int index) { used |= sets_[index]; });
        Word state[2];
        state[kind_.makers_slot] = next.makers & used;
        state[1 - kind_.makers_slot] = all_ & ~used;
        next.key = game_.keys.key(
            state, game_.salt << 3 |
                       static_cast<Word>(next.maker_moves ? kind_.maker : opponent(kind_.maker)));
        table().prefetch(next.key);
    }

    const CompiledGame<1>& game_;
    const MakerBreaker& kind_;
    Word all_;
    /// The members of each winning set, and the winning sets that hold each member.
    std::array<Word, 64> sets_;
    std::array<Word, 64> holding_;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL
