#include "solvers/written/forbidden_pairs.hpp"

#include <algorithm>
#include <stdexcept>

#include "solvers/kayles/values.hpp"
#include "solvers/pairs/search.hpp"
#include "solvers/written/compiled_search.hpp"

namespace lastmove::written {
namespace {

/// Tells from the rules alone that a move adds the same members to the sets in every state, and
/// that a move is legal in a union of two states just if it is legal in both. The moves that are
/// open after several moves are then those that each of them, played alone, leaves open.
class PairForm {
public:
    explicit PairForm(const Rules& rules) : rules_(rules), changes_(rules.variables.size()) {
        for (const MoveLine& line : rules.moves) {
            for (const Effect& effect : line.effects) {
                if (effect.kind != Effect::Kind::add_to_score) changes_[effect.variable] = true;
            }
        }
    }

    bool holds() const {
        const auto only_adds = [&](const Effect& effect) {
            return effect.kind == Effect::Kind::assign && extends(effect.value, effect.variable);
        };
        return rules_.is_plain() && std::ranges::all_of(rules_.moves, [&](const MoveLine& line) {
                   return line.picks.size() == 1 && line.picks[0].domain.op != Op::range &&
                          narrows(line.condition) && narrows(line.picks[0].domain) &&
                          narrows(line.picks[0].condition) &&
                          std::ranges::all_of(line.effects, only_adds);
               });
    }

private:
    /// Whether play cannot change it. It may depend on picks.
    bool is_fixed(const Expr& expr) const {
        if ((expr.op == Op::variable || expr.op == Op::total) && changes_[expr.value]) return false;
        return std::ranges::all_of(expr.operands, [&](const Expr& part) { return is_fixed(part); });
    }

    /// Whether it is the union of the variable and fixed sets.
    bool extends(const Expr& expr, std::int32_t variable) const {
        if (expr.op != Op::unite) return expr.op == Op::variable && expr.value == variable;
        return is_fixed(expr[0]) ? extends(expr[1], variable)
                                 : is_fixed(expr[1]) && extends(expr[0], variable);
    }

    /// Whether this set, in a union of states, is the union of what it is in each.
    bool distributes(const Expr& expr) const {
        if (is_fixed(expr)) return true;
        switch (expr.op) {
            case Op::variable: return true;
            case Op::unite: return distributes(expr[0]) && distributes(expr[1]);
            case Op::intersect:
                if (is_fixed(expr[0])) return distributes(expr[1]);
                [[fallthrough]];
            case Op::subtract:
            case Op::neighbours:
            case Op::before:
            case Op::ball:
            case Op::reach:
            case Op::ends:
            case Op::at:
            case Op::union_of:
                return std::all_of(expr.operands.begin() + 1, expr.operands.end(),
                                   [&](const Expr& part) { return is_fixed(part); }) &&
                       distributes(expr[0]);
            default: return false;
        }
    }

    /// Whether this set or truth, in a union of states, is the intersection of what it is in each.
    bool narrows(const Expr& expr) const {
        if (is_fixed(expr)) return true;
        switch (expr.op) {
            case Op::intersect:
            case Op::logical_and: return narrows(expr[0]) && narrows(expr[1]);
            case Op::subtract: return narrows(expr[0]) && distributes(expr[1]);
            case Op::subset: return is_fixed(expr[0]) && narrows(expr[1]);
            case Op::equal: return expr[1].op == Op::empty_set && distributes(expr[0]);
            // Only a single member is outside a union just if it is outside each part.
            case Op::logical_not:
                return expr[0].op == Op::subset && expr[0][0].op == Op::pick &&
                       distributes(expr[0][1]);
            default: return false;
        }
    }

