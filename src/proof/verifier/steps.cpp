#include "proof/verifier/steps.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {

std::vector<Claim> claims_for(const State& state, bool impartial, Winner winner,
                              std::optional<Nimber> nimber, std::optional<Score> score) {
    const std::optional<Scoring> scoring = state.scoring();
    require(scoring.has_value() == score.has_value(),
            scoring ? "this game has a score, and no winner" : "this game has no score");
    if (scoring && score) {
        const Score to_come = *score - scoring->points;
        return {{Claim::at_least, 0, scoring->maximiser, to_come},
                {Claim::at_most, 0, other(scoring->maximiser), to_come}};
    }
    if (nimber) return {{Claim::nimber_is, *nimber}};
    if (winner == Winner::draw) {
        require(!impartial, "this game has no draws");
        return {{Claim::does_not_lose, 0, Player::first},
                {Claim::does_not_lose, 0, Player::second}};
    }
    const Player player = winner == Winner::first ? Player::first : Player::second;
    if (!impartial) return {{Claim::wins, 0, player}};
    return {{player == state.to_move() ? Claim::nimber_is_not : Claim::nimber_is, 0}};
}

Score read_score(std::string_view text) {
    const std::optional<Score> score = parse_integer(text);
    // Within these bounds, taking off the points of moves cannot overflow.
    require(score > INT64_MIN / 4 && score < INT64_MAX / 4, "this is no score");
    return score.value_or(0);
}

std::shared_ptr<const Node> root_node(const State& state, std::string_view form) {
    if (form == plain_form) return std::make_shared<PlainNode>(state.clone());
    const Step words(form);
    require(words.name == "packed", "'plain' or 'packed' is expected");
    std::shared_ptr<const Node> node = state.check_step(words.name, words.witness).packed;
    require(node != nullptr, "this game has no packed form");
    return node;
}

void apply_step(const Node& node, const Claim& claim, std::string_view line, Goals& goals) {
    const Step step(line);
    if (step.name == "play") {
        require(claim.chooses(node.to_move()), "one move cannot prove this goal");
        add_move(node, claim, node.read_move(step.witness), goals);
    } else if (step.is("all")) {
        const Numbers moves = node.moves();
        require(!moves.empty(), "the game is over");
        add_answers(node, claim, moves, goals);
    } else if (step.is("end")) {
        require(node.moves().empty(), "the game is not over");
        const Nimber nimber = node.result() == win_for(node.to_move()) ? 1 : 0;
        require(claim.holds_for(nimber) || claim.holds_for(node.result()) || claim.follows_from(0),
                "the game ends with another result");
    } else if (step.name == "nimber") {
        const Nimber nimber = read_number(step.witness);
        require(claim.kind == Claim::nimber_is_not && nimber != claim.nimber,
                "this nimber does not prove the goal");
        goals.add(node, {Claim::nimber_is, nimber});
    } else if (step.name == "bound") {
        Claim stronger = claim;
        stronger.points = read_score(step.witness);
        require(claim.follows_from(stronger.points), "this bound does not prove the goal");
        goals.add(node, stronger);
    } else {
        node.infer(step, claim, goals);
    }
}

const std::vector<Move>& PlainNode::names() const {
    if (names_) return *names_;
    std::vector<Move> moves = state_->moves();
    std::sort(moves.begin(), moves.end(), counting());
    require(std::adjacent_find(moves.begin(), moves.end()) == moves.end(),
            "two moves have one name");
    return names_.emplace(std::move(moves));
}

Numbers PlainNode::moves() const {
    Numbers places(names().size());
    std::iota(places.begin(), places.end(), 0);
    return places;
}

void PlainNode::after(std::uint32_t move, Visit visit) const {
    require(move < names().size(), "there is no such move");
    std::shared_ptr<State> next = state_->clone();
    require(next->play(names()[move]) == names()[move], "the name of a move stands for another");
    visit(PlainNode(std::move(next)));
}

std::uint32_t PlainNode::read_move(std::string_view text) const {
    auto found = std::lower_bound(names().begin(), names().end(), text);
    if (found == names().end() || *found != text) {
        // It is spelt in another way, or the rules say what is wrong with it.
        found = std::find(names().begin(), names().end(), state_->clone()->play(text));
    }
    return found - names().begin();
}

void PlainNode::infer(const Step& step, const Claim& claim, Goals& goals) const {
    const Inference inference = state_->check_step(step.name, step.witness);
    if (inference.winner) {
        require(claim.holds_for(*inference.winner), "the other player wins");
    } else if (inference.nimber) {
        require(claim.holds_for(*inference.nimber), "the value is another");
    } else if (inference.equal) {
        require(claim.on_nimber(), "this step is for impartial games");
        goals.add(PlainNode(inference.equal), claim);
    } else {
        add_sum(claim, 0, inference.claimed, inference.parts.size(), goals,
                [&](std::size_t index, Visit visit) { visit(PlainNode(inference.parts[index])); });
    }
}

}  // namespace lastmove::proof
