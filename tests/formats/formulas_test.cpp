#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "core/random.hpp"
#include "helpers.hpp"

namespace lastmove::test {
namespace {

/// Plain recursion over the prefix. `values` holds the literals that are set.
bool truth_from(const Formula& formula, std::size_t at, std::vector<int>& values) {
    const auto is_set = [&](int literal) {
        return std::find(values.begin(), values.end(), literal) != values.end();
    };
    bool satisfied = true;
    for (const auto& clause : formula.clauses) {
        if (std::any_of(clause.begin(), clause.end(), is_set)) continue;
        if (std::all_of(clause.begin(), clause.end(), [&](int l) { return is_set(-l); }))
            return false;
        satisfied = false;
    }
    if (satisfied) return true;
    const Quantifier next = formula.prefix.at(at);
    for (const int sign : {1, -1}) {
        values.push_back(sign * next.variable);
        const bool value = truth_from(formula, at + 1, values);
        values.pop_back();
        if (value != next.universal) return value;
    }
    return next.universal;
}

bool truth(const std::string& text) {
    Formula formula = only(text).formula;
    for (const auto& clause : formula.clauses) {
        for (const int literal : clause) {
            const auto binds = [&](Quantifier bound) {
                return bound.variable == std::abs(literal);
            };
            if (std::none_of(formula.prefix.begin(), formula.prefix.end(), binds)) {
                formula.prefix.insert(formula.prefix.begin(), {false, std::abs(literal)});
            }
        }
    }
    std::vector<int> values;
    return truth_from(formula, 0, values);
}

TEST(Cnf, ZeroEndsAClauseAndALineBreakDoesNot) {
    EXPECT_THAT(only("p cnf 2 2\n1\n2 0 -1 0").formula.clauses,
                ElementsAre(ElementsAre(1, 2), ElementsAre(-1)));
    EXPECT_FALSE(truth("p cnf 0 1\n0\n"));
    EXPECT_TRUE(truth("p cnf 0 0\n\n"));
    EXPECT_TRUE(truth("p cnf 1 1\n1 0\n%\n0\n"));
    EXPECT_THAT(only("c x\np cnf 5 1\n1 1\nc late\n-1 0\n").formula.clauses,
                ElementsAre(ElementsAre(1, 1, -1)));
    EXPECT_EQ(only("My formula\n\np;cnf;2;1\n1;\u22122;0;\n;;;\n", {.format = "cnf"}),
              only("p cnf 2 1\n1 -2 0"));
}

TEST(Cnf, RefusesWhatDoesNotAddUp) {
    EXPECT_EQ(refusal("p cnf 1 2\n1 0\n"),
              "line 1: the file declares 2 clauses, but there are 1; --ignore-counts reads what is "
              "there");
    EXPECT_THAT(refusal("p cnf 1 1\n1 0\n-1 0"), HasSubstr("there are 2"));
    EXPECT_THAT(refusal("p cnf 1 1\n2 0"), HasSubstr("line 2: '2' is out of range"));
    EXPECT_THAT(refusal("p cnf 1 1\n1\n\n"), HasSubstr("line 2: the last clause"));
    EXPECT_THAT(refusal("p cnf 1 0\na 1 0\ne 1 0"), HasSubstr("line 3: variable 1 is bound twice"));
    EXPECT_THAT(refusal("p cnf 1 1\n1 0\na 1 0"), HasSubstr("before the clauses"));
    EXPECT_THAT(refusal("1 0\np cnf 1 1\n", {.format = "cnf"}), HasSubstr("line 1: expected"));
    EXPECT_THAT(refusal("p cnf 1000000000000000000 1"), HasSubstr("limit of 10,000,000 variables"));
}

TEST(Qdimacs, FreeVariablesAreOutermost) {
    EXPECT_FALSE(truth("p cnf 2 2\na 1 0\n1 -2 0\n-1 2 0"));
    EXPECT_TRUE(truth("p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0"));
    EXPECT_TRUE(truth("p cnf 1 1\na 1 0\n1 -1 0"));
    EXPECT_TRUE(truth("p cnf 3 0\ne 1 0\ne 2 0\na 3 0"));
}

TEST(Qcir, ReadsEachKindOfGate) {
    EXPECT_TRUE(truth("#QCIR-G14\nforall(x)\nexists(y)\noutput(-g)\ng = xor(x,y)"));
    EXPECT_FALSE(truth("#QCIR-14 3\nexists(y)\nforall(x)\noutput(-g)\ng = xor(x,y)"));
    EXPECT_FALSE(truth("#QCIR-G14\nexists(x)\noutput(g)\ng = and(x,-x)"));
    EXPECT_TRUE(truth("#QCIR-G14\noutput(g)\n# true\ng = and()"));
    EXPECT_FALSE(truth("#QCIR-G14\noutput(g)\ng = or()"));
    EXPECT_FALSE(truth("#QCIR-G14\noutput(-q)\ng = or(x,\n y)\nq = exists(x,y; g)"));
    EXPECT_EQ(only("#QCIR-G14\nfree(b)\nforall(a)\noutput(a)").meta, R"({"variables":["b","a"]})");
}

TEST(Qcir, RefusesUndefinedAndCircularGates) {
    const std::string top = "#QCIR-G14\noutput(g)\n";
    EXPECT_EQ(only(top + "g = and(h)\nh = or()").formula,
              only(top + "h = or()\ng = and(h)").formula);
    EXPECT_THAT(refusal(top + "g = and(h)\nh = or(-i)\ni = or(g)"), HasSubstr("depends on itself"));
    EXPECT_THAT(refusal(top + "g = and()\ng = or()"), HasSubstr("line 4: 'g' is already"));
    EXPECT_THAT(refusal(top + "g = exists(h; h)\nh = or()"), HasSubstr("line 3: 'h' is a gate"));
    EXPECT_THAT(refusal("#QCIR-G14\noutput(g)\ng = and(g)"),
                HasSubstr("line 3: the gate 'g' depends on itself"));
    EXPECT_THAT(refusal("#QCIR-G14\noutput(g)\ng = and(x)\n\n"),
                HasSubstr("line 3: 'x' is neither"));
    EXPECT_THAT(refusal("#QCIR-G14\nexists(x)\n"), HasSubstr("no output"));
    EXPECT_THAT(refusal("#QCIR-G14\nexists(x)\noutput(g)\ng = xor(x)"), HasSubstr("takes 2"));
    std::string doubling = "#QCIR-G14\nexists(x)\noutput(g40)\ng0 = or(x)\n";
    for (int i = 0; i < 40; ++i) {
        const std::string n = std::to_string(i);
        doubling += joined(
            {"q", " = exists(x; g", ")\ng" + std::to_string(i + 1) + " = xor(x, q", ")\n"}, n);
    }
    EXPECT_THAT(refusal(doubling), HasSubstr("past the limit"));
}

struct TestGate {
    std::string kind;
    std::vector<int> inputs;
};

/// Nodes 1 and 2 are variables, whose values are the bits of `values`; the gates follow.
bool evaluate(const std::vector<TestGate>& gates, int input, unsigned values) {
    if (input < 0) return !evaluate(gates, -input, values);
    if (input <= 2) return (values >> input & 1) != 0;
    const TestGate& gate = gates[input - 3];
    const auto in = [&](int at) { return evaluate(gates, gate.inputs[at], values); };
    if (gate.kind == "and") return in(0) && in(1);
    if (gate.kind == "or") return in(0) || in(1);
    if (gate.kind == "xor") return in(0) != in(1);
    if (gate.kind == "ite") return in(0) ? in(1) : in(2);
    const bool high = evaluate(gates, gate.inputs[1], values | 1U << gate.inputs[0]);
    const bool low = evaluate(gates, gate.inputs[1], values & ~(1U << gate.inputs[0]));
    return gate.kind == "exists" ? high || low : high && low;
}

TEST(Qcir, KeepsTheTruthOfRandomCircuitsWithSharedQuantifiers) {
    const std::string kinds[] = {"and", "or", "xor", "ite", "exists", "forall"};
    Random random(1);
    int true_ones = 0;
    for (int round = 0; round < 400; ++round) {
        std::vector<TestGate> gates;
        std::string text = "#QCIR-G14\nforall(1)\nexists(2)\noutput(6)\n";
        for (int node = 3; node <= 6; ++node) {
            const auto kind = random.below(6);
            TestGate gate{kinds[kind], {}};
            text += std::to_string(node) + " = " + gate.kind + "(";
            for (int at = 0; at < (kind == 3 ? 3 : 2); ++at) {
                const int input = random.between(1, node - 1) * (random.chance(0.5) ? 1 : -1);
                gate.inputs.push_back(kind >= 4 && at == 0 ? random.between(1, 2) : input);
                text += (at == 0 ? "" : kind >= 4 ? ";" : ",") + std::to_string(gate.inputs[at]);
            }
            text += ")\n";
            gates.push_back(gate);
        }
        gates.push_back({"exists", {2, 6}});
        gates.push_back({"forall", {1, 7}});
        ASSERT_EQ(truth(text), evaluate(gates, 8, 0)) << text;
        true_ones += evaluate(gates, 8, 0) ? 1 : 0;
    }
    EXPECT_NEAR(true_ones, 200, 120);
}

TEST(Formulas, RoundTrip) {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        Position position{.game = "qbf"};
        for (int variable = 1; variable <= 5; ++variable) {
            if (random.chance(0.7))
                position.formula.prefix.push_back({random.chance(0.5), variable});
        }
        random.shuffle(position.formula.prefix);
        position.formula.clauses.resize(random.below(5));
        for (auto& clause : position.formula.clauses) {
            clause.resize(random.below(4));
            for (int& literal : clause)
                literal = random.between(1, 5) * (random.chance(0.5) ? 1 : -1);
        }
        for (const char* format : {"qdimacs", "qcir"}) {
            const std::string text = write(position, format);
            EXPECT_THAT(read_all(text + text).positions, ElementsAre(position, position)) << text;
        }
        position.formula.prefix.clear();
        EXPECT_EQ(only(write(position, "cnf")), position);
    }
    EXPECT_THROW(write(only("p cnf 1 0\na 1 0"), "cnf"), InputError);
    EXPECT_THROW(write(only("p cnf 1 0"), "graph6"), InputError);
    EXPECT_THROW(write(read("path:3"), "qcir"), InputError);
}

}  // namespace
}  // namespace lastmove::test
