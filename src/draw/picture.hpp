// A picture as a list of plain shapes, back to front, which every output format can show.
// Lengths are in points.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "draw/point.hpp"

namespace lastmove::drawing {

/// 0xRRGGBB.
using Colour = std::uint32_t;

inline constexpr Colour no_colour = 0xFF000000;
inline constexpr Colour white = 0xFFFFFF;
inline constexpr Colour ink = 0x1B1F24;
inline constexpr Colour grey = 0x6B7380;
inline constexpr Colour faint = 0xC9CED6;
inline constexpr Colour paper = 0xF1F3F5;

/// `share` of the way from one colour to the other.
Colour blend(Colour from, Colour to, double share);
/// Ink or white, whichever is easier to read on this.
Colour readable_on(Colour background);

enum class Dash : std::uint8_t { solid, dashed, dotted };

struct Paint {
    Colour fill = no_colour;
    Colour stroke = no_colour;
    double width = 1;
    Dash dash = Dash::solid;
};

/// A start, and three points for each cubic Bézier piece.
struct Curve {
    std::vector<Point> points;
    Paint paint;
};

/// Closed if it is filled.
struct Polygon {
    std::vector<Point> points;
    Paint paint;
};

/// With corners of half its height, a disc or a capsule.
struct Box {
    Point centre;
    Point size;
    double corner = 0;
    Paint paint;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Text {
    /// Halfway up the letters.
    Point at;
    std::string text;
    double size = 11;
    Colour colour = ink;
    Anchor anchor = Anchor::middle;
    bool bold = false;
    /// Reads from the bottom up.
    bool upward = false;
};

/// An estimate, on the wide side, as the font is the viewer's.
double text_width(std::string_view text, double size);

/// What a shape is part of. A document can restyle each of these in TikZ.
enum class Role : std::uint8_t { other, vertex, edge, label, badge, gadget, legend };

class Picture {
public:
    struct Tag {
        Role role;
        /// Of the Box that is a vertex: its number.
        std::optional<std::uint32_t> vertex;
    };
    using Shape = std::variant<Curve, Polygon, Box, Text>;

    /// Gives the shapes that follow a role, unless they are the legend's.
    void begin(Role role) { role_ = role_ == Role::legend ? role_ : role; }
    void end_legend() { role_ = Role::other; }
    Role role() const { return role_; }
    void add_vertex(std::uint32_t vertex, const Box& box);
    void add_label(Text text);

    void add(Curve curve);
    void add(Polygon polygon);
    void add(const Box& box);
    /// Takes any bytes: what cannot be shown is spelt out.
    void add(Text text);
    void add_line(Point from, Point to, const Paint& paint) { add(Polygon{{from, to}, paint}); }
    void add_disc(Point centre, double radius, const Paint& paint) {
        add(Box{centre, {2 * radius, 2 * radius}, radius, paint});
    }

    const std::vector<Shape>& shapes() const { return shapes_; }
    const std::vector<Tag>& tags() const { return tags_; }
    Picture without_legend() const;
    /// Corners of a box round all the shapes.
    Point low() const { return low_; }
    Point high() const { return high_; }

private:
    void cover(Point centre, Point size);

    void keep(Shape shape);

    std::vector<Shape> shapes_;
    std::vector<Tag> tags_;
    Role role_ = Role::other;
    Point low_;
    Point high_;
    bool empty_ = true;
};

}  // namespace lastmove::drawing
