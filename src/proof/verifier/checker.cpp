#include "proof/verifier/checker.hpp"

#include <algorithm>

#include "proof/verifier/item_game.hpp"
#include "proof/verifier/states.hpp"
#include "proof/verifier/units.hpp"
#include "proof/verifier/zone.hpp"

namespace lastmove::proof {
namespace {

/// A state has one nimber, so that is the fact's value and no part of its name.
std::string fact_name(const std::string& key, const Claim& claim) {
    std::string name{static_cast<char>(claim.kind), static_cast<char>(claim.player)};
    if (claim.kind == Claim::nimber_is_not) name += std::to_string(claim.nimber) + ',';
    return name += key;
}

const ItemGame& items_of(const Goal& goal) {
    const auto* game = dynamic_cast<const ItemGame*>(goal.state.get());
    require(game != nullptr, "this step must follow the step 'items'");
    return *game;
}

}  // namespace

Claim Claim::next() const {
    if (!on_nimber()) return *this;
    return {kind == nimber_is ? nimber_is_not : nimber_is, nimber};
}

bool Claim::holds_for(Nimber value) const {
    return on_nimber() && (value == nimber) == (kind == nimber_is);
}

bool Claim::holds_for(Winner winner) const {
    if (on_nimber()) return false;
    return winner == win_for(player) || (winner == Winner::draw && kind == does_not_lose);
}

std::string Claim::text() const {
    if (kind == nimber_is) return "the nimber is " + std::to_string(nimber);
    if (kind == nimber_is_not) return "the nimber is not " + std::to_string(nimber);
    return "the " + std::string(to_string(player)) + " player " +
           (kind == wins ? "wins" : "does not lose");
}

std::vector<Claim> claims_for(const State& state, bool impartial, Winner winner,
                              std::optional<Nimber> nimber) {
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

Checker::Checker(const std::shared_ptr<const State>& root, const std::vector<Claim>& claims) {
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        stack_.push_back({root, *claim});
    }
    take_next_goal();
}

void Checker::step(std::string_view line) {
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
    } else if (line == "items") {
        const auto* placed = dynamic_cast<const PlacementState*>(goal_.state.get());
        require(placed != nullptr, "this step is for the board of a placement game");
        auto game = std::make_shared<ItemGame>(*placed);
        remember();
        stack_.push_back({std::move(game), goal_.claim});
    } else if (name == "sum") {
        sum(rest);
    } else if (name == "same") {
        same(rest);
    } else if (name == "units") {
        const auto* formula = dynamic_cast<const QbfState*>(goal_.state.get());
        require(formula != nullptr, "this step is for a formula");
        require(goal_.claim.holds_for(winner_by_units(*formula, read_numbers(rest))),
                "the other player wins");
        remember();
    } else {
        require(goal_.claim.holds_for(witnessed_nimber(name, rest)), "the value is another");
        remember();
    }
    take_next_goal();
}

void Checker::play(std::string_view move) {
    require(goal_.claim.chooses(*goal_.state), "one move cannot prove this goal");
    std::shared_ptr<State> next = goal_.state->clone();
    const std::vector<Move> moves = goal_.state->moves();
    require(std::count(moves.begin(), moves.end(), next->play(move)) > 0, "there is no such move");
    remember();
    stack_.push_back({std::move(next), goal_.claim.next()});
}

// If no option has nimber k then the nimber is at most k, and it remains to rule out the lesser.
void Checker::answer_all() {
    require(!goal_.claim.chooses(*goal_.state), "this goal calls for one move");
    std::vector<Move> moves = goal_.state->moves();
    require(!moves.empty(), "the game is over");
    require(goal_.claim.nimber <= moves.size(), "there are too few moves for this nimber");
    std::sort(moves.rbegin(), moves.rend());
    require(std::adjacent_find(moves.begin(), moves.end()) == moves.end(),
            "two moves have one name");
    remember();
    for (Move& move : moves) stack_.push_back({goal_.state, goal_.claim.next(), std::move(move)});
    for (Nimber lesser = goal_.claim.nimber; lesser-- > 0;) {
        stack_.push_back({goal_.state, {Claim::nimber_is_not, lesser}});
    }
}

void Checker::end() const {
    const State& state = *goal_.state;
    require(state.moves().empty(), "the game is not over");
    const Nimber nimber = state.result() == win_for(state.to_move()) ? 1 : 0;
    require(goal_.claim.holds_for(nimber) || goal_.claim.holds_for(state.result()),
            "the game ends with another result");
}

