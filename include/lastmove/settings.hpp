#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove {

/// A flag or a number is one number. Vertices and edges are numbers too, counted from 0.
struct SettingValue {
    SettingValue() = default;
    SettingValue(std::int64_t number) : numbers{number} {}
    SettingValue(std::initializer_list<std::int64_t> list) : numbers(list) {}
    template <std::integral Number>
    SettingValue(const std::vector<Number>& list) : numbers(list.begin(), list.end()) {}
    SettingValue(std::vector<std::string> list) : texts(std::move(list)) {}

    bool empty() const { return numbers.empty() && texts.empty(); }
    bool operator==(const SettingValue&) const = default;

    std::vector<std::int64_t> numbers;
    std::vector<std::string> texts;
};

/// Values by name, such as `{{"tokens", {0, 5}}, {"mover", 1}}`. Each game says which settings it
/// has, and one that is left out has its default.
class Settings {
public:
    using Values = std::map<std::string, SettingValue, std::less<>>;

    Settings() = default;
    Settings(std::initializer_list<Values::value_type> values) : values_(values) {}

    /// Adds an empty value if there is none.
    SettingValue& operator[](const std::string& name) { return values_[name]; }
    void erase(const std::string& name) { values_.erase(name); }
    bool contains(std::string_view name) const { return values_.contains(name); }

    /// Empty if the setting is left out.
    const SettingValue& value(std::string_view name) const {
        static const SettingValue none;
        const auto found = values_.find(name);
        return found == values_.end() ? none : found->second;
    }
    const std::vector<std::int64_t>& numbers(std::string_view name) const {
        return value(name).numbers;
    }
    const std::vector<std::string>& texts(std::string_view name) const { return value(name).texts; }

    /// A copy of the numbers in another type, such as `Vertex`.
    template <class Number>
    std::vector<Number> list(std::string_view name) const {
        const std::vector<std::int64_t>& all = numbers(name);
        return std::vector<Number>(all.begin(), all.end());
    }
    std::int64_t number(std::string_view name, std::int64_t if_left_out = 0) const {
        const std::vector<std::int64_t>& all = numbers(name);
        return all.empty() ? if_left_out : all.front();
    }
    bool flag(std::string_view name) const { return number(name) != 0; }

    bool empty() const { return values_.empty(); }
    Values::const_iterator begin() const { return values_.begin(); }
    Values::const_iterator end() const { return values_.end(); }
    bool operator==(const Settings&) const = default;

private:
    Values values_;
};

}  // namespace lastmove
