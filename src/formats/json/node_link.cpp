#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/graphs/writable.hpp"
#include "formats/json/events.hpp"
#include "formats/json/json.hpp"
#include "formats/json/objects.hpp"
#include "formats/text/fields.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// An id with a first byte for its type, since 1 and "1" differ.
constexpr char text_id = 't';

void set_id(std::string& id, const JsonValue& value) {
    const bool text = value.kind == JsonValue::Kind::text;
    id.clear();
    id.push_back(text ? text_id : 'j');
    if (value.kind == JsonValue::Kind::natural && value.number <= INT64_MAX)
        return append_number(id, static_cast<std::int64_t>(value.number));
    if (text) id += value.text;
    if (!text) id += value.json();
}

class NodeLinkEvents final : public JsonEvents {
public:
    explicit NodeLinkEvents(Reading& reading)
        : reading_(reading), attributes_(reading), directed_(reading.directed()) {}

    void member(const std::string& key, const JsonValue& value) override {
        if (key == "nodes" || key == "links" || key == "edges")
            throw InputError(in_quotes(key) + " must be a list");
        if (key != "directed" && key != "multigraph") return;
        if (value.kind != JsonValue::Kind::boolean)
            throw InputError(in_quotes(key) + " must be true or false");
        (key == "directed" ? directed_ : multigraph_) = value.number != 0;
    }

    void begin_list(const std::string& key) override {
        list_ = key == "nodes"                     ? List::nodes
                : key == "links" || key == "edges" ? List::links
                                                   : List::other;
        if (list_ == List::other) return;
        if (std::exchange(list_ == List::nodes ? has_nodes_ : has_links_, true)) {
            throw InputError(in_quotes(key) + " is a second list of the same things");
        }
    }

    void item(const JsonValue& value) override {
        if (list_ == List::links)
            throw InputError("a link is an object with 'source' and 'target'");
        begin_record(true);
        field("id", value);
        end_record();
    }

    void begin_record(bool is_object) override {
        if (list_ == List::nodes && !is_object)
            throw InputError("a node is an object with an 'id'");
        first_.clear();
        second_.clear();
    }

    void field(std::string_view key, const JsonValue& value) override {
        if (list_ == List::nodes) {
            if (key == "id") set_id(first_, value);
            if (key == "name" || (key == "label" && second_.empty())) set_id(second_, value);
            if (attributes_.wanted(key)) {
                attributes_.set(
                    ids_.size(), key,
                    value.kind == JsonValue::Kind::text ? std::string(value.text) : value.json());
            }
        } else if (list_ == List::links) {
            if (key == "source" || key == "from" || (key.empty() && first_.empty())) {
                set_id(first_, value);
            } else if (key == "target" || key == "to" || (key.empty() && second_.empty())) {
                set_id(second_, value);
            } else if (key == "slides") {
                slides_ = parse_slides(value.json());
            } else if (key != "key" && key != "id") {
                weighted_ = true;
            }
        }
    }

    void end_record() override {
        if (list_ == List::nodes) {
            ids_.push_back(first_);
            names_.push_back(second_);
            vertex_limit.check(ids_.size());
        } else if (list_ == List::links) {
            if (first_.empty() || second_.empty())
                throw InputError("a link needs a 'source' and a 'target'");
            ends_.add(first_, second_, std::exchange(slides_, 1));
        }
    }

    Position finish() {
        if (!has_nodes_)
            throw InputError("node-link JSON needs 'nodes', and a position needs 'vertices'");
        if (!has_links_) throw InputError("node-link JSON needs 'links' or 'edges' beside 'nodes'");
        const std::size_t without_id = std::count(ids_.begin(), ids_.end(), "");
        if (without_id > 0 && without_id < ids_.size())
            throw InputError("some nodes have an 'id' and some have none");
        const NameTable ids = without_id == 0 ? id_table() : name_table();
        Position position{.graph = {.edges = std::move(ends_.edges()), .directed = directed_}};
        const std::vector<Vertex> numbers = resolve_ends(ids, without_id == 0);
        renumber(position.graph.edges, numbers);
        attributes_.apply(position, labels(ids));
        if (weighted_) reading_.warn_of_weights();
        if (!multigraph_ && merge_repeats(position.graph) > 0) {
            reading_.warn("repeats", "repeated links are merged, as 'multigraph' is false");
        }
        return position;
    }

private:
    enum class List : std::uint8_t { nodes, links, other };

    static std::string shown(const std::string& id) {
        return id[0] == text_id ? in_quotes(json_string(id.substr(1))) : in_quotes(id.substr(1));
    }

