#include <algorithm>
#include <map>

#include "draw/node_signs.hpp"
#include "draw/pictures.hpp"
#include "draw/routes.hpp"

namespace lastmove::drawing {
namespace {

constexpr Paint closed_paint{white, 0xB4BAC4, 1, Dash::dashed};
constexpr Paint token_ring{.stroke = ink, .width = 2.6};

class GraphPainter {
public:
    GraphPainter(const Diagram& diagram, Arrangement arranged)
        : diagram_(diagram), arranged_(std::move(arranged)) {
        std::vector<std::string> gadgets;
        for (const Node& node : diagram.nodes) gadgets.push_back(node.gadget);
        for (const Link& link : diagram.links) {
            if (!link.gadget.empty()) gadgets.push_back(link.gadget);
        }
        colours_ = gadget_colours(gadgets);
        complete_routes(diagram, arranged_);
    }

    Picture paint() && {
        picture_.begin(Role::gadget);
        for (const Group& group : arranged_.groups) {
            if (group.gadget.empty()) continue;
            arranged_.grouping == Grouping::boxes ? add_box(group)
                                                  : add_arc(group.gadget, group.members);
        }
        picture_.begin(Role::edge);
        for (const Status status : {Status::closed, Status::open, Status::filled}) {
            for (std::size_t index = 0; index < diagram_.links.size(); ++index) {
                if (diagram_.links[index].sets.status == status) add_link(index);
            }
        }
        picture_.begin(Role::other);
        for (const Group& group : arranged_.groups) {
            if (arranged_.grouping == Grouping::boxes && !group.gadget.empty()) add_title(group);
        }
        for (Vertex vertex = 0; vertex < diagram_.nodes.size(); ++vertex) add_node(vertex);
        for (std::size_t index = 0; index < diagram_.links.size(); ++index) add_link_signs(index);
        explain_values(legend_, diagram_);
        legend_.draw_below(picture_);
        return std::move(picture_);
    }

private:
    Colour colour_of_gadget(const std::string& gadget, Colour otherwise) const {
        return gadget.empty() ? otherwise : colours_.at(gadget);
    }

    void add_box(const Group& group) {
        const Colour colour = colours_.at(group.gadget);
        picture_.add(Box{(group.low + group.high) * 0.5,
                         group.high - group.low,
                         8,
                         {blend(colour, white, 0.9), blend(colour, white, 0.6), 0.8}});
    }

    void add_title(const Group& group) {
        const Colour colour = colours_.at(group.gadget);
        const double width = text_width(group.gadget, 9);
        const Point at{group.low.x + 7, group.title_below ? group.high.y - 11 : group.low.y + 11};
        picture_.add(
            Box{at + Point{width / 2, 0}, {width + 2, 12}, 2, {blend(colour, white, 0.9)}});
        picture_.add(Text{at, group.gadget, 9.5, blend(colour, ink, 0.3), Anchor::start, true});
    }

    void add_arc(const std::string& gadget, const std::vector<Vertex>& members) {
        const Colour colour = colours_.at(gadget);
        Polygon band{{}, {.stroke = blend(colour, white, 0.85), .width = 40}};
        Point sum;
        double widest = 0;
        for (const Vertex vertex : members) {
            band.points.push_back(arranged_.nodes[vertex]);
            sum = sum + arranged_.nodes[vertex];
            widest = std::max(widest, node_width(diagram_.nodes[vertex]));
        }
        band.points.push_back(band.points.back() + Point{0.1, 0});
        const Point outward = sum.unit();
        const Point clearance{widest / 2 + 14 + text_width(gadget, 10) / 2, 32};
        const Point at = outward * band.points[0].length() +
                         Point{outward.x * clearance.x, outward.y * clearance.y};
        for (const Point point : band.points) picture_.add_disc(point, 20, {band.paint.stroke});
        picture_.add(std::move(band));
        picture_.add(Text{at, gadget, 9.5, blend(colour, ink, 0.3), Anchor::middle, true});
    }

    Paint link_paint(const Link& link) {
        if (link.sets.status == Status::filled) {
            const SetLook& look = diagram_.sets[link.sets.main];
            legend_.add_line(look.caption, {.stroke = look.colour, .width = 7});
            // An edge that is in one set with both its ends is drawn as a domino.
            const auto in_set = [&](Vertex end) {
                return std::ranges::count(diagram_.nodes[end].sets.all, link.sets.main) > 0;
            };
            const bool domino = in_set(link.from) && in_set(link.to);
            return {.stroke = look.colour, .width = domino ? node_height + 1 : 4.5};
        }
        if (link.sets.status == Status::closed) {
            const Paint paint{.stroke = 0xB4BAC4, .dash = Dash::dashed};
            if (diagram_.plays_edges)
                legend_.add_line(diagram_.sets[link.sets.main].caption, paint);
            return paint;
        }
        const auto best = std::max(
            link.badges[0], link.badges[1],
            [](const auto& a, const auto& b) { return b && (!a || a->outcome < b->outcome); });
        if (best) return {.stroke = colour_of(best->outcome), .width = 2.8};
        const std::string& gadget = diagram_.nodes[link.from].gadget;
        const bool inside = gadget == diagram_.nodes[link.to].gadget;
        const Colour plain = colour_of_gadget(inside ? gadget : "", 0x5A626E);
        if (link.length > 1) {
            legend_.add_line("a path of so many edges", {.stroke = 0x5A626E, .width = 2.2});
            return {.stroke = colour_of_gadget(link.gadget, plain), .width = 2.2};
        }
        if (inside) return {.stroke = plain, .width = 1.1};
        if (arranged_.grouping != Grouping::arcs) return {.stroke = grey, .width = 0.9};
        return {.stroke = blend(colour_of_gadget(gadget, plain), white, 0.35), .width = 0.7};
    }