    const Rules& rules_;
    std::vector<bool> changes_;
};

/// Numbers the moves that are open at the root: Left's and then Right's, or in an impartial game
/// each of them once.
class MoveNumbers {
public:
    explicit MoveNumbers(const WrittenState& root) : root_(root) {
        const Rules& rules = root.rules();
        for (const Side side : {Side::left, Side::right}) {
            if (side == Side::right) left_count_ = size();
            if (side == Side::right && rules.is_impartial()) break;
            for (std::size_t line = 0; line < rules.moves.size(); ++line) {
                if (!rules.moves[line].is_open_to(side)) continue;
                groups_.push_back({line, legal_picks(line, root.values()), size()});
                groups_.back().picks.for_each([&](int pick) { moves_.push_back({line, {pick}}); });
                groups_.back().end = size();
            }
        }
    }

    Vertex size() const { return static_cast<Vertex>(moves_.size()); }
    Vertex left_count() const { return left_count_; }
    const PickedMove& operator[](Vertex number) const { return moves_[number]; }

    /// The moves that are open with these values, or else those that are closed, in order.
    std::vector<Vertex> select(const std::vector<Value>& values, bool open) const {
        std::vector<Vertex> numbers;
        for (const Group& group : groups_) {
            const Set legal = legal_picks(group.line, values);
            if (!legal.subset_of(group.picks))
                throw std::logic_error("a state does not come after the root");
            const auto members = std::span(moves_).first(group.end).subspan(group.begin);
            (open ? legal : group.picks - legal).for_each([&](int pick) {
                const auto found = std::ranges::partition_point(
                    members, [&](const PickedMove& move) { return move.picks[0] < pick; });
                numbers.push_back(group.begin + (found - members.begin()));
            });
        }
        return numbers;
    }

    /// None unless each move forbids itself and forbidding is mutual, or if there is too much of
    /// it.
    std::optional<Graph> conflict_graph() const {
        constexpr std::size_t most_arcs = 8'000'000;
        Graph graph{.vertices = size(), .directed = true};
        for (Vertex number = 0; number < size(); ++number) {
            const std::vector<Vertex> closed = select(values_after(moves_[number]), false);
            if (!std::ranges::binary_search(closed, number)) return std::nullopt;
            for (const Vertex other : closed) graph.edges.push_back({number, other});
            if (graph.edges.size() > most_arcs) return std::nullopt;
        }
        const Adjacency forbids(graph);
        const auto is_one_way = [&](const Edge& arc) {
            return arc.from != arc.to && !forbids.adjacent(arc.to, arc.from);
        };
        if (std::ranges::any_of(graph.edges, is_one_way)) return std::nullopt;
        std::erase_if(graph.edges, [](const Edge& arc) { return arc.from >= arc.to; });
        graph.directed = false;
        return graph;
    }

private:
    /// The moves of one line for one player, and their numbers.
    struct Group {
        std::size_t line;
        Set picks;
        Vertex begin;
        Vertex end = 0;
    };

    Set legal_picks(std::size_t index, const std::vector<Value>& values) const {
        const MoveLine& line = root_.rules().moves[index];
        const Pick& pick = line.picks[0];
        Interpreter reader(root_.rules(), root_.instance().board, values);
        Set legal = root_.instance().board.none();
        if (!reader.truth(line.condition)) return legal;
        if (pick.condition.is_true()) return reader.set(pick.domain);
        reader.any_pick(pick.slot, pick.domain, pick.condition,
                        [&] { return legal.insert(reader.pick(pick.slot)), false; });
        return legal;
    }

    std::vector<Value> values_after(const PickedMove& move) const {
        const MoveLine& line = root_.rules().moves[move.line];
        std::vector<Value> values = root_.values();
        Interpreter writer(root_.rules(), root_.instance().board, values);
        writer.pick(line.picks[0].slot) = move.picks[0];
        std::int64_t points = 0;
        for (const Effect& effect : line.effects) writer.apply(effect, values, points);
        return values;
    }

