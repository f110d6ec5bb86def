#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/tables/layout.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class MatrixParser final : public Parser {
public:
    explicit MatrixParser(Reading& reading)
        : reading_(reading), table_(reading), layout_(matrix_layout(table_.sample())) {
        if (layout_.size) table_.next(cells_);
    }

    std::optional<Position> next() override {
        do {
            if (!table_.next(cells_)) return std::nullopt;
        } while (started_ && is_invariant());
        started_ = true;
        reading_.line = reading_.lines.number();
        Position position;
        Graph& graph = position.graph;
        graph.directed = table_.directed();
        table_.end_direction();
        NameTable names;
        if (layout_.column_names) {
            for (std::size_t at = layout_.corner ? 1 : 0; at < cells_.size(); ++at) {
                const Vertex expected = names.size();
                if (names.add(spelling_of(cells_[at])) != expected)
                    throw InputError("two columns are named " + in_quotes(cells_[at]));
            }
        } else {
            unpack();
            vertex_limit.check(cells_.size());
            table_.hold();
        }
        graph.vertices = layout_.column_names ? names.size() : static_cast<Vertex>(cells_.size());
        row_starts_.clear();
        for (Vertex row = 0; row < graph.vertices; ++row) {
            if (!table_.next(cells_)) {
                throw InputError(fmt::format("the matrix has {} columns, but ends after {} rows",
                                             graph.vertices, row));
            }
            if (layout_.row_names) take_name(names, row);
            if (graph.vertices > 1) unpack();
            read_row(graph, row);
        }
        if (table_.next(cells_)) {
            if (!table_.after_blank() && !is_invariant()) {
                throw InputError(
                    fmt::format("the matrix has {} columns, and this is one row more; an empty "
                                "line goes between matrices",
                                graph.vertices));
            }
            table_.hold();
        }
        if (layout_.column_names) name_vertices(position, names.take_names());
        return position;
    }

    /// The row that is held points into the lines, so they must not be read on in between.
    bool holds_more() const override { return true; }

private:
    /// House of Graphs' "Chromatic Number: 3".
    bool is_invariant() const {
        return !layout_.column_names &&
               std::any_of(cells_.begin(), cells_.end(),
                           [](std::string_view cell) { return cell.find(':') != cell.npos; });
    }

    void unpack() {
        if (cells_.size() != 1 || !is_packed_row(cells_[0])) return;
        const std::string_view packed = cells_[0];
        vertex_limit.check(packed.size());
        cells_.clear();
        for (std::size_t at = 0; at < packed.size(); ++at) cells_.push_back(packed.substr(at, 1));
    }

    /// In a table with names on both sides, an empty cell is 0. R may number the rows instead.
    void take_name(const NameTable& names, Vertex row) {
        const std::string name = spelling_of(cells_[0]);
        const bool numbered =
            name == std::to_string(row + 1) && !names.find(name) && !is_number(names[row]);
        const bool alike =
            reading_.options.merge_names == true && look_of(name) == look_of(names[row]);
        if (name != names[row] && !numbered && !alike) {
            throw InputError(fmt::format("this row is {}, but its column is {}", in_quotes(name),
                                         in_quotes(names[row])));
        }
        cells_.erase(cells_.begin());
        if (cells_.size() < names.size() && !table_.by_spaces()) cells_.resize(names.size());
    }

    void read_row(Graph& graph, Vertex row) {
        if (cells_.size() != graph.vertices) {
            throw InputError(fmt::format("this row has {} entries, but the matrix has {} columns",
                                         cells_.size(), graph.vertices));
        }
        const std::size_t start = graph.edges.size();
        for (Vertex column = 0; column < graph.vertices; ++column) {
            const std::string_view entry = cells_[column];
            const bool none = entry == "0" || (entry.empty() && layout_.row_names);
            const std::uint64_t count = none ? 0 : edges_for(entry, reading_);
            if (graph.directed || column >= row) {
                edge_limit.check(graph.edges.size() + count);
                for (std::uint64_t copy = 0; copy < count; ++copy)
                    graph.edges.push_back({row, column});
                if (column == row) row_starts_.push_back(graph.edges.size());
                continue;
            }
            // Each earlier row has a cursor at its first edge that no later row has matched yet.
            std::size_t& cursor = row_starts_[column];
            const std::size_t first = cursor;
            while (cursor < start && graph.edges[cursor] == Edge{column, row}) ++cursor;
            if (count == cursor - first) continue;
            throw InputError(
                fmt::format("the matrix is not symmetric: row {0}, column {1} differs from row "
                            "{1}, column {0}; --directed reads a row as the arcs from its vertex",
                            row + 1, column + 1));
        }
    }

    Reading& reading_;
    Table table_;
    MatrixLayout layout_;
    Cells cells_;
    std::vector<std::size_t> row_starts_;
    bool started_ = false;
};

}  // namespace

std::unique_ptr<Parser> open_matrix(Reading& reading) {
    return std::make_unique<MatrixParser>(reading);
}

}  // namespace lastmove::io
