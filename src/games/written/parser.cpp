// A recursive-descent parser, with a function for each level of precedence.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "games/written/syntax.hpp"

namespace lastmove::written {
namespace {

constexpr std::pair<std::string_view, Variable::Kind> declarations[] = {
    {"set", Variable::Kind::set},         {"edges", Variable::Kind::edges},
    {"token", Variable::Kind::token},     {"number", Variable::Kind::number},
    {"numbers", Variable::Kind::numbers}, {"parameter", Variable::Kind::parameter}};

constexpr std::pair<std::string_view, Op> folds[] = {
    {"all", Op::all}, {"some", Op::some}, {"sum", Op::sum}, {"union", Op::union_of}};

constexpr std::pair<std::string_view, Op> board_sets[] = {{"V", Op::all_vertices},
                                                          {"E", Op::all_edges},
                                                          {"horizontal", Op::horizontal},
                                                          {"vertical", Op::vertical}};

constexpr std::string_view functions[] = {"N", "before", "dist", "ball",
                                          "I", "reach",  "ends", "at"};

InputError too_deep(const Rules& rules, Span span) {
    return rules.error(span, fmt::format("this is nested past the limit of {} levels", most_depth));
}

class Parser {
public:
    explicit Parser(Rules& rules) : rules_(rules), lexemes_(split_into_lexemes(rules)) {}

    std::vector<Let> parse_file() {
        parse_head();
        while (at_ < lexemes_.size()) {
            parse_statement();
            end_statement();
        }
        return std::move(lets_);
    }

private:
    const Lexeme& next() const { return lexemes_[at_]; }
    Span since(Span first) const { return {first.begin, lexemes_[at_ - 1].span.end}; }
    bool sees(std::string_view text, std::size_t ahead = 0) const {
        return at_ + ahead < lexemes_.size() && lexemes_[at_ + ahead].text == text;
    }
    bool takes(std::string_view text) {
        const bool seen = sees(text);
        at_ += seen ? 1 : 0;
        return seen;
    }

    [[noreturn]] void expected(const std::string& what,
                               const std::vector<std::string_view>& words = {}) const {
        const bool ended = next().kind == Lexeme::Kind::end;
        std::string hint = next().kind == Lexeme::Kind::name ? suggestion(next().text, words) : "";
        if (ended && at_ + 1 < lexemes_.size() && !words.empty() && sees(words[0], 1)) {
            hint = "; indent the next line to continue this one";
        }
        if (sees("=") && hint.empty()) hint = "; to compare, write '=='";
        throw rules_.error(
            next().span,
            fmt::format("expected {}, not {}{}", what,
                        ended ? "the end of the statement" : in_quotes(next().text), hint));
    }
    void expect(std::string_view text) {
        if (!takes(text)) expected(in_quotes(text), {text});
    }
    void end_statement() {
        if (next().kind != Lexeme::Kind::end) expected("the end of the statement");
        ++at_;
    }
    std::string parse_name() {
        if (next().kind == Lexeme::Kind::name) return std::string(lexemes_[at_++].text);
        if (next().kind == Lexeme::Kind::keyword_or_sign && std::isalpha(next().text[0]) != 0) {
            throw rules_.error(next().span, in_quotes(next().text) +
                                                " is a word of the language, and cannot be a name");
        }
        expected("a name");
    }

    void parse_head() {
        if (takes("version")) {
            if (next().kind != Lexeme::Kind::number) expected("a number");
            if (!takes("1"))
                throw rules_.error(next().span,
                                   "this lastmove reads version 1 of the rule language");
            end_statement();
        }
        if (at_ == lexemes_.size()) --at_;
        if (!takes("game")) expected("'game NAME' as the first statement", {"game"});
        rules_.name = parse_name();
        rules_.directed = takes("directed");
        if (next().kind != Lexeme::Kind::end)
            expected("'directed' or the end of the statement", {"directed"});
        ++at_;
    }

