// The routines of a program. Listing is one nest of loops for each move line, whose innermost body
// works out the child's state and its endings, so all that the children share is done once.
#include <algorithm>
#include <utility>

#include "games/written/state.hpp"
#include "solvers/written/assembler.hpp"
#include "solvers/written/line_terms.hpp"
#include "solvers/written/trends.hpp"

namespace lastmove::written {
namespace {

class Compiler {
public:
    Compiler(const Rules& rules, const CompileOptions& options)
        : rules_(rules),
          options_(options),
          translator_(terms_, rules),
          assembler_(terms_, program_) {}

    Program run() {
        lay_out_state();
        for (const MoveLine& line : rules_.moves) lines_.push_back(translate(line));
        program_.key_words = program_.state_words;
        if (options_.narrows) find_lines_to_narrow();
        std::vector<TermId> endings;
        for (const Ending& ending : rules_.endings)
            endings.push_back(translator_.translate(ending.condition, state_, 0));
        if (options_.finds_maker_breaker)
            program_.maker_breaker =
                find_maker_breaker(terms_, rules_, program_.slots, state_, endings, lines_);
        program_.is_walk = options_.drops_unreachable &&
                           drop_what_is_out_of_reach(terms_, state_, endings, lines_);
        program_.board_sets = program_.state_words;
        program_.words = program_.board_sets + 5 * options_.set_words;
        program_.counts_all_moves =
            std::ranges::all_of(lines_, [&](const LineTerms& line) { return is_countable(line); });
        program_.counts_exactly = program_.counts_all_moves;

        program_.start = assembler_.routine([&] { write_start(); });
        for (const Side side : {Side::left, Side::right}) {
            const auto index = static_cast<int>(side);
            program_.narrow[index] = assembler_.routine([&] { write_narrowing(side); });
            program_.list[index] = assembler_.routine([&] {
                for (std::size_t line = 0; line < lines_.size(); ++line) {
                    if (!rules_.moves[line].is_open_to(side)) continue;
                    assembler_.when(lines_[line].condition, [&] { write_picks(side, line, 0); });
                }
            });
        }
        assembler_.finish();
        return std::move(program_);
    }

private:
    TermId place_in_state(Sort sort) {
        const int words = sort == Sort::numbers  ? options_.numbers_words
                          : sort == Sort::number ? 1
                                                 : options_.set_words;
        return terms_.make(Form::state, sort,
                           std::exchange(program_.state_words, program_.state_words + words));
    }

    void lay_out_state() {
        program_.set_words = options_.set_words;
        program_.numbers_words = options_.numbers_words;
        for (const Variable& variable : rules_.variables) {
            const std::size_t index = state_.size();
            const bool given = index < options_.numbers.size() && options_.numbers[index];
            TermId start = given ? terms_.number(*options_.numbers[index])
                                 : translator_.translate(variable.start, starts_, 0);
            if (variable.kind == Variable::Kind::numbers)
                start = terms_.make(Form::fill, Sort::numbers, 0, start);
            starts_.push_back(start);
            if (variable.kind == Variable::Kind::parameter) {
                state_.push_back(start);
                continue;
            }
            const Sort sort = variable.type() == Type::edges ? Sort::edges : terms_[start].sort;
            const int offset = program_.state_words;
            state_.push_back(place_in_state(sort));
            program_.slots.push_back({index, sort, offset, program_.state_words - offset});
        }
    }

    LineTerms translate(const MoveLine& line) {
        LineTerms made{.condition = translator_.translate(line.condition, state_, 0),
                       .after = state_};
        int level = 0;
        std::int64_t least = 0;
        std::int64_t most = 0;
        for (const Pick& pick : line.picks)
            made.picks.push_back(
                translator_.open(pick.slot, pick.domain, pick.condition, state_, level++));
        for (const Effect& effect : line.effects) {
            TermId value = translator_.translate(effect.value, made.after, level);
            if (effect.kind == Effect::Kind::add_to_score) {
                made.points.push_back(value);
                least += terms_[value].least;
                most += terms_[value].most;
                continue;
            }
            TermId& variable = made.after[effect.variable];
            if (effect.kind != Effect::Kind::assign) {
                const Form form =
                    effect.kind == Effect::Kind::add_at ? Form::add_at : Form::assign_at;
                value = terms_.make(form, Sort::numbers, 0, variable,
                                    translator_.translate(effect.where, made.after, level), value);
            }
            if (terms_[value].may_fail) made.checked.push_back(value);
            variable = value;
        }
        const bool is_first = lines_.empty();
        program_.least_points = std::min(least, is_first ? INT64_MAX : program_.least_points);
        program_.most_points = std::max(most, is_first ? INT64_MIN : program_.most_points);
        return made;
    }

    /// A condition that can only turn false need not be tested again on a pick that has failed it.
    void find_lines_to_narrow() {
        Trends trends(terms_);
        for (const LineTerms& line : lines_) {
            for (const Slot& slot : program_.slots)
                trends.note_move(state_[slot.variable], line.after[slot.variable]);
        }
        for (LineTerms& line : lines_) {
            if (line.picks.empty() || terms_.is_true(line.picks[0].rest)) continue;
            const auto [domain, rest] = line.picks[0];
            if (terms_[domain].form == Form::range || terms_[domain].may_fail ||
                terms_[rest].may_fail)
                continue;
            if ((trends.of(rest) & grows) != 0) continue;
            line.candidates = place_in_state(terms_[domain].sort);
            program_.narrowed.push_back(terms_[domain].sort);
        }
    }

