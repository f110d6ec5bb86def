// The key under a picture.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "draw/badges.hpp"

namespace lastmove::drawing {

/// What the badges of a picture stand for.
enum class BadgesOf : std::uint8_t { moves, starts, start_pairs };

class Legend {
public:
    /// Draws a sample, at most 20 points wide, round a point.
    using Sample = std::function<void(Picture&, Point)>;

    /// A meaning that is there already is not added again.
    void add(const std::string& meaning, Sample sample);
    void add_disc(const std::string& meaning, const Paint& paint);
    void add_line(const std::string& meaning, const Paint& paint);
    void add_badge(const std::string& meaning, const Badge& badge);
    /// As "name = value".
    void add_numbers(const std::vector<NamedNumber>& numbers);
    /// Explains each kind of badge among these.
    void add_badges(std::vector<Badge> badges, BadgesOf badges_of, Player player);

    void draw_below(Picture& picture) const;

private:
    std::vector<std::pair<std::string, Sample>> entries_;
};

}  // namespace lastmove::drawing
