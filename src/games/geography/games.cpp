#include <string_view>
#include <utility>

#include "games/game.hpp"
#include "games/geography/geography.hpp"

namespace lastmove {

void add_geography_games(std::vector<Game>& list) {
    constexpr std::pair<std::string_view, std::string_view> variants[] = {
        {"dir", "geography: move one token along arcs; the vertex that it leaves is deleted"},
        {"dif", "directed geography, one token; delete any vertex with an arc to the one entered"},
        {"dpr", "directed geography, a token each; the vertex that is left is deleted"},
        {"dpf",
         "directed geography, a token each; delete any vertex with an arc to the one entered"},
        {"uir", "undirected geography, one token; the vertex that it leaves is deleted"},
        {"uif", "undirected geography, one token; delete any neighbour of the vertex entered"},
        {"upr", "undirected geography, a token each (Tron); the vertex that is left is deleted"},
        {"upf", "undirected geography, a token each; delete any neighbour of the vertex entered"}};
    for (const auto& [name, summary] : variants) {
        const geography::Variant variant = geography::variant_named(name).value();
        list.push_back(
            {.name = std::string(name),
             .summary = std::string(summary),
             .alias = name == "dir" ? "geography" : "",
             .tuned_solver = "geography",
             .direction = variant.directed ? Direction::directed : Direction::undirected,
             .settings = {tokens_setting(true), geography::heights_setting(), mover_setting()},
             .impartial = !variant.partizan,
             .tokens = variant.partizan ? 2 : 1,
             .start = geography::start_geography,
             .allows_start = geography::allows_start,
             .board_view = geography::board_view});
    }
}

}  // namespace lastmove
