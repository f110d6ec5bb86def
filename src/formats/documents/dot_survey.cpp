#include "formats/documents/dot_survey.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/documents/documents.hpp"
#include "formats/tables/cells.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::io {
namespace {

bool in_dot_word(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte >= 0x80;
}

/// Takes the next name, string, edge mark or other character off the front; empty at the end.
std::string_view take_dot_token(std::string_view& text) {
    const auto skip_past = [&](std::string_view end, std::size_t from) {
        const std::size_t at = text.find(end, from);
        text.remove_prefix(at == text.npos ? text.size() : at + end.size());
    };
    while (!text.empty()) {
        if (is_space(text[0])) {
            text.remove_prefix(1);
        } else if (text[0] == '#' || text.starts_with("//")) {
            skip_past("\n", 0);
        } else if (text.starts_with("/*")) {
            if (text.find("*/", 2) == text.npos)
                return std::exchange(text, {text.end(), text.end()});
            skip_past("*/", 2);
        } else {
            break;
        }
    }
    if (text.empty()) return text;
    std::size_t end = 1;
    if (text[0] == '"') {
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
        ++end;
    } else if (text[0] == '<') {
        for (std::size_t open = 1; end < text.size() && open > 0; ++end)
            open += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
    } else if (text.starts_with("--") || text.starts_with("->")) {
        end = 2;
    } else if (text[0] == '-' || in_dot_word(text[0])) {
        while (end < text.size() && in_dot_word(text[end])) ++end;
    }
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(token.size());
    return token;
}

bool is_dot_name(std::string_view token) {
    return !token.empty() && token != "--" && token != "->" &&
           (token[0] == '"' || token[0] == '<' || token[0] == '-' || in_dot_word(token[0]));
}

/// Bounds the edges: each end of an edge statement stands for at most the names within it.
class EdgeBound {
public:
    void see(std::string_view token) {
        if (token == "=") attributes_.insert(previous_);
        if (in_attributes_ || token == "[") {
            in_attributes_ = token != "]";
        } else if (token == "--" || token == "->") {
            groups_.back().tails = groups_.back().last;
        } else if (token == "{") {
            nesting_limit.check(groups_.size());
            deepest_ = std::max(deepest_, groups_.size());
            groups_.push_back({.name = std::exchange(subgraph_, {})});
        } else if (token == "}" && groups_.size() > 1) {
            const Group group = groups_.back();
            groups_.pop_back();
            // A subgraph that is opened again has its earlier vertices too.
            add_end(group.name.empty() ? group.size : sizes_[group.name] += group.size, false);
            groups_.back().size += group.size;
        } else if (previous_.size() == 8 && in_lower_case(previous_) == "subgraph") {
            subgraph_ = token[0] == '"' ? token.substr(1, token.size() - 2) : token;
        } else if (is_dot_name(token) && previous_ != ":" && previous_ != "+" && previous_ != "=" &&
                   (token.size() != 8 || in_lower_case(token) != "subgraph")) {
            add_end(1, previous_ == ",");
            ++groups_.back().size;
            ++names_;
        }
        previous_ = token;
    }

    bool is_between_graphs() const { return groups_.size() == 1; }
    std::uint64_t edges() const { return edges_; }
    /// Each vertex and edge has a place for every attribute, and one in each subgraph around it.
    std::uint64_t places() const { return (names_ + edges_) * (attributes_.size() + deepest_); }

private:
    struct Group {
        std::string_view name{};
        std::uint64_t size = 0;
        /// The sizes of the last end, of the end before an open edge mark, and of the one before
        /// that.
        std::uint64_t last = 0;
        std::uint64_t tails = 0;
        std::uint64_t linked = 0;
    };

    /// "a, b -> c, d" has lists for its ends.
    void add_end(std::uint64_t size, bool listed) {
        Group& group = groups_.back();
        if (!listed) group.linked = std::exchange(group.tails, 0);
        group.last = listed ? group.last + size : size;
        edges_ = saturating_add(edges_, saturating_multiply(group.linked, size));
    }

    std::vector<Group> groups_{Group{}};
    std::map<std::string_view, std::uint64_t> sizes_;
    std::string_view previous_;
    std::string_view subgraph_;
    bool in_attributes_ = false;
    std::uint64_t edges_ = 0;
    std::uint64_t names_ = 0;
    std::size_t deepest_ = 0;
    std::set<std::string_view> attributes_;
};

/// Graphviz splits "2a" in two and stops at an '@'. A text that ends within a string or a comment
/// leaves its scanner there for the next one.
void check_dot_token(std::string_view token, bool last) {
    if (token == "@") throw InputError("this is not valid DOT near '@'");
    if (last && token.find_first_of("\"</") == 0)
        throw InputError(in_quotes(token) + " is not closed");
    const bool numeral =
        is_dot_name(token) && (is_digit(token[0]) || token[0] == '-' || token[0] == '.');
    if (!is_dot_name(token) || token[0] == '"' || token[0] == '<') return;
    if (numeral ? is_number(token) && !has_letter(token) : token.find('.') == token.npos) return;
    throw InputError(in_quotes(token) + " is neither a name nor a number: put it in quotes");
}

}  // namespace

bool is_dot(std::string_view text) {
    std::string word = in_lower_case(take_dot_token(text));
    if (word == "strict") word = in_lower_case(take_dot_token(text));
    if (word != "graph" && word != "digraph") return false;
    const std::string_view next = take_dot_token(text);
    return next == "{" || (is_dot_name(next) && take_dot_token(text) == "{");
}

std::string survey_dot(std::string_view text, std::size_t first_line) {
    // From version 13, Graphviz drops what it has read past a graph, and counts lines anew.
    const auto line_mark = [](std::size_t line) { return "\n# " + std::to_string(line) + '\n'; };
    std::string shielded = line_mark(first_line);
    std::size_t line = first_line;
    const char* counted = text.data();
    EdgeBound bound;
    // Graphviz takes hundreds of bytes for an edge, and two groups of a few KB can ask for
    // millions.
    const Limit expansion_limit{1'000'000 + text.size(), "edges from groups in DOT of this size"};
    const Limit place_limit{20'000'000 + 20 * text.size(), "attribute values in DOT of this size"};
    const char* copied = text.data();
    const char* paused = copied;
    std::string_view rest = text;
    std::string_view previous;
    try {
        for (std::string_view token; !(token = take_dot_token(rest)).empty(); previous = token) {
            check_dot_token(token, rest.empty());
            bound.see(token);
            const bool string = token.size() > 1 && (token[0] == '"' || token[0] == '<');
            if (string && previous != "+" && (token[1] == '%' || token[1] == dot_name_shield)) {
                shielded.append(copied, token.data() + 1) += dot_name_shield;
                copied = token.data() + 1;
            } else if (token == "}" && bound.is_between_graphs()) {
                line += std::count(counted, rest.data(), '\n');
                shielded.append(copied, rest.data()).append(1, dot_pause) += line_mark(line);
                copied = paused = counted = rest.data();
            } else if (token.data() - paused > 4000) {
                shielded.append(copied, token.data()) += dot_pause;
                copied = paused = token.data();
            }
            count_work(token.size());
            edge_limit.check(bound.edges());
            expansion_limit.check(bound.edges());
            place_limit.check(bound.places());
        }
    } catch (const InputError&) {
        on_line(first_line + std::count(text.data(), rest.data() - (rest.empty() ? 1 : 0), '\n'),
                [] { throw; });
    }
    return shielded.append(copied, text.data() + text.size());
}

}  // namespace lastmove::io
