#include "games/edge_geography/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/edge_geography/letters.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::edges {
namespace {

/// Leaves room to add a few lengths together in 64 bits.
constexpr Limit step_limit{1'000'000'000'000'000'000, "edges in all paths"};

}  // namespace

EdgeBoard::EdgeBoard(const Position& position)
    : graph_{position.graph.vertices, position.graph.edges, position.graph.directed},
      names_(position.graph),
      words_(position.settings.texts("words")) {
    for (const Edge& edge : graph_.edges) {
        first_step_.push_back(saturating_add(steps(), edge.length));
    }
    step_limit.check(steps());
    index_slides();
    if (!words_.empty()) index_words();
}

void EdgeBoard::index_slides() {
    const auto for_each_exit = [&](auto visit) {
        for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
            count_work(4);
            const Edge& edge = graph_.edges[index];
            visit(edge.from, Slide{first_step_[index], true});
            if (!graph_.directed) visit(edge.to, Slide{first_step_[index + 1] - 1, false});
        }
    };
    first_exit_.assign(graph_.vertices + 2, 0);
    for_each_exit([&](Vertex from, Slide) { ++first_exit_[from + 2]; });
    std::partial_sum(first_exit_.begin(), first_exit_.end(), first_exit_.begin());
    exits_.resize(first_exit_.back());
    for_each_exit([&](Vertex from, Slide slide) { exits_[first_exit_[from + 1]++] = slide; });

    parallel_.resize(graph_.edges.size());
    std::vector<std::pair<std::uint64_t, std::size_t>> by_ends;
    for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
        auto [from, to, length] = graph_.edges[index];
        if (!graph_.directed && from > to) std::swap(from, to);
        if (length == 1) by_ends.emplace_back(std::uint64_t{from} << 32 | to, index);
    }
    std::sort(by_ends.begin(), by_ends.end(), counting());
    for (std::size_t at = 1; at < by_ends.size(); ++at) {
        if (by_ends[at].first != by_ends[at - 1].first) continue;
        parallel_[by_ends[at].second] = parallel_[by_ends[at - 1].second] = true;
    }
}

void EdgeBoard::index_words() {
    if (words_.size() != graph_.edges.size()) {
        throw InputError(fmt::format("there are {} words for {} edges; each edge needs one",
                                     words_.size(), graph_.edges.size()));
    }
    if (!graph_.directed) throw InputError("a word game needs a directed graph");
    if (steps() != words_.size()) throw InputError("a word stands for one arc, not for a path");
    for (std::size_t edge = 0; edge < words_.size(); ++edge) {
        if (words_[edge].empty())
            throw InputError(fmt::format("the word of edge {} is empty", edge));
        if (!by_word_.emplace(words_[edge], edge).second) {
            throw InputError("two edges have the word " + in_quotes(words_[edge]));
        }
    }
    for (std::size_t edge = 0; edge < words_.size(); ++edge) {
        if (auto folded = case_folded(words_[edge])) by_word_.emplace(*std::move(folded), edge);
    }
}

std::size_t EdgeBoard::edge_of(Step step) const {
    if (steps() == graph_.edges.size()) return step;
    return std::upper_bound(first_step_.begin(), first_step_.end(), step) - first_step_.begin() - 1;
}

Place EdgeBoard::target(Slide slide) const {
    const std::size_t edge = edge_of(slide.step);
    if (slide.forward) {
        const bool last = slide.step + 1 == first_step_[edge + 1];
        return last ? graph_.edges[edge].to : graph_.vertices + slide.step;
    }
    const bool first = slide.step == first_step_[edge];
    return first ? graph_.edges[edge].from : graph_.vertices + slide.step - 1;
}

std::vector<Slide> EdgeBoard::slides_from(Place place) const {
    if (place < graph_.vertices) {
        return {exits_.begin() + first_exit_[place], exits_.begin() + first_exit_[place + 1]};
    }
    std::vector<Slide> slides;
    if (place == off_board) {
        for (Step step = 0; step < steps(); ++step) {
            slides.push_back({step, true});
            if (!graph_.directed) slides.push_back({step, false});
        }
        return slides;
    }
    slides.push_back({place - graph_.vertices + 1, true});
    if (!graph_.directed) slides.push_back({place - graph_.vertices, false});
    return slides;
}

