#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/tables/table.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/typography.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class EdgeListParser final : public Parser {
public:
    explicit EdgeListParser(Reading& reading)
        : reading_(reading), options_(reading.options), table_(reading), said_(table_.preamble()) {}

    std::optional<Position> next() override {
        if (std::exchange(done_, true) || !table_.next(cells_)) return std::nullopt;
        reading_.line = reading_.lines.number();
        first_row_.assign(cells_.begin(), cells_.end());
        if (!table_.sample().empty()) find_layout(table_.sample());
        if (!header_) table_.hold();
        for (; table_.next(cells_); ++rows_) add_row();
        return finish();
    }

private:
    void find_layout(SampleRows rows) {
        const bool may_be_headed = options_.header.value_or(said_.format.empty());
        if (may_be_headed) {
            const auto usual = usual_header(rows);
            if (usual) std::tie(from_, to_) = *usual;
            ends_known_ = usual.has_value();
            header_ = usual || options_.header || heads_numbers(rows);
        }
        if (!options_.columns.empty()) {
            if (options_.columns.size() != 2) throw InputError("--columns takes the two ends");
            from_ = table_.column(options_.columns[0], header_);
            to_ = table_.column(options_.columns[1], header_);
        }
        ends_known_ = ends_known_ || !options_.columns.empty() || said_.snap || said_.konect;
        if (!header_) return;
        for (std::size_t column = 0; column < first_row_.size(); ++column) {
            if (in_lower_case(first_row_[column]) == "type") type_ = column;
            if (first_row_[column] == "slides") slides_ = column;
        }
        if (ends_known_) return;
        if (parse_natural(first_row_[0]) > 0U && all_numbers(first_row_)) {
            said_.vertices[0] = parse_natural(first_row_[0]);
            if (first_row_.size() > 1) said_.edges = parse_natural(first_row_.back());
        } else if (first_row_.size() > 2 && rows.size() > 1 && is_number(rows[1].cells[0]) &&
                   rows[1].cells.size() > 2 && in_lower_case(first_row_[2]) != "weight") {
            refuse_width();
        }
    }

    /// Whether the first row has words where all the others have numbers.
    static bool heads_numbers(SampleRows rows) {
        const std::vector<std::string>& first = rows[0].cells;
        const auto heads = [&](std::size_t at) {
            return at < first.size() && has_letter(first[at]) && !is_number(first[at]) &&
                   first[at][0] != '{' &&
                   std::all_of(rows.begin() + 1, rows.end(), [&](const SampleRow& row) {
                       return at < row.cells.size() && is_number(row.cells[at]);
                   });
        };
        return rows.size() > 1 && !comes_again(rows, first[0]) &&
               ((heads(0) && heads(1)) || (heads(2) && !comes_again(rows, first[1])));
    }

    std::string_view cell(std::size_t column) const {
        return column < cells_.size() ? cells_[column] : std::string_view();
    }

    std::string shown_row() const { return in_quotes(joined({cells_.begin(), cells_.end()}, " ")); }

    [[noreturn]] void refuse_width() const {
        throw InputError(
            shown_row() +
            (width_ == 0 || cells_.size() == width_ ? " is more than two names and a weight"
                                                    : " is not as long as the first row") +
            ": say which cells are the ends with --columns, or choose --format adjlist or --format "
            "matrix; a name with spaces goes in quotes, and a title after a '#'");
    }

    void add_row() {
        std::string_view from = cell(from_);
        std::string_view to = cell(to_);
        if (from.empty() || to.empty()) {
            throw InputError("an edge needs two names, but this row is " + shown_row() +
                             (rows_ == 0 && parse_natural(from)
                                  ? "; if that counts the vertices, use --header"
                                  : "; for lone vertices, use --format adjlist"));
        }
        if (header_ && std::ranges::equal(cells_, first_row_)) return;
        if (table_.by_spaces() && !said_.plain) {
            refuse_edge_data(to);
            if (cells_.size() == 3 && (to == "-" || to == "--" || to == "->")) {
                is_arc_.resize(collector_.edges().size(), table_.directed());
                is_arc_.push_back(to == "->" || (to == "-" && table_.directed()));
                return collector_.add(from, cells_[2]);
            }
        }
        const bool dictionary = cells_.size() == 3 && cells_[2].starts_with('{');
        if (!dictionary) check_width();
        if (said_.bipartite) {
            from = sides_[0] = "L" + std::string(from);
            to = sides_[1] = "R" + std::string(to);
        }
        const std::size_t weight = std::max(from_, to_) + 1;
        const bool counted =
            options_.count_weights.value_or(said_.multiple) && is_number(cell(weight));
        const std::uint64_t length = slides_      ? parse_slides(cell(*slides_))
                                     : dictionary ? slides_in(cells_[2])
                                                  : 1;
        for (auto count = counted ? edges_for(cell(weight), reading_) : 1; count > 0; --count) {
            collector_.add(from, to, length);
            if (type_) is_arc_.push_back(is_arc(in_lower_case(cell(*type_))));
        }
        const std::size_t used = 2 + (type_ ? 1 : 0) + (slides_ || counted ? 1 : 0);
        weighted_ = weighted_ || (cells_.size() > used && cells_.back() != "{}" && length == 1);
    }

    static std::uint64_t slides_in(std::string_view dictionary) {
        constexpr std::string_view key = "'slides':";
        const std::size_t at = dictionary.find(key);
        if (at == dictionary.npos) return 1;
        dictionary.remove_prefix(at + key.size());
        return parse_slides(dictionary.substr(0, dictionary.find_first_of(",}")));
    }

    /// Neither "New York Boston" nor a row of another format may pass for an edge with some data.
    void check_width() {
        const std::size_t width = cells_.size();
        if (ends_known_) {
            if (!header_ || width <= first_row_.size()) return;
            throw InputError(shown_row() + " has more cells than the header: put names in quotes");
        }
        if (width_ == 0) width_ = width;
        const bool weighted = width == 2 || is_number(cells_[2]);
        const bool fits =
            told_ ? width == width_ || weighted : width == width_ && width <= 3 && weighted;
        if (!fits || (width > 2 && cells_.back().starts_with('{'))) refuse_width();
    }

    /// Gephi's column "Type".
    bool is_arc(const std::string& type) const {
        if (type == "directed" || type == "undirected") return type == "directed";
        const bool arcs =
            reading_.game == nullptr || reading_.game->direction != Direction::undirected;
        if (type.empty() || !arcs || options_.directed || !options_.columns.empty())
            return table_.directed();
        throw InputError("the type " + in_quotes(type) +
                         " is neither 'Directed' nor 'Undirected': use --directed if the rows are "
                         "arcs, or --columns to name the two ends if they are not");
    }

    /// A first row that looks like an edge may yet be a header, or count what follows.
    void doubt_first_row(const std::vector<std::string>& names,
                         const std::vector<Edge>& edges) const {
        if (header_ || options_.header || !said_.format.empty() || edges.size() < 2) return;
        const auto count = [&](std::size_t at) {
            return parse_natural(first_row_[at]).value_or(0);
        };
        const bool counts = count(1) == rows_ - 1 || count(first_row_.size() - 1) == rows_ - 1;
        const std::uint64_t vertices = std::max(count(0), count(1) == rows_ - 1 ? 0 : count(1));
        const auto all_ends = [&](auto test) {
            return std::all_of(edges.begin() + 1, edges.end(),
                               [&](const Edge& edge) { return test(edge.from) && test(edge.to); });
        };
        const auto numbered_from = [&](std::uint64_t least) {
            return all_ends([&](Vertex end) {
                return parse_natural(names[end]).value_or(UINT64_MAX - 1) - least < vertices;
            });
        };
        std::string_view other;
        if (counts && (numbered_from(0) || numbered_from(1))) {
            other = "the numbers of vertices and edges";
        } else if (edges[0].to == 1 && !is_number(names[0]) && !is_number(names[1]) && width_ > 0 &&
                   !is_number(first_row_.back()) && all_ends([](Vertex end) { return end > 1; })) {
            const auto is_long = [](const std::string& name) { return name.size() > 2; };
            if (!table_.by_spaces() || std::ranges::any_of(names, is_long)) other = "a header";
        }
        if (other.empty()) return;
        throw InputError(
            fmt::format("{} could be an edge or {}: choose with --no-header or --header",
                        in_quotes(joined(first_row_, " ")), other),
            {}, reading_.line);
    }

    /// Those that the file counts and no edge touches get the lowest free numbers.
    void add_isolated_vertices(NameTable& names) const {
        for (int side = 0; side < (said_.bipartite ? 2 : 1); ++side) {
            if (!said_.vertices[side] || options_.ignore_counts) continue;
            const std::string mark = !said_.bipartite ? "" : side == 0 ? "L" : "R";
            const std::uint64_t declared = *said_.vertices[side];
            vertex_limit.check(declared);
            std::uint64_t found = 0;
            for (Vertex vertex = 0; vertex < names.size(); ++vertex)
                found += names[vertex].starts_with(mark) ? 1 : 0;
            if (found > declared) reading_.check_count(declared, found, "vertices");
            const bool from_zero = said_.snap && !names.find(std::to_string(declared));
            for (std::uint64_t number = from_zero ? 0 : 1; found < declared; ++number) {
                const Vertex before = names.size();
                found += names.add(mark + std::to_string(number)) == before ? 1 : 0;
            }
        }
    }

    Position finish() {
        Position position;
        Graph& graph = position.graph;
        graph.edges = std::move(collector_.edges());
        if (rows_ == 0) throw InputError("there is a header, but no edge below it");
        if (weighted_) reading_.warn_of_weights();
        // SNAP counts an edge that is listed at both ends once or twice.
        if (said_.edges && !(said_.snap && 2 * *said_.edges == rows_))
            reading_.check_count(*said_.edges, rows_, "edges");
        add_isolated_vertices(collector_.names());
        std::vector<std::string> names = collector_.names().take_names();
        if (!said_.plain) merge_names(names, graph.edges, reading_, !table_.by_spaces());
        doubt_first_row(names, graph.edges);
        graph.directed = table_.directed() && options_.merge_reversed != true;
        if (!is_arc_.empty()) is_arc_.resize(graph.edges.size(), graph.directed);
        mix_edges(graph, is_arc_, reading_);
        name_vertices(position, std::move(names));
        settle_reversed(graph, reading_, said_.snap);
        return position;
    }

    Reading& reading_;
    const ReadOptions& options_;
    /// Whether the options say that the rows are edges.
    const bool told_ = options_.format.starts_with("edge");
    Table table_;
    Preamble said_;
    Cells cells_;
    std::vector<std::string> first_row_;
    bool header_ = false;
    bool ends_known_ = false;
    std::size_t from_ = 0;
    std::size_t to_ = 1;
    std::optional<std::size_t> type_;
    std::optional<std::size_t> slides_;
    std::size_t width_ = 0;
    std::uint64_t rows_ = 0;
    std::string sides_[2];
    EdgeCollector collector_;
    /// Empty unless rows tell their own direction.
    std::vector<bool> is_arc_;
    bool weighted_ = false;
    bool done_ = false;
};

}  // namespace

void refuse_edge_data(std::string_view name) {
    if (!name.starts_with('{') || (name != "{}" && !name.starts_with("{'"))) return;
    throw InputError(in_quotes(name) +
                     " is the data of an edge, not a vertex: NetworkX's multiline adjacency lists "
                     "are not read, and its edge lists need --format edgelist");
}

std::unique_ptr<Parser> open_edge_list(Reading& reading) {
    return std::make_unique<EdgeListParser>(reading);
}

}  // namespace lastmove::io
