#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "games/written/syntax.hpp"

namespace lastmove::written {
namespace {

struct Function {
    std::string_view name;
    Op op;
    /// A letter for each argument: a number, vertices, edges, or a set of either kind.
    std::string_view arguments;
    /// How many of them must be given.
    std::size_t least;
    Type result;
    std::string_view usage;
};

constexpr Function board_functions[] = {
    {"N", Op::neighbours, "ve", 1, Type::vertices, "N(X), N[X] or N(X, F)"},
    {"before", Op::before, "v", 1, Type::vertices, "before(X)"},
    {"dist", Op::distance, "vvv", 2, Type::number, "dist(X, Y) or dist(X, Y, W)"},
    {"ball", Op::ball, "vn", 2, Type::vertices, "ball(X, k)"},
    {"I", Op::interval, "v", 1, Type::vertices, "I(X)"},
    {"reach", Op::reach, "vs", 2, Type::vertices, "reach(X, W) or reach(X, F)"},
    {"ends", Op::ends, "e", 1, Type::vertices, "ends(F)"},
    {"at", Op::at, "v", 1, Type::edges, "at(X)"}};

std::string_view described(Type type) {
    constexpr std::string_view names[] = {"a number", "a truth", "a vertex set", "an edge set",
                                          "the empty set"};
    return names[static_cast<int>(type)];
}

bool is_set(Type type) { return type != Type::number && type != Type::truth; }

class TypeChecker {
public:
    TypeChecker(Rules& rules, const std::vector<Let>& lets) : rules_(rules), lets_(lets) {}

    void check_file() {
        for (std::size_t index = 0; index < rules_.variables.size(); ++index) {
            declare(rules_.variables[index].name, rules_.variables[index].span, {false, index});
        }
        for (std::size_t index = 0; index < lets_.size(); ++index)
            declare(lets_[index].name, lets_[index].span, {true, index});
        for (Variable& variable : rules_.variables) {
            variable.start = check_as(variable.start, variable.type());
            ++started_;
        }
        for (MoveLine& line : rules_.moves) check_line(line);
        for (Ending& ending : rules_.endings) {
            if (rules_.is_for_score()) {
                throw rules_.error(
                    ending.span,
                    "a game for a score ends only when the player to move has no move");
            }
            ending.condition = check_as(ending.condition, Type::truth);
        }
        if (rules_.moves.empty())
            throw rules_.error({}, "the game has no 'move', 'left' or 'right' line");
    }

private:
    struct Declared {
        bool is_let;
        std::size_t index;
    };
    /// Picks and arguments, the innermost last, each with what its name stands for.
    using Scope = std::vector<std::pair<std::string, Expr>>;

    void declare(const std::string& name, Span span, Declared declared) {
        if (!names_.emplace(name, declared).second)
            throw rules_.error(span, in_quotes(name) + " is declared twice");
    }

    void count(std::uint32_t nodes, Span span) {
        if ((nodes_ += nodes) <= most_nodes) return;
        throw rules_.error(
            span,
            fmt::format("with each 'let' written out, the rules are past the limit of {} terms",
                        with_commas(most_nodes)));
    }

    Expr make(Op op, Type type, Span span, std::vector<Expr> operands, std::int32_t value = 0) {
        count(1, span);
        rules_.uses_edges |= type == Type::edges;
        Expr made = make_expr(rules_, op, type, span, std::move(operands));
        made.value = value;
        return made;
    }

    /// Gives `{}` the kind of set that is wanted.
    void require(Expr& expr, Type wanted) {
        if (expr.type == Type::empty && is_set(wanted)) expr.type = wanted;
        rules_.uses_edges |= wanted == Type::edges;
        if (expr.type == wanted) return;
        const bool tests_set = wanted == Type::truth && is_set(expr.type);
        const bool counts_set = wanted == Type::number && is_set(expr.type);
        throw rules_.error(
            expr.span,
            fmt::format("expected {}, but this is {}{}", described(wanted), described(expr.type),
                        tests_set    ? "; to test for members, write 'X != {}'"
                        : counts_set ? "; its size is written '|X|'"
                                     : ""));
    }
    void require_set(Expr& expr) {
        if (!is_set(expr.type)) require(expr, Type::vertices);
    }

