#include "games/geography/geography.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove::geography {
namespace {

std::string shown(const Board& board, Vertex vertex) {
    return printable(board.names.spell(vertex));
}

std::string no_arc(const Board& board, Vertex from, Vertex to) {
    return fmt::format("there is no {} from {} to {}", board.variant.directed ? "arc" : "edge",
                       shown(board, from), shown(board, to));
}

void check_tokens(const Position& position, const Board& board, const Heights& heights) {
    const auto tokens = position.settings.list<Vertex>("tokens");
    const bool partizan = board.variant.partizan;
    if (tokens.size() != (partizan ? 2 : 1)) {
        const std::string_view needed = partizan ? "2 tokens" : "1 token";
        if (!tokens.empty()) {
            throw InputError(
                fmt::format("{} has {}, not {}", position.game, needed, tokens.size()));
        }
        throw InputError(fmt::format("{} needs {}: give \"tokens\", or --start {}", position.game,
                                     needed, partizan ? "V,W" : "V"));
    }
    for (const Vertex token : tokens) {
        if (heights[token] == 0) {
            throw InputError(fmt::format("the token on {} stands on a deleted vertex (height 0)",
                                         shown(board, token)));
        }
    }
    if (partizan && tokens[0] == tokens[1]) {
        throw InputError(fmt::format("both tokens are on {}: they need distinct vertices",
                                     shown(board, tokens[0])));
    }
}

bool is_stacked(const Heights& heights) {
    return std::ranges::any_of(heights, [](int height) { return height > 1; });
}

View view_of(const Heights& heights, bool stacked) {
    MarkedSet deleted{"deleted", Style::removed};
    for (Vertex vertex = 0; vertex < heights.size(); ++vertex) {
        if (heights[vertex] == 0) deleted.members.push_back(Element::vertex(vertex));
    }
    return {{std::move(deleted)}, {{"height", {heights.begin(), heights.end()}, stacked}}};
}

}  // namespace

std::optional<Variant> variant_named(std::string_view game) {
    const auto is = [&](std::size_t place, char yes, char no) {
        return game[place] == yes || game[place] == no;
    };
    if (game.size() != 3 || !is(0, 'd', 'u') || !is(1, 'p', 'i') || !is(2, 'f', 'r')) return {};
    return Variant{.directed = game[0] == 'd', .partizan = game[1] == 'p', .free = game[2] == 'f'};
}

Heights heights_of(const Position& position) {
    Heights heights = position.settings.list<std::uint8_t>("heights");
    heights.resize(position.graph.vertices, 1);
    return heights;
}

Setting heights_setting() {
    return {.name = "heights",
            .kind = Setting::Kind::number_per_vertex,
            .help = "Geography: one height for all, or one a vertex",
            .label = "Heights",
            .usual = 1,
            .least = 0,
            .most = UINT8_MAX,
            .own_key = true,
            .option = "--heights",
            .value_name = "H,..."};
}

bool allows_start(const Position& position, const std::vector<Vertex>& tokens) {
    const auto& heights = position.settings.numbers("heights");
    const auto is_live = [&](Vertex vertex) { return heights.empty() || heights[vertex] > 0; };
    return is_live(tokens.front()) && is_live(tokens.back()) &&
           (tokens.size() == 1 || tokens[0] != tokens[1]);
}

Board::Board(const Position& position)
    : variant(variant_named(position.game).value()),
      misere(position.misere),
      stacked(is_stacked(heights_of(position))),
      names(position.graph),
      out_(position.graph) {
    if (variant.directed) in_ = Adjacency(position.graph, Adjacency::Follow::in);
}

Move Board::spell(Vertex from, Step step) const {
    if (step.lowered == from) return names.spell(step.to);
    return names.spell(step.to) + '/' + names.spell(step.lowered);
}

GeographyState::GeographyState(const Position& position)
    : board_(std::make_shared<const Board>(position)),
      heights_(heights_of(position)),
      tokens_(position.settings.list<Vertex>("tokens")),
      mover_(board_->variant.partizan && position.settings.flag("mover") ? 1 : 0) {
    check_tokens(position, *board_, heights_);
}

bool GeographyState::can_enter(Vertex to) const {
    return board_->out().adjacent(mine(), to) && heights_[to] > 0 && to != theirs() &&
           heights_[to] >= heights_[mine()] - 1;
}

bool GeographyState::can_lower(Step step) const {
    if (step.lowered == mine()) return true;
    return board_->variant.free && board_->out().adjacent(step.lowered, step.to) &&
           heights_[step.lowered] > 0 && step.lowered != theirs();
}

