#include "games/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.hpp"
#include "core/names.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

std::string range_of(const Setting& setting) {
    return fmt::format("from {} to {}", setting.least, setting.most);
}

std::pair<Vertex, Vertex> ends_of(const Graph& graph, Edge edge) {
    if (!graph.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
    return {edge.from, edge.to};
}

SettingValue parse_edges(std::string_view text, const Graph& graph) {
    const VertexNames names(graph);
    std::map<std::pair<Vertex, Vertex>, std::vector<std::int64_t>> joining;
    std::int64_t index = 0;
    for (const Edge& edge : graph.edges) joining[ends_of(graph, edge)].push_back(index++);
    SettingValue value;
    for (const std::string& item : split_list(text)) {
        const auto parts = split_outside_quotes(item, "#");
        const auto ends = split_outside_quotes(parts[0], "-");
        if (ends.size() != 2 || parts.size() > 2) {
            throw InputError("an edge is written as a-b, not " + in_quotes(item));
        }
        auto found = joining[ends_of(graph, {names.find(ends[0]), names.find(ends[1])})];
        if (parts.size() == 2) {
            std::erase_if(found, [&](std::uint64_t at) { return at != parse_natural(parts[1]); });
        }
        if (found.empty()) throw InputError("there is no edge " + in_quotes(item));
        if (found.size() > 1) {
            throw InputError(fmt::format("{} could be several edges: add an index, such as #{}",
                                         in_quotes(item), found[0]));
        }
        value.numbers.push_back(found[0]);
    }
    return value;
}

}  // namespace

const char* Setting::kind_name() const {
    constexpr const char* names[] = {"flag",          "number",   "vertex_set",
                                     "vertex_list",   "edge_set", "number_per_vertex",
                                     "text_per_edge", "text"};
    return names[static_cast<int>(kind)];
}

bool Setting::is_default(const SettingValue& value) const {
    return usual && (value.empty() || (is_scalar() && value == *usual));
}

bool Setting::allows(std::int64_t number) const {
    if (kind == Kind::flag) return number == 0 || number == 1;
    if (names_vertices() || kind == Kind::edge_set) return number >= 0 && number <= UINT32_MAX;
    return number >= least && number <= most;
}

std::string Setting::shape() const {
    switch (kind) {
        case Kind::flag: return "true or false";
        case Kind::number:
            return most - 1 == least ? fmt::format("{} or {}", least, most)
                                     : "a whole number " + range_of(*this);
        case Kind::vertex_set:
        case Kind::vertex_list: return "a list of vertices, counted from 0";
        case Kind::edge_set: return "a list of edges, counted from 0";
        case Kind::number_per_vertex: return "a list of numbers " + range_of(*this);
        case Kind::text_per_edge: return "a list of texts";
        case Kind::text: break;
    }
    return "a text";
}

std::string Setting::option_name() const {
    return option.empty() ? "--set " + name : option.substr(0, option.find(','));
}

void Setting::check(const SettingValue& value, const Graph& graph) const {
    const bool of_texts = kind == Kind::text_per_edge;
    const std::size_t size = value.numbers.size() + value.texts.size();
    if (size != (of_texts ? value.texts.size() : value.numbers.size()) ||
        (is_scalar() && size != 1) ||
        !std::ranges::all_of(value.numbers, [&](std::int64_t item) { return allows(item); })) {
        throw InputError(fmt::format("'{}' must be {}", name, shape()));
    }
    const bool on_edges = of_texts || kind == Kind::edge_set;
    const std::size_t count = on_edges ? graph.edges.size() : graph.vertices;
    const char* const things = on_edges ? "edges" : "vertices";
    if (of_texts || kind == Kind::number_per_vertex) {
        if (size == count) return;
        const std::string items = own_key ? name : "values of " + in_quotes(name);
        throw InputError(fmt::format("there are {} {} for {} {}", size, items, count, things));
    }
    for (const std::uint64_t item : value.numbers) {
        if (is_scalar() || item < count) continue;
        throw InputError(
            fmt::format("{} in '{}' is off the graph, which has {} {}", item, name, count, things));
    }
}

SettingValue Setting::parse_numbers(std::string_view text) const {
    if (kind == Kind::flag) return parse_flag(name, text) ? 1 : 0;
    const auto refuse = [&](std::string_view found) {
        throw InputError(
            fmt::format("{} takes {}, not {}", option_name(), shape(), in_quotes(found)));
    };
    SettingValue value;
    for (const std::string& item : split_list(text)) {
        std::int64_t& number = value.numbers.emplace_back();
        const char* const end = item.data() + item.size();
        const auto [stop, error] = std::from_chars(item.data(), end, number);
        if (error != std::errc{} || stop != end || !allows(number)) refuse(item);
    }
    if (value.empty() || (is_scalar() && value.numbers.size() > 1)) refuse(text);
    return value;
}

SettingValue Setting::parse(std::string_view text, const Graph& graph) const {
    if (is_scalar()) return parse_numbers(text);
    SettingValue value;
    if (kind == Kind::number_per_vertex) {
        value = parse_numbers(text);
        if (value.numbers.size() == 1) value.numbers.resize(graph.vertices, value.numbers[0]);
        return value;
    }
    try {
        if (kind == Kind::edge_set) return parse_edges(text, graph);
        const VertexNames names(graph);
        for (const std::string& item : split_list(text)) {
            // A vertex that has this name keeps it.
            const bool is_last =
                item == "last" && graph.vertices > 0 && std::ranges::count(graph.labels, item) == 0;
            if (names_vertices())
                value.numbers.push_back(is_last ? graph.vertices - 1 : names.find(item));
            if (!names_vertices()) value.texts.push_back(read_label(item));
        }
    } catch (const InputError& error) {
        throw InputError(option_name() + ": " + error.cause());
    }
    return value;
}

std::string Setting::spell(const SettingValue& value, const Graph& graph) const {
    const VertexNames names(graph);
    std::vector<std::string> items;
    for (const std::string& text : value.texts) items.push_back(spell_label(text));
    for (const std::int64_t item : value.numbers) {
        if (kind == Kind::edge_set) {
            const Edge& edge = graph.edges[item];
            items.push_back(
                fmt::format("{}-{}#{}", names.spell(edge.from), names.spell(edge.to), item));
        } else {
            items.push_back(names_vertices() ? names.spell(item) : std::to_string(item));
        }
    }
    return joined(items, ",");
}

bool parse_flag(std::string_view name, std::string_view text) {
    if (text == "on" || text == "true" || text == "1") return true;
    if (text == "off" || text == "false" || text == "0") return false;
    throw InputError(fmt::format("{} is on or off, not {}", name, in_quotes(text)));
}

Setting tokens_setting(bool required) {
    return {.name = "tokens",
            .kind = Setting::Kind::vertex_list,
            .help = "The tokens' vertices, or 'all'",
            .label = "Tokens",
            .required = required,
            .own_key = true,
            .option = "--start,--tokens",
            .value_name = "V[,V]"};
}

Setting columns_setting() {
    return {.name = "columns",
            .kind = Setting::Kind::number,
            .label = "Columns",
            .usual = std::nullopt,
            .least = 1,
            .own_key = true};
}

Setting mover_setting() {
    return {.name = "mover",
            .kind = Setting::Kind::number,
            .help = "Partizan games: 1 if the second token, or Right, moves first",
            .label = "The second token starts",
            .least = 0,
            .most = 1,
            .own_key = true,
            .option = "--mover",
            .value_name = "0|1"};
}

}  // namespace lastmove