    NameTable id_table() const {
        NameTable table;
        for (Vertex vertex = 0; vertex < ids_.size(); ++vertex) {
            if (table.add(ids_[vertex]) != vertex)
                throw InputError("two nodes have the id " + shown(ids_[vertex]));
        }
        return table;
    }

    /// For nodes with no ids: their names if those tell them apart, and else their positions.
    NameTable name_table() {
        NameTable table;
        for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
            if (!names_[vertex].empty() && table.add(names_[vertex]) == vertex) continue;
            if (!names_[vertex].empty())
                reading_.warn("names", "two nodes are named " + shown(names_[vertex]) +
                                           ", so all go by their numbers");
            table = {};
            while (table.size() < names_.size()) table.add('j' + std::to_string(table.size()));
            break;
        }
        return table;
    }

    std::vector<Vertex> resolve_ends(const NameTable& ids, bool have_ids) {
        const NameTable& ends = ends_.names();
        const auto position_of = [](const std::string& end) {
            return end[0] == text_id ? std::nullopt
                                     : parse_natural(std::string_view(end).substr(1));
        };
        bool by_position = true;
        for (Vertex end = 0; end < ends.size() && by_position; ++end) {
            by_position = position_of(ends[end]) && !(have_ids && ids.find(ends[end]));
        }
        if (by_position && have_ids && !ends.empty()) {
            reading_.warn("positions",
                          "no end of a link is an id, so they are read as positions in 'nodes'");
        }
        std::vector<Vertex> numbers;
        for (Vertex end = 0; end < ends.size(); ++end) {
            const std::uint64_t number =
                by_position ? *position_of(ends[end]) : ids.find(ends[end]).value_or(UINT32_MAX);
            if (number >= ids.size())
                throw InputError("a link ends at " + shown(ends[end]) + ", which is no node");
            numbers.push_back(static_cast<Vertex>(number));
        }
        return numbers;
    }

    /// A text keeps its quotes where it would otherwise be the name of another node.
    static std::vector<std::string> labels(const NameTable& ids) {
        const auto is_text = [&](Vertex vertex) { return ids[vertex][0] == text_id; };
        std::vector<std::string> names;
        for (Vertex vertex = 0; vertex < ids.size(); ++vertex) {
            std::string name = ids[vertex].substr(1);
            if (is_text(vertex) && ids.find('j' + name)) {
                name = json_string(name);
                if (ids.find(text_id + name))
                    throw InputError("two nodes would be named " + in_quotes(name));
            }
            names.push_back(std::move(name));
        }
        return names;
    }

    Reading& reading_;
    VertexAttributes attributes_;
    bool directed_;
    bool multigraph_ = true;
    bool weighted_ = false;
    bool has_nodes_ = false;
    bool has_links_ = false;
    List list_ = List::other;
    /// A node's id and name, or a link's ends.
    std::string first_;
    std::string second_;
    std::uint64_t slides_ = 1;
    std::vector<std::string> ids_;
    std::vector<std::string> names_;
    EdgeCollector ends_;
};

}  // namespace

Position read_node_link_object(Reading& reading) {
    NodeLinkEvents events(reading);
    read_json_object(reading.text, reading.line, events);
    return events.finish();
}

std::string write_node_link(const Position& position) {
    const Graph& graph = graph_to_write(position, "node-link", {true, true, true, true});
    std::string out = fmt::format(R"({{"directed":{},"multigraph":{},"graph":{{}},"nodes":[)",
                                  graph.directed, has_repeats(graph));
    std::vector<std::string> ids;
    const auto numbers = vertex_numbers_of(position);
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        ids.push_back(graph.labels.empty() ? std::to_string(vertex)
                                           : json_string(graph.labels[vertex]));
        out.append(vertex == 0 ? "" : ",").append(R"({"id":)").append(ids.back());
        for (const auto& [setting, values] : numbers)
            out += ',' + json_string(setting) + ':' + std::to_string(values[vertex]);
        if (!graph.roles.empty()) out += R"(,"role":)" + json_string(graph.roles[vertex]);
        out += '}';
    }
    out += R"(],"edges":[)";
    for (const Edge& edge : graph.edges) {
        out.append(out.back() == '[' ? "" : ",").append(R"({"source":)").append(ids[edge.from]);
        out.append(R"(,"target":)").append(ids[edge.to]);
        out += edge.length == 1 ? "}" : fmt::format(R"(,"slides":{}}})", edge.length);
    }
    return out + "]}\n";
}

}  // namespace lastmove::io
