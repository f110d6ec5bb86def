#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/graphs/named_graph.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class GraphmlParser final : public Parser {
public:
    explicit GraphmlParser(Reading& reading) : reading_(reading) {
        if (!xml_) throw std::bad_alloc();
        for (std::string_view line; reading.lines.next_filled(line);) {
            if (line[0] != '<') {
                reading.warn_of_title(line);
                continue;
            }
            reading.lines.unread();
            reading.lines.skip(reading.lines.peek().find('<'), 0);
            break;
        }
        lines_above_ = reading.lines.number();
        XML_SetUserData(xml_.get(), this);
        XML_SetElementHandler(xml_.get(), handler<&GraphmlParser::open>,
                              handler<&GraphmlParser::close>);
        XML_SetEntityDeclHandler(
            xml_.get(), [](void* self, auto...) { handler<&GraphmlParser::refuse_entity>(self); });
    }

    std::optional<Position> next() override {
        while (ready_.empty() && !ended_) parse_piece();
        if (ready_.empty()) return std::nullopt;
        reading_.line = ready_.front().second;
        Position position = std::move(ready_.front().first);
        ready_.pop_front();
        return position;
    }

    bool holds_more() const override { return !ready_.empty(); }

private:
    enum class Tag : std::uint8_t { other, graphml, key, graph, node, edge, value };

    struct Element {
        Tag tag = Tag::other;
        bool directed = false;
    };

    struct Parts {
        VertexAttributes attributes;
        std::size_t line;
        NameTable nodes{};
        EdgeCollector ends{};
        std::vector<bool> is_arc{};
        std::vector<std::uint32_t> edge_lines{};
    };

    /// An exception must not pass through expat.
    template <auto method, class... Arguments>
    static void handler(void* data, Arguments... arguments) {
        auto* const self = static_cast<GraphmlParser*>(data);
        try {
            if (!self->fault_) (self->*method)(arguments...);
        } catch (...) {
            self->fault_ = std::current_exception();
            self->fault_line_ = self->line();
            XML_StopParser(self->xml_.get(), XML_FALSE);
        }
    }

    std::size_t line() const { return lines_above_ + XML_GetCurrentLineNumber(xml_.get()); }

    void parse_piece() {
        const std::string_view piece = reading_.lines.ahead().substr(0, 1 << 20);
        ended_ = piece.empty();
        const bool valid = XML_Parse(xml_.get(), piece.data(), static_cast<int>(piece.size()),
                                     ended_ ? 1 : 0) == XML_STATUS_OK;
        if (valid) return reading_.lines.skip(piece.size(), line() - 1 - reading_.lines.number());
        if (fault_) on_line(fault_line_, [&] { std::rethrow_exception(fault_); });
        throw InputError(
            fmt::format("this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(xml_.get()))),
            {}, line() - (ended_ ? 1 : 0));
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): `handler` takes a method.
    void refuse_entity() {
        throw LimitError(
            "the file declares entities, and the limit on entity expansion is XML's own five");
    }

    std::optional<std::string_view> attribute(std::string_view name) const {
        for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
            if (name[0] == pair[0][0] && name == pair[0]) return pair[1];
        }
        return std::nullopt;
    }

    std::string_view required(std::string_view element, std::string_view name) const {
        if (const auto value = attribute(name)) return *value;
        throw InputError(fmt::format("this <{}> has no '{}'", element, name));
    }

    bool choice(std::string_view name, std::string_view yes, std::string_view no,
                bool otherwise) const {
        const auto given = attribute(name);
        if (!given || given->empty()) return otherwise;
        const std::string value = in_lower_case(trimmed(*given));
        if (value == yes || value == "1" || value == no || value == "0")
            return value == yes || value == "1";
        throw InputError(
            fmt::format("{} is '{}' or '{}', not {}", name, yes, no, in_quotes(value)));
    }

    void open(const char* full_name, const char** attributes) {
        attributes_ = attributes;
        std::string_view name = full_name;
        name.remove_prefix(name.find(':') + 1);
        const Element parent =
            open_.empty() ? Element{Tag::graphml, reading_.directed()} : open_.back();
        const bool in_item = parent.tag == Tag::node || parent.tag == Tag::edge;
        Element element{Tag::other, parent.directed};
        if (name == "edge" && parent.tag == Tag::graph) {
            element.tag = Tag::edge;
            parts_->ends.add(required(name, "source"), required(name, "target"), default_slides_);
            parts_->is_arc.push_back(choice("directed", "true", "false", parent.directed));
            parts_->edge_lines.push_back(static_cast<std::uint32_t>(line()));
        } else if (name == "node" && parent.tag == Tag::graph) {
            element.tag = Tag::node;
            add_node(required(name, "id"));
        } else if (name == "graph" &&
                   (parent.tag == Tag::graphml || parent.tag == Tag::graph || in_item)) {
            if (!parts_) parts_.emplace(Parts{VertexAttributes(reading_), line()});
            element = {Tag::graph,
                       choice("edgedefault", "directed", "undirected", parent.directed)};
        } else if (name == "key" && parent.tag == Tag::graphml) {
            element.tag = Tag::key;
            add_key();
        } else if ((name == "data" && in_item) || (name == "default" && parent.tag == Tag::key)) {
            if (in_item) find_key(parent.tag);
            if (!wanted_.empty()) element.tag = Tag::value;
            if (!wanted_.empty())
                XML_SetCharacterDataHandler(xml_.get(), handler<&GraphmlParser::add_text>);
        } else if (name == "hyperedge" || name == "locator") {
            throw InputError(name == "locator"
                                 ? "a <locator> puts a graph in another file, which is not followed"
                                 : "no game here is played on hyperedges");
        } else if (open_.empty()) {
            if (name != "graphml")
                throw InputError("this XML is not GraphML, but " + in_quotes(name));
            element.tag = Tag::graphml;
        }
        open_.push_back(element);
        nesting_limit.check(open_.size());
    }

    void add_key() {
        const std::string id(attribute("id").value_or(""));
        const bool drawn = attribute("yfiles.type") == "nodegraphics";
        const std::string name(
            attribute("attr.name").value_or(drawn ? "label" : std::string_view(id)));
        const VertexAttributes asked(reading_);
        wanted_ = key_names_[id] = asked.wanted(id) && !asked.wanted(name) ? id : name;
        if (attribute("for") == "edge" ? name != "slides" : !asked.wanted(wanted_)) wanted_.clear();
    }

    void find_key(Tag owner) {
        wanted_ = attribute("key").value_or("");
        if (const auto known = key_names_.find(wanted_); known != key_names_.end())
            wanted_ = known->second;
        if (owner == Tag::edge ? wanted_ == "slides" : parts_->attributes.wanted(wanted_)) return;
        if (owner == Tag::edge) reading_.warn_of_weights();
        wanted_.clear();
    }

    void add_node(std::string_view id) {
        const Vertex vertex = parts_->nodes.size();
        if (parts_->nodes.add(id) != vertex)
            throw InputError("two nodes have the id " + in_quotes(id));
        for (const auto& [name, value] : defaults_) parts_->attributes.set(vertex, name, value);
        open_nodes_.push_back(vertex);
    }

    void add_text(const char* text, int length) { text_.append(text, length); }

    void close(const char* /*name*/) {
        const Element element = open_.back();
        open_.pop_back();
        const Tag parent = open_.empty() ? Tag::graphml : open_.back().tag;
        if (element.tag == Tag::node) open_nodes_.pop_back();
        if (element.tag == Tag::graph && parent == Tag::graphml) finish(element.directed);
        if (element.tag != Tag::value) return;
        XML_SetCharacterDataHandler(xml_.get(), nullptr);
        // yEd wraps a label in elements of its own, with line breaks around them.
        const std::string text(text_.find('\n') == text_.npos ? text_ : trimmed(text_));
        text_.clear();
        if (parent == Tag::node) parts_->attributes.set(open_nodes_.back(), wanted_, text);
        if (parent == Tag::edge) parts_->ends.edges().back().length = parse_slides(text);
        if (parent == Tag::key) defaults_[wanted_] = text;
        if (parent == Tag::key && wanted_ == "slides") default_slides_ = parse_slides(text);
    }

    void finish(bool directed) {
        Position position{
            .graph = {.edges = std::move(parts_->ends.edges()), .directed = directed}};
        std::vector<Edge>& edges = position.graph.edges;
        std::vector<Vertex> numbers;
        for (const std::string& end : parts_->ends.names().take_names()) {
            const auto number = parts_->nodes.find(end);
            if (!number) {
                const auto loose = std::ranges::find_if(edges, [&](const Edge& edge) {
                    return std::max(edge.from, edge.to) >= numbers.size();
                });
                throw InputError("an edge ends at " + in_quotes(end) + ", which is no node", {},
                                 parts_->edge_lines[loose - edges.begin()]);
            }
            numbers.push_back(*number);
        }
        renumber(edges, numbers);
        on_line(parts_->line, [&] {
            mix_edges(position.graph, parts_->is_arc, reading_);
            parts_->attributes.apply(position, parts_->nodes.take_names());
        });
        ready_.emplace_back(std::move(position), parts_->line);
        parts_.reset();
    }

    Reading& reading_;
    /// The lines are UTF-8 by now, whatever the file declares.
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> xml_{XML_ParserCreate("UTF-8"),
                                                                      XML_ParserFree};
    std::size_t lines_above_ = 0;
    bool ended_ = false;
    std::exception_ptr fault_;
    std::size_t fault_line_ = 0;
    std::vector<Element> open_;
    std::vector<Vertex> open_nodes_;
    const char** attributes_ = nullptr;
    std::map<std::string, std::string> key_names_;
    std::map<std::string, std::string> defaults_;
    std::uint64_t default_slides_ = 1;
    /// The name of the attribute whose value is being read, and that value so far.
    std::string wanted_;
    std::string text_;
    std::optional<Parts> parts_;
    /// Whole graphs, each with its first line.
    std::deque<std::pair<Position, std::size_t>> ready_;
};

}  // namespace

std::unique_ptr<Parser> open_graphml(Reading& reading) {
    return std::make_unique<GraphmlParser>(reading);
}

}  // namespace lastmove::io
