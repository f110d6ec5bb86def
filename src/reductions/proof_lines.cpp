#include "reductions/proof_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "games/geography/geography.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

std::optional<Move> move_that_ends(const State& state) {
    for (Move& move : state.moves()) {
        const auto next = state.clone();
        next->play(move);
        if (next->moves().empty()) return std::move(move);
    }
    return std::nullopt;
}

/// What no move changes.
struct LineBoard {
    LineBoard(std::shared_ptr<const Gadget> held, std::vector<ProofLine> proof, Graph directed,
              const Graph& result)
        : gadget(std::move(held)),
          lines(std::move(proof)),
          source(std::move(directed)),
          copies(*gadget, source),
          source_names(source),
          local_names(gadget->graph),
          names(result),
          of_arcs(gadget->replaces == Replaces::arc),
          free(geography::variant_named(gadget->to.game).value().free) {
        for (std::size_t copy = 0; of_arcs && copy < copies.count(); ++copy) {
            arcs.emplace(std::pair(source.edges[copy].from, source.edges[copy].to), copy);
        }
    }

    std::shared_ptr<const Gadget> gadget;
    std::vector<ProofLine> lines;
    Graph source;
    Copies copies;
    VertexNames source_names;
    VertexNames local_names;
    VertexNames names;
    bool of_arcs;
    bool free;
    std::map<std::pair<Vertex, Vertex>, std::size_t> arcs;
};

class LineScript final : public CarriedScript<LineScript> {
public:
    LineScript(std::shared_ptr<const LineBoard> board, Vertex token, Strategy source)
        : CarriedScript(std::move(source)),
          board_(std::move(board)),
          token_(token),
          between_(board_->of_arcs) {
        if (board_->of_arcs) return;
        copy_ = board_->copies.copy_of(token).value();
        played_[copy_] = board_->local_names.spell(board_->gadget->ports[0]) + " ";
    }

    std::optional<Move> advice(const State& state) override {
        if (ending_) return move_that_ends(state);
        std::size_t copy = copy_;
        if (between_) {
            const auto move = source_.advice();
            if (!move) return any_move(state);
            const Vertex head = board_->source_names.find(*move);
            copy = board_->of_arcs ? board_->arcs.at({token_, head}) : head;
            // The mover has spoilt the very arc that the source's strategy needs.
            if (played_.contains(copy)) return std::nullopt;
        }
        const std::vector<Move> legal = state.moves();
        for (const ProofLine& line : board_->lines) {
            const auto move = next_on(line, copy);
            if (move && std::ranges::count(legal, *move) > 0) return move;
        }
        return any_move(state);
    }

    std::optional<Step> follow(const State& state, const Move& move) override {
        const Hop hop = read_hop(board_->names, move, token_);
        const Vertex left = std::exchange(token_, hop.entered);
        if (ending_) {
            if (!state.moves().empty()) return std::nullopt;
            return Step{.meaning = "leaves the other player with no move"};
        }
        const std::size_t copy = board_->copies.copy_of(token_).value_or(copy_);
        const bool enters = std::exchange(copy_, copy) != copy || between_;
        const bool backwards = board_->copies.local_of(copy, board_->of_arcs ? left : token_) ==
                               board_->gadget->ports[1];
        // Stepping backwards into a vertex gadget loses, whatever came before.
        const bool expected = !enters || between_ || (!board_->of_arcs && backwards);
        const bool fresh = !played_.contains(copy);
        std::string& played = played_[copy];
        played += local_text(hop) + " ";
        const auto fits = [&](const ProofLine& line) { return spaced(line).starts_with(played); };
        const std::string name = board_->copies.name(copy);
        if (!expected || std::ranges::none_of(board_->lines, fits)) {
            ending_ = move_that_ends(state).has_value();
            if (!ending_) return std::nullopt;
            return Step{.meaning = fmt::format("is trapped in the gadget of {}", name)};
        }
        const auto ends = [&](ProofLine::End end) {
            return std::ranges::any_of(board_->lines, [&](const ProofLine& line) {
                return line.end == end && spaced(line) == played;
            });
        };
        const bool crossed = ends(ProofLine::End::crosses);
        between_ = crossed || ends(ProofLine::End::returns);
        if (board_->of_arcs ? crossed : enters && fresh && !backwards) {
            return source_.play(board_->source_names.spell(board_->of_arcs ? token_ : copy));
        }
        if (enters) {
            return Step{.meaning = fmt::format("enters the gadget of {}{}{}", name,
                                               !fresh      ? " again"
                                               : backwards ? " backwards"
                                                           : "",
                                               board_->of_arcs ? "" : ", which loses")};
        }
        return Step{.meaning = fmt::format(
                        "{} the gadget of {}",
                        between_ && !crossed ? "goes back out of" : "moves within", name)};
    }

private:
    static std::string spaced(const ProofLine& line) { return std::string(line.moves) + " "; }

    std::string local_text(Hop hop) const {
        const auto name = [&](Vertex placed) {
            const auto local = board_->copies.local_of(copy_, placed);
            return local ? board_->local_names.spell(*local) : "*";
        };
        return board_->free ? name(hop.entered) + "/" + name(hop.lowered) : name(hop.entered);
    }

    /// None unless the line goes on from what has been played in the copy.
    std::optional<Move> next_on(const ProofLine& line, std::size_t copy) const {
        const auto found = played_.find(copy);
        const std::string_view played = found == played_.end() ? std::string_view() : found->second;
        if (!line.moves.starts_with(played)) return std::nullopt;
        const std::string_view rest = line.moves.substr(played.size());
        const std::string_view next = rest.substr(0, rest.find(' '));
        if (next.ends_with('*')) return std::nullopt;
        const Hop local = read_hop(board_->local_names, next, 0);
        const Hop hop{board_->copies.place(copy, local.entered),
                      board_->free ? board_->copies.place(copy, local.lowered) : token_};
        return spell_hop(board_->names, hop, token_);
    }

    std::shared_ptr<const LineBoard> board_;
    /// The moves so far in each copy that has been entered, each followed by a space.
    std::map<std::size_t, std::string> played_;
    Vertex token_;
    /// Where the last move was made.
    std::size_t copy_ = 0;
    /// Whether the next move is a choice of an arc of the source.
    bool between_;
    /// Whether the player to move can end the game at once.
    bool ending_ = false;
};

}  // namespace

Reduction proved_substitution(const ReductionInfo& info, Gadget gadget,
                              std::vector<ProofLine> lines) {
    Reduction reduction = substitution(std::move(gadget));
    reduction.info = info;
    reduction.promise = [promise = reduction.promise](const Input& input) {
        Promise promised = promise(input);
        promised.simple = true;
        return promised;
    };
    reduction.carry = [held = reduction.gadget, lines = std::move(lines)](
                          const Input& input, const Position& result, Strategy source) {
        auto board =
            std::make_shared<const LineBoard>(held, lines, input.position.graph, result.graph);
        return std::make_unique<LineScript>(std::move(board), token_of(result), std::move(source));
    };
    return reduction;
}

}  // namespace lastmove::reducing