std::vector<Place> EdgeBoard::places() const {
    std::vector<Place> places(graph_.vertices);
    std::iota(places.begin(), places.end(), 0);
    for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
        for (Step step = first_step_[edge]; step + 1 < first_step_[edge + 1]; ++step) {
            places.push_back(graph_.vertices + step);
        }
    }
    return places;
}

std::string EdgeBoard::spell(Place place) const {
    if (place < graph_.vertices) {
        const std::string name = names_.spell(static_cast<Vertex>(place));
        // A label that looks like an inner vertex is told from it by quotes.
        return find_inner(name) ? json_string(name) : name;
    }
    const Step step = place - graph_.vertices;
    const std::size_t edge = edge_of(step);
    return fmt::format("e{}.{}", edge, step - first_step_[edge] + 1);
}

Move EdgeBoard::spell(Slide slide) const {
    const std::size_t edge = edge_of(slide.step);
    if (!words_.empty()) return words_[edge];
    const Move move = spell(source(slide)) + '-' + spell(target(slide));
    return parallel_[edge] ? fmt::format("{}#{}", move, edge) : move;
}

std::optional<Place> EdgeBoard::find_inner(std::string_view name) const {
    const std::size_t dot = name.find('.');
    if (!name.starts_with('e') || dot == std::string_view::npos) return std::nullopt;
    const auto edge = parse_natural(name.substr(1, dot - 1));
    const auto count = parse_natural(name.substr(dot + 1));
    if (!edge || !count || *edge >= graph_.edges.size()) return std::nullopt;
    if (*count == 0 || *count >= graph_.edges[*edge].length) return std::nullopt;
    return graph_.vertices + first_step_[*edge] + *count - 1;
}

Place EdgeBoard::find_place(std::string_view name) const {
    const auto inner = find_inner(name);
    return inner ? *inner : names_.find(name);
}

std::optional<std::size_t> EdgeBoard::find_word(std::string_view word) const {
    auto found = by_word_.find(std::string(word));
    if (found != by_word_.end()) return found->second;
    word = trimmed(word);
    const bool quoted = word.size() > 1 && word.starts_with('"') && word.ends_with('"');
    const std::string plain = quoted ? read_label(word) : std::string(word);
    found = by_word_.find(plain);
    if (found == by_word_.end()) found = by_word_.find(case_folded(plain).value_or(plain));
    if (found == by_word_.end()) return std::nullopt;
    return found->second;
}

std::vector<Slide> EdgeBoard::find_slides(std::string_view move) const {
    if (!words_.empty()) {
        if (const auto edge = find_word(move)) return {{*edge, true}};
        throw InputError(in_quotes(move) + " is not in the list of words" +
                         printable(suggestion(move, {words_.begin(), words_.end()})));
    }
    const auto parts = split_outside_quotes(trimmed(move), "#");
    const auto ends = split_outside_quotes(parts.front(), "-");
    const auto index = parse_natural(parts.back());
    if (ends.size() != 2 || parts.size() > 2 || (parts.size() == 2 && !index)) {
        throw InputError("a slide is written FROM-TO, or FROM-TO#EDGE among parallel edges");
    }
    const Place from = find_place(ends[0]);
    const Place to = find_place(ends[1]);
    std::vector<Slide> slides = slides_from(from);
    std::erase_if(slides, [&](Slide slide) {
        return target(slide) != to || (parts.size() == 2 && edge_of(slide.step) != *index);
    });
    if (slides.empty()) {
        throw InputError(fmt::format(
            "there is no {}{} from {} to {}", graph_.directed ? "arc" : "edge",
            parts.size() == 2 ? fmt::format(" #{}", *index) : "", spell(from), spell(to)));
    }
    return slides;
}

}  // namespace lastmove::edges