    /// The type that two operands share.
    Type unify(Expr& one, Expr& other, Span span) {
        if (one.type == Type::empty && is_set(other.type)) one.type = other.type;
        if (other.type == Type::empty && is_set(one.type)) other.type = one.type;
        if (one.type == other.type) return one.type;
        const bool in_order = one.span.begin <= other.span.begin;
        throw rules_.error(span,
                           fmt::format("the two sides must be of one type, but they are {} and {}",
                                       described((in_order ? one : other).type),
                                       described((in_order ? other : one).type)));
    }

    Expr check_as(const Expr& expr, Type wanted) {
        Expr checked = check(expr);
        require(checked, wanted);
        return checked;
    }

    Expr check(const Expr& expr) {
        // A chain of lets nests with no tree to show for it.
        if (++depth_ > 2 * most_depth) {
            throw rules_.error(
                expr.span, fmt::format("this is nested past the limit of {} levels", most_depth));
        }
        Expr checked = check_node(expr);
        --depth_;
        return checked;
    }

    Expr check_node(const Expr& expr) {
        switch (expr.op) {
            case Op::constant: return make(expr.op, expr.type, expr.span, {}, expr.value);
            case Op::name: return check_name(expr);
            case Op::call: return check_call(expr);
            case Op::index: return check_index(expr);
            case Op::all:
            case Op::some:
            case Op::sum:
            case Op::union_of: return check_fold(expr);
            default: break;
        }
        std::vector<Expr> operands;
        operands.reserve(expr.operands.size());
        for (const Expr& operand : expr.operands) operands.push_back(check(operand));
        Op op = expr.op;
        const Type type = type_of(op, operands, expr.span);
        return make(op, type, expr.span, std::move(operands));
    }

    /// Also turns `+` and `-` on sets into their own operations.
    Type type_of(Op& op, std::vector<Expr>& operands, Span span) {
        const auto all_are = [&](Type wanted, Type result) {
            for (Expr& operand : operands) require(operand, wanted);
            return result;
        };
        switch (op) {
            case Op::empty_set: return Type::empty;
            case Op::all_vertices: return Type::vertices;
            case Op::horizontal:
            case Op::vertical: rules_.uses_columns = true; [[fallthrough]];
            case Op::all_edges: return Type::edges;
            case Op::plus:
            case Op::minus:
                if (!is_set(unify(operands[0], operands[1], span)))
                    return all_are(Type::number, Type::number);
                op = op == Op::plus ? Op::unite : Op::subtract;
                return operands[0].type;
            case Op::less: return all_are(Type::number, Type::truth);
            case Op::equal: unify(operands[0], operands[1], span); return Type::truth;
            case Op::logical_not:
            case Op::logical_and:
            case Op::logical_or: return all_are(Type::truth, Type::truth);
            case Op::choice:
                require(operands[0], Type::truth);
                return unify(operands[1], operands[2], span);
            case Op::size: require_set(operands[0]); return Type::number;
            case Op::intersect:
            case Op::subset:
                unify(operands[0], operands[1], span);
                require_set(operands[0]);
                return op == Op::subset ? Type::truth : operands[0].type;
            default: return all_are(Type::number, Type::number);
        }
    }

    const Expr* in_scope(const std::string& name) const {
        const auto found = std::find_if(scope_.rbegin(), scope_.rend(),
                                        [&](const auto& entry) { return entry.first == name; });
        return found == scope_.rend() ? nullptr : &found->second;
    }

    static const Function* function_named(const std::string& name) {
        const Function* const found = std::ranges::find(board_functions, name, &Function::name);
        return found == std::end(board_functions) ? nullptr : found;
    }

    static Span name_in(const Expr& expr) {
        return {expr.span.begin, expr.span.begin + static_cast<std::uint32_t>(expr.name.size())};
    }

    Declared declared(const Expr& expr) const {
        if (const auto found = names_.find(expr.name); found != names_.end()) return found->second;
        if (const Function* const function = function_named(expr.name)) {
            throw rules_.error(expr.span, fmt::format("this is written {}", function->usage));
        }
        std::vector<std::string_view> choices;
        for (const auto& entry : scope_) choices.push_back(entry.first);
        for (const auto& entry : names_) choices.push_back(entry.first);
        for (const Function& function : board_functions) choices.push_back(function.name);
        choices.insert(choices.end(), {"V", "E", "horizontal", "vertical", "score"});
        throw rules_.error(name_in(expr), in_quotes(expr.name) + " is not declared" +
                                              suggestion(expr.name, choices));
    }

