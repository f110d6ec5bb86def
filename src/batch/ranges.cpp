#include "batch/ranges.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

constexpr Limit cell_limit{1'000'000, "cells"};

}  // namespace

class CellSource final : public Source {
public:
    CellSource(RangedFamily family, ReadOptions options)
        : family_(std::move(family)), options_(std::move(options)) {}

    std::optional<Position> next() override {
        if (family_.is_list()) {
            return opened_ < family_.cells() ? std::optional((*family_.listed_)[opened_++])
                                             : std::nullopt;
        }
        try {
            while (true) {
                if (auto position = cell_ ? cell_->next() : std::nullopt) {
                    setup_.apply(*position);
                    if (!setup_.settings.empty()) position->name = family_.member(opened_ - 1);
                    return position;
                }
                cell_.reset();
                if (opened_ == family_.cells()) return std::nullopt;
                cell_ = open_source(take_settings(family_.member(opened_++)), options_);
            }
        } catch (const InputError& error) {
            throw InputError(error.cause(), name(), line());
        }
    }

    std::string name() const override { return family_.text(); }
    std::size_t line() const override { return opened_; }

private:
    /// Keeps the settings that end the text, and returns the family before them.
    std::string take_settings(std::string text) {
        for (std::size_t equals = 0; (equals = text.rfind('=')) != std::string::npos;) {
            const std::size_t space = text.rfind(' ', equals);
            if (space == std::string::npos) break;
            setup_.settings[text.substr(space + 1, equals - space - 1)] = text.substr(equals + 1);
            text.erase(space);
        }
        return text;
    }

    Setup setup_;
    RangedFamily family_;
    ReadOptions options_;
    std::unique_ptr<Source> cell_;
    std::size_t opened_ = 0;
};

RangedFamily::RangedFamily(std::string file, std::vector<Position> listed)
    : text_(std::move(file)),
      pieces_(2),
      ranges_{{1, listed.size()}},
      listed_(std::make_shared<const std::vector<Position>>(std::move(listed))) {
    cell_limit.check(listed_->size());
}

RangedFamily::RangedFamily(const std::string& text) : text_(text) {
    constexpr std::string_view digits = "0123456789";
    std::string_view rest = text;
    std::uint64_t count = 1;
    for (auto dots = rest.find(".."); dots != std::string::npos; dots = rest.find("..")) {
        const std::size_t begin = rest.substr(0, dots).find_last_not_of(digits) + 1;
        const auto end_of = [&](std::size_t from) {
            return std::min(rest.find_first_not_of(digits, from), rest.size());
        };
        std::size_t end = end_of(dots + 2);
        const auto first = parse_natural(rest.substr(begin, dots - begin));
        const auto last = parse_natural(rest.substr(dots + 2, end - dots - 2));
        std::optional<std::uint64_t> step = 1;
        if (rest.substr(end).starts_with("..")) {
            step = parse_natural(rest.substr(end + 2, end_of(end + 2) - end - 2));
            end = end_of(end + 2);
        }
        const bool in_fraction =
            (begin > 0 && rest[begin - 1] == '.') || rest.substr(end).starts_with('.');
        if (!first || !last || step.value_or(0) == 0 || in_fraction) {
            throw InputError(
                "a range is two whole numbers, as in 1..20, and then perhaps a step, as in "
                "1..19..2",
                text);
        }
        if (*first > *last) {
            throw InputError(
                "the range " + std::string(rest.substr(begin, end - begin)) + " runs backwards",
                text);
        }
        count = saturating_multiply(count, saturating_add((*last - *first) / *step, 1));
        pieces_.emplace_back(rest.substr(0, begin));
        ranges_.push_back({*first, *last, *step});
        rest.remove_prefix(end);
    }
    pieces_.emplace_back(rest);
    if (ranges_.size() > 2) throw InputError("a table has at most two ranges", text);
    cell_limit.check(count);
}

void RangedFamily::require_some_position(const ReadOptions& options) const {
    std::optional<InputError> first;
    for (const auto all = source(options); all->line() < cells();) {
        try {
            all->next();
            return;
        } catch (const InputError& error) {
            if (!first) first = error;
        }
    }
    throw InputError(first.value().cause(), text_);
}

std::string RangedFamily::axis(std::size_t range) const {
    const std::string& before = pieces_[range];
    if (!before.ends_with('=')) return range + 1 == ranges_.size() ? "N" : "M";
    const std::size_t begin = before.rfind(' ') + 1;
    return before.substr(begin, before.size() - begin - 1);
}

std::string RangedFamily::pattern() const {
    if (is_list()) return text_;
    std::string text = pieces_[0];
    for (std::size_t i = 1; i < pieces_.size(); ++i) {
        text += (i == ranges_.size() ? "N" : "M") + pieces_[i];
    }
    return text;
}

std::size_t RangedFamily::cells() const {
    std::size_t count = 1;
    for (const Range& range : ranges_) count *= range.size();
    return count;
}

std::vector<std::uint64_t> RangedFamily::parameters(std::size_t cell) const {
    std::vector<std::uint64_t> values(ranges_.size());
    for (std::size_t i = ranges_.size(); i-- > 0; cell /= ranges_[i].size()) {
        values[i] = ranges_[i].first + cell % ranges_[i].size() * ranges_[i].step;
    }
    return values;
}

std::string RangedFamily::member(std::size_t cell) const {
    if (is_list()) {
        const std::string& name = (*listed_)[cell].name;
        return name.empty() ? std::to_string(cell + 1) : name;
    }
    const auto values = parameters(cell);
    std::string text = pieces_[0];
    for (std::size_t i = 0; i < values.size(); ++i) {
        text += std::to_string(values[i]) + pieces_[i + 1];
    }
    return text;
}

std::unique_ptr<Source> RangedFamily::source(const ReadOptions& options) const {
    return std::make_unique<CellSource>(*this, options);
}

}  // namespace lastmove