    bool is_countable(const LineTerms& line) const {
        if (line.picks.size() > 1 || terms_[line.condition].may_fail) return false;
        return line.picks.empty() || (terms_[line.picks[0].domain].form != Form::range &&
                                      !terms_[line.picks[0].domain].may_fail);
    }

    /// A bound on the moves that a side has in a state, or else 1.
    TermId move_count(Side side, const Variables& state, int level) {
        if (!program_.counts_all_moves) return terms_.number(1);
        TermId total = terms_.number(0);
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            const MoveLine& line = rules_.moves[index];
            if (!line.is_open_to(side)) continue;
            TermId count = terms_.number(1);
            if (!line.picks.empty()) {
                const Pick& pick = line.picks[0];
                auto [domain, rest] =
                    Translator(terms_, rules_)
                        .open(pick.slot, pick.domain, pick.condition, state, level);
                program_.counts_exactly &= terms_.is_true(rest);
                if (lines_[index].candidates != no_term)
                    domain = terms_.binary(Form::intersect, domain, lines_[index].candidates);
                count = terms_.make(Form::size, Sort::number, 0, domain);
            }
            const TermId open = Translator(terms_, rules_).translate(line.condition, state, level);
            total = terms_.binary(Form::plus, total, terms_.choice(open, count, terms_.number(0)));
        }
        return total;
    }

    void write_narrowing(Side side) {
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            const LineTerms& line = lines_[index];
            if (line.candidates == no_term || !rules_.moves[index].is_open_to(side)) continue;
            // In a scope of its own, since the values of terms that use the candidates are stale
            // after it.
            assembler_.when(
                terms_[line.condition].may_fail ? terms_.truth(true) : line.condition, [&] {
                    const TermId tested =
                        terms_.binary(Form::intersect, line.picks[0].domain, line.candidates);
                    const TermId failed = terms_.make(Form::filter, terms_[tested].sort, 0, tested,
                                                      terms_.negated(line.picks[0].rest));
                    const int place = assembler_.value(line.candidates);
                    assembler_.add({Code::subtract, place, place, assembler_.value(failed)});
                });
        }
    }

    void write_picks(Side side, std::size_t index, int level) {
        const LineTerms& line = lines_[index];
        if (level == std::ssize(line.picks)) {
            for (const TermId term : line.checked) assembler_.value(term);
            return write_child(line.after, line.points, side, static_cast<int>(index), level);
        }
        Selection pick = line.picks[level];
        if (level == 0 && line.candidates != no_term)
            pick = {terms_.binary(Form::intersect, pick.domain, line.candidates),
                    terms_.truth(true)};
        assembler_.loop(level, pick.domain, [&] {
            assembler_.when(pick.rest, [&] { write_picks(side, index, level + 1); });
        });
    }

    void write_start() {
        for (const TermId start : starts_) assembler_.value(start);
        write_child(starts_, {}, opponent(options_.first_player), no_line, 0);
    }

    void write_child(const Variables& state, const std::vector<TermId>& points, Side mover,
                     int line, int level) {
        Emission emission{{}, {}, line, {}, {}};
        for (const TermId term : points) emission.points.push_back(assembler_.value(term));
        const auto add_words = [&](TermId term, int words) {
            const int place = assembler_.value(term);
            for (int word = 0; word < words; ++word) emission.state.push_back(place + word);
        };
        for (const Slot& slot : program_.slots) add_words(state[slot.variable], slot.words);
        for (const LineTerms& other : lines_) {
            if (other.candidates == no_term) continue;
            add_words(
                line == no_line ? terms_.all(terms_[other.candidates].sort) : other.candidates,
                options_.set_words);
        }
        for (int open = 0; open < level; ++open)
            emission.picks.push_back(assembler_.pick_index(open));

        const auto index = static_cast<int>(program_.emissions.size());
        const int done = assembler_.new_label();
        assembler_.when(terms_.truth(true), [&] {
            for (const Ending& ending : rules_.endings) {
                if (ending.side == Side::mover && line == no_line) continue;
                const bool won =
                    (ending.side == Side::mover || ending.side == mover) == ending.wins;
                assembler_.when(translator_.translate(ending.condition, state, level), [&] {
                    assembler_.add({Code::emit, 0, index,
                                    static_cast<int>(won ? ChildResult::won : ChildResult::lost)});
                    assembler_.add({Code::jump, done});
                });
            }
            for (const Side side : {Side::left, Side::right}) {
                const TermId count =
                    line == no_line ? terms_.number(most_members) : move_count(side, state, level);
                emission.moves[static_cast<int>(side)] = assembler_.value(count);
            }
            assembler_.add({Code::emit, 0, index, static_cast<int>(ChildResult::open)});
        });
        assembler_.add({Code::label, done});
        program_.emissions.push_back(std::move(emission));
    }

    static constexpr int no_line = -1;

    const Rules& rules_;
    const CompileOptions& options_;
    Terms terms_;
    Program program_;
    Translator translator_;
    Assembler assembler_;
    Variables starts_;
    Variables state_;
    std::vector<LineTerms> lines_;
};

}  // namespace

Program compile(const Rules& rules, const CompileOptions& options) {
    return Compiler(rules, options).run();
}

}  // namespace lastmove::written
