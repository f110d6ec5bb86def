#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/formulas/circuit.hpp"
#include "formats/formulas/formulas.hpp"
#include "formats/graphs/name_table.hpp"
#include "formats/text/typography.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// Builds a circuit from its statements.
class CircuitBuilder {
public:
    bool empty() const { return circuit_.nodes.size() == 1; }

    void add(std::string_view statement, std::size_t line) {
        rest_ = statement;
        line_ = line;
        const std::string_view name = take_name();
        if (take('=')) {
            define(name);
        } else {
            declare(in_lower_case(name));
        }
        if (!rest_.empty()) expected("the end of the line");
    }

    Position finish() {
        if (circuit_.output == 0) throw InputError("the circuit has no output(...)");
        check_gates();
        for (std::string& name : names_.take_names()) circuit_.names.push_back(std::move(name));
        Position position = blank_position(default_game(Board::formula));
        // Moves are numbers. Variables keep theirs if all have one, and else `meta` has the names.
        const bool numbered = std::all_of(declared_.begin(), declared_.end(), [&](int index) {
            const std::string& name = circuit_.names[index];
            return name[0] != '0' &&
                   parse_natural(name).value_or(UINT64_MAX) <= variable_limit.most;
        });
        std::vector<std::string> names;
        for (const int index : declared_) {
            const std::string& name = circuit_.names[index];
            if (numbered) circuit_.nodes[index].number = static_cast<int>(*parse_natural(name));
            if (!numbered) names.push_back(json_string(name));
        }
        if (!numbered) position.meta = R"({"variables":[)" + joined(names, ",") + "]}";
        for (Quantifier& bound : circuit_.prefix)
            bound.variable = circuit_.nodes[bound.variable].number;
        position.formula = to_formula(circuit_);
        return position;
    }

private:
    using Kind = Circuit::Kind;

    [[noreturn]] void expected(std::string_view what) const {
        throw InputError(fmt::format("expected {}, but found {}", what,
                                     rest_.empty() ? "the end of the line" : in_quotes(rest_)));
    }

    bool take(char mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_ = trimmed(rest_.substr(1));
        return true;
    }

    std::string_view take_name() {
        const auto in_name = [](unsigned char byte) {
            return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
        };
        const std::size_t size =
            std::find_if_not(rest_.begin(), rest_.end(), in_name) - rest_.begin();
        if (size == 0) expected("a name");
        const std::string_view name = rest_.substr(0, size);
        rest_ = trimmed(rest_.substr(size));
        return name;
    }

    int index_of(std::string_view name) {
        if (names_.size() == variable_limit.most) variable_limit.refuse(names_.size() + 1);
        const std::size_t index = names_.add(name) + 1;
        if (index == circuit_.nodes.size()) circuit_.nodes.push_back({.line = line_});
        return static_cast<int>(index);
    }

    std::vector<int> take_list(char close) {
        std::vector<int> items;
        if (take(close)) return items;
        do {
            const int sign = take('-') ? -1 : 1;
            items.push_back(sign * index_of(take_name()));
        } while (take(','));
        if (!take(close)) expected(fmt::format("',' or '{}'", close));
        return items;
    }

    void check_variable(int index) const {
        if (index < 0) throw InputError("a quantifier takes variables, with no '-'");
        if (circuit_.nodes[index].kind != Kind::variable) {
            throw InputError(in_quotes(names_[index - 1]) + " is a gate, and cannot be quantified");
        }
    }

    void declare(const std::string& word) {
        if (word != "free" && word != "exists" && word != "forall" && word != "output") {
            throw InputError("expected free, exists, forall, output or a gate, but found " +
                             in_quotes(word));
        }
        if (!take('(')) expected("'('");
        const std::vector<int> items = take_list(')');
        if (word == "output") {
            if (items.size() != 1 || circuit_.output != 0)
                throw InputError("a circuit has one output");
            circuit_.output = items[0];
            return;
        }
        for (const int index : items) {
            check_variable(index);
            if (circuit_.nodes[index].number != 0) {
                throw InputError(in_quotes(names_[index - 1]) + " is bound twice");
            }
            declared_.push_back(index);
            circuit_.nodes[index].number = static_cast<int>(declared_.size());
            if (word != "free") circuit_.prefix.push_back({word == "forall", index});
        }
    }

