#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <climits>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/card_names.hpp"
#include "core/graph.hpp"
#include "formats/graphs/name_table.hpp"
#include "formats/json/events.hpp"
#include "formats/json/objects.hpp"
#include "games/game.hpp"
#include "games/library.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// Scalars, then lists of scalars from `after`, then lists of records from `edges`.
enum class Key : std::uint8_t {
    version,
    game,
    rules,
    name,
    meta,
    vertices,
    directed,
    misere,
    columns,
    settings,
    trump,
    threshold,
    cap,
    transfer,
    hand,
    first_five,
    after,
    labels,
    roles,
    edges,
    attacker,
    defender,
    stock,
    prefix,
    clauses,
    other,
    /// One of the `standard_settings`.
    setting
};

/// A bit for each board that has the key.
constexpr unsigned on_graph = 1U << static_cast<int>(Board::graph);
constexpr unsigned on_cards = 1U << static_cast<int>(Board::cards);
constexpr unsigned on_formula = 1U << static_cast<int>(Board::formula);
constexpr unsigned anywhere = on_graph | on_cards | on_formula;

struct KeyInfo {
    std::string_view name;
    unsigned boards;
    std::string_view shape;
};

constexpr KeyInfo key_infos[] = {
    {"version", anywhere, "a whole number from 1"},
    {"game", anywhere, "a text"},
    {"rules", on_graph, "a text"},
    {"name", anywhere, "a text"},
    {"meta", anywhere, "an object"},
    {"vertices", on_graph, "a count"},
    {"directed", on_graph, "true or false"},
    {"misere", on_graph, "true or false"},
    {"columns", on_graph, "a count from 1"},
    {"settings", anywhere, "an object"},
    {"trump", on_cards, "a suit's number or null"},
    {"threshold", on_cards, "a count or null"},
    {"cap", on_cards, "true or false"},
    {"transfer", on_cards, "true or false"},
    {"hand", on_cards, "a count"},
    {"first_five", on_cards, "true or false"},
    {"after", anywhere, "a list of moves"},
    {"labels", on_graph | on_cards, "a list of texts"},
    {"roles", on_graph | on_cards, "a list of texts"},
    {"edges", on_graph, "a list of [from,to] or [from,to,length], with vertices counted from 0"},
    {"attacker", on_cards, "a list of [suit,rank]"},
    {"defender", on_cards, "a list of [suit,rank]"},
    {"stock", on_cards, "a list of [suit,rank]"},
    {"prefix", on_formula, R"(a list of ["e",variable] or ["a",variable])"},
    {"clauses", on_formula, "a list of lists of signed variables, counted from 1"},
};

[[noreturn]] void refuse_value(std::string_view key, std::string_view shape,
                               std::string_view found) {
    throw InputError(fmt::format("'{}' must be {}, but has {}", key, shape, in_quotes(found)));
}

/// Reads an object whose keys are settings of a game or, if that is null, standard ones.
class SettingEvents final : public JsonEvents {
public:
    SettingEvents(Settings& settings, const Game* game) : settings_(settings), game_(game) {}

    void member(const std::string& key, const JsonValue& value) override {
        enter(key);
        if (!setting_->is_scalar()) refuse(value.json());
        item(value);
    }

    void begin_list(const std::string& key) override {
        enter(key);
        if (setting_->is_scalar()) refuse("[...]");
    }

    void item(const JsonValue& value) override {
        using Kind = JsonValue::Kind;
        const bool whole = value.kind == Kind::natural || value.kind == Kind::negative;
        if (setting_->kind == Setting::Kind::text_per_edge) {
            if (!whole && value.kind != Kind::text) refuse(value.json());
            value_->texts.push_back(whole ? value.json() : std::string(value.text));
            return;
        }
        const bool fits =
            setting_->kind == Setting::Kind::flag ? value.kind == Kind::boolean : whole;
        const auto size =
            static_cast<std::int64_t>(std::min<std::uint64_t>(value.number, INT64_MAX));
        const std::int64_t number = value.kind == Kind::negative ? -size : size;
        if (!fits || !setting_->allows(number)) refuse(value.json());
        value_->numbers.push_back(number);
    }

