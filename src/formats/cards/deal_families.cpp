#include "formats/cards/deal_families.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/card_names.hpp"
#include "core/names.hpp"
#include "core/random.hpp"
#include "formats/cards/cards.hpp"
#include "games/durak/house_rules.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

std::vector<std::uint64_t> read_parameters(const DealFamilyInfo& info, std::string_view text) {
    const std::vector<std::string_view> parts =
        split_outside_quotes(text.substr(info.name.size() + 1), ",");
    const std::size_t most = split_outside_quotes(info.parameters, ",").size();
    const std::size_t least = most - std::ranges::count(info.parameters, '[');
    std::vector<std::uint64_t> numbers;
    for (const std::string_view part : parts) {
        if (const auto number = parse_natural(trimmed(part))) numbers.push_back(*number);
    }
    if (numbers.size() != parts.size() || parts.size() < least || parts.size() > most) {
        throw InputError(fmt::format("{} should be {}:{}, in whole numbers", in_quotes(text),
                                     info.name, info.parameters));
    }
    return numbers;
}

}  // namespace

DealFamily::DealFamily(std::string_view text) {
    const DealFamilyInfo* info = find_deal_family(text);
    if (info == nullptr) throw InputError("there is no family of deals " + in_quotes(text));
    std::vector<std::uint64_t> numbers = read_parameters(*info, text);
    if (info->name == "one-suit") {
        kind_ = Kind::one_suit;
        ranks_ = numbers[0];
        if (ranks_ < 2 || ranks_ > 63) throw InputError("one-suit:N needs N from 2 to 63");
        next_ = 1;
        left_ = (std::uint64_t{1} << ranks_) - 2;
        return;
    }
    attacker_ = numbers[0];
    defender_ = numbers[1];
    if (info->name == "abstract-deals") {
        kind_ = Kind::abstract;
        suits_ = numbers[2];
        ranks_ = numbers[3];
        card_limit.check(saturating_multiply(suits_, ranks_));
        left_ = numbers[4];
        next_ = numbers[5];
        if (numbers.size() > 6) stock_ = numbers[6];
    } else {
        if (info->name == "deal") numbers.insert(numbers.begin() + 2, 1);
        left_ = numbers[2];
        next_ = numbers[3];
        if (numbers.size() > 4) ranks_ = ace + 1 - lowest_rank(numbers[4]);
        if (numbers.size() > 5) stock_ = numbers[5];
    }
    if (suits_ * ranks_ == 0) throw InputError(in_quotes(text) + " has no cards to deal");
    if (saturating_add(saturating_add(attacker_, defender_), stock_) > suits_ * ranks_) {
        throw InputError(fmt::format(
            "{} and {} cards{} cannot be dealt from {}", attacker_, defender_,
            stock_ > 0 ? fmt::format(" and a stock of {}", stock_) : "", suits_ * ranks_));
    }
}

std::optional<Position> DealFamily::next() {
    if (left_ == 0) return std::nullopt;
    --left_;
    return kind_ == Kind::one_suit ? one_suit(next_++) : random_deal(next_++);
}

Position DealFamily::random_deal(std::uint64_t seed) const {
    Position position{.game = default_game(Board::cards).name};
    Deal& deal = position.deal;
    int lowest = 1;
    if (kind_ == Kind::playing) {
        deal = table_rules();
        deal.trump = 0;
        lowest = ace + 1 - static_cast<int>(ranks_);
        position.name = fmt::format("deal:{},{},{}", attacker_, defender_, seed);
        if (ranks_ != 9 || stock_ > 0) position.name += fmt::format(",{}", 4 * ranks_);
    } else {
        for (std::uint64_t suit = 0; suits_ <= 26 && suit < suits_; ++suit) {
            deal.labels.emplace_back(1, static_cast<char>('a' + suit));
        }
        position.name = fmt::format("abstract-deals:{},{},{},{},1,{}", attacker_, defender_, suits_,
                                    ranks_, seed);
    }
    if (stock_ > 0) position.name += fmt::format(",{}", stock_);
    std::vector<int> pack(suits_ * ranks_);
    std::iota(pack.begin(), pack.end(), 0);
    Random(seed).shuffle(pack);
    const int ranks = static_cast<int>(ranks_);
    pack.resize(attacker_ + defender_ + stock_);
    if (stock_ > 0 && deal.trump) {
        // The suits are renamed, so that the last card is a spade.
        const int shift = (4 - pack.back() / ranks) * ranks;
        for (int& card : pack) card = (card + shift) % (4 * ranks);
    }
    for (std::size_t place = attacker_ + defender_; place < pack.size(); ++place) {
        deal.stock.push_back({pack[place] / ranks, lowest + pack[place] % ranks});
    }
    const auto hand = [&](std::uint64_t from, std::uint64_t count) {
        std::vector<Card> cards;
        for (const int card : std::set<int>(pack.data() + from, pack.data() + from + count)) {
            cards.push_back({card / ranks, lowest + card % ranks});
        }
        return cards;
    };
    deal.attacker = hand(0, attacker_);
    deal.defender = hand(attacker_, defender_);
    return position;
}

Position DealFamily::one_suit(std::uint64_t owners) const {
    Position position{.game = default_game(Board::cards).name, .deal = {.labels = {"a"}}};
    for (int rank = 1; rank <= static_cast<int>(ranks_); ++rank, owners >>= 1) {
        ((owners & 1) != 0 ? position.deal.attacker : position.deal.defender).push_back({0, rank});
    }
    position.name = write_hands(position);
    return position;
}

}  // namespace lastmove