    void parse_statement() {
        const Span first = next().span;
        for (const auto& [word, kind] : declarations) {
            if (takes(word)) return parse_declaration(kind);
        }
        if (takes("let")) return parse_let();
        if (takes("move")) return parse_move(Side::mover, first);
        if (takes("mover")) return parse_ending(Side::mover, first);
        if (takes("otherwise")) return set_finish(parse_otherwise(), first);
        if (sees("directed"))
            throw rules_.error(
                first, "this belongs on the first line: 'game " + rules_.name + " directed'");
        const bool left = takes("left");
        if (!left && !takes("right")) {
            expected("a statement", {"set", "edges", "token", "number", "numbers", "parameter",
                                     "let", "move", "left", "right", "mover", "otherwise"});
        }
        if (takes("maximises"))
            return set_finish(left ? Finish::left_maximises : Finish::left_minimises, first);
        if (takes("minimises"))
            return set_finish(left ? Finish::left_minimises : Finish::left_maximises, first);
        if (at_ + 1 < lexemes_.size() && lexemes_[at_ + 1].kind == Lexeme::Kind::end) {
            expected("a move, an ending, 'maximises' or 'minimises'", {"maximises", "minimises"});
        }
        const Side side = left ? Side::left : Side::right;
        sees("wins") || sees("loses") ? parse_ending(side, first) : parse_move(side, first);
    }

    void parse_declaration(Variable::Kind kind) {
        do {
            Variable variable{.name = {}, .kind = kind, .span = next().span, .start = {}};
            variable.name = parse_name();
            const bool is_number = variable.type() == Type::number;
            variable.start = takes("=")  ? parse_expression()
                             : is_number ? number(0, variable.span)
                                         : Expr{Op::empty_set, Type::empty, 0, variable.span};
            rules_.variables.push_back(std::move(variable));
        } while (takes(","));
    }

    void parse_let() {
        Let let{.name = {}, .span = next().span, .arguments = {}, .body = {}};
        let.name = parse_name();
        if (takes("(")) {
            do {
                const Span span = next().span;
                std::string name = parse_name();
                if (std::ranges::count(let.arguments, name) > 0) {
                    throw rules_.error(span, "two arguments are called " + in_quotes(name));
                }
                let.arguments.push_back(std::move(name));
            } while (takes(","));
            expect(")");
        }
        expect("=");
        let.body = parse_expression();
        lets_.push_back(std::move(let));
    }

    Finish parse_otherwise() {
        if (takes("draw")) return Finish::draw;
        const bool left = takes("left");
        if (!left && !takes("right"))
            expected("'left', 'right' or 'draw'", {"left", "right", "draw"});
        return left == parse_wins() ? Finish::left_wins : Finish::right_wins;
    }

    bool parse_wins() {
        if (takes("loses")) return false;
        if (!takes("wins")) expected("'wins' or 'loses'", {"wins", "loses"});
        return true;
    }

    void set_finish(Finish finish, Span first) {
        if (rules_.finish != Finish::last_move) {
            throw rules_.error(since(first),
                               "a game has at most one 'otherwise', 'maximises' or 'minimises'");
        }
        rules_.finish = finish;
    }

    void parse_ending(Side side, Span first) {
        Ending ending{.side = side, .wins = parse_wins(), .span = since(first)};
        expect("if");
        ending.condition = parse_expression();
        rules_.endings.push_back(std::move(ending));
    }

    void parse_move(Side side, Span first) {
        MoveLine line{.side = side};
        if (next().kind == Lexeme::Kind::name && !sees("in", 1)) line.label = parse_name();
        if (takes("if")) {
            line.condition = parse_expression();
            if (takes(",")) line.picks = parse_picks();
        } else if (!sees("do")) {
            if (next().kind == Lexeme::Kind::end && !line.label.empty()) expected("'do'", {"do"});
            line.picks = parse_picks();
        }
        if (line.label.empty() && line.picks.empty()) line.label = "move";
        line.span = since(first);
        if (!takes("do")) {
            if (line.picks.empty() && !suggestion(line.label, {"wins", "loses"}).empty()) {
                throw rules_.error(
                    line.span, "this move has no 'do'" + suggestion(line.label, {"wins", "loses"}));
            }
            expected("'do'", {"do"});
        }
        do {
            line.effects.push_back(parse_effect());
        } while (takes(";") && next().kind != Lexeme::Kind::end);
        rules_.moves.push_back(std::move(line));
    }

