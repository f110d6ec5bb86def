#include "solvers/general_position/rook.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace lastmove::general_position {
namespace {

constexpr std::string_view star_forests = "star forests";

/// For one number of unused rows, and for each number of unused columns and each choice of stars:
/// a bit for each number of lone cells, set if the mover loses.
class Losses {
public:
    static constexpr int row_star = 1;
    static constexpr int column_star = 2;

    Losses(std::uint64_t most_columns, std::uint64_t words)
        : words_(words), bits_((most_columns + 1) * 4 * words) {}

    Word* at(std::uint64_t columns, int stars) { return &bits_[(4 * columns + stars) * words_]; }

    /// `fewer` is for one unused row less, or null if there is no unused row.
    void fill(std::uint64_t columns, int stars, Losses* fewer, bool misere) {
        Word* const wins = at(columns, stars);
        std::fill_n(wins, words_, 0);
        // The numbers of lone cells, below 64, with which there is a move.
        Word can_move = 0;
        const auto start_star = [&](const Word* losses) {
            can_move |= ~Word{1};
            wins[0] |= losses[0] << 1;
            for (std::size_t i = 1; i < words_; ++i)
                wins[i] |= losses[i] << 1 | losses[i - 1] >> 63;
        };
        const auto grow_star = [&](const Word* losses) {
            can_move = ~Word{0};
            for (std::size_t i = 0; i < words_; ++i) wins[i] |= losses[i];
        };
        if (columns > 0) {
            start_star(at(columns - 1, stars | row_star));
            if ((stars & row_star) != 0) grow_star(at(columns - 1, stars));
        }
        if (fewer != nullptr) {
            start_star(fewer->at(columns, stars | column_star));
            if ((stars & column_star) != 0) grow_star(fewer->at(columns, stars));
        }
        if (columns > 0 && fewer != nullptr) {
            can_move = ~Word{0};
            const Word* const losses = fewer->at(columns - 1, stars);
            for (std::size_t i = 0; i < words_; ++i) {
                wins[i] |= losses[i] >> 1 | (i + 1 < words_ ? losses[i + 1] << 63 : 0);
            }
        }
        if (misere) wins[0] |= ~can_move;
        if (misere && can_move == 0) std::fill_n(wins, words_, ~Word{0});
        for (std::size_t i = 0; i < words_; ++i) wins[i] = ~wins[i];
    }

private:
    std::size_t words_;
    std::vector<Word> bits_;
};

/// The forest with one more cell, whose row and column hold this many so far. One of them is 0.
StarForest with_cell(StarForest forest, std::uint32_t in_row, std::uint32_t in_column) {
    if (in_row == 0) --forest.unused_rows;
    if (in_column == 0) --forest.unused_columns;
    if (in_row + in_column == 0) ++forest.lone_cells;
    if (in_row + in_column == 1) --forest.lone_cells;
    forest.row_star |= in_row > 0;
    forest.column_star |= in_column > 0;
    return forest;
}

}  // namespace

bool mover_wins(const StarForest& forest, bool misere, Context& context) {
    // The memory goes by the columns, so they are the shorter side.
    if (forest.unused_columns > forest.unused_rows) {
        return mover_wins({forest.unused_columns, forest.unused_rows, forest.lone_cells,
                           forest.column_star, forest.row_star},
                          misere, context);
    }
    // Bits for more lone cells than play can reach are wrong, and never lead to one that it can.
    const std::uint64_t words = (forest.lone_cells + forest.unused_columns) / 64 + 1;
    context.need(saturating_multiply(saturating_add(forest.unused_columns, 1), 64 * words));
    Losses layers[2] = {{forest.unused_columns, words}, {forest.unused_columns, words}};
    std::uint64_t work = 0;
    for (std::uint64_t rows = 0; rows <= forest.unused_rows; ++rows) {
        for (std::uint64_t columns = 0; columns <= forest.unused_columns; ++columns) {
            if (++work % 256 == 0) context.check_limits();
            for (int stars = 0; stars < 4; ++stars) {
                layers[rows % 2].fill(columns, stars, rows > 0 ? &layers[1 - rows % 2] : nullptr,
                                      misere);
            }
        }
    }
    const int stars =
        (forest.row_star ? Losses::row_star : 0) | (forest.column_star ? Losses::column_star : 0);
    const Word* const losses = layers[forest.unused_rows % 2].at(forest.unused_columns, stars);
    return (losses[forest.lone_cells / 64] >> forest.lone_cells % 64 & 1) == 0;
}

