#include "draw/node_signs.hpp"
#include "draw/pictures.hpp"

namespace lastmove::drawing {
namespace {

void add_cross(Picture& picture, Point at) {
    const Paint paint{.stroke = 0x9AA1AC, .width = 1.2};
    picture.add_line(at - Point{3.5, 3.5}, at + Point{3.5, 3.5}, paint);
    picture.add_line(at - Point{3.5, -3.5}, at + Point{3.5, -3.5}, paint);
}

}  // namespace

Picture squares_picture(const Diagram& diagram, const VertexLayout& board) {
    double side = 38;
    for (const Node& node : diagram.nodes) side = std::max(side, 0.7 * node_width(node));
    Picture picture;
    Legend legend;
    for (Vertex vertex = 0; vertex < diagram.nodes.size(); ++vertex) {
        const Node& node = diagram.nodes[vertex];
        const Point centre = board.points[vertex] * side;
        const bool dark = (vertex / board.columns + vertex % board.columns) % 2 == 1;
        Colour fill = dark ? 0xE3E6EB : white;
        picture.add_vertex(vertex, Box{centre, {side, side}, 0, {fill}});
        if (node.badge) {
            fill = colour_of(node.badge->outcome);
            picture.add(Box{centre, {side - 3, side - 3}, 3, {fill}});
            picture.add(Text{.at = centre + Point{0, 3},
                             .text = node.badge->text,
                             .size = node.badge->text.size() > 3 ? 9.5 : 13,
                             .colour = readable_on(fill),
                             .bold = true});
        }
        const Colour small = node.badge ? readable_on(fill) : grey;
        picture.add_label(Text{centre + Point{3.5 - side / 2, 7 - side / 2}, node.label, 7, small,
                               Anchor::start});
        if (node.sets.status == Status::closed) {
            add_cross(picture, centre + Point{0, 2});
            legend.add(diagram.sets[node.sets.main].caption, add_cross);
        } else if (node.sets.status == Status::filled) {
            // The disc would hide the value of a move that plays it, so that goes in the corner.
            const SetLook& look = diagram.sets[node.sets.main];
            picture.add_disc(centre + Point{1, 2}, 10.5, {look.colour});
            legend.add_disc(look.caption, {look.colour});
            if (node.badge)
                add_badge(picture, centre + Point{side / 2 - 9, 9 - side / 2}, *node.badge);
        }
        if (node.token) {
            const Paint ring{node.sets.status == Status::filled ? no_colour : white, ink, 2.6};
            picture.add_disc(centre + Point{1, 2}, 10.5, ring);
            explain_ring(legend, diagram, node, ring);
        }
    }
    const Point size = Point{1.0 * board.columns, 1.0 * board.rows} * side;
    picture.add(Box{(size - Point{side, side}) * 0.5, size, 0, {.stroke = ink, .width = 1.2}});
    for (Vertex vertex = 0; vertex < diagram.nodes.size(); ++vertex) {
        const Node& node = diagram.nodes[vertex];
        const Point centre = board.points[vertex] * side;
        add_set_tags(picture, legend, diagram, node, centre + Point{1, 2}, 12);
        add_numbers(picture, legend, diagram, node, centre + Point{side / 2 - 7, side / 2 - 7});
    }
    explain_values(legend, diagram);
    legend.draw_below(picture);
    return picture;
}

}  // namespace lastmove::drawing
