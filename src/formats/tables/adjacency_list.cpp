#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/tables/table.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// The rows of one graph, each a vertex and its neighbours.
class ListedGraph {
public:
    bool empty() const { return heads_.empty(); }
    Vertex rows() const { return heads_.size(); }
    bool has_row(std::string_view name) const { return heads_.find(name).has_value(); }
    bool mentions(std::string_view name) { return collector_.names().find(name).has_value(); }

    /// Whether every neighbour has a row of its own.
    bool closed() {
        const NameTable& names = collector_.names();
        while (checked_ < names.size() && has_row(names[checked_])) ++checked_;
        return checked_ == names.size();
    }

    void add(std::string_view head, std::span<const std::string_view> neighbours) {
        if (head.empty()) throw InputError("the row does not start with a vertex");
        heads_.add(head);
        for (const std::string_view neighbour : neighbours) {
            if (!neighbour.empty()) collector_.add(head, neighbour);
        }
    }

    /// With `both_ends`, an undirected edge is in the rows of both its ends, or else all are in
    /// one.
    Position finish(Reading& reading, bool directed, bool both_ends, const Table* table = nullptr) {
        // Vertices go in the order of their rows.
        const NameTable& mentioned = collector_.names();
        std::vector<Vertex> numbers;
        for (Vertex vertex = 0; vertex < mentioned.size(); ++vertex)
            numbers.push_back(heads_.add(mentioned[vertex]));
        Position position{.graph = {.edges = std::move(collector_.edges()), .directed = directed}};
        Graph& graph = position.graph;
        renumber(graph.edges, numbers);
        std::vector<std::string> names = heads_.take_names();
        if (table == nullptr || !table->preamble().plain)
            merge_names(names, graph.edges, reading, table != nullptr && !table->by_spaces());
        name_vertices(position, std::move(names));
        if (directed || reading.options.merge_reversed == false) return position;
        const std::size_t mirrors = merge_mirrors(graph);
        const std::size_t links =
            std::count_if(graph.edges.begin(), graph.edges.end(),
                          [](const Edge& edge) { return edge.from != edge.to; });
        if (both_ends && mirrors > 0 && mirrors < links) {
            throw InputError(
                "some edges are listed at both ends and some at only one; --directed reads a row "
                "as the arcs from its vertex",
                {}, reading.line);
        }
        return position;
    }

private:
    NameTable heads_;
    EdgeCollector collector_;
    Vertex checked_ = 0;
};

/// The name before the colon of "a: b c". That of "12:30 13:00" does not count.
std::optional<std::string_view> colon_head(std::string_view line) {
    const std::size_t colon = line.find(':');
    if (colon == line.npos || colon == 0) return std::nullopt;
    const std::string_view rest = line.substr(colon + 1);
    const std::string_view head = stripped(line.substr(0, colon));
    const bool spaced = rest.empty() || is_space(rest[0]) || rest[0] == ',' || rest[0] == ';';
    if (head.find_first_of("{,;\t") != head.npos ||
        (!spaced && (rest.find(':') != rest.npos || !parse_natural(head))))
        return std::nullopt;
    if (head.find('"') == head.npos) return head;
    if (head.size() < 3 || head[0] != '"' || head.find('"', 1) != head.size() - 1)
        return std::nullopt;
    return head.substr(1, head.size() - 2);
}

class ColonListParser final : public Parser {
public:
    explicit ColonListParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        ListedGraph graph;
        bool numbered = false;
        bool after_blank = false;
        for (std::string_view line; reading_.lines.next(line);) {
            line = without_cell_marks(stripped(line));
            after_blank = after_blank || line.empty();
            marked_ = marked_ || line == "# directed";
            if (is_remark(line)) continue;
            const auto head = colon_head(line);
            if (graph.empty() && !started_ && is_title(line)) {
                reading_.warn_of_title(line);
                continue;
            }
            if (!head)
                throw InputError("expected 'VERTEX: NEIGHBOURS', but found " + in_quotes(line));
            const auto number = parse_natural(*head);
            // House of Graphs puts invariants, such as "Girth: 5", below a list.
            if (numbered && !number && !graph.mentions(*head)) {
                reading_.warn("invariants",
                              "lines such as " + in_quotes(line) + " are skipped as invariants");
                continue;
            }
            const bool goes_on = numbered && number == graph.rows() + 1;
            if (!graph.empty() && !goes_on &&
                (after_blank ? graph.closed() || graph.has_row(*head) : numbered && number == 1)) {
                reading_.lines.unread();
                break;
            }
            if (graph.has_row(*head)) throw InputError(in_quotes(*head) + " has a row already");
            if (graph.empty()) {
                reading_.line = reading_.lines.number();
                directed_ = std::exchange(marked_, false) || reading_.directed();
            }
            numbered = graph.empty() ? number == 1 : numbered;
            after_blank = false;
            split_neighbours(line.substr(line.find(':') + 1));
            graph.add(*head, cells_);
        }
        if (graph.empty()) return std::nullopt;
        started_ = true;
        return graph.finish(reading_, directed_, true);
    }

