// Geography as the shared searches see it, over any encoding.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "search/adaptive_table.hpp"
#include "search/history.hpp"
#include "search/nimber.hpp"
#include "search/outcome.hpp"
#include "solvers/geography/encoding.hpp"
#include "solvers/geography/engine.hpp"
#include "solvers/geography/theory.hpp"

namespace lastmove::geography {

/// A state with what the search carries along to it.
template <class Encoding>
struct Branch {
    typename Encoding::Node node;
    Symmetries::Subset symmetries;
    /// Tells the two players apart.
    bool odd_turn;
};

/// The game for outcome.hpp.
template <class Encoding>
class Outcomes {
public:
    /// Where a move leads, once the forced moves after it are played too.
    struct Option {
        Branch<Encoding> branch;
        Key<2> key;
        Step step;
        History::Slots slots;
        int score;
        Status status;
        bool same_mover;
    };
    using Options = MoveList<Option, 32, true>;

    Outcomes(const Arena& arena, Symmetries symmetries, Context& context)
        : arena_(arena),
          encoding_(arena, context),
          // The position settles the arena's numbers, and each value is the true one of its state
          // under any pruning, so only the way in which a key is packed has to match on resuming.
          table_(context, encoding_.key_bits(), "geography 1, " + encoding_.packing()),
          symmetries_(std::move(symmetries)),
          stuck_(arena.misere() ? Status::won : Status::lost),
          skips_forced_(context.uses_rule(rule::forced_moves)) {}

    const Arena& arena() const { return arena_; }
    LASTMOVE_INLINE const Encoding& encoding() const { return encoding_; }
    LASTMOVE_INLINE const AdaptiveTable& table() const { return table_; }
    LASTMOVE_INLINE static int score(const Option& option) { return option.score; }

    Branch<Encoding> branch_of(const ArenaState& placing) const {
        return {encoding_.node_of(placing), symmetries_.fixing(placing), false};
    }

    /// Whether the move may be left out, since a symmetry maps it to a lower one.
    LASTMOVE_INLINE bool is_needless(const Branch<Encoding>& branch, Step step) const {
        return branch.symmetries != 0 && symmetries_.maps_lower(branch.symmetries, step);
    }

    LASTMOVE_INLINE void follow(Branch<Encoding>& branch, Step step) const {
        encoding_.play(branch.node, step);
        branch.odd_turn = !branch.odd_turn;
        if (branch.symmetries != 0) branch.symmetries = symmetries_.fixing(branch.symmetries, step);
    }

    /// What the polynomial case that holds for a node of one token says of it.
    Label label_of(Worker& worker, const typename Encoding::Node& node) const {
        const ArenaState placing = encoding_.state_of(node);
        return label(arena_, placing, worker.context()).value().labels[placing.mine];
    }

    __attribute__((noinline)) bool is_lost(Worker& worker, const Branch<Encoding>& branch) const {
        Options only;
        if (consider(worker, branch, !branch.odd_turn, only)) return true;
        if (only.size() == 0) return false;
        const Option& option = only[0];
        return option.same_mover == outcome::memoised(table_, worker, option.key, [&] {
                   return outcome::expand(*this, worker, option);
               });
    }

    std::optional<Step> winning_step(Worker& worker, const Branch<Encoding>& branch) const {
        Options options;
        Step step;
        if (wins_at_once(worker, branch, options, step)) return step;
        const int found = outcome::find_win(*this, worker, options);
        return found < 0 ? std::nullopt : std::optional(options[found].step);
    }

    LASTMOVE_INLINE std::optional<bool> list(Worker& worker, const Option& node,
                                             Options& options) const {
        if (node.status != Status::open) return wins_directly(worker, node.branch.node);
        if constexpr (Encoding::remembers_replies) {
            const std::optional<Step> reply = last_reply(worker, node.branch);
            if (reply && wins_with(worker, node.branch, *reply)) return true;
        }
        Step step;
        if (!wins_at_once(worker, node.branch, options, step)) return std::nullopt;
        if constexpr (Encoding::remembers_replies) last_reply(worker, node.branch) = step;
        return true;
    }

    LASTMOVE_INLINE void learn(Worker& worker, const Option& option,
                               bool won) const requires Encoding::learns {
        if (History* history = encoding_.history(worker)) history->record(option.slots, won);
    }

