#include "check/shrink.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "check/population.hpp"
#include "formats/identity.hpp"
#include "games/game.hpp"
#include "games/prepare.hpp"
#include "games/qbf/qbf.hpp"

namespace lastmove::checking {
namespace {

/// Each step below offers the position with one change, until one is taken. Every change makes it
/// smaller by some measure that no other change undoes, so shrinking ends.
using Change = FunctionRef<void(Position&)>;
using Offer = FunctionRef<bool(Change)>;
using Steps = bool (*)(const Position&, Offer);

/// Offers to remove runs of items, long ones first, but never all of them if `least` is 1.
bool remove_runs(std::size_t count, std::size_t least, Offer offer,
                 FunctionRef<void(Position&, std::size_t)> remove) {
    for (std::size_t run = count - std::min(count, least); run > 0; run = run / 2) {
        for (std::size_t begin = 0; begin < count; begin += run) {
            const auto change = [&](Position& next) {
                for (std::size_t item = std::min(begin + run, count); item-- > begin;) {
                    remove(next, item);
                }
            };
            if (offer(change)) return true;
        }
    }
    return false;
}

template <class Items>
void erase_at(Items& items, std::size_t index) {
    if (index < items.size()) items.erase(items.begin() + index);
}

bool drop_extras(const Position& now, Offer offer) {
    if (!now.after.empty()) {
        return offer([](Position& next) { next.after.clear(); }) ||
               offer([](Position& next) { next.after.pop_back(); });
    }
    return offer([](Position& next) {
        next.graph.labels.clear();
        next.graph.roles.clear();
        next.deal.roles.clear();
    });
}

// From here on, the variables of a formula are numbered by level.

bool number_by_level(const Position& /*now*/, Offer offer) {
    return offer([](Position& next) { next.formula = LevelledFormula(next.formula).by_level(); });
}

bool drop_clauses_and_literals(const Position& now, Offer offer) {
    const auto& clauses = now.formula.clauses;
    const auto drop_clause = [](Position& next, std::size_t j) {
        erase_at(next.formula.clauses, j);
    };
    if (remove_runs(clauses.size(), 1, offer, drop_clause)) return true;
    for (std::size_t j = 0; j < clauses.size(); ++j) {
        const auto drop_literal = [&](Position& next, std::size_t slot) {
            erase_at(next.formula.clauses[j], slot);
        };
        if (remove_runs(clauses[j].size(), 1, offer, drop_literal)) return true;
    }
    return false;
}

std::set<int> used_variables(const Formula& formula) {
    std::set<int> used;
    for (const auto& clause : formula.clauses) {
        for (const int literal : clause) used.insert(std::abs(literal));
    }
    return used;
}

/// Offers to drop `run` neighbours in the prefix that no clause uses.
bool drop_unused(const Position& now, Offer offer, std::size_t run) {
    const std::set<int> used = used_variables(now.formula);
    const auto& prefix = now.formula.prefix;
    for (std::size_t end = prefix.size(); end >= run && prefix.size() > run; --end) {
        const auto is_used = [&](const Quantifier& bound) { return used.contains(bound.variable); };
        if (std::any_of(prefix.begin() + end - run, prefix.begin() + end, is_used)) continue;
        const auto change = [&](Position& next) {
            next.formula.prefix.erase(next.formula.prefix.begin() + end - run,
                                      next.formula.prefix.begin() + end);
            next.formula = LevelledFormula(next.formula).by_level();
        };
        if (offer(change)) return true;
    }
    return false;
}

bool drop_unused_pairs(const Position& now, Offer offer) { return drop_unused(now, offer, 2); }
bool drop_unused_variables(const Position& now, Offer offer) { return drop_unused(now, offer, 1); }

/// Returns false in place of making a clause with both literals of a variable.
bool substitute(Formula& formula, int variable, int literal) {
    for (auto& clause : formula.clauses) {
        std::vector<int> changed;
        for (const int old : clause) {
            const int now = old == variable ? literal : old == -variable ? -literal : old;
            if (std::count(changed.begin(), changed.end(), -now) > 0) return false;
            if (std::count(changed.begin(), changed.end(), now) == 0) changed.push_back(now);
        }
        clause = std::move(changed);
    }
    return true;
}

/// Offers to put a literal of a lower variable in place of a variable, which is then unused.
bool merge_variables(const Position& now, Offer offer) {
    constexpr int most_tried = 8;
    for (const int variable : used_variables(now.formula)) {
        for (int lower = std::max(1, variable - most_tried); lower < variable; ++lower) {
            for (const int literal : {lower, -lower}) {
                const auto change = [&](Position& next) {
                    if (!substitute(next.formula, variable, literal)) next = now;
                };
                if (offer(change)) return true;
            }
        }
    }
    return false;
}

/// Calls `change` with the kind and value of each setting that the position gives.
void change_settings(Position& position, FunctionRef<void(Setting::Kind, SettingValue&)> change) {
    for (const Setting& setting : game_of(position).settings) {
        if (!position.settings.contains(setting.name)) continue;
        change(setting.kind, position.settings[setting.name]);
    }
}

/// Takes an item out of a set of vertices or edges, and renumbers those after it.
void close_gap(std::vector<std::int64_t>& items, std::int64_t gone) {
    std::erase(items, gone);
    for (std::int64_t& item : items) item -= item > gone ? 1 : 0;
}

void remove_edge(Position& position, std::size_t gone) {
    erase_at(position.graph.edges, gone);
    change_settings(position, [&](Setting::Kind kind, SettingValue& value) {
        if (kind == Setting::Kind::text_per_edge) erase_at(value.texts, gone);
        if (kind == Setting::Kind::edge_set)
            close_gap(value.numbers, static_cast<std::int64_t>(gone));
    });
}

/// A vertex with a token stays, unless the token can move to `heir`, which also takes the edges.
void remove_vertex(Position& position, Vertex gone, std::optional<Vertex> heir = {}) {
    bool holds_token = false;
    change_settings(position, [&](Setting::Kind kind, const SettingValue& value) {
        holds_token |=
            kind == Setting::Kind::vertex_list && std::ranges::count(value.numbers, gone) > 0;
    });
    if (holds_token && !heir) return;
    const auto renumber = [&](auto& vertex) {
        if (vertex == gone) vertex = *heir;
        if (vertex > gone) --vertex;
    };
    Graph& graph = position.graph;
    for (std::size_t index = graph.edges.size(); index-- > 0;) {
        const Edge edge = graph.edges[index];
        if (edge.from != gone && edge.to != gone) continue;
        const Vertex far_end = edge.from == gone ? edge.to : edge.from;
        if (!heir || far_end == *heir) remove_edge(position, index);
    }
    for (Edge& edge : graph.edges) {
        renumber(edge.from);
        renumber(edge.to);
    }
    change_settings(position, [&](Setting::Kind kind, SettingValue& value) {
        if (kind == Setting::Kind::vertex_set) close_gap(value.numbers, gone);
        if (kind == Setting::Kind::vertex_list) std::ranges::for_each(value.numbers, renumber);
        if (kind == Setting::Kind::number_per_vertex) erase_at(value.numbers, gone);
    });
    erase_at(graph.labels, gone);
    erase_at(graph.roles, gone);
    --graph.vertices;
}

bool drop_vertices_and_edges(const Position& now, Offer offer) {
    const auto drop_vertex = [](Position& next, std::size_t gone) { remove_vertex(next, gone); };
    const auto drop_edge = [](Position& next, std::size_t gone) { remove_edge(next, gone); };
    return remove_runs(now.graph.vertices, 1, offer, drop_vertex) ||
           remove_runs(now.graph.edges.size(), 0, offer, drop_edge);
}

/// Offers to drop members of sets, and to lower the numbers on vertices towards their default.
bool simplify_settings(const Position& now, Offer offer) {
    for (const Setting& setting : game_of(now).settings) {
        const std::vector<std::int64_t>& numbers = now.settings.numbers(setting.name);
        const auto drop_member = [&](Position& next, std::size_t index) {
            erase_at(next.settings[setting.name].numbers, index);
        };
        if (setting.kind == Setting::Kind::vertex_set || setting.kind == Setting::Kind::edge_set) {
            if (remove_runs(numbers.size(), 0, offer, drop_member)) return true;
        }
        if (setting.kind != Setting::Kind::number_per_vertex) continue;
        for (Vertex vertex = 0; vertex < numbers.size(); ++vertex) {
            if (numbers[vertex] <= setting.usual.value_or(setting.least)) continue;
            if (offer([&](Position& next) { --next.settings[setting.name].numbers[vertex]; }))
                return true;
        }
    }
    return false;
}

bool shorten_paths(const Position& now, Offer offer) {
    for (std::size_t index = 0; index < now.graph.edges.size(); ++index) {
        for (std::uint64_t cut = now.graph.edges[index].length - 1; cut > 0; cut /= 2) {
            if (offer([&](Position& next) { next.graph.edges[index].length -= cut; })) return true;
        }
    }
    return false;
}

/// Who wins often rests on a parity, which one vertex fewer changes and two keep.
bool drop_pairs_of_vertices(const Position& now, Offer offer) {
    constexpr Vertex most_vertices = 16;
    if (now.graph.vertices < 3 || now.graph.vertices > most_vertices) return false;
    for (Vertex high = 1; high < now.graph.vertices; ++high) {
        for (Vertex low = 0; low < high; ++low) {
            const auto change = [&](Position& next) {
                for (const Vertex gone : {high, low}) remove_vertex(next, gone);
            };
            if (offer(change)) return true;
        }
    }
    return false;
}

/// Only where that makes no parallel edges, which the source may not have been meant to have.
bool contract_edges(const Position& now, Offer offer) {
    for (const Edge& edge : now.graph.edges) {
        const auto change = [&](Position& next) {
            remove_vertex(next, edge.from, edge.to);
            std::set<std::pair<Vertex, Vertex>> seen;
            for (const Edge& left : next.graph.edges) {
                const bool turned = !next.graph.directed && left.from > left.to;
                seen.emplace(turned ? left.to : left.from, turned ? left.from : left.to);
            }
            if (seen.size() < next.graph.edges.size()) next = now;
        };
        if (edge.from != edge.to && offer(change)) return true;
    }
    return false;
}

/// Local steps often stop short of a tiny counterexample, and there are few of those to try.
bool try_the_smallest_graphs(const Position& now, Offer offer) {
    constexpr int most_tried = 100;
    const Game& game = game_of(now);
    const Setting* const heights = stacked_setting(game);
    const bool stacked =
        heights != nullptr && std::ranges::any_of(now.settings.numbers(heights->name),
                                                  [](std::int64_t height) { return height > 1; });
    const Kind kind{&game, now.misere, stacked ? 2 : 1};
    if (now.graph.vertices == 0 || (game.direction == Direction::directed) != now.graph.directed ||
        game.tokens != std::ssize(now.settings.numbers("tokens"))) {
        return false;
    }
    const Listing listing = list_graphs(kind, std::min<Vertex>(now.graph.vertices - 1, 5));
    for (int tried = 0; tried < most_tried; ++tried) {
        std::optional<Position> small = listing();
        if (!small) break;
        for (const auto& [name, value] : now.settings) {
            if (setting_named(&game, name).is_scalar()) small->settings[name] = value;
        }
        if (offer([&](Position& next) { next = *small; })) return true;
    }
    return false;
}

bool drop_cards(const Position& now, Offer offer) {
    if (!now.deal.roles.empty()) return false;
    const Deal& deal = now.deal;
    for (std::size_t mine = 0; mine <= deal.attacker.size(); ++mine) {
        for (std::size_t theirs = 0; theirs <= deal.defender.size(); ++theirs) {
            const auto change = [&](Position& next) {
                if (deal.attacker.size() > 1) erase_at(next.deal.attacker, mine);
                if (deal.defender.size() > 1) erase_at(next.deal.defender, theirs);
            };
            if (offer(change)) return true;
        }
    }
    return false;
}

std::vector<Steps> steps_for(Board board) {
    switch (board) {
        case Board::formula:
            return {drop_extras, number_by_level, drop_clauses_and_literals, drop_unused_pairs,
                    merge_variables};
        case Board::cards: return {drop_extras, drop_cards};
        case Board::graph: break;
    }
    return {drop_extras,
            drop_vertices_and_edges,
            simplify_settings,
            shorten_paths,
            drop_pairs_of_vertices,
            contract_edges,
            try_the_smallest_graphs};
}

}  // namespace

Position shrunk(Position position, FunctionRef<bool(const Position&)> fails) {
    std::set<Key<2>> tried;
    Position smaller;
    const auto offer = [&](Change change) {
        smaller = position;
        change(smaller);
        drop_default_settings(smaller);
        if (smaller == position) return false;
        smaller.name.clear();
        smaller.meta.clear();
        return tried.insert(identity(smaller)).second && fails(smaller);
    };
    const auto exhaust = [&](const std::vector<Steps>& steps) {
        const auto succeeds = [&](Steps some) { return some(position, offer); };
        while (std::any_of(steps.begin(), steps.end(), succeeds)) position = smaller;
    };
    const Board board = game_of(position).board;
    exhaust(steps_for(board));
    if (board == Board::formula) exhaust({drop_unused_variables});
    return position;
}

}  // namespace lastmove::checking
