#include "proof/verifier/version1.hpp"

#include <algorithm>

#include "games/proof_steps.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {
namespace {

/// A state has one nimber, so that is the fact's value and no part of its name. So is a bound.
std::string fact_name(const std::string& key, const Claim& claim) {
    std::string name{static_cast<char>(claim.kind), static_cast<char>(claim.player)};
    if (claim.kind == Claim::nimber_is_not) name += std::to_string(claim.nimber) + ',';
    return name += key;
}

}  // namespace

StepChecker::StepChecker(const std::shared_ptr<const State>& root,
                         const std::vector<Claim>& claims) {
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        stack_.push_back({root, *claim});
    }
    take_next_goal();
}

void StepChecker::step(std::string_view line) {
    const std::string_view name = line.substr(0, line.find(' '));
    const std::string_view rest = line.substr(std::min(line.size(), name.size() + 1));
    if (line == "seen") {
        seen();
    } else if (line == "end") {
        end();
    } else if (name == "play") {
        play(rest);
    } else if (line == "all") {
        answer_all();
    } else if (name == "nimber") {
        const Nimber nimber = read_number(rest);
        require(goal_.claim.kind == Claim::nimber_is_not && nimber != goal_.claim.nimber,
                "this nimber does not prove the goal");
        stack_.push_back({goal_.state, {Claim::nimber_is, nimber}});
    } else {
        infer(goal_.state->check_step(name, rest));
    }
    take_next_goal();
}

void StepChecker::play(std::string_view move) {
    require(goal_.claim.chooses(goal_.state->to_move()), "one move cannot prove this goal");
    std::shared_ptr<State> next = goal_.state->clone();
    const std::vector<Move> moves = goal_.state->moves();
    require(std::count(moves.begin(), moves.end(), next->play(move)) > 0, "there is no such move");
    remember();
    const Claim claim = goal_.claim.next().less_gain(*goal_.state, *next);
    stack_.push_back({std::move(next), claim});
}

// If no option has nimber k then the nimber is at most k, and it remains to rule out the lesser.
void StepChecker::answer_all() {
    require(!goal_.claim.chooses(goal_.state->to_move()), "this goal calls for one move");
    std::vector<Move> moves = goal_.state->moves();
    require(!moves.empty(), "the game is over");
    require(goal_.claim.nimber <= moves.size(), "there are too few moves for this nimber");
    std::sort(moves.rbegin(), moves.rend(), counting());
    require(std::adjacent_find(moves.begin(), moves.end()) == moves.end(),
            "two moves have one name");
    remember();
    for (Move& move : moves) stack_.push_back({goal_.state, goal_.claim.next(), std::move(move)});
    for (Nimber lesser = goal_.claim.nimber; lesser-- > 0;) {
        stack_.push_back({goal_.state, {Claim::nimber_is_not, lesser}});
    }
}

void StepChecker::end() const {
    const State& state = *goal_.state;
    require(state.moves().empty(), "the game is not over");
    const Nimber nimber = state.result() == win_for(state.to_move()) ? 1 : 0;
    require(goal_.claim.holds_for(nimber) || goal_.claim.holds_for(state.result()) ||
                goal_.claim.follows_from(0),
            "the game ends with another result");
}

void StepChecker::seen() const {
    if (knows(goal_.key, goal_.claim)) return;
    require(!is_circular(), "the proof is circular: it rests on a goal that is still open");
    throw InputError("no earlier step proves this");
}

void StepChecker::infer(const Inference& inference) {
    const Claim claim = goal_.claim;
    if (inference.winner) {
        require(claim.holds_for(*inference.winner), "the other player wins");
    } else if (inference.nimber) {
        require(claim.holds_for(*inference.nimber), "the value is another");
    } else {
        require(claim.on_nimber(), "this step is for impartial games");
        if (!inference.equal) {
            sum(inference);
            return;
        }
        require(!inference.proved_earlier || knows(inference.equal->proof_key(), claim),
                "no earlier step proves this for the image");
    }
    remember();
    if (inference.equal && !inference.proved_earlier) stack_.push_back({inference.equal, claim});
}

// Nimbers add by exclusive or (Sprague and Grundy).
void StepChecker::sum(const Inference& inference) {
    const Numbers& claimed = inference.claimed;
    require(claimed.size() + 1 == inference.parts.size(), "each part but the last needs a nimber");
    Claim last = goal_.claim;
    for (const Nimber nimber : claimed) last.nimber ^= nimber;
    stack_.push_back({inference.parts.back(), last});
    for (std::size_t index = claimed.size(); index-- > 0;) {
        stack_.push_back({inference.parts[index], {Claim::nimber_is, claimed[index]}});
    }
}

const StepChecker::Fact* StepChecker::find(const std::string& key, const Claim& claim) const {
    const auto found = facts_.find(fact_name(key, claim));
    return found == facts_.end() ? nullptr : &found->second;
}

std::optional<Nimber> StepChecker::known_nimber(const std::string& key) const {
    const Fact* fact = find(key, {Claim::nimber_is});
    return fact != nullptr && fact->proved ? std::optional(static_cast<Nimber>(fact->value))
                                           : std::nullopt;
}

// Only "does not lose" may rest on an open goal. The states with that goal then form a closed set,
// in which the player can stay to a win, to a draw or for ever.
bool StepChecker::knows(const std::string& key, const Claim& claim) const {
    if (claim.on_nimber()) {
        if (const auto nimber = known_nimber(key)) return claim.holds_for(*nimber);
        if (claim.kind == Claim::nimber_is) return false;
    }
    const Fact* fact = find(key, claim);
    if (claim.on_score()) return fact != nullptr && fact->proved && claim.follows_from(fact->value);
    return fact != nullptr && (fact->proved || claim.kind == Claim::does_not_lose);
}

bool StepChecker::is_circular() const {
    const Fact* fact = find(goal_.key, goal_.claim);
    return fact != nullptr && !fact->proved;
}

void StepChecker::remember() {
    const std::string name = fact_name(goal_.key, goal_.claim);
    auto* kept = static_cast<char*>(arena_.allocate(name.size(), 1));
    std::copy(name.begin(), name.end(), kept);
    auto& fact = *facts_.try_emplace({kept, name.size()}).first;
    stack_.push_back({.claim = goal_.claim, .fact = &fact});
}

void StepChecker::take_next_goal() {
    for (; !stack_.empty() && stack_.back().fact != nullptr; stack_.pop_back()) {
        const Claim& claim = stack_.back().claim;
        stack_.back().fact->second = {claim.on_score() ? claim.points : claim.nimber, true};
    }
    if (stack_.empty()) {
        goal_ = {};
        return;
    }
    Task task = stack_.back();
    if (task.move) {
        std::shared_ptr<State> next = task.state->clone();
        require(next->play(*task.move) == *task.move, "the name of a move stands for another");
        task.claim = task.claim.less_gain(*task.state, *next);
        task.state = std::move(next);
    }
    goal_ = {task.state, task.claim, task.state->proof_key()};
    stack_.pop_back();
}

}  // namespace lastmove::proof
