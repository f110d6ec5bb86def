#include "formats/tables/preamble.hpp"

#include "base/text.hpp"
#include "formats/dimacs_syntax.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {

Preamble read_preamble(std::string_view text) {
    Preamble said;
    constexpr int most_titles = 5;
    for (int titles = 0; !text.empty() && titles < most_titles;) {
        const std::string line = in_lower_case(without_cell_marks(stripped(take_line(text))));
        if (line.empty()) continue;
        if (is_digit(line[0])) break;
        if (line[0] != '#' && line[0] != '%') {
            ++titles;
            continue;
        }
        std::string_view rest = std::string_view(line).substr(1);
        const auto take = [&] { return take_dimacs_field(rest); };
        const std::string_view first = take();
        const std::string_view second = take();
        if (line[0] == '%' && (first == "sym" || first == "asym" || first == "bip")) {
            if (second == "dynamic") throw InputError("KONECT's dynamic networks are not read");
            said = {.format = "edgelist", .directed = first == "asym", .konect = true};
            said.bipartite = first == "bip";
            said.multiple = second == "positive";
        } else if (said.konect && parse_natural(first) && !said.edges) {
            said.edges = parse_natural(first);
            said.vertices[0] = parse_natural(second);
            said.vertices[1] = parse_natural(take());
        } else if ((first == "directed" || first == "undirected") &&
                   (second.empty() || second.starts_with("graph") || second == "edge" ||
                    second == "adjacency")) {
            said.directed = first == "directed";
            said.plain = line.ends_with(plain_rows_mark);
            if (said.plain) said.format = second == "edge" ? "edgelist" : "adjlist";
        } else if (std::string counts = line; first == "nodes:" && parse_natural(second)) {
            // Commas may stand between the thousands.
            std::erase(counts, ',');
            rest = std::string_view(counts).substr(counts.find(':') + 1);
            said.vertices[0] = parse_natural(take());
            if (take() == "edges:") said.edges = parse_natural(take());
            said.snap = true;
        } else if (first == "fromnodeid" || (first == "source" && second == "target")) {
            said.format = "edgelist";
            said.snap = said.snap || first == "fromnodeid";
        } else if (first == "gmt" || (first == "adjacency" && second == "list")) {
            // NetworkX stamps its adjacency lists with the time.
            said.format = "adjlist";
        } else if (first == "adjacency" && second == "matrix") {
            said.format = "matrix";
        }
    }
    if (said.snap && said.format.empty()) said.format = "edgelist";
    return said;
}

}  // namespace lastmove::io