    /// The index of the variable that is named, which has a number on each vertex just if `[...]`
    /// follows.
    std::int32_t variable_of(const Expr& expr) const {
        const std::string name = in_quotes(expr.name);
        if (in_scope(expr.name) != nullptr || declared(expr).is_let) {
            throw rules_.error(name_in(expr), name + " is no part of the state");
        }
        const std::size_t index = declared(expr).index;
        if (index >= started_)
            throw rules_.error(name_in(expr),
                               name + " has no value yet: starts are worked out in order");
        const bool per_vertex = rules_.variables[index].kind == Variable::Kind::numbers;
        if (per_vertex && expr.op != Op::index) {
            throw rules_.error(expr.span, fmt::format("{} has a number on each vertex; write {}[v]",
                                                      name, expr.name));
        }
        if (!per_vertex && expr.op != Op::name) {
            throw rules_.error(expr.span, fmt::format("{} is {}, and takes no brackets", name,
                                                      described(rules_.variables[index].type())));
        }
        return static_cast<std::int32_t>(index);
    }

    Expr check_name(const Expr& expr) {
        if (const Expr* const meaning = in_scope(expr.name)) {
            count(meaning->nodes, expr.span);
            Expr copy = *meaning;
            if (copy.op == Op::pick) copy.span = expr.span;
            return copy;
        }
        if (expr.name == "even" && !names_.contains(expr.name)) {
            // A move that could tell vertices apart in this way would make symmetry unsound.
            if (started_ == rules_.variables.size())
                throw rules_.error(expr.span, "'even' is for starts, as in: set dark = even");
            rules_.uses_even = true;
            return make(Op::even, Type::vertices, expr.span, {});
        }
        if (declared(expr).is_let) return write_out(lets_[declared(expr).index], expr);
        const std::int32_t index = variable_of(expr);
        return make(Op::variable, rules_.variables[index].type(), expr.span, {}, index);
    }

    Expr check_index(const Expr& expr) {
        const bool closed = expr.name == "N";
        const std::int32_t variable = closed ? 0 : variable_of(expr);
        Expr set = check_as(expr[0], Type::vertices);
        if (!closed)
            return make(Op::total, Type::number, expr.span, list_of(std::move(set)), variable);
        count(set.nodes, expr.span);
        Expr open = make(Op::neighbours, Type::vertices, expr.span, list_of(set));
        return make(Op::unite, Type::vertices, expr.span, list_of(std::move(set), std::move(open)));
    }

    Expr check_call(const Expr& expr) {
        const Function* const function = function_named(expr.name);
        if (function == nullptr) {
            if (in_scope(expr.name) != nullptr || !declared(expr).is_let) variable_of(expr);
            return write_out(lets_[declared(expr).index], expr);
        }
        if (expr.operands.size() < function->least ||
            expr.operands.size() > function->arguments.size()) {
            throw rules_.error(expr.span, fmt::format("this is written {}", function->usage));
        }
        std::vector<Expr> operands;
        for (const Expr& operand : expr.operands) {
            const char letter = function->arguments[operands.size()];
            Expr& checked = operands.emplace_back(check(operand));
            const bool edges = letter == 'e' || (letter == 's' && checked.type == Type::edges);
            require(checked, letter == 'n' ? Type::number : edges ? Type::edges : Type::vertices);
        }
        return make(function->op, function->result, expr.span, std::move(operands));
    }

    /// The body of a let, with the arguments of one use put in.
    Expr write_out(const Let& let, const Expr& use) {
        if (use.operands.size() != let.arguments.size()) {
            throw rules_.error(use.span, let.arguments.empty()
                                             ? in_quotes(let.name) + " takes no arguments"
                                             : fmt::format("this is written {}({})", let.name,
                                                           joined(let.arguments, ", ")));
        }
        Scope inner;
        for (const Expr& argument : use.operands)
            inner.emplace_back(let.arguments[inner.size()], check(argument));
        if (std::ranges::count(open_lets_, &let) > 0) {
            throw rules_.error(
                use.span, in_quotes(let.name) + " is defined by itself, and there is no recursion");
        }
        open_lets_.push_back(&let);
        std::swap(scope_, inner);
        Expr body = check(let.body);
        std::swap(scope_, inner);
        open_lets_.pop_back();
        body.span = use.span;
        return body;
    }