    Effect parse_effect() {
        const Span first = next().span;
        Effect effect;
        if (takes("score")) {
            effect.kind = Effect::Kind::add_to_score;
        } else {
            effect.where = parse_named(parse_name(), first);
        }
        effect.variable = takes("+=") ? 1 : takes("-=") ? -1 : 0;
        if (effect.variable == 0 && (effect.kind == Effect::Kind::add_to_score || !takes("="))) {
            expected(effect.kind == Effect::Kind::add_to_score ? "'+=' or '-='"
                                                               : "'=', '+=' or '-='");
        }
        effect.value = parse_expression();
        effect.span = since(first);
        return effect;
    }

    Pick parse_pick() {
        Pick pick{parse_name()};
        expect("in");
        const Span first = next().span;
        pick.domain = parse_sum();
        if (takes("..")) pick.domain = node(Op::range, first, std::move(pick.domain), parse_sum());
        if (takes("if")) pick.condition = parse_expression();
        return pick;
    }

    std::vector<Pick> parse_picks() {
        std::vector<Pick> picks;
        do {
            if (picks.size() == most_depth) throw too_deep(rules_, next().span);
            picks.push_back(parse_pick());
        } while (takes(","));
        return picks;
    }

    /// A node for all that has been read since `first`.
    template <class... Trees>
    Expr node(Op op, Span first, Trees&&... operands) const {
        return make_expr(rules_, op, Type::truth, since(first),
                         list_of(std::forward<Trees>(operands)...));
    }
    static Expr number(std::int32_t value, Span span) {
        return {Op::constant, Type::number, value, span};
    }

    Expr parse_expression() {
        const Span first = next().span;
        Expr left = parse_and();
        while (takes("or")) left = node(Op::logical_or, first, std::move(left), parse_and());
        return left;
    }

    Expr parse_and() {
        const Span first = next().span;
        Expr left = parse_not();
        while (takes("and")) left = node(Op::logical_and, first, std::move(left), parse_not());
        return left;
    }

    Expr parse_not() {
        const Span first = next().span;
        std::size_t count = 0;
        while (takes("not")) ++count;
        Expr operand = parse_comparison();
        for (; count > 0; --count) operand = node(Op::logical_not, first, std::move(operand));
        return operand;
    }

    Expr parse_comparison() {
        struct Comparison {
            std::string_view sign;
            Op op;
            bool swapped;
            bool negated;
        };
        static constexpr Comparison comparisons[] = {
            {"==", Op::equal, false, false},  {"!=", Op::equal, false, true},
            {"<", Op::less, false, false},    {">", Op::less, true, false},
            {"<=", Op::less, true, true},     {">=", Op::less, false, true},
            {"in", Op::subset, false, false}, {"not", Op::subset, false, true}};
        const auto upcoming = [&] {
            return std::ranges::find(comparisons, next().text, &Comparison::sign);
        };
        const Span first = next().span;
        Expr left = parse_sum();
        const Comparison* const found = upcoming();
        if (found == std::end(comparisons)) return left;
        if (lexemes_[at_++].text == "not") expect("in");
        Expr right = parse_sum();
        if (upcoming() != std::end(comparisons)) {
            throw rules_.error(next().span, "comparisons cannot be chained; join them with 'and'");
        }
        if (found->swapped) std::swap(left, right);
        Expr compared = node(found->op, first, std::move(left), std::move(right));
        return found->negated ? node(Op::logical_not, first, std::move(compared))
                              : std::move(compared);
    }

    Expr parse_sum() {
        const Span first = next().span;
        Expr left = parse_product();
        while (sees("+") || sees("-")) {
            const Op op = lexemes_[at_++].text == "+" ? Op::plus : Op::minus;
            left = node(op, first, std::move(left), parse_product());
        }
        return left;
    }

    Expr parse_product() {
        const Span first = next().span;
        Expr left = parse_operand();
        while (sees("&") || sees("*") || sees("%")) {
            const Op op = sees("&") ? Op::intersect : sees("*") ? Op::times : Op::remainder;
            ++at_;
            left = node(op, first, std::move(left), parse_operand());
        }
        return left;
    }

    /// Every cycle of the recursion passes through here.
    Expr parse_operand() {
        if (++depth_ > most_depth) throw too_deep(rules_, next().span);
        Expr operand = parse_primary();
        --depth_;
        return operand;
    }