PointAnswer on_rook(std::uint64_t rows, std::uint64_t columns, bool misere, Context& context) {
    if (!misere) return any_move(rows % 2 == 1 && columns % 2 == 1, "rook's graph");
    return any_move(mover_wins({rows, columns}, misere, context), star_forests);
}

std::optional<RookBoard> RookBoard::recognise(const Adjacency& graph) {
    if (graph.size() < 4 || graph[0].empty()) return std::nullopt;
    // Vertex 0 is the corner, and its first neighbour tells its row from its column.
    std::vector<Vertex> top_row{0};
    std::vector<Vertex> left_column{0};
    for (const Vertex next : graph[0]) {
        const bool beside = next == graph[0][0] || graph.adjacent(graph[0][0], next);
        (beside ? top_row : left_column).push_back(next);
    }
    if (left_column.size() < 2 || top_row.size() * left_column.size() != graph.size()) {
        return std::nullopt;
    }
    const auto number_lines = [&](const std::vector<Vertex>& border) {
        std::vector<std::uint32_t> line_of(graph.size());
        for (std::uint32_t line = 1; line < border.size(); ++line) {
            for (const Vertex next : graph[border[line]]) line_of[next] = line;
        }
        for (std::uint32_t line = 0; line < border.size(); ++line) line_of[border[line]] = line;
        return line_of;
    };
    RookBoard board;
    board.rows_ = left_column.size();
    board.columns_ = top_row.size();
    board.row_of_ = number_lines(left_column);
    board.column_of_ = number_lines(top_row);

    // That was a guess. It is right if the cells differ and each sees its row and column alone.
    std::vector<bool> filled(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const std::uint32_t row = board.row_of_[vertex];
        const std::uint32_t column = board.column_of_[vertex];
        const auto in_sight = [&](Vertex next) {
            return board.row_of_[next] == row || board.column_of_[next] == column;
        };
        if (filled[row * board.columns_ + column] || graph[vertex].size() != graph[0].size() ||
            !std::all_of(graph[vertex].begin(), graph[vertex].end(), in_sight)) {
            return std::nullopt;
        }
        filled[row * board.columns_ + column] = true;
    }
    return board;
}

PointAnswer RookBoard::solve(const PlacementState& state, bool with_move, Context& context) {
    const bool misere = state.board().misere;
    if (state.taken().empty()) return on_rook(rows_, columns_, misere, context);

    StarForest forest{rows_, columns_};
    std::vector<std::uint32_t> in_row(rows_);
    std::vector<std::uint32_t> in_column(columns_);
    for (const Vertex cell : state.taken()) {
        forest = with_cell(forest, in_row[row_of_[cell]]++, in_column[column_of_[cell]]++);
    }
    const auto wins = [&](const StarForest& position) {
        const auto known = known_.find(position);
        if (known != known_.end()) return known->second;
        const bool found = mover_wins(position, misere, context);
        known_.emplace(position, found);
        return found;
    };
    if (!wins(forest)) return any_move(false, star_forests);
    PointAnswer verdict{.wins = true, .method = star_forests};
    if (!with_move) return verdict;
    for (const Vertex cell : state.playable()) {
        if (wins(with_cell(forest, in_row[row_of_[cell]], in_column[column_of_[cell]]))) continue;
        verdict.move = cell;
        break;
    }
    return verdict;
}

}  // namespace lastmove::general_position