    void add_link(std::size_t index) {
        const Link& link = diagram_.links[index];
        const Paint paint = link_paint(link);
        Route route = arranged_.routes[index];
        if (diagram_.directed) {
            const Node& node = diagram_.nodes[link.to];
            const Point centre = arranged_.nodes[link.to];
            const double clear = node.token ? 4.5 : 0.8;
            const double length = 5.5 + 1.3 * paint.width;
            const Point tip = ending_at(route, centre, node, clear).back();
            route = ending_at(std::move(route), centre, node, clear + length - 1);
            const Point back = (route.back() - tip).unit() * length;
            const Point wing = back.normal() * 0.42;
            picture_.add(Polygon{{tip, tip + back + wing, tip + back - wing}, {paint.stroke}});
        }
        picture_.add(Curve{std::move(route), paint});
    }

    void add_link_signs(std::size_t index) {
        const Link& link = diagram_.links[index];
        const Route& route = arranged_.routes[index];
        if (const std::string text = link_text(link); !text.empty()) {
            const bool placed = !arranged_.texts.empty();
            const Point at = placed ? arranged_.texts[index] : point_on(route, 0.5);
            if (!placed || diagram_.nodes[link.from].gadget != diagram_.nodes[link.to].gadget)
                picture_.add(Box{at, {text_width(text, 9.5) + 4, 12}, 3, {white}});
            picture_.add(Text{at, text, 9.5, link.sets.status == Status::closed ? grey : ink});
        }
        const bool alone = !link.badges[0] != !link.badges[1] && link_text(link).empty();
        for (const int end : {0, 1}) {
            if (!link.badges[end]) continue;
            // The badge of a slide stands by the vertex that it leaves.
            const Vertex left = end == 0 ? link.from : link.to;
            Route towards = route;
            if (end == 0) std::ranges::reverse(towards);
            const Point near =
                ending_at(towards, arranged_.nodes[left], diagram_.nodes[left], 16).back();
            add_badge(picture_, alone ? point_on(route, 0.5) : near, *link.badges[end]);
        }
    }

    void add_node(Vertex vertex) {
        const Node& node = diagram_.nodes[vertex];
        const Point centre = arranged_.nodes[vertex];
        const Point size{node_width(node), node_height};
        const Colour stroke = colour_of_gadget(node.gadget, ink);
        Paint paint{white, stroke, 1.2};
        if (arranged_.grouping == Grouping::none && !node.gadget.empty()) {
            paint.fill = blend(stroke, white, 0.7);
            legend_.add_disc(node.gadget.substr(0, node.gadget.find(' ')), paint);
        }
        if (node.badge) paint.fill = colour_of(node.badge->outcome);
        if (node.sets.status != Status::open) {
            const SetLook& look = diagram_.sets[node.sets.main];
            const bool filled = node.sets.status == Status::filled;
            paint = filled ? Paint{look.colour, look.colour} : closed_paint;
            legend_.add_disc(look.caption, paint);
        }
        if (node.token) {
            picture_.add(Box{centre, size + Point{7, 7}, node_height / 2 + 3.5, token_ring});
            explain_ring(legend_, diagram_, node, token_ring);
        }
        picture_.add_vertex(vertex, Box{centre, size, node_height / 2, paint});
        picture_.add_label(
            Text{centre, node.label, 10,
                 node.sets.status == Status::closed ? 0x8A929E : readable_on(paint.fill)});
        const Point reach{size.x / 2, node_height / 2};
        if (node.badge) add_badge(picture_, centre + Point{reach.x, -reach.y}, *node.badge);
        add_set_tags(picture_, legend_, diagram_, node, centre - reach, 2 * reach.y);
        add_numbers(picture_, legend_, diagram_, node, centre + reach);
    }

    const Diagram& diagram_;
    Arrangement arranged_;
    std::map<std::string, Colour> colours_;
    Picture picture_;
    Legend legend_;
};

}  // namespace

Picture graph_picture(const Diagram& diagram, Arrangement arranged) {
    return GraphPainter(diagram, std::move(arranged)).paint();
}

}  // namespace lastmove::drawing