    void define(std::string_view name) {
        static const std::pair<std::string_view, Kind> kinds[] = {
            {"and", Kind::all_of}, {"or", Kind::any_of},     {"xor", Kind::differ},
            {"ite", Kind::choose}, {"exists", Kind::exists}, {"forall", Kind::forall}};
        const std::string word = in_lower_case(take_name());
        Circuit::Node gate{.line = line_};
        for (const auto& [known, kind] : kinds) {
            if (known == word) gate.kind = kind;
        }
        if (gate.kind == Kind::variable) {
            throw InputError("a gate is and, or, xor, ite, exists or forall, not " +
                             in_quotes(word));
        }
        if (!take('(')) expected("'('");
        const bool quantifier = gate.kind == Kind::exists || gate.kind == Kind::forall;
        if (quantifier) gate.inputs = take_list(';');
        const std::vector<int> inputs = take_list(')');
        const std::size_t arity = quantifier ? 1 : word == "xor" ? 2 : word == "ite" ? 3 : 0;
        if (arity != 0 && inputs.size() != arity) {
            throw InputError(
                fmt::format("{} has {} inputs, but takes {}", word, inputs.size(), arity));
        }
        gate.inputs.insert(gate.inputs.end(), inputs.begin(), inputs.end());

        const int index = index_of(name);
        const Circuit::Node& old = circuit_.nodes[index];
        if (old.kind == gate.kind && old.inputs == gate.inputs) return;
        if (old.kind != Kind::variable || old.number != 0) {
            throw InputError(in_quotes(name) + " is already another gate, or a variable");
        }
        circuit_.nodes[index] = std::move(gate);
    }

    /// Gates come in any order, so only the whole circuit shows what is wrong with one.
    void check_gates() const {
        enum class Seen : std::uint8_t { never, on_path, done };
        std::vector<Seen> seen(circuit_.nodes.size(), Seen::never);
        // Each gate of the path, with the number of its inputs that are done.
        std::vector<std::pair<std::size_t, std::size_t>> path;
        for (std::size_t root = 1; root < seen.size(); ++root) {
            if (seen[root] == Seen::never) path.emplace_back(root, 0);
            while (!path.empty()) {
                const auto [index, done] = path.back();
                const Circuit::Node& gate = circuit_.nodes[index];
                seen[index] = done < gate.inputs.size() ? Seen::on_path : Seen::done;
                if (seen[index] == Seen::done) {
                    path.pop_back();
                    continue;
                }
                ++path.back().second;
                const int input = gate.inputs[done];
                if ((gate.kind == Kind::exists || gate.kind == Kind::forall) &&
                    done + 1 < gate.inputs.size())
                    on_line(gate.line, [&] { check_variable(input); });
                if (seen[std::abs(input)] == Seen::never) path.emplace_back(std::abs(input), 0);
                if (seen[std::abs(input)] != Seen::on_path) continue;
                throw InputError("the gate " + in_quotes(names_[index - 1]) + " depends on itself",
                                 {}, gate.line);
            }
        }
    }

    Circuit circuit_;
    NameTable names_;
    std::vector<int> declared_;
    std::string_view rest_;
    std::size_t line_ = 0;
};

class QcirParser final : public Parser {
public:
    explicit QcirParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        CircuitBuilder builder;
        std::string statement;
        bool begun = false;
        for (std::string_view line; reading_.lines.next_filled(line);) {
            if (!begun) reading_.line = reading_.lines.number();
            if (line.starts_with("#QCIR") && !builder.empty()) {
                reading_.lines.unread();
                break;
            }
            if (!begun && !line.starts_with('#') && line.find('(') == line.npos) {
                reading_.warn_of_title(line);
                continue;
            }
            begun = begun || line.starts_with("#QCIR") || !line.starts_with('#');
            line = line.substr(0, line.find('#'));
            statement += is_ascii(line) ? std::string(line) : with_plain_marks(line);
            const std::string_view whole = trimmed(statement);
            // A long list may be wrapped.
            if (whole.empty() || whole.back() == ',' || whole.back() == '(') continue;
            builder.add(whole, reading_.lines.number());
            statement.clear();
        }
        if (!trimmed(statement).empty()) builder.add(trimmed(statement), reading_.lines.number());
        if (!begun) return std::nullopt;
        return builder.finish();
    }

private:
    Reading& reading_;
};

}  // namespace

std::unique_ptr<Parser> open_qcir(Reading& reading) {
    return std::make_unique<QcirParser>(reading);
}

}  // namespace lastmove::io