    void begin_record(bool is_object) override { refuse(is_object ? "{...}" : "[...]"); }
    void field(std::string_view /*key*/, const JsonValue& /*value*/) override {}
    void end_record() override {}

private:
    void enter(const std::string& key) {
        setting_ = &setting_named(game_, key);
        if (setting_->change_board)
            throw InputError(in_quotes(key) + " is not among the 'settings'");
        if (settings_.contains(key))
            throw InputError("the key " + in_quotes(key) + " is given twice");
        value_ = &settings_[key];
    }

    [[noreturn]] void refuse(std::string_view found) const {
        refuse_value(setting_->name, setting_->shape(), found);
    }

    Settings& settings_;
    const Game* game_;
    const Setting* setting_ = nullptr;
    SettingValue* value_ = nullptr;
};

class PositionEvents final : public JsonEvents {
public:
    /// Ends the parse at the first sign of node-link JSON.
    struct NodeLink : std::exception {};

    void member(const std::string& key, const JsonValue& value) override {
        if (!enter(key)) return;
        Deal& deal = position_.deal;
        const bool null = value.kind == Kind::null;
        switch (key_) {
            case Key::version: check_version(natural(value, UINT64_MAX)); break;
            case Key::game: position_.game = text(value); break;
            case Key::rules: rules_ = text(value); break;
            case Key::columns:
                columns_ = static_cast<std::int64_t>(natural(value, INT_MAX));
                if (columns_ == 0) refuse(value.json());
                break;
            case Key::name: position_.name = null ? "" : text(value); break;
            case Key::meta:
                if (!null && value.kind != Kind::object) refuse(value.json());
                position_.meta = value.text;
                break;
            case Key::vertices:
                if (value.kind == Kind::real && is_huge(value.text))
                    vertex_limit.refuse(UINT64_MAX);
                vertex_limit.check(natural(value, UINT64_MAX));
                position_.graph.vertices = static_cast<Vertex>(value.number);
                break;
            case Key::directed: position_.graph.directed = truth(value); break;
            case Key::misere: position_.misere = truth(value); break;
            case Key::setting: own_keys_.member(key, value); break;
            case Key::settings:
                if (value.kind != Kind::object) refuse(value.json());
                settings_json_ = value.text;
                break;
            case Key::trump:
                if (!null) deal.trump = integer(value);
                break;
            case Key::threshold:
                if (!null) deal.threshold = static_cast<int>(natural(value, INT_MAX));
                break;
            case Key::cap: deal.cap = truth(value); break;
            case Key::transfer: deal.transfer = truth(value); break;
            case Key::hand: deal.hand = static_cast<int>(natural(value, INT_MAX)); break;
            case Key::first_five: deal.first_five = truth(value); break;
            default: refuse(value.json());
        }
    }

    void begin_list(const std::string& key) override {
        if (enter(key) && key_ < Key::after) refuse("[...]");
        if (key_ == Key::setting) own_keys_.begin_list(key);
    }

    void item(const JsonValue& value) override {
        switch (key_) {
            case Key::after: position_.after.push_back(text(value)); break;
            case Key::labels: position_.graph.labels.push_back(text(value)); break;
            case Key::roles: position_.graph.roles.push_back(text(value)); break;
            case Key::setting: own_keys_.item(value); break;
            case Key::other: break;
            default: refuse(value.json());
        }
    }

    void begin_record(bool is_object) override {
        fields_ = 0;
        if (key_ == Key::other) return;
        if (key_ == Key::setting) return own_keys_.begin_record(is_object);
        if (is_object && key_ == Key::edges && !has(Key::vertices)) throw NodeLink();
        if (is_object || key_ < Key::edges) refuse(is_object ? "{...}" : "[...]");
        if (key_ == Key::edges) {
            position_.graph.edges.emplace_back();
            edge_limit.check(position_.graph.edges.size());
        } else if (key_ == Key::prefix) {
            position_.formula.prefix.emplace_back();
            variable_limit.check(position_.formula.prefix.size());
        } else if (key_ == Key::clauses) {
            position_.formula.clauses.emplace_back();
        } else {
            hand().emplace_back();
            card_limit.check(count_cards(position_.deal));
        }
    }