    void won_with(Worker& worker, const Option& node,
                  const Option& option) const requires Encoding::remembers_replies {
        last_reply(worker, node.branch) = option.step;
    }

private:
    /// One token alone, for race.hpp.
    struct Solitaire {
        using Node = typename Encoding::Node;
        static constexpr int least_stored = 0;

        LASTMOVE_INLINE Mobility play_forced(Node& node) const {
            Step step;
            const Mobility mobility = game.encoding_.mobility(node, step);
            if (mobility == Mobility::forced) game.encoding_.play(node, step);
            return mobility;
        }
        template <class Visit>
        LASTMOVE_INLINE void for_each_child(const Node& node, const Visit& visit) const {
            game.encoding_.any_step(node, [&](Step step) {
                Node next = node;
                game.encoding_.play(next, step);
                visit(std::move(next));
                return false;
            });
        }
        LASTMOVE_INLINE int exits(const Node& node) const { return game.encoding_.exits(node); }
        LASTMOVE_INLINE int confine(Worker& worker, Node& node) const {
            return game.encoding_.confine(worker, node);
        }
        LASTMOVE_INLINE Key<2> key(const Node& node) const {
            return game.encoding_.key(node, false);
        }
        LASTMOVE_INLINE const AdaptiveTable& table() const { return game.table_; }

        const Outcomes& game;
    };

    LASTMOVE_INLINE static bool is_decided(Status status) {
        return status == Status::won || status == Status::lost;
    }

    /// Plays on while there is just one move, since such a state has the opposite value of the
    /// next, and assesses the state where that ends.
    LASTMOVE_INLINE Assessment settle(Worker& worker, Branch<Encoding>& branch) const {
        for (;;) {
            worker.tick();
            Step step;
            const Mobility mobility = encoding_.mobility(branch.node, step);
            if (mobility == Mobility::stuck) return {stuck_};
            if (mobility == Mobility::choice || !skips_forced_) {
                const Assessment found = encoding_.assess(worker, branch.node, false);
                if (Encoding::partizan || !skips_forced_ || is_decided(found.status) ||
                    encoding_.mobility(branch.node, step) == Mobility::choice) {
                    return found;
                }
            }
            follow(branch, step);
        }
    }

    /// Settles the state after a move of the player whose turns are odd or even. If that decides
    /// it, returns whether the move wins; if not, lists it.
    LASTMOVE_INLINE bool consider(Worker& worker, Branch<Encoding> branch, bool odd_mover,
                                  Options& options) const {
        const Assessment found = settle(worker, branch);
        const bool same_mover = branch.odd_turn == odd_mover;
        if (is_decided(found.status)) return same_mover == (found.status == Status::won);

        Option& option = options.extend();
        option.key = encoding_.key(branch.node, false);
        table_.prefetch(option.key);
        option.score = found.effort + (same_mover ? -found.promise : found.promise);
        option.status = found.status;
        option.same_mover = same_mover;
        option.branch = std::move(branch);
        return false;
    }

    /// `consider`, for a move of the token.
    LASTMOVE_INLINE bool consider(Worker& worker, const Branch<Encoding>& parent, Step step,
                                  Options& options) const {
        if (is_needless(parent, step)) return false;
        Branch<Encoding> branch = parent;
        follow(branch, step);
        const int index = options.size();
        if (consider(worker, std::move(branch), parent.odd_turn, options)) return true;
        if (options.size() == index) return false;
        Option& option = options[index];
        option.step = step;
        if constexpr (Encoding::learns) {
            if (const History* history = encoding_.history(worker)) {
                option.slots = encoding_.slots_for(2 * parent.odd_turn + option.same_mover,
                                                   parent.node.mine, step, option.branch.node);
                option.score -= history->success(option.slots);
            }
        }
        return false;
    }

    /// Considers the moves until one wins, which is then left in `winning`.
    LASTMOVE_INLINE bool wins_at_once(Worker& worker, const Branch<Encoding>& parent,
                                      Options& options, Step& winning) const {
        return encoding_.any_step(
            parent.node, [&](Step step) __attribute__((always_inline)) {
                winning = step;
                return consider(worker, parent, step, options);
            });
    }

    std::optional<Step>& last_reply(Worker& worker, const Branch<Encoding>& branch) const {
        return encoding_.replies(worker).at(branch.node.mine, branch.node.theirs, branch.odd_turn);
    }

