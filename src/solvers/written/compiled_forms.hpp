// A compiled game as the search for canonical forms sees it.
#pragma once

#include <utility>

#include "search/value.hpp"
#include "solvers/written/compiled_game.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

template <int Words>
class CompiledForms {
public:
    struct Part {
        const Word* state;
        Key<2> key;
        /// The key of the last part above it whose depth is 0 or a power of two.
        Key<2> milestone;
        std::uint32_t depth;
        static constexpr bool negated = false;
    };
    struct Options : value::Options<Part> {
        MoveList<Word, 96, true> states;
    };

    CompiledForms(const CompiledGame<Words>& game, Context& context)
        : game_(game), table_(context.table<2>(0.6)) {}

    values::Ref value(const PackedState& state, value::Space& space) const {
        return value::of_position(*this, space, [&](Options& options) {
            options.parts.add(state.data(), game_.keys.symmetric_key(state.data()), Key<2>{}, 0U);
            options.close(values::left);
        });
    }

    Table<2>& table() const { return table_; }

    void list(Worker& worker, const Part& part, Options& options) const {
        // A search that descends for ever comes to meet its milestone again (Brent's method).
        if (part.depth > 0 && part.key == part.milestone) throw FaultyLine{};
        const Key<2>& milestone = (part.depth & (part.depth - 1)) == 0 ? part.key : part.milestone;
        const Program& program = game_.program;
        Machine<Words>& machine = game_.workers[worker.index()].machine;
        Word* const words = machine.words();
        try {
            for (const int side : {values::left, values::right}) {
                std::copy_n(part.state, program.state_words, words);
                const auto add = [&](const Emission& child, ChildResult) {
                    for (const int place : child.state) options.states.add(words[place]);
                    options.parts.add(nullptr, Key<2>{}, milestone, part.depth + 1);
                    options.close(side);
                    return false;
                };
                if (!program.narrowed.empty()) machine.run(program.narrow[side], add);
                machine.run(program.list[side], add);
            }
        } catch (const OutOfRange&) {
            throw FaultyLine{};
        }
        const Word* state = options.states.begin();
        for (Part& child : options.parts) {
            child.state = std::exchange(state, state + program.state_words);
            child.key = game_.keys.symmetric_key(child.state);
            table_.prefetch(child.key);
        }
        worker.tick(options.parts.size() + 1);
    }

private:
    const CompiledGame<Words>& game_;
    Table<2>& table_;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL
