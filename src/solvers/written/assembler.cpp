#include "solvers/written/assembler.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace lastmove::written {
namespace {

constexpr std::size_t most_instructions = 200'000;
constexpr int most_recursion = 400;

Code code_for(Form form) {
    constexpr std::pair<Form, Code> codes[] = {
        {Form::plus, Code::plus},           {Form::minus, Code::minus},
        {Form::times, Code::times},         {Form::remainder, Code::remainder},
        {Form::size, Code::size},           {Form::total, Code::total},
        {Form::distance, Code::distance},   {Form::unite, Code::unite},
        {Form::subtract, Code::subtract},   {Form::intersect, Code::intersect},
        {Form::image, Code::image},         {Form::along, Code::along},
        {Form::ball, Code::ball},           {Form::interval, Code::interval},
        {Form::reach, Code::reach},         {Form::reach_along, Code::reach_along},
        {Form::below, Code::below},         {Form::fill, Code::fill},
        {Form::assign_at, Code::assign_at}, {Form::add_at, Code::add_at}};
    for (const auto& [known, code] : codes) {
        if (known == form) return code;
    }
    throw std::logic_error("a term has no instruction");
}

}  // namespace

bool Program::uses(Code wanted) const {
    return std::ranges::count(code, wanted, &Instruction::code) > 0;
}

void Assembler::add(Instruction instruction) {
    if (++instructions_ > most_instructions) throw TooComplex();
    scopes_.back().code.push_back(instruction);
}

int Assembler::allocate(Sort sort) {
    const int words = sort == Sort::numbers ? program_.numbers_words
                      : sort <= Sort::truth ? 1
                                            : program_.set_words;
    return std::exchange(program_.words, program_.words + words);
}

void Assembler::copy(Sort sort, int to, int from) {
    add({sort <= Sort::truth ? Code::copy_number : Code::copy_set, to, from});
}

void Assembler::in_scope(Scope scope, FunctionRef<void()> body) {
    scopes_.push_back(std::move(scope));
    body();
    const std::vector<Instruction> inner = std::move(scopes_.back().code);
    scopes_.pop_back();
    scopes_.back().code.insert(scopes_.back().code.end(), inner.begin(), inner.end());
}

const Assembler::Scope& Assembler::binder_of(int level) const {
    return *std::find_if(scopes_.rbegin(), scopes_.rend(),
                         [&](const Scope& scope) { return scope.level == level; });
}

int Assembler::pick_index(int level) const { return binder_of(level).pick_index; }

/// The scope just outside the loops that the term has no use for.
std::size_t Assembler::home_of(const Term& term) const {
    std::size_t home = scopes_.size() - 1;
    for (std::size_t at = home; at > 0 && !term.may_fail && !scopes_[at].binds(term); --at) {
        if (scopes_[at].level != no_level) home = at - 1;
    }
    return home;
}

int Assembler::value(TermId id) {
    const Term term = terms_[id];
    if (term.form == Form::state) return term.value;
    if (term.form == Form::board_set) return program_.board_sets + term.value * program_.set_words;
    if (term.form == Form::pick) return binder_of(term.value).pick;
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        if (const auto known = scope->values.find(id); known != scope->values.end())
            return known->second;
        // Further out, the same term would mean another pick of this level.
        if (scope->binds(term)) break;
    }
    if (++depth_ > most_recursion) throw TooComplex();
    const auto inner = scopes_.begin() + static_cast<std::ptrdiff_t>(home_of(term)) + 1;
    std::vector<Scope> set_aside(std::make_move_iterator(inner),
                                 std::make_move_iterator(scopes_.end()));
    scopes_.erase(inner, scopes_.end());
    const int place = compute(id);
    scopes_.back().values[id] = place;
    std::move(set_aside.begin(), set_aside.end(), std::back_inserter(scopes_));
    --depth_;
    return place;
}

std::optional<Instruction> Assembler::from_table(const Term& term) {
    const auto is_pick = [&](TermId id) { return id != no_term && terms_[id].form == Form::pick; };
    const auto index = [&](TermId id) { return pick_index(terms_[id].value); };
    if (term.form == Form::total && is_pick(term[1]))
        return {{Code::entry, 0, value(term[0]), index(term[1])}};
    if (term.form == Form::interval) {
        const Term pair = terms_[term[0]];
        if (pair.form != Form::unite || !is_pick(pair[0]) || !is_pick(pair[1])) return std::nullopt;
        return {{Code::interval_of_picks, 0, index(pair[0]), index(pair[1])}};
    }
    if (!is_pick(term[0])) return std::nullopt;
    if (term.form == Form::image) return {{Code::image_of_pick, 0, index(term[0]), 0, term.value}};
    if (term.form == Form::ball) return {{Code::ball_of_pick, 0, index(term[0]), value(term[1])}};
    if (term.form == Form::visible) return {{Code::visible, 0, index(term[0]), value(term[1])}};
    if (term.form == Form::distance && is_pick(term[1]) && term[2] == terms_.all(Sort::vertices)) {
        return {{Code::distance_of_picks, 0, index(term[0]), index(term[1])}};
    }
    return std::nullopt;
}

