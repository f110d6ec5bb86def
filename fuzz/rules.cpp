// A rule file, which is then played on a small board by the plain rules and by the compiled ones.
#include "solvers/written/compiled_solver.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

/// None if the rules are at fault, or take long.
std::optional<Answer> answer_by(bool compiled, const std::shared_ptr<const written::Rules>& rules) {
    const Graph graph{4, {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 3}, {2, 2}}, rules->directed};
    Context context({.threads = 1, .memory = std::size_t{64} << 20, .time = 0.05});
    std::optional<Answer> answer;
    accepts([&] {
        limit_met([&] {
            const Budget::Scope scope(&context.budget());
            const written::WrittenState root(std::make_shared<written::Instance>(written::Instance{
                                                 rules, {graph, 2, rules->uses_edges}}),
                                             {});
            const auto solver =
                compiled ? written::make_compiled_solver(root, context) : default_solver(context);
            if (solver != nullptr) answer = solver->solve(root, {.nimber = rules->is_impartial()});
        });
    });
    return answer;
}

bool run_rules(std::string_view input) {
    std::shared_ptr<const written::Rules> rules;
    if (!accepts([&] {
            rules = std::make_shared<written::Rules>(written::read_rules(std::string(input)));
        }))
        return false;
    const std::optional<Answer> plain = answer_by(false, rules);
    const std::optional<Answer> fast = answer_by(true, rules);
    demand(!plain || !fast ||
               (plain->winner == fast->winner && plain->nimber == fast->nimber &&
                plain->score == fast->score),
           "the compiled rules agree with the plain ones", input);
    return true;
}

std::vector<std::string> rule_seeds() {
    return {
        "game a\nset S\nlet f(X) = all a in X, b in X - a: dist(a, b, V - X) == dist(a, b)\n"
        "move v in V - S if f(S + v) do S += v\n",
        "version 1\ngame b-2 directed # Text\ntoken t = {v in V: |before(v)| == 0}\nedges F = "
        "E\nnumber n = 1\n"
        "move e in at(t) & F do t = N(t, e); F -= e\nleft pass if n > 0\n  do n -= 1\n"
        "mover loses if some v in t: v in N(v)\notherwise draw\n",
        "game c\nparameter k = 2\nnumbers h = 1\nset S\n"
        "move v in V - I(S), c in 0..k if h[ball(v, 1)] % 3 != c do h[v] += c; S += v; score += -c "
        "* 2\n"
        "left minimises\n",
        "game d\nset C\nleft e in vertical - at(C) do C += ends(e)\n"
        "right e in horizontal - at(C) do C = if C == {} then ends(e) else reach(C, e) + (union x "
        "in ends(e): x)\n"
        "right wins if not (sum v in C: 1) <= 3 or V in N[C] and |C| >= 4\n"};
}

}  // namespace

Target rules_target() { return {"rules", run_rules, rule_seeds}; }

}  // namespace lastmove::fuzz