    void field(std::string_view /*key*/, const JsonValue& value) override {
        const std::size_t place = fields_++;
        if (key_ == Key::edges) {
            Edge& edge = position_.graph.edges.back();
            if (place >= 2) {
                edge.length = natural(value, UINT64_MAX);
            } else {
                (place == 0 ? edge.from : edge.to) = natural(value, UINT32_MAX);
            }
        } else if (key_ == Key::clauses) {
            position_.formula.clauses.back().push_back(literal(value));
        } else if (key_ == Key::prefix && place == 0) {
            if (value.text != "e" && value.text != "a") refuse(value.json());
            position_.formula.prefix.back().universal = value.text == "a";
        } else if (key_ == Key::prefix) {
            natural(value, UINT64_MAX);
            position_.formula.prefix.back().variable = literal(value);
        } else if (key_ != Key::other) {
            (place == 0 ? hand().back().suit : hand().back().rank) = integer(value);
        }
    }

    void end_record() override {
        if (key_ == Key::clauses || key_ == Key::other || fields_ == 2) return;
        if (key_ != Key::edges || fields_ != 3) refuse(fmt::format("a list of {}", fields_));
    }

    Position finish(const ObjectText& object) {
        if (unknown_) {
            std::vector<std::string_view> names;
            for (const KeyInfo& info : key_infos) names.push_back(info.name);
            for (const Setting& setting : standard_settings()) {
                if (setting.own_key) names.push_back(setting.name);
            }
            throw InputError("a position has no key " + in_quotes(*unknown_) +
                             suggestion(*unknown_, names));
        }
        const Game* const game = find_own_game(object.game);
        const Board board = game != nullptr                            ? game->board
                            : has(Key::attacker) || has(Key::defender) ? Board::cards
                            : has(Key::clauses) || has(Key::prefix)    ? Board::formula
                                                                       : Board::graph;
        if (!settings_json_.empty()) {
            SettingEvents events(position_.settings, game);
            read_json_object(settings_json_, object.line, events);
        }
        check_keys(game, board);
        const Setting* const columns = game != nullptr ? game->setting("columns") : nullptr;
        if (has(Key::columns) && columns != nullptr && columns->own_key)
            position_.settings["columns"] = columns_;
        if (game != nullptr) set_game(position_, *game);
        if (game == nullptr && board != Board::graph) {
            set_game(position_, default_game(board));
        }
        if (board == Board::graph) finish_graph(game, object);
        if (game != nullptr && game->misere == true && has(Key::misere) && !position_.misere) {
            object.warn("misere",
                        position_.game + R"( is always misere, so "misere":false is ignored)");
        }
        if (board == Board::formula) require(Key::clauses);
        if (board == Board::cards) {
            require(Key::attacker);
            require(Key::defender);
            position_.deal.labels.swap(position_.graph.labels);
            position_.deal.roles.swap(position_.graph.roles);
        }
        return std::move(position_);
    }

private:
    using Kind = JsonValue::Kind;

    static const KeyInfo& info(Key key) { return key_infos[static_cast<int>(key)]; }
    bool has(Key key) const { return seen_[static_cast<int>(key)]; }

    /// The position's own rules win over its name, and its name over the game that it is read for.
    const Game* find_own_game(const Game* given) {
        if (!has(Key::rules)) {
            const bool is_given =
                !has(Key::game) || (given != nullptr && given->name == position_.game);
            return is_given ? given : &game_named(position_.game);
        }
        try {
            position_.definition = given != nullptr && !rules_.empty() && given->rules == rules_
                                       ? given->self.lock()
                                       : game_with_rules(rules_);
        } catch (const InputError& error) {
            throw InputError(error.what());
        }
        if (has(Key::game) && position_.game != position_.definition->name) {
            throw InputError(fmt::format("the game is {}, but the rules are those of {}",
                                         in_quotes(position_.game), position_.definition->name));
        }
        return position_.definition.get();
    }

    static bool is_huge(std::string_view real) {
        return std::strtod(std::string(real).c_str(), nullptr) >= 0x1p53;
    }

    static void check_version(std::uint64_t version) {
        if (version == 1) return;
        throw InputError(fmt::format("the position has version {}, and this lastmove reads 1{}",
                                     version, version > 1 ? ": it needs a newer one" : ""));
    }

