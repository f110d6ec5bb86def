// Games whose states are Python objects. lastmove/_classes.py has the other half.
#include <algorithm>

#include "base/text.hpp"
#include "binding.hpp"
#include "platform/budget.hpp"

namespace lastmove::python {
namespace {

/// A Python object that any thread may copy and drop.
using Shared = std::shared_ptr<const nb::object>;

Shared shared(nb::object object) {
    return {new nb::object(std::move(object)), [](const nb::object* held) {
                const nb::gil_scoped_acquire locked;
                delete held;
            }};
}

/// Runs Python code. That may be slow, so the limits are checked every time.
template <class Work>
auto in_python(const Work& work) {
    count_work(Meter::steps_per_check + 1);
    const nb::gil_scoped_acquire locked;
    return work();
}

class ObjectState final : public State {
public:
    ObjectState(Shared object, bool misere) : object_(std::move(object)), misere_(misere) {}

    std::unique_ptr<State> clone() const override { return std::make_unique<ObjectState>(*this); }
    Player to_move() const override { return to_move_; }
    Winner result() const override { return win_for(misere_ ? to_move_ : other(to_move_)); }

    std::vector<Move> moves() const override {
        return in_python([&] {
            const nb::object spelt = object_->attr("moves")();
            std::vector<Move> moves;
            for (const nb::handle move : spelt)
                moves.emplace_back(nb::borrow<nb::str>(move).c_str());
            return moves;
        });
    }

    Move play(std::string_view move) override {
        object_ = in_python([&] {
            nb::object next = object_->attr("play")(move);
            if (next.is_none()) throw InputError(in_quotes(move) + " is not a legal move");
            return shared(std::move(next));
        });
        to_move_ = other(to_move_);
        return Move(move);
    }

    std::string key() const override {
        return in_python([&] {
            const auto bytes = nb::borrow<nb::bytes>(object_->attr("key")());
            return std::string(bytes.c_str(), bytes.size()) + static_cast<char>(to_move_);
        });
    }

private:
    Shared object_;
    bool misere_;
    Player to_move_ = Player::first;
};

/// `Game::start`, as a named type, so that a game can give its Python half back.
struct ObjectStart {
    std::unique_ptr<State> operator()(const Position& position) const {
        return in_python([&] {
            nb::object state = rules->attr("start")(nb::cast(position, nb::rv_policy::copy));
            return std::make_unique<ObjectState>(shared(std::move(state)), position.misere);
        });
    }

    Shared rules;
};

}  // namespace

void bind_class_games(nb::module_& module) {
    module.def("class_game", [](std::string name, bool impartial, nb::object rules) {
        return unregistered({.name = std::move(name),
                             .direction = Direction::either,
                             .impartial = impartial,
                             .start = ObjectStart{shared(std::move(rules))}});
    });
    module.def(
        "class_rules",
        [](const Game* game) {
            const auto* const start = game == nullptr ? nullptr : game->start.target<ObjectStart>();
            return start == nullptr ? nb::none() : *start->rules;
        },
        nb::arg().none());
}

}  // namespace lastmove::python
