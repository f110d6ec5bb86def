// The winners from all the starts of many small graphs at once. The graphs have the same states and
// differ only in which moves are legal, so a bit set holds a state's winner in each of them, and
// one pass over the states, from few live vertices to many, solves them all with no search.
#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "games/geography/geography.hpp"
#include "solvers/geography/solver.hpp"

namespace lastmove::geography {
namespace {

class SlicedStarts final : public TinyStarts {
public:
    SlicedStarts(const Position& rules, std::size_t bytes)
        : variant_(variant_named(rules.game).value()), misere_(rules.misere) {
        // Beyond these, a search or a matching for each graph is quicker.
        most_vertices_ = variant_.partizan ? 12 : variant_.free || misere_ ? 16 : 13;
        while (most_vertices_ > 0 && states(most_vertices_) * sizeof(Lanes) > bytes)
            --most_vertices_;
    }

    int most_vertices() const override { return most_vertices_; }

    Lanes first_wins(std::span<const TinyGraph> graphs, bool from_every_start) override {
        slice(graphs);
        const unsigned all = (1U << vertices_) - 1;
        for (unsigned live = 1; live <= all; ++live) {
            if (!variant_.partizan) {
                solve_states(live, live, 0);
                continue;
            }
            for (unsigned rest = live; rest != 0; rest &= rest - 1) {
                solve_states(live, live ^ (rest & -rest), std::countr_zero(rest));
            }
        }
        Lanes some_win;
        Lanes some_loss;
        for (int mine = 0; mine < vertices_; ++mine) {
            for (int theirs = 0; theirs < waiters(vertices_); ++theirs) {
                if (variant_.partizan && mine == theirs) continue;
                const Lanes present = has_vertex_[std::max(mine, theirs)];
                some_win |= present & wins(all, mine, theirs);
                some_loss |= present - wins(all, mine, theirs);
            }
        }
        return from_every_start ? Lanes::full(most_graphs) - some_loss : some_win;
    }

private:
    using Row = std::array<Lanes, TinyGraph::most_vertices>;

    /// With one token, `theirs` is always 0.
    int waiters(int vertices) const { return variant_.partizan ? vertices : 1; }
    std::size_t states(int vertices) const {
        return (std::size_t{1} << vertices) * vertices * waiters(vertices);
    }
    Lanes& wins(unsigned live, int mine, int theirs) {
        return wins_[(live * waiters(vertices_) + theirs) * vertices_ + mine];
    }

    /// A smaller graph is filled up with isolated vertices.
    void slice(std::span<const TinyGraph> graphs) {
        vertices_ = 0;
        has_vertex_ = {};
        has_edge_ = {};
        for (std::size_t lane = 0; lane < graphs.size(); ++lane) {
            const TinyGraph& graph = graphs[lane];
            const auto index = static_cast<int>(lane / 64);
            vertices_ = std::max(vertices_, graph.vertices);
            for (int high = 0; high < graph.vertices; ++high) {
                has_vertex_[high].insert(lane);
                const Word row = graph.neighbours[high];
                for (int low = 0; low < high; ++low) {
                    has_edge_[high][low].word(index) |= (row >> low & 1) << lane % 64;
                }
            }
        }
        for (int high = 0; high < vertices_; ++high) {
            for (int low = 0; low < high; ++low) has_edge_[low][high] = has_edge_[high][low];
        }
        wins_.resize(states(vertices_));
    }

    /// For the mover on each vertex of `open`, which is all of `live` but the waiter's vertex.
    void solve_states(unsigned live, unsigned open, int theirs) {
        std::array<int, TinyGraph::most_vertices> listed;
        int count = 0;
        for (; open != 0; open &= open - 1) listed[count++] = std::countr_zero(open);
        const std::span<const int> places(listed.data(), count);
        // No graph has a loop, so what is read for a token on a deleted vertex is masked out.
        const auto wins_by = [&](int to, int deleted) {
            const unsigned left = live ^ 1U << deleted;
            return has_edge_[to][deleted] -
                   (variant_.partizan ? wins(left, theirs, to) : wins(left, to, 0));
        };
        const auto any_place = [&](const auto& lanes_of) {
            Lanes lanes;
            for (const int place : places) lanes |= lanes_of(place);
            return lanes;
        };
        Row by_entering;
        for (const int to : variant_.free ? places : places.first(0)) {
            by_entering[to] = any_place([&](int deleted) { return wins_by(to, deleted); });
        }
        for (const int mine : places) {
            const Row& exits = has_edge_[mine];
            Lanes won = variant_.free
                            ? any_place([&](int to) { return exits[to] & by_entering[to]; })
                            : any_place([&](int to) { return wins_by(to, mine); });
            if (misere_) won |= has_vertex_[0] - any_place([&](int to) { return exits[to]; });
            wins(live, mine, theirs) = won;
        }
    }

    Variant variant_;
    bool misere_;
    int most_vertices_;
    int vertices_ = 0;
    Row has_vertex_{};
    std::array<Row, TinyGraph::most_vertices> has_edge_{};
    std::vector<Lanes> wins_;
};

}  // namespace

std::unique_ptr<TinyStarts> make_tiny_starts(const Position& rules, std::size_t bytes) {
    return std::make_unique<SlicedStarts>(rules, bytes);
}

}  // namespace lastmove::geography