private:
    /// A line with no colon, or one with words above a list that starts at 0 or 1.
    bool is_title(std::string_view line) {
        const auto head = colon_head(line);
        if (!head) return true;
        if (first_is_numbered_) return !parse_natural(*head);
        return line.ends_with(':') && head->find(' ') != head->npos &&
               reading_.lines.peek().find(*head) == line.npos;
    }

    /// Whether a row below the first starts with a name such as New York.
    static bool has_spaced_names(std::string_view text) {
        text = text.substr(0, 1 << 16);
        for (bool first = true; !text.empty();) {
            const std::string_view line = stripped(take_line(text));
            const auto head = is_remark(line) || line[0] == '"' ? std::nullopt : colon_head(line);
            if (head && head->find(' ') != line.npos && (!first || text.find(*head) != text.npos))
                return true;
            first = first && !head;
        }
        return false;
    }

    static bool starts_numbered(std::string_view text) {
        for (int lines = 0; lines < 6 && !text.empty(); ++lines) {
            const std::string_view line = stripped(take_line(text));
            const auto head = colon_head(line);
            if (head == "1" || head == "0") return true;
            if (head && head->size() <= 2) return false;
        }
        return false;
    }

    void split_neighbours(std::string_view text) {
        text = stripped(text);
        if (text.size() > 1 && (text[0] == '[' || text[0] == '{') &&
            text.find_first_of("]}") == text.size() - 1) {
            text = text.substr(1, text.size() - 2);
        }
        const auto has = [&](char mark) { return text.find(mark) != text.npos; };
        const bool commas = (has(',') && !text.starts_with('(')) || (spaced_names_ && !has(';'));
        CellSplitter& splitter = commas ? by_commas_ : has(';') ? by_semicolons_ : by_spaces_;
        if (!splitter.split(text, cells_)) throw InputError("a quote is not closed");
    }

    Reading& reading_;
    bool directed_ = false;
    /// Whether "# directed" stands above the next graph.
    bool marked_ = false;
    bool first_is_numbered_ = starts_numbered(reading_.lines.ahead(1 << 16));
    bool spaced_names_ = !first_is_numbered_ && has_spaced_names(reading_.lines.ahead());
    bool started_ = false;
    CellSplitter by_spaces_{' '};
    CellSplitter by_commas_{','};
    CellSplitter by_semicolons_{';'};
    Cells cells_;
};

class PlainListParser final : public Parser {
public:
    explicit PlainListParser(Reading& reading) : reading_(reading), table_(reading) {}

    std::optional<Position> next() override {
        ListedGraph graph;
        Cells cells;
        if (reading_.options.header == true) table_.next(cells);
        while (table_.next(cells)) {
            if (graph.empty()) reading_.line = reading_.lines.number();
            if (!table_.preamble().plain && table_.by_spaces()) refuse_edge_data(cells.back());
            graph.add(cells[0], std::span(cells).subspan(1));
        }
        if (graph.empty()) return std::nullopt;
        return graph.finish(reading_, table_.directed(), false, &table_);
    }

private:
    Reading& reading_;
    Table table_;
};

}  // namespace

bool is_colon_list(std::string_view text) {
    int with = 0;
    int without = 0;
    bool last = false;
    while (!text.empty() && with + without < 20) {
        const std::string_view line = stripped(take_line(text));
        if (is_remark(line)) continue;
        if (line.find_first_not_of("0123456789 \t,;") == line.npos && is_digit(line[0]) &&
            with + without < 4 && line.size() > 1 && !parse_natural(line))
            return false;
        last = colon_head(without_cell_marks(line)).has_value();
        ++(last ? with : without);
    }
    return with > without || (last && with == without);
}

std::unique_ptr<Parser> open_adjacency_list(Reading& reading) {
    const std::string_view text = reading.lines.ahead(1024);
    if (read_preamble(text).format.empty() && is_colon_list(text)) {
        return std::make_unique<ColonListParser>(reading);
    }
    return std::make_unique<PlainListParser>(reading);
}

}  // namespace lastmove::io
