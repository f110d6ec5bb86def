// Recognises Maker-Breaker games: the players claim free vertices or edges in turn, Maker wins by
// claiming all of some winning set, and Breaker by claiming a member of each.
#include <map>
#include <set>

#include "games/written/state.hpp"
#include "solvers/written/line_terms.hpp"

namespace lastmove::written {
namespace {

using Paths = std::set<std::vector<Map>>;

class MakerBreakerFinder {
public:
    MakerBreakerFinder(Terms& terms, bool directed) : terms_(terms), directed_(directed) {}

    /// If the truth says that f(set) is everything, for an f that is a union of chains of maps:
    /// those chains.
    std::optional<Paths> covering(TermId truth, TermId set) {
        if (terms_[truth].form != Form::is_empty) return std::nullopt;
        const Term missing = terms_[terms_[truth][0]];
        if (missing.form != Form::subtract || missing[0] != terms_.all(missing.sort))
            return std::nullopt;
        Paths paths;
        steps_ = 0;
        return add_paths(missing[1], set, {}, paths) ? std::optional(paths) : std::nullopt;
    }

private:
    static constexpr int most_steps = 100;

    /// A path leads back from a member of the whole to members of the set.
    bool add_paths(TermId id, TermId set, std::vector<Map> path, Paths& paths) {
        if (id == set) return paths.insert(path), true;
        const Term term = terms_[id];
        if (++steps_ > most_steps) return false;
        if (term.form == Form::unite)
            return add_paths(term[0], set, path, paths) && add_paths(term[1], set, path, paths);
        if (term.form != Form::image) return false;
        const Map back = transposed(static_cast<Map>(term.value));
        path.push_back(!directed_ && back == Map::before ? Map::neighbours : back);
        return add_paths(term[0], set, path, paths);
    }

    Terms& terms_;
    bool directed_;
    int steps_ = 0;
};

/// Whether a line claims any free member for `own`, and does nothing else.
bool claims(Terms& terms, const LineTerms& line, const Variables& state, const Slot& own,
            const Slot& other) {
    if (line.picks.size() != 1 || !terms.is_true(line.condition) ||
        !terms.is_true(line.picks[0].rest) || !line.checked.empty())
        return false;
    const TermId mine = state[own.variable];
    const TermId theirs = state[other.variable];
    const TermId all = terms.all(own.sort);
    const auto is_free = [&](TermId a, TermId b) {
        return line.picks[0].domain ==
                   terms.binary(Form::subtract, terms.binary(Form::subtract, all, a), b) ||
               line.picks[0].domain ==
                   terms.binary(Form::subtract, all, terms.binary(Form::unite, a, b));
    };
    return (is_free(mine, theirs) || is_free(theirs, mine)) &&
           line.after[other.variable] == theirs &&
           line.after[own.variable] ==
               terms.binary(Form::unite, mine, terms.make(Form::pick, own.sort, 0));
}

}  // namespace

std::optional<MakerBreaker> find_maker_breaker(Terms& terms, const Rules& rules,
                                               const std::vector<Slot>& slots,
                                               const Variables& state,
                                               const std::vector<TermId>& endings,
                                               const std::vector<LineTerms>& lines) {
    if (slots.size() != 2 || lines.size() != 2 || endings.empty() || endings.size() > 2)
        return std::nullopt;
    const Sort sort = slots[0].sort;
    if (slots[1].sort != sort || (sort != Sort::vertices && sort != Sort::edges))
        return std::nullopt;
    for (const int line : {0, 1}) {
        const Side maker = rules.moves[line].side;
        if (maker == Side::mover || rules.moves[1 - line].side != opponent(maker))
            return std::nullopt;
        const int slot = claims(terms, lines[line], state, slots[0], slots[1]) ? 0 : 1;
        if (!claims(terms, lines[line], state, slots[slot], slots[1 - slot]) ||
            !claims(terms, lines[1 - line], state, slots[1 - slot], slots[slot]))
            return std::nullopt;

        // Breaker has met every winning set if the image of Breaker's set is everything. Maker has
        // one if that of all that is not Maker's falls short.
        const TermId not_makers =
            terms.binary(Form::subtract, terms.all(sort), state[slots[slot].variable]);
        MakerBreakerFinder finder(terms, rules.directed);
        std::map<Side, std::optional<Paths>> goals;
        for (std::size_t index = 0; index < endings.size(); ++index) {
            const Ending& ending = rules.endings[index];
            if (ending.side == Side::mover) return std::nullopt;
            const Side winner = ending.wins ? ending.side : opponent(ending.side);
            goals[winner] = winner == maker
                                ? finder.covering(terms.negated(endings[index]), not_makers)
                                : finder.covering(endings[index], state[slots[1 - slot].variable]);
        }
        const auto& [winner, paths] = *goals.begin();
        const Finish other_wins = winner == Side::left ? Finish::right_wins : Finish::left_wins;
        if (paths && goals.size() == endings.size() &&
            (goals.size() == 2 ? paths == goals.rbegin()->second : rules.finish == other_wins)) {
            const Sort named = paths->begin()->empty() ? sort : source_of(paths->begin()->front());
            return MakerBreaker{maker, slot, sort, named, {paths->begin(), paths->end()}};
        }
    }
    return std::nullopt;
}

}  // namespace lastmove::written
