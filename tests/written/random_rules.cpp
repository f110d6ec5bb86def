#include "written/random_rules.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace lastmove::test {
namespace {

/// In a pattern, $v stands for a vertex set, $e an edge set, $n a number and $t a truth. @v, @e and
/// @n open a pick of that type once its domain has been written, and % names the innermost pick.
const std::map<char, std::vector<std::string_view>> leaves = {
    {'v', {"A", "B", "A", "V", "{}", "used"}},
    {'e', {"F", "F", "E", "{}"}},
    {'n', {"0", "1", "2", "k", "c"}},
    {'t', {"|A| < 2", "B == {}", "c > 0"}}};

const std::map<char, std::vector<std::string_view>> patterns = {
    {'v',
     {"($v + $v)",
      "($v - $v)",
      "($v & $v)",
      "(V - $v)",
      "N($v)",
      "N[$v]",
      "N($v, $e)",
      "before($v)",
      "ball($v, $n)",
      "I($v)",
      "I($v + $v)",
      "reach($v, $v)",
      "reach($v, E & $e)",
      "ends($e)",
      "(if $t then $v else $v)",
      "{@v: $t}",
      "(union @v if $t: $v)",
      "(union @v: N(%))",
      "(union @e: $v)",
      "near($v)"}},
    {'e', {"($e + $e)", "($e - $e)", "($e & $e)", "at($v)", "{@e: $t}", "(if $t then $e else $e)"}},
    {'n',
     {"($n + $n)", "($n - $n)", "($n * $n)", "($n `3)", "-$n", "|$v|", "|$e|", "h[$v]",
      "dist($v, $v)", "dist($v, $v, $v)", "(sum @v if $t: $n)", "(sum @n: $n)",
      "(if $t then $n else $n)"}},
    {'t',
     {"$v in $v",
      "$v not in $v",
      "$e in $e",
      "$v == $v",
      "$v != {}",
      "$v & $v == {}",
      "$e != $e",
      "$n < $n",
      "$n >= $n",
      "$n == $n",
      "h[$v] > $n",
      "h[$v] == $n",
      "($t and $t)",
      "($t or $t)",
      "(not $t)",
      "(all @v: $t)",
      "(some @v: $t)",
      "(all @v if $t, @v: $t)",
      "(some @e: $t)",
      "(some @n: $t)",
      "(if $t then $t else $t)",
      "(all @v, @v: dist(^, %, $v) == dist(^, %))"}}};

const std::vector<std::string_view> effects = {"A += $v",       "A += $v",       "B = $v",
                                               "B -= $v",       "F -= $e",       "F += $e",
                                               "c = $n `4 - 1", "h[$v] = $n `3", "h[$v] += 1"};

class RuleWriter {
public:
    explicit RuleWriter(Random& random) : random_(random) {}

    std::string write_file() {
        // Few kinds of effect make it likely that a variable only grows or only shrinks.
        for (int count = 0; count < 2; ++count) effects_.push_back(one_of(effects));
        const std::uint64_t kind = random_.below(4);
        std::string text = chance(4) ? "game random directed\n" : "game random\n";
        text += "parameter k = " + std::string(one_of({"1", "2", "|V| % 3"})) +
                "\nset used, A, B = " + std::string(one_of({"{}", "V", "{v in V: |N(v)| > k}"})) +
                "\nedges spent, F = " + std::string(one_of({"{}", "E"})) +
                "\nnumber c, fuel = 2\nnumbers h = " + std::string(one_of({"0", "k"})) +
                "\nlet near(X) = N[X] - A\n";
        const std::uint64_t lines = 1 + random_.below(2);
        const bool partizan = chance(2);
        walks_ = chance(3) ? one_of({"v", "e"})[0] : ' ';
        if (walks_ != ' ')
            text +=
                "token t = {v in V: |N(v)| % 3 == k % 3}, u = B\nset ground = V\nedges paths = E\n";
        for (std::uint64_t line = 0; line < lines; ++line) {
            for (const char* const side :
                 partizan ? std::vector{"left", "right"} : std::vector{"move"}) {
                text += side + (" line" + std::to_string(line)) + write_move(kind == 0) + '\n';
            }
        }
        if (kind == 0) text += one_of({"left maximises\n", "left minimises\n"});
        for (int ending = 0; kind == 1 && ending < 2; ++ending) {
            text += std::string(one_of({"left wins", "right wins", "mover wins", "mover loses"})) +
                    expand(" if |used| > 0 and $t\n", 2);
        }
        if (kind == 1)
            text +=
                one_of({"", "otherwise draw\n", "otherwise left wins\n", "otherwise right wins\n"});
        return text;
    }

private:
    bool chance(std::uint64_t one_in) { return random_.below(one_in) == 0; }
    std::string_view one_of(const std::vector<std::string_view>& choices) {
        return choices[random_.below(choices.size())];
    }