    /// An unknown key is refused only at the end, as a later one may show a newer version or
    /// node-link JSON.
    bool enter(const std::string& name) {
        if ((name == "nodes" || name == "links") && !has(Key::game) && !has(Key::vertices)) {
            throw NodeLink();
        }
        const auto* const found =
            std::find_if(std::begin(key_infos), std::end(key_infos),
                         [&](const KeyInfo& key) { return key.name == name; });
        key_ = static_cast<Key>(found - key_infos);
        if (key_ == Key::other) {
            const Setting* const setting = find_setting(nullptr, name);
            if (setting != nullptr && setting->own_key) {
                key_ = Key::setting;
                return true;
            }
            if (!unknown_) unknown_ = name;
            return false;
        }
        if (has(key_)) throw InputError("the key " + in_quotes(name) + " is given twice");
        seen_.set(static_cast<int>(key_));
        return true;
    }

    [[noreturn]] void refuse(std::string_view found) const {
        refuse_value(info(key_).name, info(key_).shape, found);
    }

    void require(Key key) const {
        if (has(key)) return;
        throw InputError(
            fmt::format("the key '{}' is missing: {}", info(key).name, info(key).shape));
    }

    std::uint64_t natural(const JsonValue& value, std::uint64_t most) const {
        if (value.kind != Kind::natural || value.number > most) refuse(value.json());
        return value.number;
    }

    int integer(const JsonValue& value) const {
        if (value.kind != Kind::negative) return static_cast<int>(natural(value, INT_MAX));
        if (value.number > INT_MAX) refuse(value.json());
        return -static_cast<int>(value.number);
    }

    int literal(const JsonValue& value) const {
        if (value.number == 0) refuse(value.json());
        variable_limit.check(value.number);
        return integer(value);
    }

    bool truth(const JsonValue& value) const {
        if (value.kind != Kind::boolean) refuse(value.json());
        return value.number != 0;
    }

    std::string text(const JsonValue& value) const {
        if (value.kind == Kind::natural || value.kind == Kind::negative) return value.json();
        if (value.kind != Kind::text) refuse(value.json());
        return std::string(value.text);
    }

    std::vector<Card>& hand() {
        if (key_ == Key::stock) return position_.deal.stock;
        return key_ == Key::attacker ? position_.deal.attacker : position_.deal.defender;
    }

    void check_keys(const Game* game, Board board) const {
        const auto refuse_key = [&](std::string_view key) {
            throw InputError(fmt::format("the key '{}' does not apply to {}", key,
                                         game != nullptr ? game->name : "this position"));
        };
        for (std::size_t index = 0; index < seen_.size(); ++index) {
            const KeyInfo& key = key_infos[index];
            if (seen_[index] && (key.boards >> static_cast<int>(board) & 1) == 0)
                refuse_key(key.name);
        }
        for (const auto& [name, value] : position_.settings) {
            if (game != nullptr ? game->setting(name) == nullptr : board != Board::graph)
                refuse_key(name);
        }
    }

    void finish_graph(const Game* game, const ObjectText& object) {
        if (!(object.options.heights_attribute + object.options.names_attribute).empty()) {
            throw InputError("a position has 'heights' and 'labels', and no vertex attributes");
        }
        require(Key::vertices);
        require(Key::edges);
        Graph& graph = position_.graph;
        if (!has(Key::directed)) {
            const Direction direction = game != nullptr ? game->direction : Direction::either;
            graph.directed =
                direction == Direction::directed || (object.options.directed && !has(Key::game));
        }
        validate(graph);
        drop_default_settings(position_);
        check_setting_values(position_);
        NameTable names;
        for (Vertex vertex = 0; vertex < graph.labels.size(); ++vertex) {
            if (names.add(graph.labels[vertex]) == vertex) continue;
            throw InputError("two vertices have the label " + in_quotes(graph.labels[vertex]));
        }
    }

    Position position_;
    SettingEvents own_keys_{position_.settings, nullptr};
    /// Read at the end, when the game is known.
    std::string settings_json_;
    std::string rules_;
    std::int64_t columns_ = 0;
    Key key_ = Key::other;
    std::bitset<std::size(key_infos)> seen_;
    std::optional<std::string> unknown_;
    std::size_t fields_ = 0;
};

}  // namespace

std::optional<Position> read_position_object(const ObjectText& object) {
    PositionEvents events;
    try {
        read_json_object(object.text, object.line, events);
    } catch (const PositionEvents::NodeLink&) {
        return std::nullopt;
    }
    return events.finish(object);
}

}  // namespace lastmove::io