std::string GeographyState::why_not_enter(Vertex to) const {
    const std::string name = shown(*board_, to);
    if (to == mine()) return "the token is on " + name + " already, and must move";
    if (!board_->out().adjacent(mine(), to)) return no_arc(*board_, mine(), to);
    if (heights_[to] == 0) return "vertex " + name + " is deleted";
    if (to == theirs()) return "the other token is on " + name;
    return fmt::format("a token drops by at most 1, and {} has height {} while {} has height {}",
                       shown(*board_, mine()), int{heights_[mine()]}, name, int{heights_[to]});
}

std::string GeographyState::why_not_lower(Step step) const {
    const std::string name = shown(*board_, step.lowered);
    if (!board_->variant.free) {
        return "with restricted deletion a move lowers the vertex that it leaves, " +
               shown(*board_, mine());
    }
    const std::string refusal = "vertex " + name + " cannot be lowered: ";
    if (step.lowered == step.to) return refusal + "the token enters it";
    if (heights_[step.lowered] == 0) return refusal + "it is deleted";
    if (step.lowered == theirs()) return refusal + "the other token is on it";
    return refusal + no_arc(*board_, step.lowered, step.to);
}

std::vector<Step> GeographyState::steps() const {
    std::vector<Step> legal;
    for (const Vertex to : board_->out()[mine()]) {
        if (!can_enter(to)) continue;
        legal.push_back({to, mine()});
        if (!board_->variant.free) continue;
        for (const Vertex lowered : board_->in()[to]) {
            if (lowered != mine() && can_lower({to, lowered})) legal.push_back({to, lowered});
        }
    }
    return legal;
}

void GeographyState::take(Step step) {
    if (!can_enter(step.to)) throw InputError(why_not_enter(step.to));
    if (!can_lower(step)) throw InputError(why_not_lower(step));
    --heights_[step.lowered];
    tokens_[mover_] = step.to;
    end_turn();
}

void GeographyState::end_turn() {
    if (board_->variant.partizan) mover_ = 1 - mover_;
    to_move_ = other(to_move_);
}

std::unique_ptr<State> GeographyState::with_turn_passed() const {
    auto passed = std::make_unique<GeographyState>(*this);
    passed->end_turn();
    return passed;
}

std::unique_ptr<State> GeographyState::clone() const {
    return std::make_unique<GeographyState>(*this);
}

std::vector<Move> GeographyState::moves() const {
    std::vector<Move> spelt;
    for (const Step step : steps()) spelt.push_back(spell(step));
    return spelt;
}

Step GeographyState::read_step(std::string_view move) const {
    const std::vector<std::string_view> parts = split_outside_quotes(trimmed(move), "/");
    if (parts.empty() || parts.size() > 2) {
        throw InputError("a move is W, the vertex to enter, or W/U to lower U on entering W");
    }
    return {board_->names.find(trimmed(parts[0])),
            parts.size() == 2 ? board_->names.find(trimmed(parts[1])) : mine()};
}

Move GeographyState::play(std::string_view move) {
    const Step step = read_step(move);
    Move spelt = spell(step);
    take(step);
    return spelt;
}

Winner GeographyState::result() const {
    return win_for(board_->misere ? to_move_ : other(to_move_));
}

// Every move lowers the total height by 1, so the heights also tell whose turn it is.
// A state whose turn was passed begins a game of its own.
std::string GeographyState::key() const {
    std::string bytes(heights_.begin(), heights_.end());
    for (const Vertex token : tokens_) {
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(token >> shift);
    }
    return bytes;
}

View GeographyState::view() const {
    View view = view_of(heights_, board_->stacked);
    if (!board_->variant.partizan) {
        view.sets.push_back({"token", Style::token, {}, {Element::vertex(mine())}});
        return view;
    }
    for (const Player player : {Player::first, Player::second}) {
        const Vertex token = player == to_move_ ? mine() : theirs();
        view.sets.push_back({"token", Style::token, player, {Element::vertex(token)}});
    }
    return view;
}

Touch GeographyState::touch(std::string_view move) const {
    const Step step = read_step(move);
    return {{Element::vertex(step.to)}, {Element::vertex(step.lowered)}, mine()};
}

View board_view(const Position& position) {
    const Heights heights = heights_of(position);
    return view_of(heights, is_stacked(heights));
}

std::unique_ptr<State> start_geography(const Position& position) {
    return std::make_unique<GeographyState>(position);
}

}  // namespace lastmove::geography
