// Siegel, "Combinatorial Game Theory", section II.7.
#include <algorithm>
#include <unordered_map>

#include "values/theory.hpp"

namespace lastmove::values {
namespace {

class AtomicWeights {
public:
    explicit AtomicWeights(Arithmetic& arithmetic) : arithmetic_(arithmetic) {}

    /// In an all-small game every stop is 0.
    std::optional<Ref> of(Ref game) {
        if (game.shift != 0) return std::nullopt;
        const Form& form = *game.form;
        if (form.has_name()) {
            remote_ = std::max(remote_, (form.nimber | 1) + 1);
            return number(form.ups * one);
        }
        if (const auto known = weights_.find(&form); known != weights_.end()) return known->second;
        descend();
        std::array<std::vector<Ref>, 2> options;
        Number low = -most_number;
        Number high = most_number;
        for (const int side : {left, right}) {
            for (const Ref option : form.options(side)) {
                const std::optional<Ref> weight = of(option);
                if (!weight) return std::nullopt;
                options[side].push_back(shifted(*weight, side == left ? -2 * one : 2 * one));
                if (side == left) low = std::max(low, options[side].back().lower());
                if (side == right) high = std::min(high, options[side].back().upper());
            }
        }
        Ref weight = arithmetic_.make(options[left], options[right]);
        if (weight.is_number() && weight.shift % one == 0) weight = among_integers(game, low, high);
        return weights_.emplace(&form, weight).first->second;
    }

private:
    /// Of the integers strictly between the bounds, the greatest if the game is above a remote
    /// star and the least if it is below one; or else 0.
    Ref among_integers(Ref game, Number low, Number high) {
        const Ref star = arithmetic_.infinitesimal(0, remote_);
        if (arithmetic_.at_most(star, game)) return number((high - 1) & -one);
        if (arithmetic_.at_most(game, star)) return number((low + one) & -one);
        return number(0);
    }

    Arithmetic& arithmetic_;
    /// Above each nimber that has been met.
    int remote_ = 1;
    std::unordered_map<const Form*, Ref> weights_;
};

}  // namespace

std::optional<Ref> atomic_weight(Ref game, Arithmetic& arithmetic) {
    return AtomicWeights(arithmetic).of(game);
}

}  // namespace lastmove::values