    Expr parse_primary() {
        const Lexeme& first = next();
        if (first.kind == Lexeme::Kind::number) return parse_number();
        if (first.kind == Lexeme::Kind::name || std::ranges::count(functions, first.text) > 0) {
            return parse_named(std::string(lexemes_[at_++].text), first.span);
        }
        for (const auto& [word, op] : board_sets) {
            if (takes(word)) return node(op, first.span);
        }
        for (const auto& [word, op] : folds) {
            if (takes(word)) return parse_fold(op, first.span);
        }
        if (takes("-")) return node(Op::minus, first.span, number(0, first.span), parse_operand());
        if (takes("{")) return parse_braces(first.span);
        if (takes("if")) return parse_choice(first.span);
        if (sees("score"))
            throw rules_.error(first.span, "the score cannot be read; count in a 'number' too");
        if (!takes("(") && !takes("|")) expected("an expression");
        Expr inner = parse_expression();
        expect(first.text == "(" ? ")" : "|");
        return first.text == "(" ? std::move(inner) : node(Op::size, first.span, std::move(inner));
    }

    Expr parse_number() {
        const Lexeme& digits = lexemes_[at_++];
        const auto value = parse_natural(digits.text);
        if (!value)
            throw rules_.error(digits.span,
                               in_quotes(digits.text) + " is no number; write a product with '*'");
        if (*value > INT32_MAX)
            throw rules_.error(digits.span, "a number is at most " + with_commas(INT32_MAX));
        return number(static_cast<std::int32_t>(*value), digits.span);
    }

    Expr parse_named(std::string name, Span first) {
        const Op op = takes("(") ? Op::call : takes("[") ? Op::index : Op::name;
        std::vector<Expr> arguments;
        if (op != Op::name) {
            do {
                arguments.push_back(parse_expression());
            } while (op == Op::call && takes(","));
            expect(op == Op::call ? ")" : "]");
        }
        Expr named = make_expr(rules_, op, Type::truth, since(first), std::move(arguments));
        named.name = std::move(name);
        return named;
    }

    Expr parse_choice(Span first) {
        Expr condition = parse_expression();
        expect("then");
        Expr one = parse_expression();
        expect("else");
        return node(Op::choice, first, std::move(condition), std::move(one), parse_expression());
    }

    Expr fold(Op op, Span first, Pick pick, Expr body) const {
        Expr folded =
            node(op, first, std::move(pick.domain), std::move(pick.condition), std::move(body));
        folded.name = std::move(pick.name);
        return folded;
    }

    Expr parse_fold(Op op, Span first) {
        std::vector<Pick> picks = parse_picks();
        expect(":");
        Expr body = parse_expression();
        for (; !picks.empty(); picks.pop_back())
            body = fold(op, first, std::move(picks.back()), std::move(body));
        return body;
    }

    /// {x in X: C} is the union of the x in X for which C holds.
    Expr parse_braces(Span first) {
        if (takes("}")) return node(Op::empty_set, first);
        if (!sees("in", 1)) {
            throw rules_.error(
                next().span,
                "braces hold nothing, or 'x in X: CONDITION'; write the set of u and v as 'u + v'");
        }
        Expr member{.op = Op::name, .span = next().span, .name = std::string(next().text)};
        Pick pick{parse_name()};
        expect("in");
        pick.domain = parse_sum();
        expect(":");
        pick.condition = parse_expression();
        expect("}");
        return fold(Op::union_of, first, std::move(pick), std::move(member));
    }

    Rules& rules_;
    std::vector<Lexeme> lexemes_;
    std::size_t at_ = 0;
    std::uint32_t depth_ = 0;
    std::vector<Let> lets_;
};

}  // namespace

Expr make_expr(const Rules& rules, Op op, Type type, Span span, std::vector<Expr> operands) {
    Expr made{op, type, 0, span, std::move(operands)};
    for (const Expr& operand : made.operands) {
        made.depth = std::max(made.depth, operand.depth + 1);
        made.nodes += operand.nodes;
    }
    if (made.depth > most_depth) throw too_deep(rules, span);
    return made;
}

std::vector<Let> parse(Rules& rules) { return Parser(rules).parse_file(); }

}  // namespace lastmove::written
