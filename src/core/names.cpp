#include "core/names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

std::string spell_label(std::string_view label) {
    const bool plain = !label.empty() && label.find_first_of(" ,-/#@\"") == std::string::npos &&
                       printable(label) == label;
    return plain ? std::string(label) : json_string(label);
}

std::string read_label(std::string_view spelt) {
    if (!spelt.starts_with('"')) return std::string(spelt);
    const auto value = nlohmann::json::parse(spelt, nullptr, false);
    if (!value.is_string()) throw InputError(in_quotes(spelt) + " is not one quoted name");
    return value.get<std::string>();
}

std::vector<std::string_view> split_outside_quotes(std::string_view text,
                                                   std::string_view separators) {
    std::vector<std::string_view> parts;
    std::size_t from = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quoted && text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            quoted = !quoted;
        } else if (!quoted && separators.find(text[at]) != std::string_view::npos) {
            parts.push_back(text.substr(from, at - from));
            from = at + 1;
        }
    }
    parts.push_back(text.substr(from));
    return parts;
}

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> items;
    if (trimmed(text).starts_with('[')) {
        const auto array = nlohmann::json::parse(text, nullptr, false);
        if (!array.is_array()) throw InputError(in_quotes(text) + " is not a valid JSON array");
        for (const auto& item : array) {
            if (!item.is_string() && !item.is_number_integer()) {
                throw InputError(in_quotes(text) + " may hold only texts and whole numbers");
            }
            items.push_back(item.is_string() ? item.get<std::string>() : item.dump());
        }
        return items;
    }
    for (const std::string_view item : split_outside_quotes(text, ", \t\r\n")) {
        if (!item.empty()) items.emplace_back(item);
    }
    return items;
}

VertexNames::VertexNames(const Graph& graph) : count_(graph.vertices), labels_(graph.labels) {
    by_label_.reserve(labels_.size());
    for (Vertex vertex = 0; vertex < labels_.size(); ++vertex) {
        if (!by_label_.emplace(labels_[vertex], vertex).second) {
            throw InputError("two vertices have the label " + in_quotes(labels_[vertex]));
        }
    }
}

std::string VertexNames::spell(Vertex vertex) const {
    return labels_.empty() ? std::to_string(vertex) : spell_label(labels_[vertex]);
}

Vertex VertexNames::find(std::string_view name) const {
    const std::string label = read_label(name);
    std::string hint;
    if (labels_.empty()) {
        const auto number = parse_natural(label);
        if (number && *number < count_) return static_cast<Vertex>(*number);
        hint = count_ == 0 ? ": the graph is empty"
                           : ": the vertices are 0 to " + std::to_string(count_ - 1);
    } else {
        if (const auto found = by_label_.find(label); found != by_label_.end()) {
            return found->second;
        }
        const auto tried = std::min<std::ptrdiff_t>(count_, 10'000);
        hint = printable(suggestion(label, {labels_.begin(), labels_.begin() + tried}));
    }
    throw InputError("there is no vertex " + in_quotes(label) + hint);
}

}  // namespace lastmove
