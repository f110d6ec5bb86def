#include "values/value.hpp"

#include <unordered_map>
#include <utility>

#include "lastmove/error.hpp"
#include "platform/stack.hpp"
#include "values/notation.hpp"
#include "values/theory.hpp"

namespace lastmove {
namespace values {
namespace {

constexpr std::int64_t packed_version = 1;
constexpr Nimber most_nimber = 32'767;

/// What `work` returns. It is run again on a large stack if the caller's is too small.
template <class Work>
auto with_room(const Work& work) {
    std::optional<decltype(work())> made;
    if (!fits_some_stack(std::size_t{1} << 30, [&] { made.emplace(work()); }))
        throw LimitError("a value is nested too deeply");
    return *std::move(made);
}

/// The game that `work` makes in a new Store.
template <class Work>
Value made_by(const Work& work) {
    return with_room([&] {
        auto store = std::make_shared<Store>();
        Arithmetic arithmetic(*store);
        const Ref game = work(arithmetic);
        return Value(std::make_shared<const Held>(Held{std::move(store), game}));
    });
}

std::vector<Value> options_of(const Held& held, int side) {
    std::vector<Value> options;
    for (const Ref option : with_room([&] { return Writer().options(held.game, side); }))
        options.emplace_back(std::make_shared<const Held>(Held{held.store, option}));
    return options;
}

/// Lists each form after its options, as its two counts and then the place and shift of each
/// option. Place 0 is that of zero.
class Packer {
public:
    std::vector<std::int64_t> numbers{packed_version, 0};

