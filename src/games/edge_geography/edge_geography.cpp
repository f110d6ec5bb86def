#include "games/edge_geography/edge_geography.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "core/varint.hpp"
#include "lastmove/error.hpp"

namespace lastmove::edges {
namespace {

void check_tokens(const Position& position, const EdgeRules& rules) {
    const auto& tokens = position.settings.numbers("tokens");
    if (tokens.size() != (rules.partizan ? 2U : 1U)) {
        throw InputError(fmt::format("{} takes {}, or none for the unrooted game, and got {}",
                                     position.game, rules.partizan ? "2 tokens" : "1 token",
                                     tokens.size()));
    }
    if (rules.distinct && tokens[0] == tokens[1]) {
        throw InputError("both tokens start on one vertex, which the distinct rule forbids");
    }
}

/// The first run that ends after a step.
template <class Runs>
auto run_reaching(Runs& runs, Step step) {
    return std::partition_point(runs.begin(), runs.end(),
                                [&](const Run& run) { return run.end <= step; });
}

/// For a place that is on the board.
Element element_at(const EdgeBoard& board, Place place) {
    if (place < board.graph().vertices) return Element::vertex(place);
    const Step before = place - board.graph().vertices;
    const std::size_t edge = board.edge_of(before);
    const std::uint64_t offset = before - board.first_step(edge) + 1;
    return Element::stretch(edge, offset, offset);
}

}  // namespace

EdgeRules rules_of(const Position& position) {
    return {.partizan = position.game != "edge-geography",
            .directed = position.graph.directed,
            .distinct = position.settings.flag("distinct"),
            .misere = position.misere,
            .opens_by_sliding =
                position.game == "trail-trap" || !position.settings.texts("words").empty()};
}

EdgeGeographyState::EdgeGeographyState(const Position& position)
    : board_(std::make_shared<EdgeBoard>(position)), rules_(rules_of(position)) {
    const auto tokens = position.settings.list<Vertex>("tokens");
    if (tokens.empty()) {
        // Each inner vertex of a path is then a first move of its own, and has to be listed.
        vertex_limit.check(position.graph.vertices + board_->steps() - position.graph.edges.size());
        return;
    }
    check_tokens(position, rules_);
    tokens_ = {tokens.front(), tokens.back()};
    if (position.settings.flag("mover")) std::swap(tokens_[0], tokens_[1]);
    if (!rules_.partizan) tokens_[1] = off_board;
}

std::unique_ptr<State> EdgeGeographyState::clone() const {
    return std::make_unique<EdgeGeographyState>(*this);
}

std::unique_ptr<State> EdgeGeographyState::with_turn_passed() const {
    auto passed = std::make_unique<EdgeGeographyState>(*this);
    passed->to_move_ = other(to_move_);
    return passed;
}

bool EdgeGeographyState::is_used(Step step) const {
    const auto run = run_reaching(used_, step);
    return run != used_.end() && run->begin <= step;
}

void EdgeGeographyState::use(Step step) {
    auto run = used_.insert(run_reaching(used_, step), {step, step + 1});
    if (run + 1 != used_.end() && run[1].begin == run->end) {
        run->end = run[1].end;
        used_.erase(run + 1);
    }
    if (run != used_.begin() && run[-1].end == run->begin) {
        run[-1].end = run->end;
        used_.erase(run);
    }
}

std::vector<Move> EdgeGeographyState::moves() const {
    std::vector<Move> moves;
    if (must_place()) {
        for (const Place place : board_->places()) {
            if (!is_blocked(place)) moves.push_back('@' + board_->spell(place));
        }
        return moves;
    }
    for (const Slide slide : board_->slides_from(token(to_move_))) {
        if (is_used(slide.step) || is_blocked(board_->target(slide))) continue;
        // The two ways round a loop of one or two steps have one name, and are one move.
        const Move move = board_->spell(slide);
        const auto recent = std::min<std::ptrdiff_t>(std::ssize(moves), 2);
        if (std::find(moves.end() - recent, moves.end(), move) == moves.end()) {
            moves.push_back(move);
        }
    }
    return moves;
}

Move EdgeGeographyState::play(std::string_view move) {
    return must_place() ? play_placement(trimmed(move)) : play_slide(move);
}

Move EdgeGeographyState::play_placement(std::string_view move) {
    if (!move.starts_with('@')) {
        throw InputError("the token is not on the board yet: place it with @VERTEX");
    }
    const Place place = board_->find_place(move.substr(1));
    if (is_blocked(place)) throw InputError("the other token stands on " + board_->spell(place));
    end_turn_at(place);
    return '@' + board_->spell(place);
}

Move EdgeGeographyState::play_slide(std::string_view move) {
    const bool words = !board_->words().empty();
    const Place here = token(to_move_);
    if (!words && move.starts_with('@')) {
        throw InputError(here == off_board ? "a token is placed and slid in one move, FROM-TO"
                                           : "the token is already on the board");
    }
    const std::vector<Slide> slides = board_->find_slides(move);
    if (here != off_board && board_->source(slides.front()) != here) {
        throw InputError((words ? "the word must start with " : "the token to move stands on ") +
                         board_->spell(here));
    }
    const auto slide =
        std::find_if(slides.begin(), slides.end(), [&](Slide each) { return !is_used(each.step); });
    if (slide == slides.end()) {
        throw InputError(words ? "that word is already used" : "that edge is already used");
    }
    const Place target = board_->target(*slide);
    if (is_blocked(target)) throw InputError("the other token stands on " + board_->spell(target));
    use(slide->step);
    end_turn_at(target);
    return board_->spell(*slide);
}

void EdgeGeographyState::end_turn_at(Place place) {
    tokens_[rules_.partizan && to_move_ == Player::second] = place;
    to_move_ = other(to_move_);
}

Winner EdgeGeographyState::result() const {
    return win_for(rules_.misere ? to_move_ : other(to_move_));
}

std::string EdgeGeographyState::key() const {
    std::string bytes(1, static_cast<char>(to_move_));
    for (const Place place : tokens_) append_varint(bytes, place + 1);
    for (const Run& run : used_) {
        append_varint(bytes, run.begin);
        append_varint(bytes, run.end - run.begin);
    }
    return bytes;
}

std::string EdgeGeographyState::transcript(const std::vector<Move>& line) const {
    if (board_->words().empty()) return State::transcript(line);
    std::vector<std::string> words;
    for (const Move& word : line) {
        const bool plain = word.find_first_of(",\"[") == Move::npos && printable(word) == word;
        words.push_back(plain ? word : json_string(word));
    }
    return joined(words, ", ");
}

View EdgeGeographyState::view() const {
    MarkedSet used{"used", Style::removed};
    for (const Run& run : used_) {
        // Steps count on from one listed edge to the next, so a run may span several.
        for (std::size_t edge = board_->edge_of(run.begin); board_->first_step(edge) < run.end;
             ++edge) {
            const Step first = board_->first_step(edge);
            const Step end = std::min(run.end, board_->first_step(edge + 1));
            used.members.push_back(
                Element::stretch(edge, std::max(run.begin, first) - first, end - first));
        }
    }
    View view{{std::move(used)}};
    for (const Player player : {Player::first, Player::second}) {
        MarkedSet& set = view.sets.emplace_back(MarkedSet{"token", Style::token});
        if (token(player) != off_board) set.members = {element_at(*board_, token(player))};
        if (!rules_.partizan) break;
        set.owner = player;
    }
    return view;
}

Touch EdgeGeographyState::touch(std::string_view move) const {
    if (must_place()) return {{element_at(*board_, board_->find_place(move.substr(1)))}};
    for (const Slide slide : board_->find_slides(move)) {
        if (is_used(slide.step)) continue;
        const std::size_t edge = board_->edge_of(slide.step);
        const std::uint64_t before = slide.step - board_->first_step(edge);
        return {{slide.forward ? Element::stretch(edge, before, before + 1)
                               : Element::stretch(edge, before + 1, before)}};
    }
    return {};
}

std::unique_ptr<State> start_edge_geography(const Position& position) {
    return std::make_unique<EdgeGeographyState>(position);
}

std::vector<Move> split_edge_moves(const Position& position, std::string_view line) {
    if (position.settings.texts("words").empty() || trimmed(line).starts_with('['))
        return split_list(line);
    const EdgeBoard board(position);
    const std::vector<std::string_view> parts = split_outside_quotes(line, ",");
    const auto span = [&](std::size_t first, std::size_t last) {
        return trimmed({parts[first].data(), parts[last].data() + parts[last].size()});
    };
    const auto is_word = [&](std::string_view text) { return board.find_word(text).has_value(); };
    std::vector<Move> moves;
    for (std::size_t first = 0; first < parts.size();) {
        // The longest run of parts that is a word, as "Korea, Republic of" is.
        std::size_t last = parts[first].find('"') == Move::npos ? parts.size() - 1 : first;
        while (last > first && !is_word(span(first, last))) --last;
        const std::string_view text = span(first, last);
        const std::vector<std::string> spaced = split_list(text);
        if (is_word(text) || (!spaced.empty() && !is_word(spaced.front()))) {
            moves.emplace_back(text);
        } else {
            moves.insert(moves.end(), spaced.begin(), spaced.end());
        }
        first = last + 1;
    }
    return moves;
}

}  // namespace lastmove::edges