    /// Whether a move is legal and wins.
    __attribute__((noinline)) bool wins_with(Worker& worker, const Branch<Encoding>& parent,
                                             Step step) const {
        const auto is_it = [&](Step other) {
            return other.to == step.to && other.lowered == step.lowered;
        };
        if (!encoding_.any_step(parent.node, is_it)) return false;
        Options only;
        return consider(worker, parent, step, only) ||
               (only.size() > 0 && outcome::move_wins(*this, worker, only[0]));
    }

    __attribute__((noinline)) bool wins_directly(Worker& worker,
                                                 const typename Encoding::Node& node) const {
        if constexpr (Encoding::partizan) {
            return race::mover_wins(Solitaire{*this}, worker, encoding_.alone(node, node.mine),
                                    encoding_.alone(node, node.theirs));
        } else {
            return label_of(worker, node).wins;
        }
    }

    const Arena& arena_;
    Encoding encoding_;
    AdaptiveTable table_;
    Symmetries symmetries_;
    Status stuck_;
    bool skips_forced_;
};

/// The game of one token for nimber.hpp.
template <class Encoding>
class Nimbers {
public:
    struct Option {
        Branch<Encoding> branch;
        Key<2> key{};
        Assessment assessment{};
    };
    using Options = MoveList<Option, 32, true>;

    explicit Nimbers(const Outcomes<Encoding>& game) : game_(game), encoding_(game.encoding()) {}

    LASTMOVE_INLINE const AdaptiveTable& table() const { return game_.table(); }
    LASTMOVE_INLINE static int score(const Option& option) {
        return option.assessment.effort + option.assessment.promise;
    }
    LASTMOVE_INLINE Nimber most(const Option& option) const {
        const int exits = encoding_.exits(option.branch.node);
        return exits > 0 && game_.arena().free() ? nimber::whole_value : exits;
    }
    bool is_lost(Worker& worker, const Option& node) const {
        return game_.is_lost(worker, node.branch);
    }

    LASTMOVE_INLINE void assess(Worker& worker, Option& option) const {
        worker.tick();
        option.assessment = encoding_.assess(worker, option.branch.node, true);
        option.key = encoding_.key(option.branch.node, true);
        table().prefetch(option.key);
    }

    std::optional<Nimber> list(Worker& worker, const Option& node, Options& options) const {
        if (node.assessment.status == Status::polynomial) {
            return game_.label_of(worker, node.branch.node).nimber;
        }
        encoding_.any_step(node.branch.node, [&](Step step) {
            if (game_.is_needless(node.branch, step)) return false;
            Option& option = options.add(node.branch);
            game_.follow(option.branch, step);
            assess(worker, option);
            return false;
        });
        return std::nullopt;
    }

private:
    const Outcomes<Encoding>& game_;
    const Encoding& encoding_;
};

template <class Encoding>
class EncodedSearch final : public GeographySearch {
public:
    EncodedSearch(const Arena& arena, Symmetries symmetries, Context& context)
        : context_(context), game_(arena, std::move(symmetries), context) {}

    bool wins(const ArenaState& placing) override {
        bool lost = false;
        context_.run(
            [&](Worker& worker) { lost = game_.is_lost(worker, game_.branch_of(placing)); });
        return !lost;
    }

    std::optional<Step> winning_step(Worker& worker, const ArenaState& placing) override {
        worker.tick();
        return game_.winning_step(worker, game_.branch_of(placing));
    }

    bool has_nimber(Worker& worker, const ArenaState& placing, Nimber value) override {
        if constexpr (Encoding::partizan) {
            return false;
        } else {
            const Nimbers<Encoding> game(game_);
            typename Nimbers<Encoding>::Option node{game_.branch_of(placing)};
            game.assess(worker, node);
            return nimber::has_value(game, worker, node, value);
        }
    }

    Nimber nimber_of_win(const ArenaState& placing) override {
        Nimber value = 1;
        if constexpr (!Encoding::partizan) {
            context_.run([&](Worker& worker) {
                const Nimbers<Encoding> game(game_);
                typename Nimbers<Encoding>::Option root{game_.branch_of(placing)};
                game.assess(worker, root);
                value = nimber::value_of_win(game, worker, root);
            });
        }
        return value;
    }

private:
    Context& context_;
    Outcomes<Encoding> game_;
};

}  // namespace lastmove::geography