    std::string write_move(bool scores) {
        const std::uint64_t shape = random_.below(6);
        std::string text = expand(" if fuel > 0 and $t", 1);
        std::string spent = "fuel -= 1";
        if (walks_ != ' ') {
            // Most of these are walks, and some only look like one.
            const std::string token(one_of({"t", "t", "u"}));
            const std::string step =
                walks_ == 'v' ? "N(" + token + ") & ground" : "at(" + token + ") & paths";
            const std::string all = walks_ == 'v' ? "ground" : "paths";
            text =
                " x in " +
                (chance(3) ? "(if " + token + " == {} then " + all + " else " + step + ")" : step);
            picks_.emplace_back("x", walks_);
            if (chance(3)) text += chance(3) ? " if |" + all + "| % 3 > 0" : expand(" if $t", 1);
            spent = all + " -= x; " + token + " = " +
                    (chance(8)       ? write('v', 1)
                     : walks_ == 'v' ? "x"
                                     : "N(" + token + ", x)");
        } else if (shape > 0) {
            const bool of_edges = shape == 1;
            text = of_edges ? " x in E - spent" : " x in V - used";
            spent = of_edges ? "spent += x + at(ends(x))" : "used += x";
            if (chance(3)) text += expand(of_edges ? " - $e" : " - $v", 1);
            picks_.emplace_back("x", of_edges ? 'e' : 'v');
            if (!chance(4)) text += expand(" if $t", 3);
            if (shape == 2) text += expand(chance(2) ? ", @v if $t" : ", @n", 1, false);
        }
        text += " do " + spent;
        for (std::uint64_t count = random_.below(3); count > 0; --count)
            text += "; " + expand(one_of(effects_), 2);
        if (scores)
            text += expand(one_of({"; score += 1", "; score -= $n", "; score += $n * 5000",
                                   "; score += |$v|; score += 1"}),
                           2);
        picks_.clear();
        return text;
    }

    std::string write(char type, int depth) {
        if (depth > 0 && (type == 't' || !chance(3)))
            return expand(one_of(patterns.at(type)), depth - 1);
        for (auto pick = picks_.rbegin(); pick != picks_.rend(); ++pick) {
            if (pick->second == type && chance(2)) return pick->first;
        }
        return std::string(one_of(leaves.at(type)));
    }

    /// ^ names the pick before the innermost, and ` is the sign of a remainder.
    std::string expand(std::string_view pattern, int depth, bool closes_picks = true) {
        const std::size_t open = picks_.size();
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            if (pattern[at] == '$') {
                text += write(pattern[++at], depth);
            } else if (pattern[at] == '@') {
                const char type = pattern[++at];
                const std::string name = "p" + std::to_string(picks_.size());
                text += name + " in " +
                        (type == 'n' ? expand("($n `2)..($n `3)", 0)
                                     : (type == 'e' ? "E & " : "") + write(type, depth));
                picks_.emplace_back(name, type);
            } else if (pattern[at] == '%' || pattern[at] == '^') {
                text += picks_[picks_.size() - (pattern[at] == '%' ? 1 : 2)].first;
            } else {
                text += pattern[at] == '`' ? '%' : pattern[at];
            }
        }
        if (closes_picks) picks_.resize(open);
        return text;
    }

    Random& random_;
    /// Whether tokens walk on vertices or on edges, if they do.
    char walks_ = ' ';
    std::vector<std::string_view> effects_;
    std::vector<std::pair<std::string, char>> picks_;
};

}  // namespace

std::string random_rules(Random& random) { return RuleWriter(random).write_file(); }

std::string random_claiming_rules(Random& random) {
    struct Goals {
        std::string maker;
        std::string breaker;
    };
    const Goals goals[] = {{"some v in V: N[v] in M", "N[B] == V"},
                           {"some v in V: N(v) in M", "all v in V: N(v) & B != {}"},
                           {"some v in V: N[N[v]] in M", "V in N[N[B]]"},
                           {"some e in E: ends(e) in M", "all e in E: ends(e) & B != {}"},
                           {"some v in V: at(v) in M", "all v in V: at(v) & B != {}"}};
    const std::uint64_t kind = random.below(5);
    const std::string all = kind == 4 ? "E" : "V";
    const bool left_makes = random.below(2) == 0;
    const std::string maker = left_makes ? "left" : "right";
    const std::string breaker = left_makes ? "right" : "left";
    const std::uint64_t endings = random.below(4);
    std::string text = random.below(4) == 0 ? "game claim directed\n" : "game claim\n";
    text += kind == 4              ? "edges B, M\n"
            : random.below(6) == 0 ? "set M = {v in V: |N(v)| == 3}, B = N(M)\n"
                                   : "set B, M\n";
    text += maker + " x in " + all + " - M - B do M += x\n" + breaker + " x in " + all +
            " - (M + B) do B += x\n";
    if (endings != 0)
        text +=
            maker + " wins if " + goals[kind < 4 && random.below(8) == 0 ? 0 : kind].maker + '\n';
    if (endings != 1) text += breaker + " wins if " + goals[kind].breaker + '\n';
    if (endings < 2)
        text +=
            "otherwise " + ((endings == 0) == (random.below(8) != 0) ? maker : breaker) + " wins\n";
    return text;
}

Graph random_board(Random& random, bool directed, bool simple, int most) {
    Graph graph{.vertices = static_cast<Vertex>(2 + random.below(most - 1)), .directed = directed};
    const bool cyclic = !simple && random.below(3) == 0;
    for (Vertex to = 0; to < graph.vertices; ++to) {
        if (cyclic) graph.edges.push_back({to, (to + 1) % graph.vertices});
        for (Vertex from = 0; from < to && !cyclic; ++from) {
            if (random.below(2) == 0) graph.edges.push_back({from, to});
        }
    }
    for (std::uint64_t extra = simple ? 0 : random.below(3); extra > 0; --extra) {
        graph.edges.push_back({static_cast<Vertex>(random.below(graph.vertices)),
                               static_cast<Vertex>(random.below(graph.vertices))});
    }
    return graph;
}

}  // namespace lastmove::test
