#include "solvers/general_position/engine.hpp"

#include "solvers/general_position/largest.hpp"
#include "solvers/general_position/search.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {
namespace {

template <int Words>
class SearchOfWidth final : public GeneralPositionSearch {
public:
    SearchOfWidth(const Arena& arena, bool misere, Table<2>& table, Context& context)
        : board_(arena, context), search_(board_, misere, table, context), context_(context) {}

    bool has_value(const std::vector<Point>& played, Nimber value) override {
        return run(played, [&](Worker& worker, const Node& node) {
                   return search_.wins(worker, node, value);
               }) == 0;
    }

    Nimber nimber(const std::vector<Point>& played) override {
        return run(played, [&](Worker& worker, const Node& node) {
            return search_.nimber_of(worker, node);
        });
    }

    Point move_to(const std::vector<Point>& played, Nimber value) override {
        return run(played, [&](Worker& worker, const Node& node) {
            return search_.move_to(worker, node, value);
        });
    }

    Point move_within(Worker& worker, const std::vector<Point>& played,
                      const std::vector<Point>& part, bool whole, Nimber value) const override {
        OpenSets<Words> open(board_.size());
        Node node = node_after(played, open);
        for (const Point point : part) node.playable.insert(point);
        board_.open_within(node.playable, played, open);
        // The moves name a whole position, and only its shape names a part.
        if (!whole) node.key = board_.shape_key(node.playable, open);
        return search_.move_to(worker, node, value);
    }

    int most_moves(const std::vector<Point>& played) override {
        return run(played, [&](Worker& worker, const Node& node) {
            return Largest<Words>(board_, context_)
                .most(worker, node.playable, *node.open, node.taken, 0);
        });
    }

private:
    using Node = typename NimberSearch<Words>::Node;

    /// With no point playable yet.
    Node node_after(const std::vector<Point>& played, const OpenSets<Words>& open) const {
        const Bits<Words> none(board_.size());
        Node node{none, &open, none, board_.arena().root_key()};
        for (const Point point : played) {
            node.taken.insert(point);
            node.key = combined(node.key, board_.arena().move_key(point));
        }
        return node;
    }

    int run(const std::vector<Point>& played, FunctionRef<int(Worker&, const Node&)> ask) {
        OpenSets<Words> open(board_.size());
        Node node = node_after(played, open);
        node.playable = board_.position_after(played, open);
        int answer = 0;
        context_.run([&](Worker& worker) { answer = ask(worker, node); });
        return answer;
    }

    Board<Words> board_;
    NimberSearch<Words> search_;
    Context& context_;
};

}  // namespace

std::unique_ptr<GeneralPositionSearch> make_engine(const Arena& arena, bool misere, Table<2>& table,
                                                   Context& context) {
    return with_width(context.set_words(arena.size()),
                      [&](auto width) -> std::unique_ptr<GeneralPositionSearch> {
                          return std::make_unique<SearchOfWidth<decltype(width)::value>>(
                              arena, misere, table, context);
                      });
}

}  // namespace lastmove::general_position::LASTMOVE_KERNEL