    WrittenState root_;
    std::vector<Group> groups_;
    std::vector<PickedMove> moves_;
    Vertex left_count_ = 0;
};

/// The game is Node Kayles on its conflict graph.
class ImpartialPairs final : public Solver {
public:
    ImpartialPairs(MoveNumbers moves, const Position& kayles, Context& context)
        : Solver(context),
          moves_(std::move(moves)),
          board_(Placement::node_kayles, kayles),
          conflicts_(board_),
          values_(conflicts_, context) {}

    Answer solve(const State& plain, Question question) override {
        const auto& state = static_cast<const WrittenState&>(plain);
        const std::vector<Vertex> open = moves_.select(state.values(), true);
        const kayles::ItemAnswer verdict =
            board_.misere ? values_.misere(open, 0, question) : values_.normal(open, 0, question);
        Answer answer = answer_for(state.to_move(), verdict.wins);
        answer.nimber = verdict.nimber;
        if (verdict.move) answer.move = state.spell(moves_[*verdict.move]);
        if (values_.used_period()) answer.method = "period of paths";
        return answer;
    }

private:
    MoveNumbers moves_;
    PlacementBoard board_;
    kayles::Conflicts conflicts_;
    kayles::Values values_;
};

class PartizanPairs final : public Solver {
public:
    PartizanPairs(MoveNumbers moves, const Graph& conflicts, Context& context)
        : Solver(context),
          moves_(std::move(moves)),
          search_(pairs::make_search(Adjacency(conflicts), moves_.left_count(), context)) {}

    Answer solve(const State& plain, Question /*question*/) override {
        const auto& state = static_cast<const WrittenState&>(plain);
        const std::optional<Vertex> move =
            search_->winning_move(moves_.select(state.values(), true), state.side() == Side::left);
        Answer answer = answer_for(state.to_move(), move.has_value());
        if (move) answer.move = state.spell(moves_[*move]);
        return answer;
    }

private:
    MoveNumbers moves_;
    std::unique_ptr<pairs::Search> search_;
};

class PairValuer final : public Valuer {
public:
    PairValuer(MoveNumbers moves, const Graph& conflicts, value::Space& space)
        : moves_(std::move(moves)),
          forms_(pairs::make_forms(Adjacency(conflicts), moves_.left_count(), space)) {}

    values::Ref value(const State& state) override {
        return forms_->value(moves_.select(static_cast<const WrittenState&>(state).values(), true));
    }

private:
    MoveNumbers moves_;
    std::unique_ptr<pairs::Forms> forms_;
};

struct Pairs {
    MoveNumbers moves;
    Graph conflicts;
};

std::optional<Pairs> pairs_of(const WrittenState& root, const Context& context) {
    if (!context.uses_rule(rule::pairs) || !PairForm(root.rules()).holds()) return std::nullopt;
    try {
        MoveNumbers moves(root);
        if (!root.rules().is_impartial() && moves.size() > pairs::most_moves) return std::nullopt;
        if (auto conflicts = moves.conflict_graph())
            return Pairs{std::move(moves), *std::move(conflicts)};
    } catch (const InputError&) {
        // A number is out of range. The general search tells whether play gets there, and how.
    }
    return std::nullopt;
}

}  // namespace

std::unique_ptr<Valuer> make_pair_valuer(const WrittenState& root, value::Space& space) {
    std::optional<Pairs> found = pairs_of(root, space.context());
    if (!found) return nullptr;
    return std::make_unique<PairValuer>(std::move(found->moves), found->conflicts, space);
}

std::unique_ptr<Solver> make_pair_solver(const WrittenState& root, Context& context) {
    const bool impartial = root.rules().is_impartial();
    const bool misere = root.instance().misere;
    std::optional<Pairs> found = misere && !impartial ? std::nullopt : pairs_of(root, context);
    if (!found) return nullptr;
    auto& [moves, conflicts] = *found;
    if (!impartial) return std::make_unique<PartizanPairs>(std::move(moves), conflicts, context);
    Position kayles;
    kayles.graph = std::move(conflicts);
    kayles.misere = misere;
    return std::make_unique<ImpartialPairs>(std::move(moves), kayles, context);
}

}  // namespace lastmove::written
