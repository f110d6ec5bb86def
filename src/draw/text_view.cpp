#include "draw/text_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "core/card_names.hpp"
#include "core/formula.hpp"
#include "draw/diagram.hpp"
#include "draw/layout.hpp"
#include "draw/view_parts.hpp"
#include "games/game.hpp"

namespace lastmove::drawing {
namespace {

using Words = std::vector<std::string>;

std::string deal_text(const Deal& deal, View view) {
    const CardNames names(deal);
    const std::vector<Card> cards = all_cards(deal);
    std::string out;
    if (deal.trump) out = listed("trump", {names.suit(*deal.trump)});
    for (MarkedSet& set : view.sets) {
        const bool hand = set.style == Style::filled;
        if (set.style == Style::framed) continue;
        if (hand) {
            std::ranges::sort(set.members, {}, [&](const Element& card) {
                return std::pair(cards[card.index].suit, cards[card.index].rank);
            });
        }
        Words piles;
        for (const Element& pile : set.members) {
            piles.push_back(pile.kind == Element::Kind::card
                                ? names.spell(cards[pile.index])
                                : names.spell(cards[pile.from]) + " under " +
                                      names.spell(cards[pile.to]));
        }
        if (hand && piles.empty()) piles = {"-"};
        out += listed(hand ? hand_caption(set) : set.name, piles);
    }
    return out;
}

std::string formula_text(const Formula& formula, const View& view) {
    const std::set<int> literals = true_literals(view);
    const auto holds = [&](int literal) { return literals.contains(literal); };
    Words prefix;
    for (const auto [universal, variable] : LevelledFormula(formula).prefix) {
        if (holds(variable) || holds(-variable)) continue;
        prefix.push_back(fmt::format("{}{}", universal ? "∀" : "∃", variable));
    }
    Words clauses;
    for (const std::vector<int>& clause : formula.clauses) {
        if (std::ranges::any_of(clause, holds)) continue;
        Words unset;
        for (const int literal : clause) {
            if (!holds(-literal)) unset.push_back(std::to_string(literal));
        }
        clauses.push_back("(" + joined(unset, " ") + ")");
    }
    return listed("to set", prefix) + listed("clauses left", clauses);
}

bool is_filled(const SetLook& look) { return look.style == Style::filled; }

/// What stands for a filled set on the squares of a board.
char symbol_of(const Diagram& diagram, std::size_t set) {
    constexpr std::string_view symbols = "#O@%&+=$";
    const auto earlier = std::ranges::count_if(std::span(diagram.sets).first(set), is_filled);
    return symbols[earlier % symbols.size()];
}

std::string squares_text(const Diagram& diagram, const VertexLayout& board) {
    Words cells;
    std::size_t width = 0;
    for (const Node& node : diagram.nodes) {
        std::string cell = printable(node.label);
        if (node.sets.status == Status::closed) cell = ".";
        if (node.sets.status == Status::filled) cell = symbol_of(diagram, node.sets.main);
        if (!node.numbers.empty()) cell += ":" + numbers_text(node);
        for (const std::size_t set : node.sets.all) {
            if (diagram.sets[set].style != Style::token) continue;
            const bool second = diagram.sets[set].owner == Player::second;
            cell = fmt::format("{}{}{}", second ? '(' : '[', cell, second ? ')' : ']');
        }
        width = std::max(width, cell.size());
        cells.push_back(std::move(cell));
    }
    std::string out;
    for (Vertex vertex = 0; vertex < board.rows * board.columns; ++vertex) {
        out +=
            fmt::format("{}{:>{}}", vertex % board.columns == 0 ? "  " : " ", cells[vertex], width);
        if ((vertex + 1) % board.columns == 0) out += '\n';
    }
    return out;
}

std::string link_name(const Diagram& diagram, const Link& link) {
    if (!link.label.empty()) return link.label;
    return diagram.nodes[link.from].label + (diagram.directed ? ">" : "-") +
           diagram.nodes[link.to].label + (link.length > 1 ? fmt::format("({})", link.length) : "");
}

/// Leaves out what the squares of a board already show, and the ends of the set's own edges.
std::string set_text(const Diagram& diagram, std::size_t set, bool on_squares) {
    const SetLook& look = diagram.sets[set];
    const auto holds = [&](const Membership& sets) {
        return std::ranges::count(sets.all, set) > 0;
    };
    const bool needs_key = is_filled(look) && std::ranges::count_if(diagram.sets, is_filled) > 1;
    const bool lists_nodes = !on_squares || needs_key || look.style == Style::token;
    Words members;
    std::vector<bool> is_end(diagram.nodes.size());
    for (const Link& link : diagram.links) {
        if (!holds(link.sets) || look.style == Style::blocked) continue;
        members.push_back(link_name(diagram, link));
        is_end[link.from] = is_end[link.to] = true;
    }
    for (Vertex vertex = 0; lists_nodes && vertex < diagram.nodes.size(); ++vertex) {
        const Node& node = diagram.nodes[vertex];
        if (holds(node.sets) && !is_end[vertex]) members.push_back(node.label);
    }
    const std::string key =
        on_squares && needs_key ? std::string{symbol_of(diagram, set), ' '} : "";
    return listed(key + look.caption, members);
}

std::string graph_text(const Position& position, const State& state) {
    constexpr std::size_t most_edges = 20'000;
    if (position.graph.edges.size() > most_edges) return "";
    const Diagram diagram = diagram_of(position, state);
    const auto layout = familiar_layout(position.graph, position.name);
    const bool on_squares =
        layout && layout->rows > 0 && layout->rows <= 30 && layout->columns <= 30;
    std::string out;
    if (on_squares) {
        out = squares_text(diagram, *layout);
    } else {
        Words edges;
        for (const Link& link : diagram.links) {
            if (link.sets.status != Status::open || !link.label.empty()) continue;
            edges.push_back(link_name(diagram, link));
        }
        Words numbers;
        for (const Node& node : diagram.nodes) {
            if (!node.numbers.empty()) numbers.push_back(node.label + ":" + numbers_text(node));
        }
        out = listed("edges", edges) + listed(joined(diagram.vertex_numbers, "/"), numbers);
    }
    for (std::size_t set = 0; set < diagram.sets.size(); ++set) {
        out += set_text(diagram, set, on_squares);
    }
    return out;
}

}  // namespace

std::string listed(const std::string& heading, std::vector<std::string> items, std::size_t most) {
    if (items.empty()) return "";
    const std::size_t count = items.size();
    items.resize(std::min(count, most));
    const bool spaced = joined(items, "").find(' ') != std::string::npos;
    const std::string more =
        count > most ? fmt::format(" and {} more", with_commas(count - most)) : "";
    return fmt::format("  {}: {}{}\n", printable(heading),
                       printable(joined(items, spaced ? ", " : " ")), more);
}

std::string text_view(const Position& position, const State& state) {
    const Board board = game_of(position).board;
    const View view = state.view();
    std::string out = board == Board::graph   ? graph_text(position, state)
                      : board == Board::cards ? deal_text(position.deal, view)
                                              : formula_text(position.formula, view);
    for (const auto& [name, value] : view.numbers) out += listed(name, {std::to_string(value)});
    return out;
}

}  // namespace lastmove::drawing
