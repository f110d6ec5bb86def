#include "formats/graphs/named_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/decimal.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/tables/cells.hpp"
#include "formats/text/typography.hpp"
#include "games/game.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// Programs that have only one type of number write 3.0 for 3.
std::optional<std::uint64_t> parse_whole(std::string_view text) {
    return parse_natural(look_of(trimmed(text)));
}

const std::string& required(const std::optional<std::string>& value, const std::string& name,
                            const std::string& attribute) {
    if (value) return *value;
    throw InputError(
        fmt::format("the vertex {} has no attribute {}", in_quotes(name), in_quotes(attribute)));
}

}  // namespace

void EdgeCollector::add(std::string_view from, std::string_view to, std::uint64_t length) {
    for (const std::string_view name : {from, to}) {
        names_.prefetch(name);
        pending_[waiting_++] = name;
    }
    if (waiting_ == pending_.size()) flush();
    if (length != 1) edges().back().length = length;
}

NameTable& EdgeCollector::names() {
    flush();
    return names_;
}

std::vector<Edge>& EdgeCollector::edges() {
    flush();
    return edges_;
}

void EdgeCollector::flush() {
    edge_limit.check(edges_.size() + waiting_ / 2);
    for (std::size_t at = 0; at < waiting_; at += 2) {
        edges_.push_back({names_.add(pending_[at]), names_.add(pending_[at + 1])});
    }
    waiting_ = 0;
}

void name_vertices(Position& position, std::vector<std::string> names) {
    Graph& graph = position.graph;
    graph.vertices = static_cast<Vertex>(names.size());
    std::vector<Vertex> numbers;
    for (const std::string& name : names) {
        const auto number = parse_natural(name);
        if (!number || *number >= names.size() || (name[0] == '0' && name.size() > 1)) {
            graph.labels = std::move(names);
            return;
        }
        numbers.push_back(static_cast<Vertex>(*number));
    }
    if (std::is_sorted(numbers.begin(), numbers.end())) return;
    renumber(graph.edges, numbers);
    for (const auto& [setting, values] : vertex_numbers_of(position)) {
        std::vector<std::int64_t>& moved = position.settings[setting].numbers;
        for (std::size_t old = 0; old < values.size(); ++old) moved[numbers[old]] = values[old];
    }
}

void renumber(std::vector<Edge>& edges, const std::vector<Vertex>& numbers) {
    for (Edge& edge : edges) {
        edge.from = numbers[edge.from];
        edge.to = numbers[edge.to];
    }
}

void merge_names(std::vector<std::string>& names, std::vector<Edge>& edges, const Reading& reading,
                 bool sheet) {
    const std::optional<bool> told = reading.options.merge_names;
    const auto key_of = told.value_or(sheet) ? look_of : spelling_of;
    bool plain = true;
    for (const std::string_view name : names) {
        plain = plain && key_of(name) == name;
        if (sheet && !told && is_missing_value(name)) {
            throw InputError(
                in_quotes(name) +
                    " could be a name or a missing value: use --keep-names, or delete its rows",
                {}, reading.line);
        }
    }
    if (plain) return;
    NameTable keys;
    std::vector<std::string> kept;
    std::vector<Vertex> numbers;
    for (std::string& name : names) {
        const Vertex number = numbers.emplace_back(keys.add(key_of(name)));
        if (number == kept.size()) {
            kept.push_back(std::move(name));
        } else if (!told && spelling_of(name) != spelling_of(kept[number])) {
            throw InputError(fmt::format("{} and {} could be one vertex or two: choose with "
                                         "--merge-names or --keep-names",
                                         in_quotes(kept[number]), in_quotes(name)),
                             {}, reading.line);
        }
    }
    if (kept.size() < names.size()) renumber(edges, numbers);
    names = std::move(kept);
}

void settle_reversed(Graph& graph, Reading& reading, bool simple) {
    const std::optional<bool> told = reading.options.merge_reversed;
    if (graph.directed || told == false) return;
    const std::size_t merged = merge_mirrors(graph);
    if (merged == 0 || told || simple) return;
    if (!reading.counts_edges())
        return reading.warn("repeats", "edges that are repeated the other way round are merged");
    throw InputError(fmt::format("rows such as 'a b' and 'b a' (here {} of them) could be one "
                                 "edge, two edges or two arcs: "
                                 "choose with --merge-reversed, --keep-reversed or --directed",
                                 2 * merged),
                     {}, reading.line);
}

