// Canonical forms from the plain rules of any partizan game.
#include <algorithm>
#include <map>

#include "games/sides.hpp"
#include "lastmove/error.hpp"
#include "solvers/values/valuer.hpp"

namespace lastmove {
namespace {

class PlainValuer final : public Valuer {
public:
    struct Part {
        /// With Left to move.
        std::unique_ptr<State> state;
        Key<2> key;
        const Part* parent;
        /// That which led here, with its player.
        Move move;
        std::size_t depth;
        /// The last part above it whose depth is 0 or a power of two.
        const Part* milestone;
        static constexpr bool negated = false;
    };
    using Options = value::Options<Part>;

    PlainValuer(const Position& position, value::Space& space)
        : left_(left_player(game_of(position), position).value()),
          space_(space),
          table_(space.context().table<2>(0.5)) {}

    values::Ref value(const State& state) override {
        return value::of_position(*this, space_, [&](Options& options) {
            options.parts.add(part_of(state));
            options.close(values::left);
        });
    }

    Table<2>& table() const { return table_; }

    void list(Worker& worker, const Part& part, Options& options) const {
        for (const int side : {values::left, values::right}) {
            const Player mover = side == values::left ? left_ : other(left_);
            const std::unique_ptr<State> state = with_mover(*part.state, mover);
            const std::vector<Move> moves = state->moves();
            if (moves.empty() && state->result() != win_for(other(mover)))
                throw InputError("this game has no value: a player with no move need not lose");
            worker.tick(moves.size() + 1);
            for (const Move& move : moves) {
                options.parts.add(child(part, *state, move));
                options.close(side);
            }
        }
    }

private:
    Part part_of(const State& state) const {
        std::unique_ptr<State> own = with_mover(state, left_);
        Fingerprint fingerprint;
        add_text(fingerprint, own->key());
        return {std::move(own), fingerprint.key(), nullptr, {}, 0, nullptr};
    }

    static std::vector<const Part*> parts_down_to(const Part& last) {
        std::vector<const Part*> parts;
        for (const Part* part = &last; part != nullptr; part = part->parent) parts.push_back(part);
        std::reverse(parts.begin(), parts.end());
        return parts;
    }

    Part child(const Part& part, const State& state, const Move& move) const {
        const Move label = (state.to_move() == left_ ? "L:" : "R:") + move;
        const std::unique_ptr<State> played = state.clone();
        try {
            played->play(move);
        } catch (const InputError& error) {
            std::vector<Move> line;
            for (const Part* above : parts_down_to(part)) line.push_back(above->move);
            line.erase(line.begin());
            line.push_back(label);
            throw on_line(error, line);
        }
        if (played->to_move() == state.to_move())
            throw InputError("this game has no value: its turns do not alternate");
        Part next = part_of(*played);
        next.parent = &part;
        next.move = label;
        next.depth = part.depth + 1;
        next.milestone = (part.depth & (part.depth - 1)) == 0 ? &part : part.milestone;
        if (next.key == next.milestone->key) refuse_repetition(next);
        return next;
    }

    /// Play may end whenever turns alternate, and yet go on for ever in a sum.
    [[noreturn]] static void refuse_repetition(const Part& last) {
        const std::vector<const Part*> parts = parts_down_to(last);
        std::map<Key<2>, std::size_t> depths;
        std::vector<Move> line;
        while (depths.emplace(parts[line.size()]->key, line.size()).second)
            line.push_back(parts[line.size() + 1]->move);
        throw InputError("this game has no value, since " +
                         endless_play(line, depths[parts[line.size()]->key]).cause());
    }

    Player left_;
    value::Space& space_;
    Table<2>& table_;
};

}  // namespace

std::unique_ptr<Valuer> plain_valuer(const Position& position, value::Space& space) {
    return std::make_unique<PlainValuer>(position, space);
}

}  // namespace lastmove
