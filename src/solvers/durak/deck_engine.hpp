// The searches for one kind of deck, behind the DurakSearch interface.
#pragma once

#include <bit>
#include <optional>

#include "solvers/durak/deadline_search.hpp"
#include "solvers/durak/engine.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

template <class Deck>
class DeckEngine final : public DurakSearch {
public:
    DeckEngine(const DurakState& root, const CardOrder& layout, Context& context,
               Table<2>* shared = nullptr)
        : context_(context),
          moves_(root, layout, context),
          values_(moves_, trained_weights,
                  shared != nullptr ? *shared : kept_table("values", value_share)) {}

    int guess(const DurakState& state) const override {
        const auto node = moves_.node_of(state);
        const bool exact = node.known.low() == node.known.high();
        const int score = exact ? node.known.low() * certain : values_.prospects(node).odds();
        return node.sign_for(Player::first) * score;
    }

    int bound(Worker& worker, const DurakState& state, int need) override {
        const auto node = moves_.node_of(state);
        return node.sign_for(Player::first) *
               BestFirst<Deck>(values_, context_)
                   .bound(worker, node, node.need_for(Player::first, need));
    }

    Choice choose(Worker& worker, Player mover, int need, int count,
                  FunctionRef<DurakState(int)> state_after) override {
        return BestFirst<Deck>(values_, context_)
            .choose(worker, mover, need, count, [&](int index) {
                worker.tick();
                return moves_.node_of(state_after(index));
            });
    }

    void prepare_deadlines() override {
        if (deadlines_) return;
        deadlines_.emplace(moves_, values_, kept_table("deadlines", deadline_share));
    }

    bool meets(Worker& worker, const DurakState& state, Deadline deadline) override {
        return deadlines_->meets(worker, moves_.node_of(state), deadline);
    }

    int keeping(Worker& worker, std::span<const proof::DurakNode> options, Player mover,
                int need) const override {
        Children<typename Deck::Set> nodes;
        int best = -1;
        for (const proof::DurakNode& option : options) {
            auto node = moves_.node_of(option);
            if (values_.is_kept(node)) node.key = values_.key(node);
            if (values_.recalls(node, mover, need, best) && best >= need) return nodes.size();
            nodes.add(node);
        }
        return BestFirst<Deck>(values_, context_)
            .choose(worker, mover, need, nodes.size(), [&](int index) { return nodes[index]; })
            .index;
    }

    int quickest(Worker& worker, const proof::DurakNode& node,
                 std::span<const proof::DurakNode> options) const override {
        const proof::DurakNode::Cards& now = node.cards();
        Deadline deadline{
            node.to_move(), 0,
            std::popcount(now.attacker | now.defender | now.table) + 2 * now.stock_left};
        for (;; ++deadline.rounds) {
            for (int index = 0; index < std::ssize(options); ++index) {
                if (deadlines_->meets(worker, moves_.node_of(options[index]), deadline))
                    return index;
            }
        }
    }

private:
    static constexpr double value_share = 0.45;
    static constexpr double deadline_share = 0.15;
    /// Beyond any score of a network.
    static constexpr int certain = 1 << 28;

    /// Keys rest on the kind of deck and on the layout, which the position fixes.
    Table<2>& kept_table(const std::string& name, double share) {
        Table<2>& table = context_.table<2>(share);
        context_.keep(table, "durak " + name + " 1, " + Deck::kind);
        return table;
    }

    Context& context_;
    Moves<Deck> moves_;
    ValueSearch<Deck> values_;
    std::optional<DeadlineSearch<Deck>> deadlines_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL
