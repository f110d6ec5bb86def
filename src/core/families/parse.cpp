#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <deque>
#include <span>
#include <utility>

#include "base/decimal.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/families.hpp"
#include "core/families/deal_names.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

constexpr FamilyInfo graph_families[] = {
    {"path", ":N", "N vertices in a row"},
    {"cycle", ":N", "N vertices in a ring"},
    {"complete", ":N", "N vertices, all adjacent"},
    {"empty", ":N", "N vertices and no edge"},
    {"star", ":LEAVES", "vertex 0 joined to each leaf"},
    {"spider", ":A,B,...", "paths of so many vertices, each joined at one end to vertex 0"},
    {"hypercube", ":D", "strings of D bits, adjacent if they differ in one"},
    {"multipartite", ":A,B,...", "the complete multipartite graph with parts of these sizes"},
    {"wheel", ":HUBS,RIM", "non-adjacent hubs, each joined to all of a cycle"},
    {"kneser", ":N,K", "the K-subsets of an N-set, adjacent if disjoint"},
    {"petersen", ":N,K", "the generalised Petersen graph, on 2N vertices"},
    {"grid", ":RxC", "a board on which cells that share a side are adjacent"},
    {"torus", ":RxC", "a grid that wraps around both ways"},
    {"king", ":RxC", "a king's moves on a board"},
    {"knight", ":RxC", "a knight's moves on a board"},
    {"queens", ":RxC", "a queen's moves on a board"},
    {"rook", ":RxC", "a rook's moves on a board"},
    {"torus-queens", ":RxC", "a queen's moves on a board that wraps around both ways"},
    {"cylinder", ":PATHxCYCLE", "a grid whose rows wrap around"},
    {"random", ":N,P,SEED", "each edge with probability P"},
    {"regular", ":N,D,SEED", "a random graph with every degree D"},
    {"complement", "(G)", "adjacent where G is not"},
    {"line", "(G)", "the edges of G, adjacent if they share an end"},
    {"cartesian", "(G,H)", "the Cartesian product"},
    {"strong", "(G,H)", "the strong product"},
    {"power", "(G,K)", "adjacent if at most K steps apart in G"},
    {"lexicographic", "(G,H)", "each vertex of G replaced by a copy of H"},
    {"union", "(G,H,...)", "the graphs side by side"},
    {"join", "(G,H,...)", "the graphs with every edge between two of them"},
};

const FamilyInfo* find_family(std::string_view name) {
    for (const FamilyInfo& info : graph_families) {
        if (info.name == name) return &info;
    }
    return nullptr;
}

/// What is wrong with the numbers, or "".
std::string_view fault_in_numbers(const Family& family) {
    const std::string& name = family.name;
    const std::uint64_t first = family.numbers.front();
    const std::uint64_t last = family.numbers.back();
    if ((name == "torus" && first < 3) || (name == "petersen" && first < 3) ||
        ((name == "cycle" || name == "torus" || name == "cylinder" || name == "wheel") &&
         last < 3)) {
        return "a cycle has at least 3 vertices";
    }
    if (name == "wheel" && first == 0) return "a wheel has at least one hub";
    if (name == "petersen" && (last == 0 || last >= first)) return "K is from 1 to N-1";
    if (name == "kneser" && (last == 0 || last > first)) return "K is from 1 to N";
    if (name == "multipartite" && std::count(family.numbers.begin(), family.numbers.end(), 0) > 0) {
        return "every part has at least one vertex";
    }
    if (name == "regular" && family.numbers[1] >= first) return "D is less than N";
    if (name == "regular" && first % 2 == 1 && family.numbers[1] % 2 == 1) {
        return "N and D cannot both be odd";
    }
    return "";
}

/// A union or a join of many, as one of two halves.
Family in_pairs(const std::string& name, std::span<const Family> operands) {
    if (operands.size() == 1) return operands[0];
    const std::size_t half = operands.size() / 2;
    return {
        .name = name,
        .operands = {in_pairs(name, operands.first(half)), in_pairs(name, operands.subspan(half))}};
}

class FamilyParser {
public:
    explicit FamilyParser(std::string_view text) : whole_(text), rest_(trimmed(text)) {}

    Family parse() {
        Family family = term(0);
        if (!rest_.empty()) expected(*find_family(family.name));
        return family;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("in {}: {}", in_quotes(whole_), cause));
    }

    [[noreturn]] void expected(const FamilyInfo& info) const {
        fail(fmt::format("expected {}{}{}", info.name, info.parameters,
                         rest_.starts_with("..") ? " (ranges are for 'lastmove table')" : ""));
    }

    bool take(std::string_view mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_ = trimmed(rest_.substr(mark.size()));
        return true;
    }

    std::string_view take_any_of(std::string_view characters) {
        const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
        take(run);
        return run;
    }

    /// Whether just ",K)" is left of the power whose graph is being read.
    bool ends_with_exponent() const {
        const std::size_t end = rest_.find_first_not_of("0123456789 ", 1);
        return in_power_ && end != rest_.npos && rest_[end] == ')';
    }

    /// A comma before a name belongs to the operator around this family.
    bool take_comma_before_number() {
        if (!rest_.starts_with(',') || ends_with_exponent()) return false;
        const std::string_view after = trimmed(rest_.substr(1));
        return !after.empty() && std::isalpha(static_cast<unsigned char>(after[0])) == 0 &&
               take(",");
    }

    std::uint64_t number(const FamilyInfo& info) {
        const std::string_view digits = take_any_of("0123456789");
        std::uint64_t value = 0;
        if (digits.empty()) expected(info);
        // A closed form would answer for the wrong number if this saturated.
        if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec !=
            std::errc{}) {
            throw LimitError(fmt::format("in {}: a number is past the limit of {}",
                                         in_quotes(whole_), with_commas(UINT64_MAX)));
        }
        return value;
    }

    double probability() {
        const std::string_view digits = take_any_of("0123456789.eE-");
        double value = -1;
        if (read_decimal(digits, value) != digits.size() || !(value >= 0 && value <= 1)) {
            fail("the probability is a number from 0 to 1, such as 0.25");
        }
        return value;
    }

    void read_numbers(const FamilyInfo& info, Family& family) {
        if (!take(":")) expected(info);
        auto& numbers = family.numbers;
        numbers.push_back(number(info));
        if (info.parameters.find('x') != std::string_view::npos) {
            const bool second = take("x") || take("X") || take("×") || take_comma_before_number();
            if (!second && info.name == "cylinder") expected(info);
            numbers.push_back(second ? number(info) : numbers[0]);
        } else if (info.parameters.ends_with("...")) {
            while (take_comma_before_number()) numbers.push_back(number(info));
        } else {
            const auto commas = std::count(info.parameters.begin(), info.parameters.end(), ',');
            for (int comma = 0; comma < commas; ++comma) {
                if (!take_comma_before_number()) expected(info);
                if (info.name == "random" && comma == 0) {
                    family.probability = probability();
                } else {
                    numbers.push_back(number(info));
                }
            }
        }
        if (const auto fault = fault_in_numbers(family); !fault.empty()) fail(fault);
    }

    Family term(std::uint64_t depth) {
        nesting_limit.check(depth);
        const std::string_view name = trimmed(rest_.substr(0, rest_.find_first_of(":(),")));
        take(name);
        const FamilyInfo* const info = find_family(name);
        if (find_deal_family(std::string(name) + ':') != nullptr)
            fail("deals of cards are not graphs");
        if (info == nullptr) {
            std::vector<std::string_view> names;
            for (const FamilyInfo& known : families()) names.push_back(known.name);
            const std::string hint = suggestion(name, names);
            throw InputError("there is no family " + in_quotes(name) +
                             (hint.empty() ? " (see 'lastmove list families')" : hint));
        }
        Family family{.name = std::string(name)};
        if (info->parameters.starts_with(':')) {
            read_numbers(*info, family);
            return family;
        }
        if (!take("(")) expected(*info);
        const bool outer = std::exchange(in_power_, name == "power");
        family.operands.push_back(term(depth + 1));
        if (info->parameters != "(G)" && !take(",")) expected(*info);
        if (info->parameters == "(G,K)") family.numbers.push_back(number(*info));
        if (info->parameters.starts_with("(G,H")) family.operands.push_back(term(depth + 1));
        while (info->parameters.ends_with("...)") && take(","))
            family.operands.push_back(term(depth + 1));
        if (!take(")")) expected(*info);
        in_power_ = outer;
        return family.operands.size() > 2 ? in_pairs(family.name, family.operands) : family;
    }

    std::string_view whole_;
    std::string_view rest_;
    bool in_power_ = false;
};

}  // namespace

const std::vector<FamilyInfo>& families() {
    static std::deque<std::string> with_colon;
    static const std::vector<FamilyInfo> registry = [] {
        std::vector<FamilyInfo> list(std::begin(graph_families), std::end(graph_families));
        for (const auto& [name, parameters, summary] : deal_families()) {
            list.push_back({name, with_colon.emplace_back(":").append(parameters), summary});
        }
        return list;
    }();
    return registry;
}

bool names_family(std::string_view text) {
    const auto end = text.find_first_of(":(");
    return end != std::string_view::npos && find_family(trimmed(text.substr(0, end))) != nullptr;
}

Family parse_family(std::string_view text) { return FamilyParser(text).parse(); }

}  // namespace lastmove
