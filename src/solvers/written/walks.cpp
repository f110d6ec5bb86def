// Recognises games in which tokens walk on a set of vertices or edges, here called the ground.
#include <algorithm>
#include <map>
#include <set>

#include "solvers/written/line_terms.hpp"

namespace lastmove::written {
namespace {

class Walk {
public:
    Walk(Terms& terms, const Variables& state, std::size_t ground)
        : terms_(terms),
          state_(state),
          index_(ground),
          ground_(state[ground]),
          on_edges_(terms[ground_].sort == Sort::edges) {}

    /// Every first pick is then a step from a token on to the ground, and takes a token no further
    /// than that step. So all later picks lie in what the tokens can reach now.
    bool holds(const std::vector<TermId>& endings, const std::vector<LineTerms>& lines) {
        const auto is_walk = [&](const LineTerms& line) {
            return !line.picks.empty() && is_step(line.picks[0].domain);
        };
        return std::ranges::all_of(lines, is_walk) && !any_reads_ground(endings) &&
               std::ranges::all_of(lines,
                                   [&](const LineTerms& line) { return keeps_to_its_step(line); });
    }

    void drop_the_rest(Variables& after) {
        TermId tokens = terms_.none(Sort::vertices);
        for (const std::size_t token : tokens_)
            tokens = terms_.binary(Form::unite, tokens, after[token]);
        const TermId whole = after[index_];
        const TermId reached =
            terms_.binary(on_edges_ ? Form::reach_along : Form::reach, tokens, whole);
        TermId kept = terms_.binary(Form::intersect, whole,
                                    on_edges_ ? terms_.image(Map::at, reached) : reached);
        for (const std::size_t token : placed_later_)
            kept = terms_.choice(terms_.is_empty(after[token]), whole, kept);
        after[index_] = kept;
    }

private:
    bool reads_ground(TermId id) {
        if (id == no_term || id == ground_) return id == ground_;
        if (const auto known = reads_.find(id); known != reads_.end()) return known->second;
        const Term term = terms_[id];
        const bool reads = std::ranges::any_of(
            term.operands, [&](TermId operand) { return reads_ground(operand); });
        return reads_[id] = reads;
    }
    bool any_reads_ground(const std::vector<TermId>& ids) {
        return std::ranges::any_of(ids, [&](TermId id) { return reads_ground(id); });
    }

    /// Notes a term as a token, if it is a vertex set of the state other than the ground.
    bool add_token(TermId id, std::set<std::size_t>& kind) {
        if (terms_[id].form != Form::state || terms_[id].sort != Sort::vertices || id == ground_)
            return false;
        const std::size_t index = std::ranges::find(state_, id) - state_.begin();
        kind.insert(index);
        tokens_.insert(index);
        return true;
    }

    bool is_step(TermId id) {
        const Term set = terms_[id];
        // A token that is not on the board yet may go anywhere, and is then there for good.
        if (set.form == Form::choice) {
            const Term test = terms_[set[0]];
            return test.form == Form::is_empty && add_token(test[0], placed_later_) &&
                   is_step(set[2]);
        }
        if (set.form == Form::subtract) return !reads_ground(set[1]) && is_step(set[0]);
        if (set.form != Form::intersect) return false;
        const int side = reads_ground(set[0]) ? 0 : 1;
        if (reads_ground(set[1 - side])) return false;
        if (set[side] != ground_) return is_step(set[side]);
        const Term around = terms_[set[1 - side]];
        const Map map = on_edges_ ? Map::at : Map::neighbours;
        return around.form == Form::image && around.value == static_cast<int>(map) &&
               add_token(around[0], tokens_);
    }

    bool keeps_to_its_step(const LineTerms& line) {
        const TermId pick = terms_.make(Form::pick, terms_[ground_].sort, 0);
        if (line.after[index_] != terms_.binary(Form::subtract, ground_, pick)) return false;
        std::vector<TermId> others = line.after;
        others[index_] = line.condition;
        for (const Selection& selection : line.picks) {
            if (&selection != line.picks.data()) others.push_back(selection.domain);
            others.push_back(selection.rest);
        }
        if (any_reads_ground(others) || any_reads_ground(line.points) ||
            any_reads_ground(line.checked))
            return false;
        return std::ranges::all_of(tokens_, [&](std::size_t token) {
            if (line.after[token] == state_[token]) return true;
            if (!on_edges_) return line.after[token] == pick;
            // N(t, e) is empty if e is not at t, so a token that is placed later could vanish.
            return !placed_later_.contains(token) &&
                   line.after[token] == terms_.binary(Form::along, state_[token], pick);
        });
    }

    Terms& terms_;
    const Variables& state_;
    std::size_t index_;
    TermId ground_;
    bool on_edges_;
    std::set<std::size_t> tokens_;
    std::set<std::size_t> placed_later_;
    std::map<TermId, bool> reads_;
};

}  // namespace

bool drop_what_is_out_of_reach(Terms& terms, const Variables& state,
                               const std::vector<TermId>& endings, std::vector<LineTerms>& lines) {
    for (std::size_t ground = 0; ground < state.size(); ++ground) {
        const Sort sort = terms[state[ground]].sort;
        if (sort != Sort::vertices && sort != Sort::edges) continue;
        Walk walk(terms, state, ground);
        if (!walk.holds(endings, lines)) continue;
        for (LineTerms& line : lines) walk.drop_the_rest(line.after);
        return true;
    }
    return false;
}

}  // namespace lastmove::written