std::uint64_t edges_for(std::string_view weight, Reading& reading) {
    if (weight == "0" || weight == "1") return weight == "1" ? 1 : 0;
    if (!is_number(weight)) throw InputError("expected 0 or 1, but found " + in_quotes(weight));
    std::string plain(weight.substr(weight[0] == '+' ? 1 : 0));
    std::ranges::replace(plain, ',', '.');
    double value = 0.5;
    read_decimal(plain, value);
    if (value == 0 || value == 1) return value == 1 ? 1 : 0;
    const bool whole = value > 0 && value == std::trunc(value);
    const std::optional<bool> told = reading.options.count_weights;
    if (told == true) {
        if (!whole) throw InputError(in_quotes(weight) + " is not a number of edges");
        const auto count = static_cast<std::uint64_t>(std::min(value, 1e18));
        edge_limit.check(count);
        return count;
    }
    if (!told && whole && reading.counts_edges()) {
        throw InputError(in_quotes(weight) +
                         " could be a weight or a number of parallel edges: choose with "
                         "--ignore-weights or --count-weights");
    }
    if (!told) reading.warn_of_weights();
    return 1;
}

std::uint64_t parse_slides(std::string_view text) {
    const std::uint64_t slides = text.empty() ? 1 : parse_whole(text).value_or(0);
    if (slides > 0 && slides < UINT64_MAX) return slides;
    throw InputError("'slides' is a whole number from 1, not " + in_quotes(text));
}

VertexAttributes::VertexAttributes(const Reading& reading)
    : options_(reading.options), heights_attribute_(options_.heights_attribute) {
    if (heights_attribute_.empty() &&
        (reading.game == nullptr || reading.game->setting("heights") != nullptr))
        heights_attribute_ = "heights";
}

bool VertexAttributes::wanted(std::string_view attribute) const {
    return !attribute.empty() &&
           (attribute == heights_attribute_ || attribute == options_.names_attribute);
}

void VertexAttributes::set(Vertex vertex, std::string_view attribute, std::string_view value) {
    if (!wanted(attribute)) return;
    heights_.resize(std::max<std::size_t>(heights_.size(), vertex + 1));
    names_.resize(heights_.size());
    if (attribute == heights_attribute_) heights_[vertex] = value;
    if (attribute == options_.names_attribute) names_[vertex] = value;
}

void VertexAttributes::apply(Position& position, std::vector<std::string> names) {
    const auto is_given = [](const auto& height) { return height.has_value(); };
    if (!options_.heights_attribute.empty() || std::ranges::any_of(heights_, is_given)) {
        heights_.resize(names.size());
        for (Vertex vertex = 0; vertex < names.size(); ++vertex) {
            const std::string& text = required(heights_[vertex], names[vertex], heights_attribute_);
            const auto height = parse_whole(text);
            if (!height || *height > UINT8_MAX) {
                throw InputError(fmt::format("the height of {} is {}, not a whole number up to 255",
                                             in_quotes(names[vertex]), in_quotes(text)));
            }
            position.settings["heights"].numbers.push_back(static_cast<std::uint8_t>(*height));
        }
    }
    if (!options_.names_attribute.empty()) {
        names_.resize(names.size());
        NameTable table;
        for (Vertex vertex = 0; vertex < names.size(); ++vertex) {
            const auto& name = required(names_[vertex], names[vertex], options_.names_attribute);
            if (table.add(name) != vertex)
                throw InputError("two vertices are named " + in_quotes(name));
        }
        names = table.take_names();
    }
    name_vertices(position, std::move(names));
}

void mix_edges(Graph& graph, const std::vector<bool>& is_arc, Reading& reading) {
    if (is_arc.empty()) return;
    const std::size_t arcs = std::count(is_arc.begin(), is_arc.end(), true);
    graph.directed = arcs > 0;
    if (arcs == 0 || arcs == is_arc.size()) return;
    if (reading.counts_edges() && !reading.options.split_edges) {
        throw InputError(
            "this is a mix of arcs and undirected edges, which no position holds: "
            "--split-edges reads each such edge as an arc both ways");
    }
    for (std::size_t index = 0; index < is_arc.size(); ++index) {
        const Edge edge = graph.edges[index];
        if (!is_arc[index] && edge.from != edge.to)
            graph.edges.push_back({edge.to, edge.from, edge.length});
    }
    edge_limit.check(graph.edges.size());
}

}  // namespace lastmove::io
