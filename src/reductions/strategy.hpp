// Plays a position for either side: by a reduction's proof while the game keeps to what the proof
// covers, and by search from then on.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lastmove/reduce.hpp"

namespace lastmove {
class Session;
}

namespace lastmove::reducing {

/// What a proof says about one game on a reduced position, as that game goes on.
class Script {
public:
    virtual ~Script() = default;
    virtual std::unique_ptr<Script> clone() const = 0;

    /// A move for the player to move, which wins if that player can; none if the proof is silent.
    virtual std::optional<Move> advice(const State& state) = 0;

    /// What the move that led to `state` means; none if it leaves the script for good.
    virtual std::optional<Step> follow(const State& state, const Move& move) = 0;

    /// The rest of the game with a step for each path, if it is too long to play move by move.
    virtual std::vector<Step> outline() { return {}; }

    /// Whether the strategy of the source, which this script carries across, is still on script.
    virtual bool source_on_script() const { return true; }
};

/// Copies go their own ways, but share one search and so one thread. A search that meets a limit
/// throws Stopped.
class Strategy {
public:
    /// With no script it is plain search. It finds each step's role in the position.
    Strategy(const Position& position, const Options& limits,
             std::unique_ptr<Script> script = nullptr);
    Strategy(const Strategy& other);
    Strategy(Strategy&&) = default;
    Strategy& operator=(Strategy&&) = default;
    ~Strategy() = default;

    const Position& position() const;
    const State& state() const { return *state_; }
    /// Whether every move so far is one that the proofs cover.
    bool on_script() const { return !left_script_ && (!script_ || script_->source_on_script()); }

    /// A move for the player to move, which wins if that player can; none if the game is over.
    std::optional<Move> advice();

    /// The same with no search of this position; none if the proof is silent.
    std::optional<Move> scripted_advice() {
        return script_ ? script_->advice(*state_) : std::nullopt;
    }

    /// Plays any legal move. Throws InputError for an illegal one.
    Step play(std::string_view move);

    /// See `Script::outline`.
    std::vector<Step> outline() { return script_ ? script_->outline() : std::vector<Step>{}; }

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    std::unique_ptr<State> state_;
    std::unique_ptr<Script> script_;
    bool left_script_ = false;
};

/// The base of a script that carries the strategy of a source position across.
template <class Derived>
class CarriedScript : public Script {
public:
    explicit CarriedScript(Strategy source) : source_(std::move(source)) {}

    std::unique_ptr<Script> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
    bool source_on_script() const override { return source_.on_script(); }

protected:
    Strategy source_;
};

/// For a result on which every move is the source's own.
std::unique_ptr<Script> same_moves(Strategy source);

/// For a player whom the proof lets play anything.
std::optional<Move> any_move(const State& state);

}  // namespace lastmove::reducing
