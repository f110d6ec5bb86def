#include "draw/node_signs.hpp"

#include "base/text.hpp"

namespace lastmove::drawing {
namespace {

void add_plate(Picture& picture, Point at, const std::string& text) {
    picture.add(Box{at, {text_width(text, 8.5) + 6, 11.5}, 2, {white, grey, 0.8}});
    picture.add(Text{at, text, 8.5});
}

}  // namespace

void add_set_tags(Picture& picture, Legend& legend, const Diagram& diagram, const Node& node,
                  Point at, double spacing) {
    for (const std::size_t set : node.sets.all) {
        const SetLook& look = diagram.sets[set];
        const bool token = look.style == Style::token;
        if (token ? look.tag.empty() : look.style != Style::filled || set == node.sets.main)
            continue;
        const auto tag = [look](Picture& target, Point centre) {
            add_tag(target, centre, look.tag, look.colour, ink);
        };
        tag(picture, at);
        at.y += spacing;
        const bool moves_next = token && look.owner == diagram.to_move;
        const std::string meaning = look.caption + (moves_next ? ", to move" : "");
        // A whole name is too wide for a sample.
        token&& look.tag.size() == 1 ? legend.add(meaning, tag)
                                     : legend.add_disc(meaning, {look.colour, ink});
    }
}

void add_numbers(Picture& picture, Legend& legend, const Diagram& diagram, const Node& node,
                 Point at) {
    if (node.numbers.empty()) return;
    add_plate(picture, at, numbers_text(node));
    const std::string names = joined(diagram.vertex_numbers, "/");
    const bool has_initial = !names.empty() && names[0] >= 'A' && names[0] <= 'z';
    legend.add(names, [initial = has_initial ? names.substr(0, 1) : "n"](
                          Picture& target, Point centre) { add_plate(target, centre, initial); });
}

void explain_ring(Legend& legend, const Diagram& diagram, const Node& node, const Paint& ring) {
    for (const std::size_t set : node.sets.all) {
        if (diagram.sets[set].tag.empty()) legend.add_disc(diagram.sets[set].caption, ring);
    }
}

void explain_values(Legend& legend, const Diagram& diagram) {
    std::vector<Badge> badges;
    for (const Node& node : diagram.nodes) {
        if (node.badge) badges.push_back(*node.badge);
    }
    for (const Link& link : diagram.links) {
        for (const auto& badge : link.badges) {
            if (badge) badges.push_back(*badge);
        }
    }
    for (const auto& [move, badge] : diagram.other_moves) badges.push_back(badge);
    legend.add_badges(std::move(badges), diagram.badges_of, diagram.to_move);
    for (const auto& [move, badge] : diagram.other_moves) legend.add_badge(move, badge);
    legend.add_numbers(diagram.numbers);
}

}  // namespace lastmove::drawing
