// States as the steps of a proof see them. A node is either a state of the plain rules, or the
// packed form that some games have, in which a move is a number and takes no allocation.
// The verifier trusts the nodes as it trusts the rules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "games/claim.hpp"
#include "games/proof_steps.hpp"

namespace lastmove::proof {

class Node;

/// Takes the goals that a step puts in the place of its own. The nodes need not outlive the calls.
class Goals {
public:
    virtual ~Goals() = default;

    virtual void add(const Node& node, const Claim& claim) = 0;
    /// The goals that `one` adds for each index, in order. The writer shares them among threads.
    virtual void add_each(int count, FunctionRef<void(Goals&, int)> one) {
        for (int index = 0; index < count; ++index) one(*this, index);
    }
};

/// A line of a proof: its first word, and the rest.
struct Step {
    explicit Step(std::string_view line)
        : name(line.substr(0, line.find(' '))),
          witness(line.substr(std::min(line.size(), name.size() + 1))) {}

    /// Whether it is this word and nothing more.
    bool is(std::string_view word) const { return name == word && witness.empty(); }

    std::string_view name;
    std::string_view witness;
};

class Node {
public:
    using Visit = FunctionRef<void(const Node&)>;

    virtual ~Node() = default;

    virtual std::unique_ptr<Node> clone() const = 0;
    virtual Player to_move() const = 0;
    /// In the order in which the step `all` takes them. The game is over when there is none.
    virtual Numbers moves() const = 0;
    /// Shows `visit` the node after a move. Throws an InputError if that is not one of `moves`.
    virtual void after(std::uint32_t move, Visit visit) const = 0;
    virtual std::uint32_t read_move(std::string_view text) const { return read_number(text); }
    /// Meaningful only when there is no move.
    virtual Winner result() const = 0;
    /// Those made so far, in a game for a score.
    virtual Score points() const { return 0; }
    /// Appends exact bytes: of two nodes of one proof with equal bytes, the same claims hold.
    virtual void append_key(std::string& key) const = 0;
    /// Checks one of the game's own steps. Throws an InputError unless the goals that it adds imply
    /// the claim. Those that say "does not lose" must lie at least one move ahead.
    virtual void infer(const Step& step, const Claim& claim, Goals& goals) const = 0;
};

/// The base of a node that is copied whole.
template <class Derived>
class CopiedNode : public Node {
public:
    std::unique_ptr<Node> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
};

/// A packed node that keeps its board alive. Its copies, and the nodes after it, do not.
template <class Packed, class... Arguments>
std::shared_ptr<const Node> with_board(typename Packed::Board board,
                                       const Arguments&... arguments) {
    struct Both {
        typename Packed::Board board;
        std::optional<Packed> node{};
    };
    const auto both = std::make_shared<Both>(Both{std::move(board)});
    return {both, &both->node.emplace(both->board, arguments...)};
}

[[noreturn]] void refuse_unknown_step();

template <class Plain>
void append_raw(std::string& key, const Plain& value) {
    key.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// The goal after a move.
void add_move(const Node& node, const Claim& claim, std::uint32_t move, Goals& goals);

/// The goals of the step `all`, where the moves that are left out are settled in another way.
void add_answers(const Node& node, const Claim& claim, const Numbers& moves, Goals& goals);

/// The goals for a sum in normal play, of a heap and of the parts that `part` shows. All but the
/// last have the nimbers that are `claimed`.
void add_sum(const Claim& claim, Nimber heap, const Numbers& claimed, std::size_t parts,
             Goals& goals, FunctionRef<void(std::size_t, Node::Visit)> part);

/// The lists of numbers between the slashes of a witness.
std::vector<Numbers> read_lists(std::string_view witness, std::uint64_t bound);

/// Refuses anything but a permutation of the numbers below `size`.
void require_permutation(const Numbers& map, std::size_t size);

/// The classes of moves that symmetries of a node map to each other. Such moves have one value.
class Orbits {
public:
    /// The node's moves, in increasing order.
    explicit Orbits(Numbers moves);

    /// `image` must be a symmetry of the node.
    void join(FunctionRef<std::uint32_t(std::uint32_t)> image);
    /// The least move of its class. Throws an InputError if it is no move.
    std::uint32_t leader(std::uint32_t move) const { return moves_[root(index_of(move))]; }
    Numbers leaders() const;

private:
    std::uint32_t index_of(std::uint32_t move) const;
    std::uint32_t root(std::uint32_t index) const;

    Numbers moves_;
    mutable Numbers parents_;
};

/// The step `replies`, for a game in which two moves that can follow each other can do so in either
/// order, and leave the same state. If that state has the nimber, neither move alone does.
void add_replies(const Node& node, const Claim& claim, const Numbers& pairs, const Orbits& orbits,
                 Goals& goals);

/// Whether the claim says that the player to move wins; none if it says more or less than who wins.
std::optional<bool> says_mover_wins(const Claim& claim, Player mover);

/// The step `race`, for normal play in which the players can no longer hinder each other. `mover`
/// and `waiter` are what each of them has alone: games for a score, in which the first player makes
/// every move and gains a point by it. The witness is the winner's moves.
void add_race(const Node& mover, const Node& waiter, bool mover_wins, std::string_view witness,
              Goals& goals);

/// That no more than so many moves can be made in such a game.
constexpr Claim at_most_moves(Score moves) { return {Claim::at_most, 0, Player::second, moves}; }

}  // namespace lastmove::proof