    /// Checks a pick, and brings it into scope.
    void open(Pick& pick) {
        pick.domain = check(pick.domain);
        if (pick.domain.op != Op::range && pick.domain.type != Type::edges)
            require(pick.domain, Type::vertices);
        pick.slot = rules_.slots++;
        scope_.emplace_back(pick.name, make(Op::pick, pick.type(), {}, {}, pick.slot));
        pick.condition = check_as(pick.condition, Type::truth);
    }

    Expr check_fold(const Expr& expr) {
        Pick pick{expr.name, 0, expr[0], expr[1]};
        open(pick);
        Expr body = check(expr[2]);
        scope_.pop_back();
        if (expr.op == Op::union_of) {
            require_set(body);
        } else {
            require(body, expr.op == Op::sum ? Type::number : Type::truth);
        }
        const Type type = body.type;
        return make(expr.op, type, expr.span,
                    list_of(std::move(pick.domain), std::move(pick.condition), std::move(body)),
                    pick.slot);
    }

    void check_effect(Effect& effect) {
        const std::int32_t sign = effect.variable;
        const auto signed_number = [&] {
            Expr number = check_as(effect.value, Type::number);
            if (sign >= 0) return number;
            return make(
                Op::minus, Type::number, effect.span,
                list_of(make(Op::constant, Type::number, effect.span, {}), std::move(number)));
        };
        if (effect.kind == Effect::Kind::add_to_score) {
            if (!rules_.is_for_score()) {
                throw rules_.error(
                    effect.span,
                    "a game with a score needs the statement 'left maximises' or 'left minimises'");
            }
            effect.value = signed_number();
            return;
        }
        const Expr target = std::exchange(effect.where, {});
        effect.variable = variable_of(target);
        const Variable& variable = rules_.variables[effect.variable];
        if (variable.kind == Variable::Kind::parameter) {
            throw rules_.error(target.span,
                               "play cannot change a parameter; declare it as a 'number'");
        }
        if (variable.kind == Variable::Kind::numbers) {
            effect.kind = sign == 0 ? Effect::Kind::assign_at : Effect::Kind::add_at;
            effect.where = check_as(target[0], Type::vertices);
            effect.value = signed_number();
            return;
        }
        effect.value = check_as(effect.value, variable.type());
        if (sign == 0) return;
        const Op op = is_set(variable.type()) ? (sign > 0 ? Op::unite : Op::subtract)
                                              : (sign > 0 ? Op::plus : Op::minus);
        effect.value =
            make(op, variable.type(), effect.span, list_of(check(target), std::move(effect.value)));
    }

    void check_line(MoveLine& line) {
        line.condition = check_as(line.condition, Type::truth);
        for (Pick& pick : line.picks) open(pick);
        for (Effect& effect : line.effects) check_effect(effect);
        scope_.clear();

        // Vertices and numbers are spelt alike, and edges in another way.
        const auto alike = [](const Pick& a, const Pick& b) {
            return (a.type() == Type::edges) == (b.type() == Type::edges);
        };
        for (const MoveLine* earlier = rules_.moves.data(); earlier != &line; ++earlier) {
            const bool one_player = line.side == Side::mover || earlier->is_open_to(line.side);
            if (one_player && earlier->label == line.label &&
                std::ranges::equal(earlier->picks, line.picks, alike)) {
                throw rules_.error(
                    line.span,
                    "these moves could be spelt like those of an earlier line; give the two lines "
                    "different labels, as in 'move jump v in V do ...'");
            }
        }
    }

    Rules& rules_;
    const std::vector<Let>& lets_;
    std::map<std::string, Declared> names_;
    Scope scope_;
    std::vector<const Let*> open_lets_;
    /// The variables whose starts have been checked.
    std::size_t started_ = 0;
    std::uint32_t nodes_ = 0;
    std::uint32_t depth_ = 0;
};

}  // namespace

void check_types(Rules& rules, const std::vector<Let>& lets) {
    TypeChecker(rules, lets).check_file();
}

}  // namespace lastmove::written
