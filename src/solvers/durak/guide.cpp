#include "solvers/durak/guide.hpp"

#include <bit>

#include "games/durak/durak_node.hpp"

namespace lastmove::durak {
namespace {

using proof::Claim;
using proof::DurakNode;

class DurakGuide final : public proof::Guide {
public:
    DurakGuide(bool transfer, DurakSearch& engine) : transfer_(transfer), engine_(engine) {}

    std::string form() const override { return "packed"; }
    bool may_repeat() const override { return transfer_; }

    Kind shortcut(Worker& worker, const proof::Node& any, const Claim& claim,
                  std::string& text) override {
        const auto& node = static_cast<const DurakNode&>(any);
        if (node.is_over()) return settled_by("end", text);
        if (node.gives_away(claim)) return settled_by("give", text);
        // Lines of play meet between rounds, and late in a round.
        constexpr int least_table = 4;
        const DurakNode::Cards& cards = node.cards();
        if (cards.phase == DurakNode::Phase::lead ||
            (cards.phase == DurakNode::Phase::add && std::popcount(cards.table) >= least_table)) {
            return Kind::none;
        }
        return led_on_by(step(worker, node, claim), text);
    }

    std::string step(Worker& worker, const proof::Node& any, const Claim& claim) override {
        const auto& node = static_cast<const DurakNode&>(any);
        if (!claim.chooses(node.to_move())) return "all";
        const proof::Numbers moves = node.moves();
        if (moves.size() == 1) return proof::with_number("play", moves[0]);
        std::vector<DurakNode> options;
        options.reserve(moves.size());
        for (const std::uint32_t move : moves) {
            node.after(move, [&](const proof::Node& next) {
                options.push_back(static_cast<const DurakNode&>(next));
            });
            const DurakNode& last = options.back();
            if (claim.holds_for(last.result()) || last.gives_away(claim)) {
                return proof::with_number("play", move);
            }
        }
        const bool wins = claim.kind == Claim::wins;
        // Where play can cycle, a move that keeps the win need not bring it nearer. One that
        // does is far dearer to find, so that waits until play seems to go round.
        constexpr int most_idle_rounds = 12;
        const int best = wins && transfer_ && node.idle_rounds() > most_idle_rounds
                             ? engine_.quickest(worker, node, options)
                             : engine_.keeping(worker, options, claim.player, wins ? 1 : 0);
        return proof::with_number("play", moves[best]);
    }

private:
    bool transfer_;
    DurakSearch& engine_;
};

}  // namespace

std::unique_ptr<proof::Guide> make_durak_guide(const DurakState& root, const Claim& claim,
                                               DurakSearch& engine) {
    const bool transfer = root.board().deal.transfer;
    if (transfer && claim.kind == Claim::wins) engine.prepare_deadlines();
    return std::make_unique<DurakGuide>(transfer, engine);
}

}  // namespace lastmove::durak