void Checker::seen() const {
    if (knows(goal_.key, goal_.claim)) return;
    require(!is_circular(), "the proof is circular: it rests on a goal that is still open");
    throw InputError("no earlier step proves this");
}

// Nimbers add by exclusive or (Sprague and Grundy).
void Checker::sum(std::string_view nimbers) {
    const ItemGame& game = items_of(goal_);
    require(!game.misere(), "sums are for normal play");
    std::vector<ItemGame> parts = game.parts();
    const Numbers lesser = read_numbers(nimbers);
    require(lesser.size() + 1 == parts.size(), "each part but the last needs a nimber");
    Claim last = goal_.claim;
    for (const Nimber nimber : lesser) last.nimber ^= nimber;
    for (std::size_t index = parts.size(); index-- > 0;) {
        stack_.push_back({std::make_shared<ItemGame>(std::move(parts[index])),
                          index == lesser.size() ? last : Claim{Claim::nimber_is, lesser[index]}});
    }
}

void Checker::same(std::string_view order) {
    const ItemGame image = items_of(goal_).renumbered(read_numbers(order));
    require(knows(exact_key(image), goal_.claim), "no earlier step proves this for the image");
    remember();
}

Nimber Checker::witnessed_nimber(std::string_view name, std::string_view witness) const {
    if (name == "pairing") {
        items_of(goal_).check_pairing(read_numbers(witness));
        return 0;
    }
    require(name == "matching" || name == "kernel" || (name == "acyclic" && witness.empty()),
            "there is no such step");
    const std::optional<Zone> zone = zone_of(*goal_.state);
    require(zone.has_value(), "this step is for one token on the board, and heights up to 2");
    if (name == "acyclic") {
        const std::optional<Nimber> nimber = acyclic_nimber(*zone);
        require(nimber.has_value(), "the graph has a cycle");
        return *nimber;
    }
    if (name == "kernel") {
        check_kernel(*zone, read_numbers(witness));
        return 0;
    }
    const std::size_t bar = witness.find('/');
    require(bar != std::string_view::npos, "the matching has no barrier");
    check_matching(*zone, read_numbers(witness.substr(0, bar)),
                   read_numbers(witness.substr(bar + 1)));
    return 0;
}

const Checker::Fact* Checker::find(const std::string& key, const Claim& claim) const {
    const auto found = facts_.find(fact_name(key, claim));
    return found == facts_.end() ? nullptr : &found->second;
}

std::optional<Nimber> Checker::known_nimber(const std::string& key) const {
    const Fact* fact = find(key, {Claim::nimber_is});
    return fact != nullptr && fact->proved ? std::optional(fact->nimber) : std::nullopt;
}

// Only "does not lose" may rest on an open goal. The states with that goal then form a closed set,
// in which the player can stay to a win, to a draw or for ever.
bool Checker::knows(const std::string& key, const Claim& claim) const {
    if (claim.on_nimber()) {
        if (const auto nimber = known_nimber(key)) return claim.holds_for(*nimber);
        if (claim.kind == Claim::nimber_is) return false;
    }
    const Fact* fact = find(key, claim);
    return fact != nullptr && (fact->proved || claim.kind == Claim::does_not_lose);
}

bool Checker::is_circular() const {
    const Fact* fact = find(goal_.key, goal_.claim);
    return fact != nullptr && !fact->proved;
}

void Checker::remember() {
    const std::string name = fact_name(goal_.key, goal_.claim);
    auto* kept = static_cast<char*>(arena_.allocate(name.size(), 1));
    std::copy(name.begin(), name.end(), kept);
    auto& fact = *facts_.try_emplace({kept, name.size()}).first;
    stack_.push_back({.claim = goal_.claim, .fact = &fact});
}

void Checker::take_next_goal() {
    for (; !stack_.empty() && stack_.back().fact != nullptr; stack_.pop_back()) {
        stack_.back().fact->second = {stack_.back().claim.nimber, true};
    }
    if (stack_.empty()) {
        goal_ = {};
        return;
    }
    Task task = stack_.back();
    if (task.move) {
        std::shared_ptr<State> next = task.state->clone();
        require(next->play(*task.move) == *task.move, "the name of a move stands for another");
        task.state = std::move(next);
    }
    goal_ = {task.state, task.claim, exact_key(*task.state)};
    stack_.pop_back();
}

}  // namespace lastmove::proof
