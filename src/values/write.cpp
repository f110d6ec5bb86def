#include <algorithm>
#include <numeric>
#include <utility>

#include "values/notation.hpp"

namespace lastmove {

std::string Dyadic::text() const {
    return std::to_string(numerator) + (denominator == 1 ? "" : "/" + std::to_string(denominator));
}

double Dyadic::approximate() const {
    return static_cast<double>(numerator) / static_cast<double>(denominator);
}

namespace values {
namespace {

std::string name_of(Ref game) {
    const auto multiple = [](const char* sign, int count) {
        return count == 0 ? "" : sign + (count == 1 ? "" : std::to_string(count));
    };
    const int ups = game.form->ups;
    return (game.shift != 0 || game.is_number() ? dyadic(game.shift).text() : "") +
           multiple(ups > 0 ? "^" : "v", std::abs(ups)) + multiple("*", game.form->nimber);
}

}  // namespace

Dyadic dyadic(Number number) {
    const Number common = std::gcd(number, one);
    return {number / common, one / common};
}

/// By the stops, and then by the options.
std::strong_ordering Writer::compare(Ref a, Ref b) {
    if (a == b) return std::strong_ordering::equal;
    if (const auto order = std::pair(a.shift, right_stop(a)) <=> std::pair(b.shift, right_stop(b));
        order != 0)
        return order;
    descend();
    // Of two with equal stops, the one with fewer options comes first.
    if (a.form->counts != b.form->counts) return b.form->counts <=> a.form->counts;
    for (const int side : {left, right}) {
        const std::vector<Ref>& mine = sorted(*a.form)[side];
        const auto [own, other] = std::ranges::mismatch(mine, sorted(*b.form)[side]);
        if (own != mine.end()) return compare(*own, *other);
    }
    return std::strong_ordering::equal;
}

const Writer::Sorted& Writer::sorted(const Form& form) {
    if (const auto known = sorted_.find(&form); known != sorted_.end()) return known->second;
    Sorted lists;
    for (const int side : {left, right}) {
        lists[side].assign(form.options(side).begin(), form.options(side).end());
        std::sort(lists[side].begin(), lists[side].end(),
                  [&](Ref a, Ref b) { return std::is_gt(compare(a, b)); });
    }
    return sorted_.emplace(&form, std::move(lists)).first->second;
}

std::vector<Ref> Writer::options(Ref game, int side) {
    if (game.is_number()) {
        const int sign = side == left ? 1 : -1;
        const Number fraction = game.shift & -game.shift & (one - 1);
        if (fraction == 0 && sign * game.shift <= 0) return {};
        return {shifted(game, -sign * (fraction == 0 ? one : fraction))};
    }
    std::vector<Ref> listed = sorted(*game.form)[side];
    for (Ref& option : listed) option = shifted(option, game.shift);
    return listed;
}

bool Writer::append(std::string& out, Ref game, std::size_t most_bytes, int most_depth) {
    if (game.form->has_name() || most_depth == 0) {
        out += game.form->has_name() ? name_of(game) : "...";
        return out.size() <= most_bytes;
    }
    descend();
    for (const int side : {left, right}) {
        char before = side == left ? '{' : '|';
        for (const Ref option : sorted(*game.form)[side]) {
            // One "..." stands for a run of options.
            if (most_depth == 1 && !option.form->has_name() && before == ',' && out.back() == '.')
                continue;
            out += std::exchange(before, ',');
            if (!append(out, shifted(option, game.shift), most_bytes, most_depth - 1)) return false;
        }
    }
    out += '}';
    return out.size() <= most_bytes;
}

std::optional<std::string> Writer::text(Ref game, std::size_t most_bytes, int most_depth) {
    std::string out;
    if (!append(out, game, most_bytes, most_depth)) return std::nullopt;
    return out;
}

}  // namespace values
}  // namespace lastmove
