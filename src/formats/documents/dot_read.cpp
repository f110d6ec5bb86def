#include <fmt/core.h>
#include <graphviz/cgraph.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/documents/dot_survey.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/text/fields.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::io {
namespace {

/// What cgraph is given to read. It takes its memory with malloc and cannot be stopped, so its
/// objects are counted here, and at a limit it gets no more text and no more edges.
struct DotInput {
    std::string_view text;
    std::exception_ptr fault{};
    std::ptrdiff_t bytes = 0;

    /// For the exception that is being handled.
    void fail() {
        if (!fault) fault = std::current_exception();
        text = text.substr(0, text.find(dot_pause));
    }
};

thread_local DotInput dot_input;

int read_dot_text(void* /*channel*/, char* buffer, int size) {
    std::string_view& text = dot_input.text;
    if (text.starts_with(dot_pause) && !dot_input.fault) text.remove_prefix(1);
    const std::size_t count =
        text.copy(buffer, std::min<std::size_t>(text.substr(0, size).find(dot_pause), size));
    text.remove_prefix(count);
    return static_cast<int>(count);
}

long name_dot_object(void* state, int kind, char* name, IDTYPE* id, int creates) {
    if (dot_input.fault && kind == AGEDGE) return 0;
    try {
        const int bytes = creates == 0 ? 0 : kind == AGEDGE ? 200 : kind == AGNODE ? 300 : 1500;
        dot_input.bytes += bytes;
        thread_meter.bytes += bytes;
        count_work(bytes);
    } catch (const Stopped&) {
        dot_input.fail();
    }
    return AgIdDisc.map(state, kind, name, id, creates);
}

std::string_view unshielded(std::string_view text) {
    return text.substr(text.starts_with(dot_name_shield) ? 1 : 0);
}

/// A function that gives an object's value of the attribute, or "".
auto dot_attribute(Agraph_t* graph, int kind, std::string name) {
    Agsym_t* const symbol = agattr(graph, kind, name.data(), nullptr);
    return [symbol](void* object) {
        return unshielded(symbol != nullptr ? agxget(object, symbol) : "");
    };
}

/// From the attribute "pos", such as "27,90!".
std::optional<std::string> place_json(std::string_view text) {
    double across = NAN;
    double up = NAN;
    const std::size_t comma = text.find(',');
    if (comma == text.npos) return std::nullopt;
    read_decimal(trimmed(text.substr(0, comma)), across);
    read_decimal(trimmed(text.substr(comma + 1)), up);
    if (!std::isfinite(across + up)) return std::nullopt;
    return fmt::format("[{},{}]", across, up);
}

class DotParser final : public Parser {
public:
    explicit DotParser(Reading& reading) : reading_(reading) {
        const bool fenced = skip_titles();
        reading.line = reading.lines.number() + 1;
        std::string text = reading.lines.rest();
        if (fenced) text.resize(std::min(text.size(), text.rfind("\n```")));
        on_line(reading.line, [&] { read_graphs(survey_dot(text, reading.line)); });
    }

    std::optional<Position> next() override {
        if (positions_.empty()) return std::nullopt;
        Position position = std::move(positions_.front());
        positions_.pop_front();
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

    void read_graphs(std::string_view text) {
        // cgraph's parser has one state for the whole process, which only the end of a text or a
        // syntax error resets. So a fault waits for one of those.
        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        Agiodisc_t input = AgIoDisc;
        input.afread = read_dot_text;
        Agdisc_t discipline = AgDefaultDisc;
        discipline.io = &input;
        Agiddisc_t naming = AgIdDisc;
        naming.map = name_dot_object;
        discipline.id = &naming;
        dot_input = {text};
        const agerrlevel_t shown = agseterr(AGMAX);
        agreseterrors();
        while (Agraph_t* const graph = agread(&dot_input, &discipline)) {
            try {
                if (!dot_input.fault) positions_.push_back(position_of(graph));
            } catch (...) {
                dot_input.fail();
            }
            agclose(graph);
            thread_meter.bytes -= std::exchange(dot_input.bytes, 0);
        }
        agseterr(shown);
        thread_meter.bytes -= dot_input.bytes;
        if (dot_input.fault) std::rethrow_exception(dot_input.fault);
        if (agreseterrors() > 0) refuse_syntax();
    }

    [[noreturn]] static void refuse_syntax() {
        const std::unique_ptr<char, decltype(&std::free)> last(aglasterr(), std::free);
        const std::string_view message = last ? last.get() : "";
        constexpr std::string_view mark = " in line ";
        std::string_view after = message.substr(std::min(message.find(mark), message.size()));
        after.remove_prefix(std::min(after.size(), mark.size()));
        const std::uint64_t line = parse_natural(take_word(after)).value_or(0);
        throw InputError((message.starts_with("memory") ? "this statement is too long for Graphviz"
                                                        : "this is not valid DOT") +
                             printable(take_line(after).substr(0, 100)),
                         {}, line);
    }

    Position position_of(Agraph_t* dot) {
        Position position{.graph = {.directed = agisdirected(dot) != 0}};
        Graph& graph = position.graph;
        VertexAttributes attributes(reading_);
        const std::string wanted[] = {attributes.heights_attribute(),
                                      reading_.options.names_attribute};
        std::vector<std::string> names;
        std::vector<Vertex> numbers;
        std::vector<std::string> places;
        const auto place = dot_attribute(dot, AGNODE, "pos");
        for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
            numbers.resize(AGSEQ(node) + 1, static_cast<Vertex>(names.size()));
            for (const std::string& name : wanted) {
                const auto value = name.empty() ? "" : dot_attribute(dot, AGNODE, name)(node);
                if (!value.empty()) attributes.set(numbers.back(), name, value);
            }
            names.emplace_back(unshielded(agnameof(node)));
            const std::string label(
                wanted[1].empty() ? names.back() : dot_attribute(dot, AGNODE, wanted[1])(node));
            if (const auto at = place_json(place(node)))
                places.push_back(json_string(label) + ':' + *at);
        }
        if (!places.empty()) position.meta = R"({"pos":{)" + joined(places, ",") + "}}";
        const auto arrows = dot_attribute(dot, AGEDGE, "dir");
        const auto slides = dot_attribute(dot, AGEDGE, "slides");
        const auto weight = dot_attribute(dot, AGEDGE, "weight");
        std::vector<bool> is_arc;
        for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
            for (Agedge_t* out = agfstout(dot, node); out != nullptr; out = agnxtout(dot, out)) {
                const Edge edge{numbers[AGSEQ(node)], numbers[AGSEQ(aghead(out))],
                                parse_slides(slides(out))};
                graph.edges.push_back(edge);
                if (graph.directed && arrows(out) == "both" && edge.from != edge.to)
                    graph.edges.push_back({edge.to, edge.from, edge.length});
                is_arc.resize(graph.edges.size(), graph.directed && arrows(out) != "none");
                if (!weight(out).empty()) reading_.warn_of_weights();
            }
        }
        mix_edges(graph, is_arc, reading_);
        attributes.apply(position, std::move(names));
        if (agisstrict(dot) != 0) merge_repeats(graph);
        return position;
    }

    Reading& reading_;
    std::deque<Position> positions_;
};

}  // namespace

std::unique_ptr<Parser> open_dot(Reading& reading) { return std::make_unique<DotParser>(reading); }

}  // namespace lastmove::io
