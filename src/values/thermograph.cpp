// Siegel, "Combinatorial Game Theory", section II.5. Each wall is held as what the stop is worth to
// its own side, so that both fall as the tax rises, and one piece of code serves both.
#include <algorithm>
#include <unordered_map>

#include "values/notation.hpp"
#include "values/theory.hpp"

namespace lastmove::values {
namespace {

/// From this tax up to that of the next piece, the worth is `base + slope * tax`.
struct Piece {
    Number from;
    Number base;
    int slope;

    Number at(Number tax) const { return base + slope * tax; }
};

using Wall = std::vector<Piece>;

void extend(Wall& wall, const Piece& piece) {
    if (!wall.empty() && wall.back().from == piece.from) wall.pop_back();
    if (wall.empty() || wall.back().slope != piece.slope) wall.push_back(piece);
}

/// Calls `visit(one, other, from, end)` for each stretch on which both walls are straight.
template <class Visit>
void for_each_stretch(const Wall& a, const Wall& b, const Visit& visit) {
    for (auto mine = a.begin(), theirs = b.begin();;) {
        const Number my_end = mine + 1 == a.end() ? INT64_MAX : mine[1].from;
        const Number their_end = theirs + 1 == b.end() ? INT64_MAX : theirs[1].from;
        const Number end = std::min(my_end, their_end);
        visit(*mine, *theirs, std::max(mine->from, theirs->from), end);
        if (end == INT64_MAX) return;
        if (my_end == end) ++mine;
        if (their_end == end) ++theirs;
    }
}

/// The slopes of both are 0 and -1.
Wall greater_of(const Wall& a, const Wall& b) {
    Wall greater;
    for_each_stretch(a, b, [&](Piece ahead, Piece behind, Number from, Number end) {
        if (ahead.at(from) < behind.at(from)) std::swap(ahead, behind);
        extend(greater, {from, ahead.base, ahead.slope});
        const Number crossing = ahead.base - behind.base;
        if (behind.slope > ahead.slope && crossing < end)
            extend(greater, {crossing, behind.base, behind.slope});
    });
    return greater;
}

class Walls {
public:
    const std::array<Wall, 2>& of(const Form& form) {
        if (const auto known = walls_.find(&form); known != walls_.end()) return known->second;
        descend();
        std::array<Wall, 2> walls{scaffold(form, left), scaffold(form, right)};
        Number meeting = INT64_MAX;
        Number mean = 0;
        for_each_stretch(walls[left], walls[right], [&](Piece a, Piece b, Number from, Number end) {
            const Number gap = a.at(from) + b.at(from);
            const int speed = -a.slope - b.slope;
            if (meeting != INT64_MAX || (gap > 0 && (speed == 0 || from + gap / speed > end)))
                return;
            meeting = gap > 0 ? from + gap / speed : from;
            mean = a.at(meeting);
        });
        if (meeting % 2 != 0) refuse_fine_number();
        for (const int side : {left, right}) {
            std::erase_if(walls[side], [&](const Piece& piece) { return piece.from >= meeting; });
            // This piece is kept even where the wall is upright already, as it has the temperature.
            walls[side].push_back({meeting, side == left ? mean : -mean, 0});
        }
        return walls_.emplace(&form, std::move(walls)).first->second;
    }

private:
    /// What the side gets by its best move, less the tax.
    Wall scaffold(const Form& form, int side) {
        Wall best;
        for (const Ref option : form.options(side)) {
            const Number shift = side == left ? option.shift : -option.shift;
            Wall wall;
            for (const Piece& piece : of(*option.form)[1 - side])
                extend(wall, {piece.from, shift - piece.base, -piece.slope - 1});
            best = best.empty() ? wall : greater_of(best, wall);
        }
        return best;
    }

    std::unordered_map<const Form*, std::array<Wall, 2>> walls_{
        {&zero, {Wall{{0, 0, 0}}, Wall{{0, 0, 0}}}}};
};

}  // namespace

Thermograph thermograph(Ref game) {
    const std::array<Wall, 2> walls = Walls().of(*game.form);
    Thermograph graph;
    for (const Piece& piece : walls[left])
        graph.left.push_back({dyadic(piece.from), dyadic(game.shift + piece.at(piece.from))});
    for (const Piece& piece : walls[right])
        graph.right.push_back({dyadic(piece.from), dyadic(game.shift - piece.at(piece.from))});
    graph.mean = graph.left.back().stop;
    graph.temperature =
        game.is_number() ? Dyadic{-1, graph.mean.denominator} : graph.left.back().tax;
    return graph;
}

}  // namespace lastmove::values