int Assembler::compute(TermId id) {
    const Term term = terms_[id];
    if (term.form >= Form::sum) return compute_fold(term);
    const int place = allocate(term.sort);
    if (term.form == Form::constant) {
        add({Code::load, place, term.value});
    } else if (term.form == Form::choice) {
        const int end = new_label();
        when(term[0], [&] {
            copy(term.sort, place, value(term[1]));
            add({Code::jump, end});
        });
        in_scope({}, [&] { copy(term.sort, place, value(term[2])); });
        add({Code::label, end});
    } else if (term.sort == Sort::truth) {
        const int end = new_label();
        add({Code::load, place, 0});
        in_scope({}, [&] {
            term.form == Form::any ? branch_on_any(term, false, end) : branch(id, false, end);
            add({Code::load, place, 1});
        });
        add({Code::label, end});
    } else if (std::optional<Instruction> quick = from_table(term)) {
        quick->to = place;
        add(*quick);
    } else {
        const auto operand = [&](int index) {
            return term[index] == no_term ? term.value : value(term[index]);
        };
        add({code_for(term.form), place, operand(0), operand(1), operand(2)});
    }
    return place;
}

int Assembler::compute_fold(const Term& fold) {
    const int place = allocate(fold.sort);
    const TermId nothing = fold.form == Form::sum ? terms_.number(0) : terms_.none(fold.sort);
    copy(fold.sort, place, value(nothing));
    loop(fold.value, fold[0], [&] {
        if (fold.form != Form::filter) {
            return add({fold.form == Form::sum ? Code::accumulate : Code::unite, place, place,
                        value(fold[1])});
        }
        when(fold[1], [&] { add({Code::unite, place, place, binder_of(fold.value).pick}); });
    });
    if (fold.form == Form::sum && fold.may_fail) add({Code::plus, place, place, value(nothing)});
    return place;
}

void Assembler::when(TermId truth, FunctionRef<void()> body) {
    const int skip = new_label();
    in_scope({}, [&] {
        branch(truth, false, skip);
        body();
    });
    add({Code::label, skip});
}

void Assembler::loop(int level, TermId domain, FunctionRef<void()> body) {
    const Term members = terms_[domain];
    const bool is_range = members.form == Form::range;
    const int pick = allocate(members.sort);
    const int index = is_range ? pick : allocate(Sort::number);
    const int rest = allocate(members.sort);
    if (is_range) add({Code::accumulate, pick, value(members[0]), value(terms_.number(-1))});
    copy(members.sort, rest, value(is_range ? members[1] : domain));
    const int again = new_label();
    const int test = new_label();
    in_scope({level, pick, index}, [&] {
        add({Code::jump, test});
        add({Code::label, again});
        body();
    });
    add({Code::label, test});
    add({is_range ? Code::next_number : Code::next_member, again, rest, pick});
}

void Assembler::branch_on_any(const Term& any, bool wanted, int label) {
    const int found = wanted ? label : new_label();
    in_scope({}, [&] { loop(any.value, any[0], [&] { branch(any[1], true, found); }); });
    if (wanted) return;
    add({Code::jump, label});
    add({Code::label, found});
}

void Assembler::branch(TermId truth, bool wanted, int label) {
    const Term term = terms_[truth];
    const auto jump = [&](Code code, TermId a, TermId b) {
        add({code, label, value(a), value(b), wanted ? 1 : 0});
    };
    switch (term.form) {
        case Form::constant:
            if ((term.value != 0) == wanted) add({Code::jump, label});
            return;
        case Form::logical_not: return branch(term[0], !wanted, label);
        case Form::logical_and:
            if (wanted) return when(term[0], [&] { branch(term[1], true, label); });
            branch(term[0], false, label);
            return branch(term[1], false, label);
        case Form::less: return jump(Code::jump_less, term[0], term[1]);
        case Form::equal:
            return jump(
                terms_[term[0]].sort <= Sort::truth ? Code::jump_equal : Code::jump_same_set,
                term[0], term[1]);
        case Form::is_empty: {
            const Term set = terms_[term[0]];
            if (set.form == Form::subtract) return jump(Code::jump_subset, set[0], set[1]);
            if (set.form == Form::intersect) return jump(Code::jump_disjoint, set[0], set[1]);
            return jump(Code::jump_disjoint, term[0], term[0]);
        }
        case Form::any:
            if (home_of(term) + 1 == scopes_.size()) return branch_on_any(term, wanted, label);
            [[fallthrough]];
        default: return jump(Code::jump_equal, truth, terms_.truth(true));
    }
}

int Assembler::routine(FunctionRef<void()> body) {
    const int entry = new_label();
    scopes_.push_back({.level = most_levels});
    add({Code::label, entry});
    body();
    add({Code::halt});
    program_.code.insert(program_.code.end(), scopes_.back().code.begin(),
                         scopes_.back().code.end());
    scopes_.pop_back();
    return entry;
}

void Assembler::finish() {
    std::vector<Instruction> listed = std::exchange(program_.code, {});
    program_.set_up = new_label();
    listed.push_back({Code::label, program_.set_up});
    listed.insert(listed.end(), scopes_[0].code.begin(), scopes_[0].code.end());
    listed.push_back({Code::halt});
    std::vector<int> addresses(labels_);
    for (const Instruction& instruction : listed) {
        if (instruction.code == Code::label) {
            addresses[instruction.to] = static_cast<int>(program_.code.size());
        } else {
            program_.code.push_back(instruction);
        }
    }
    for (Instruction& instruction : program_.code) {
        if (instruction.code >= Code::jump) instruction.to = addresses[instruction.to];
    }
    for (int* entry : {&program_.set_up, &program_.start, &program_.narrow[0], &program_.narrow[1],
                       &program_.list[0], &program_.list[1]}) {
        *entry = addresses[*entry];
    }
}

}  // namespace lastmove::written