    std::int64_t place_of(const Form& form) {
        if (const auto known = places_.find(&form); known != places_.end()) return known->second;
        descend();
        std::vector<std::int64_t> own{form.counts[left], form.counts[right]};
        for (const int side : {left, right}) {
            for (const Ref option : form.options(side))
                own.insert(own.end(), {place_of(*option.form), option.shift});
        }
        numbers.insert(numbers.end(), own.begin(), own.end());
        return places_.emplace(&form, places_.size()).first->second;
    }

private:
    std::unordered_map<const Form*, std::int64_t> places_{{&zero, 0}};
};

Ref unpack(std::span<const std::int64_t> rest, Arithmetic& arithmetic) {
    const auto next = [&](std::int64_t least, std::int64_t most, int step = 1) {
        if (rest.empty() || rest[0] < least || rest[0] > most || rest[0] % step != 0)
            throw InputError("this is no packed value, or one of a later release");
        return std::exchange(rest, rest.subspan(1))[0];
    };
    next(packed_version, packed_version);
    const Number shift = next(-most_number, most_number, 2);
    std::vector<Ref> games{number(0)};
    while (!rest.empty()) {
        std::array<std::vector<Ref>, 2> options;
        for (std::vector<Ref>& list : options) list.resize(next(0, most_nimber));
        for (std::vector<Ref>& list : options) {
            for (Ref& option : list) {
                option = games[next(0, std::ssize(games) - 1)];
                option = shifted(option, next(-most_number, most_number, 2));
            }
        }
        games.push_back(arithmetic.make(options[left], options[right]));
    }
    return shifted(games.back(), shift);
}

}  // namespace

Value exported(Ref game) {
    return made_by([&](Arithmetic& arithmetic) { return arithmetic.import(game); });
}

}  // namespace values

using values::Arithmetic;
using values::made_by;
using values::Ref;
using values::with_room;

Value::Value() : Value(of_nimber(0)) {}

Value::Value(const std::vector<Value>& left, const std::vector<Value>& right)
    : Value(made_by([&](Arithmetic& arithmetic) {
          std::vector<Ref> lefts;
          std::vector<Ref> rights;
          lefts.reserve(left.size());
          rights.reserve(right.size());
          for (const Value& option : left) lefts.push_back(arithmetic.import(option.held_->game));
          for (const Value& option : right) rights.push_back(arithmetic.import(option.held_->game));
          return arithmetic.make(lefts, rights);
      })) {}

Value::Value(std::string_view text)
    : Value(made_by([&](Arithmetic& arithmetic) { return values::parse(text, arithmetic); })) {}

Value Value::of_nimber(Nimber nimber) {
    if (nimber > values::most_nimber) throw LimitError("a nimber in a value is above 32,767");
    return made_by([&](Arithmetic& arithmetic) {
        return arithmetic.infinitesimal(0, static_cast<int>(nimber));
    });
}

std::optional<std::string> Value::text(std::size_t most_bytes) const {
    return with_room([&] { return values::Writer().text(held_->game, most_bytes); });
}

std::string Value::short_text(std::size_t bytes) const {
    return with_room([&] {
        values::Writer writer;
        if (std::optional<std::string> whole = writer.text(held_->game, bytes)) return *whole;
        std::string best = held_->game.form->has_name() ? text().value() : "{...|...}";
        for (int depth = 1; const auto deeper = writer.text(held_->game, bytes, depth); ++depth)
            best = *deeper;
        return best;
    });
}

std::vector<std::int64_t> Value::packed() const {
    return with_room([&] {
        values::Packer packer;
        packer.numbers[1] = held_->game.shift;
        packer.place_of(*held_->game.form);
        return std::move(packer.numbers);
    });
}

Value Value::unpacked(const std::vector<std::int64_t>& numbers) {
    return made_by([&](Arithmetic& arithmetic) { return values::unpack(numbers, arithmetic); });
}

std::vector<Value> Value::left() const { return values::options_of(*held_, values::left); }
std::vector<Value> Value::right() const { return values::options_of(*held_, values::right); }

Outcome Value::outcome() const {
    return values::outcome_from(held_->game.upper() > 0, held_->game.lower() < 0);
}

std::optional<Dyadic> Value::number() const {
    return held_->game.is_number() ? std::optional(left_stop()) : std::nullopt;
}

std::optional<Nimber> Value::nimber() const {
    const auto [form, shift] = held_->game;
    if (shift != 0 || !form->has_name() || form->ups != 0) return std::nullopt;
    return form->nimber;
}

Dyadic Value::left_stop() const { return values::dyadic(held_->game.shift); }
Dyadic Value::right_stop() const { return values::dyadic(values::right_stop(held_->game)); }

Thermograph Value::thermograph() const {
    return with_room([&] { return values::thermograph(held_->game); });
}

std::optional<Value> Value::atomic_weight() const {
    if (held_->game.shift != 0 || values::right_stop(held_->game) != 0) return std::nullopt;
    bool all_small = false;
    const Value weight = made_by([&](Arithmetic& arithmetic) {
        const auto found = values::atomic_weight(arithmetic.import(held_->game), arithmetic);
        all_small = found.has_value();
        return found.value_or(values::number(0));
    });
    return all_small ? std::optional(weight) : std::nullopt;
}

Value Value::operator-() const {
    return made_by(
        [&](Arithmetic& arithmetic) { return arithmetic.negate(arithmetic.import(held_->game)); });
}

Value Value::operator+(const Value& other) const {
    return made_by([&](Arithmetic& arithmetic) {
        return arithmetic.add(arithmetic.import(held_->game), arithmetic.import(other.held_->game));
    });
}

std::partial_ordering Value::operator<=>(const Value& other) const {
    return with_room([&] {
        values::Store store;
        Arithmetic arithmetic(store);
        const Ref own = arithmetic.import(held_->game);
        const Ref theirs = arithmetic.import(other.held_->game);
        if (own == theirs) return std::partial_ordering::equivalent;
        if (arithmetic.at_most(own, theirs)) return std::partial_ordering::less;
        return arithmetic.at_most(theirs, own) ? std::partial_ordering::greater
                                               : std::partial_ordering::unordered;
    });
}

bool Value::operator==(const Value& other) const {
    return hash() == other.hash() && std::is_eq(*this <=> other);
}

std::uint64_t Value::hash() const { return scramble(held_->game.form->hash + held_->game.shift); }

std::string_view to_string(Outcome outcome) {
    return std::string_view("LRNP").substr(static_cast<std::size_t>(outcome), 1);
}

}  // namespace lastmove
