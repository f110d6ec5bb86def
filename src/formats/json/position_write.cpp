#include "base/text.hpp"
#include "core/card_names.hpp"
#include "formats/json/events.hpp"
#include "formats/json/json.hpp"
#include "formats/text/fields.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class PositionWriter {
public:
    /// Text is handed to `take` in pieces.
    explicit PositionWriter(FunctionRef<void(std::string_view)> take) : take_(take) {}

    void write(const Position& position, bool with_notes) {
        const Game* const game = find_game_of(position);
        if (game != nullptr && game->direction == Direction::directed && !position.graph.directed) {
            Position with_arcs = position;
            check_setting_values(with_arcs);
            make_arcs(with_arcs);
            return write(with_arcs, with_notes);
        }
        if (with_notes && !position.name.empty()) member("name", json_string(position.name));
        if (game != nullptr) member("game", json_string(game->name));
        if (position.definition && position.definition->rules.empty()) {
            throw InputError(position.game +
                             " is defined by code, which no file can hold, so it has no JSON, "
                             "checkpoints, proofs or shards");
        }
        if (game != nullptr && !game->rules.empty()) member("rules", json_string(game->rules));
        const Board board = game != nullptr ? game->board : Board::graph;
        if (board == Board::graph) graph_members(position, game);
        if (board == Board::cards) deal_members(position.deal);
        if (board == Board::formula) formula_members(position.formula);
        other_settings(position, game);
        optional_list("after", position.after);
        if (with_notes && !position.meta.empty())
            member("meta", compact_json_object(position.meta));
        out_ += "}\n";
        take_(out_);
    }

private:
    void member(std::string_view key, std::string_view json) {
        out_.append(",\"").append(key).append("\":").append(json);
    }

    void put(std::int64_t number) { append_number(out_, number); }
    void put(const std::string& text) { out_ += json_string(text); }
    void put(const Card& card) { put(std::vector{card.suit, card.rank}); }

    void put(const Edge& edge) {
        out_ += '[';
        put(edge.from);
        out_ += ',';
        put(edge.to);
        if (edge.length != 1) out_ += ',' + std::to_string(edge.length);
        out_ += ']';
    }

    void put(const Quantifier& quantifier) {
        out_ += quantifier.universal ? R"(["a",)" : R"(["e",)";
        put(quantifier.variable);
        out_ += ']';
    }

    template <class Item>
    void put(const std::vector<Item>& items) {
        out_ += '[';
        for (const Item& item : items) {
            if (&item != items.data()) out_ += ',';
            put(item);
            if (out_.size() < piece_bytes) continue;
            take_(out_);
            out_.clear();
        }
        out_ += ']';
    }

    template <class Item>
    void list(std::string_view key, const std::vector<Item>& items) {
        member(key, "");
        put(items);
    }

    template <class Item>
    void optional_list(std::string_view key, const std::vector<Item>& items) {
        if (!items.empty()) list(key, items);
    }

    void graph_members(const Position& position, const Game* game) {
        const Graph& graph = position.graph;
        const bool arcs = game != nullptr && game->direction == Direction::directed;
        member("vertices", std::to_string(graph.vertices));
        list("edges", graph.edges);
        if (game == nullptr || game->direction == Direction::either || (graph.directed && !arcs)) {
            member("directed", graph.directed ? "true" : "false");
        }
        if (position.misere) member("misere", "true");
        own_keys(position, game, false);
        if (position.settings.contains("columns") && setting_named(game, "columns").own_key)
            member("columns", std::to_string(position.settings.number("columns")));
        optional_list("labels", graph.labels);
        optional_list("roles", graph.roles);
        own_keys(position, game, true);
    }

    void put(const Setting& setting, const SettingValue& value) {
        if (setting.kind == Setting::Kind::text_per_edge) return put(value.texts);
        if (!setting.is_scalar() || value.numbers.size() != 1) return put(value.numbers);
        if (setting.kind == Setting::Kind::number) return put(value.numbers[0]);
        out_ += value.numbers[0] != 0 ? "true" : "false";
    }

    /// The order of the keys is part of `identity`: texts follow the labels, and the rest go first.
    void own_keys(const Position& position, const Game* game, bool of_texts) {
        for (const Setting& standard : standard_settings()) {
            if (!position.settings.contains(standard.name)) continue;
            const Setting& setting = setting_named(game, standard.name);
            const SettingValue& value = position.settings.value(setting.name);
            if (!setting.own_key || setting.is_default(value) || value.texts.empty() == of_texts)
                continue;
            member(setting.name, "");
            put(setting, value);
        }
    }

    void other_settings(const Position& position, const Game* game) {
        bool any = false;
        for (const auto& [name, value] : position.settings) {
            const Setting& setting = setting_named(game, name);
            if (setting.own_key || setting.is_default(value)) continue;
            out_ += (any ? "," : R"(,"settings":{)") + json_string(name) + ':';
            put(setting, value);
            any = true;
        }
        if (any) out_ += '}';
    }

    void deal_members(const Deal& deal) {
        if (has_unseen_cards(deal)) {
            throw InputError(
                "a deal with unseen cards (?) has no JSON, checkpoints, proofs or shards");
        }
        list("attacker", deal.attacker);
        list("defender", deal.defender);
        optional_list("stock", deal.stock);
        member("trump", deal.trump ? std::to_string(*deal.trump) : "null");
        member("threshold", deal.threshold ? std::to_string(*deal.threshold) : "null");
        member("cap", deal.cap ? "true" : "false");
        if (deal.transfer) member("transfer", "true");
        if (deal.hand != Deal{}.hand) member("hand", std::to_string(deal.hand));
        if (deal.first_five) member("first_five", "true");
        optional_list("labels", deal.labels);
        optional_list("roles", deal.roles);
    }

    void formula_members(const Formula& formula) {
        list("prefix", formula.prefix);
        list("clauses", formula.clauses);
    }

    static constexpr std::size_t piece_bytes = std::size_t{1} << 16;

    FunctionRef<void(std::string_view)> take_;
    std::string out_ = R"({"version":1)";
};

}  // namespace

std::string write_json(const Position& position) {
    std::string json;
    PositionWriter([&](std::string_view piece) { json += piece; }).write(position, true);
    return json;
}

void stream_json_without_notes(const Position& position, FunctionRef<void(std::string_view)> take) {
    PositionWriter(take).write(position, false);
}

}  // namespace lastmove::io
