#include "cli/format_losses.hpp"

#include "cli/terminal.hpp"

namespace lastmove::cli {

void warn_of_losses(const Position& position, const Format& format) {
    if (format.name == "json") return;
    const std::string name(format.name);
    const std::vector<std::string>& labels = position.graph.labels;
    bool numbered_from_one = name == "dimacs" || name == "hog-list";
    for (std::size_t vertex = 0; vertex < labels.size() && numbered_from_one; ++vertex) {
        numbered_from_one = labels[vertex] == std::to_string(vertex + 1);
    }
    if (!labels.empty() && !format.names && !numbered_from_one) {
        warn_once(name + " has no names, so the vertices are numbered in order");
    }
    bool loses_rules = position.misere || !position.after.empty();
    for (const auto& [setting, value] : position.settings) {
        loses_rules = loses_rules || !format.attributes || setting != "heights";
    }
    if (loses_rules) {
        warn_once(name + " holds only the graph; json holds the whole position");
    }
}

}  // namespace lastmove::cli
