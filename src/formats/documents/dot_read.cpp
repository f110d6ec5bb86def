#include <fmt/core.h>

#include <algorithm>

#include "core/process.hpp"
#include "core/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/documents/dot_survey.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/text/fields.hpp"
#include "lastmove/error.hpp"
#include "platform/machine.hpp"

namespace lastmove::io {
namespace {

/// A string of gvpr's language in which every byte is an escape, so that none is syntax.
std::string gvpr_string(std::string_view text) {
    std::string out = "\"";
    for (const unsigned char byte : text) out += fmt::format("\\{:03o}", byte);
    return out + '"';
}

/// Prints a letter for each record, and a length before each text: G and g for directed and
/// undirected graphs, N for a node, A for its attribute, W if edges have weights, E for an edge.
std::string gvpr_program(const ReadOptions& options) {
    std::string program = R"(BEG_G { printf("%s", isDirect($G) ? "G" : "g");
                                     if (isAttr($G, "E", "weight")) printf("W"); }
                             N { printf("N%d:%s", length($.name), $.name); )";
    for (const std::string& attribute : {options.heights_attribute, options.names_attribute}) {
        if (attribute.empty()) continue;
        program += fmt::format(R"(if (isAttr($G, "N", {0}) && aget($, {0}) != "")
                                      printf("A%d:%s%d:%s", length({0}), {0}, length(aget($, {0})), aget($, {0})); )",
                               gvpr_string(attribute));
    }
    return program +
           R"(} E { printf("E%d:%s%d:%s", length($.tail.name), $.tail.name, length($.head.name), $.head.name); })";
}

class DotParser final : public Parser {
public:
    explicit DotParser(Reading& reading) : reading_(reading) {
        const bool fenced = skip_titles();
        const std::size_t first_line = reading.lines.number() + 1;
        reading.line = first_line;
        std::string text = reading.lines.rest();
        if (fenced) text.resize(std::min(text.size(), text.rfind("\n```")));
        const DotSurvey survey = survey_dot(text, first_line);
        // Generous for what the survey found, and a stop to any expansion that it missed.
        const std::uint64_t size = text.size() + 2 * survey.edges;
        ProcessResult result =
            run_program({"gvpr", gvpr_program(reading.options)},
                        {.input = survey.text,
                         .seconds = 60 + 1e-4 * static_cast<double>(size),
                         .memory = std::min(150'000'000 + 500 * size, available_memory()),
                         .most_output = SIZE_MAX,
                         .package = "graphviz"});
        check(result, first_line);
        output_ = std::move(result.output);
        rest_ = output_;
    }

    std::optional<Position> next() override {
        if (rest_.empty()) return std::nullopt;
        Position position{.graph = {.directed = take_letter() == 'G'}};
        NameTable nodes;
        EdgeCollector ends;
        VertexAttributes attributes(reading_.options);
        while (!rest_.empty() && rest_[0] != 'G' && rest_[0] != 'g') {
            const char record = take_letter();
            if (record == 'W') {
                reading_.warn_of_weights();
                continue;
            }
            const std::string_view first = take_text();
            if (record == 'N') nodes.add(first);
            if (record == 'A') attributes.set(nodes.size() - 1, first, take_text());
            if (record == 'E') ends.add(first, take_text());
        }
        std::vector<Vertex> numbers;
        for (const std::string& end : ends.names().take_names()) numbers.push_back(nodes.add(end));
        position.graph.edges = std::move(ends.edges());
        for (Edge& edge : position.graph.edges) edge = {numbers[edge.from], numbers[edge.to]};
        attributes.apply(position, nodes.take_names());
        return position;
    }

    bool holds_more() const override { return true; }

private:
    /// Goes to the graph if one starts in the first lines. Returns whether it is in a code fence.
    bool skip_titles() {
        constexpr int most_lines = 40;
        std::string_view text = reading_.lines.ahead(1 << 16);
        int lines = 0;
        for (; lines < most_lines && !is_dot(text); ++lines) take_line(text);
        bool fenced = false;
        for (std::string_view line; lines > 0 && lines < most_lines && reading_.lines.next(line);
             --lines) {
            fenced = fenced || line.starts_with("```");
            if (!trimmed(line).empty() && !line.starts_with("```")) reading_.warn_of_title(line);
        }
        return fenced;
    }

    /// gvpr exits with 0 after a syntax error, and only warns when it splits "2a" in two.
    static void check(const ProcessResult& result, std::size_t first_line) {
        std::string_view errors = result.errors;
        const std::string_view message = take_line(errors);
        if (message.empty() && result.succeeded()) return;
        constexpr std::string_view mark = " in line ";
        const std::size_t at = message.find(mark);
        if (at == message.npos) {
            throw InputError(fmt::format(
                "Graphviz's gvpr {} on this file, which may be past its limit of memory: {}",
                result.ending(), in_quotes(message)));
        }
        std::string_view after = message.substr(at + mark.size());
        const std::uint64_t line = parse_natural(take_word(after)).value_or(1);
        std::string_view before = message.substr(0, at);
        for (const std::string_view prefix : {"Error: ", "Warning: ", "<stdin>: "}) {
            if (before.starts_with(prefix)) before.remove_prefix(prefix.size());
        }
        if (before == "memory exhausted")
            before = "a statement past the limit of Graphviz's parser";
        if (after.starts_with(" of <stdin>")) after = "; put the name in quotes";
        constexpr std::size_t longest = 120;
        throw InputError("Graphviz finds " + printable(before.substr(0, longest)) +
                             printable(after.substr(0, longest)),
                         {}, first_line + line - 1);
    }

    char take_letter() {
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        return letter;
    }

    std::string_view take_text() {
        const std::size_t colon = rest_.find(':');
        const auto length = parse_natural(rest_.substr(0, colon));
        if (colon == rest_.npos || !length || *length >= rest_.size() - colon) {
            throw SystemError("the output of Graphviz's gvpr is not as expected");
        }
        std::string_view text = rest_.substr(colon + 1, *length);
        rest_.remove_prefix(colon + 1 + *length);
        if (text.starts_with(dot_name_shield)) text.remove_prefix(1);
        return text;
    }

    Reading& reading_;
    std::string output_;
    std::string_view rest_;
};

}  // namespace

std::unique_ptr<Parser> open_dot(Reading& reading) { return std::make_unique<DotParser>(reading); }

}  // namespace lastmove::io
