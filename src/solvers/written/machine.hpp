// Runs the routines of a program on one board.
#pragma once

#include <cstring>
#include <vector>

#include "platform/budget.hpp"
#include "solvers/written/board_tables.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

/// A number has left its range. The plain rules can then say where.
struct OutOfRange {};

/// Each worker has one of its own.
template <int Words>
class alignas(64) Machine {
public:
    using Set = Bits<Words>;

    Machine(const Program& program, const BoardTables<Words>& board)
        : program_(program), board_(board), words_(program.words + padding) {}

    /// For the board's present graph.
    void set_up() {
        std::memcpy(&words_[program_.board_sets], board_.sets().data(), sizeof board_.sets());
        run(program_.set_up, [](const Emission&, ChildResult) { return false; });
    }

    /// The state comes first.
    LASTMOVE_INLINE Word* words() { return words_.data(); }

    /// Calls `emit(emission, result)` for each child, and ends early if that returns true.
    template <class Emit>
    LASTMOVE_INLINE bool run(int routine, const Emit& emit) {
        const Instruction* const code = program_.code.data();
        for (const Instruction* at = code + routine;; ++at) {
            at = run_to_emit(at);
            if (at->code == Code::halt) return false;
            if (emit(program_.emissions[at->a], static_cast<ChildResult>(at->b))) return true;
        }
    }

private:
    /// Keeps the words of two workers off one cache line.
    static constexpr int padding = 16;
    static constexpr int turns_per_check = 1 << 12;

    LASTMOVE_INLINE static Word in_range(std::int64_t number) {
        if (number != static_cast<std::int32_t>(number)) throw OutOfRange();
        return number;
    }
    LASTMOVE_INLINE static std::uint8_t on_vertex(std::int64_t number) {
        if (number != static_cast<std::uint8_t>(number)) throw OutOfRange();
        return number;
    }

    LASTMOVE_INLINE Set below(const std::uint8_t* numbers, std::int64_t bound) const {
        if (bound <= 0 || bound > UINT8_MAX) return bound <= 0 ? Set() : board_.sets()[1];
        Set found;
        for (int first = 0; first < board_.vertices(); first += 16) {
            using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
            Bytes block;
            std::memcpy(&block, numbers + first, sizeof block);
            const auto less = block < static_cast<std::uint8_t>(bound);
            Word halves[2];
            std::memcpy(halves, &less, sizeof halves);
            // The product gathers a bit of each byte in the highest one.
            const auto bits = [](Word half) {
                return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
            };
            found.word(first / 64) |= (bits(halves[0]) | bits(halves[1]) << 8) << first % 64;
        }
        return found & board_.sets()[1];
    }

    __attribute__((noinline)) const Instruction* run_to_emit(const Instruction* at) {
        const Instruction* const code = program_.code.data();
        Word* const words = words_.data();
        const auto number = [&](int place) { return static_cast<std::int64_t>(words[place]); };
        const auto bytes = [&](int place) {
            return reinterpret_cast<std::uint8_t*>(words + place);
        };
        const auto set = [&](int place) {
            Set read;
            for (int index = 0; index < Words; ++index) read.word(index) = words[place + index];
            return read;
        };
        const auto put = [&](int place, const Set& value) {
            for (int index = 0; index < Words; ++index) words[place + index] = value.word(index);
        };
        const auto turn = [&] {
            if (--turns_left_ > 0) return;
            turns_left_ = turns_per_check;
            count_work(Meter::steps_per_check);
        };
        for (;;) {
            const Instruction& step = *at++;
            const auto jump_if = [&](bool test) {
                if (test == (step.c != 0)) at = code + step.to;
            };
            switch (step.code) {
                case Code::label:
                case Code::halt:
                case Code::emit: return &step;
                case Code::load: words[step.to] = step.a; break;
                case Code::copy_number: words[step.to] = words[step.a]; break;
                case Code::copy_set: put(step.to, set(step.a)); break;

                case Code::plus: words[step.to] = in_range(number(step.a) + number(step.b)); break;
                case Code::minus: words[step.to] = in_range(number(step.a) - number(step.b)); break;
                case Code::times: words[step.to] = in_range(number(step.a) * number(step.b)); break;
                case Code::accumulate: words[step.to] = words[step.a] + words[step.b]; break;
                case Code::remainder: {
                    if (number(step.b) <= 0) throw OutOfRange();
                    const std::int64_t left = number(step.a) % number(step.b);
                    words[step.to] = left < 0 ? left + number(step.b) : left;
                    break;
                }
                case Code::size: words[step.to] = set(step.a).count(); break;
                case Code::entry: words[step.to] = bytes(step.a)[words[step.b]]; break;
                case Code::total: {
                    Word total = 0;
                    set(step.b).for_each([&](int vertex) { total += bytes(step.a)[vertex]; });
                    words[step.to] = total;
                    break;
                }
                case Code::distance:
                    words[step.to] = board_.distance(set(step.a), set(step.b), set(step.c));
                    break;
                case Code::distance_of_picks:
                    words[step.to] = board_.distance_of(words[step.a], words[step.b]);
                    break;

                case Code::unite: put(step.to, set(step.a) | set(step.b)); break;
                case Code::subtract: put(step.to, set(step.a) - set(step.b)); break;
                case Code::intersect: put(step.to, set(step.a) & set(step.b)); break;
                case Code::image: put(step.to, board_.image(step.c, set(step.a))); break;
                case Code::image_of_pick:
                    put(step.to, board_.image_of(step.c, words[step.a]));
                    break;
                case Code::along: put(step.to, board_.along(set(step.a), set(step.b))); break;
                case Code::ball: put(step.to, board_.ball(set(step.a), number(step.b))); break;
                case Code::ball_of_pick:
                    put(step.to, board_.ball_of(words[step.a], number(step.b)));
                    break;
                case Code::interval: put(step.to, board_.interval(set(step.a))); break;
                case Code::interval_of_picks:
                    put(step.to, board_.interval_of(words[step.a], words[step.b]));
                    break;
                case Code::reach: put(step.to, board_.reach(set(step.a), set(step.b))); break;
                case Code::reach_along:
                    put(step.to, board_.reach_along(set(step.a), set(step.b)));
                    break;
                case Code::visible: put(step.to, board_.visible(words[step.a], set(step.b))); break;
                case Code::below: put(step.to, below(bytes(step.a), number(step.b))); break;

                case Code::fill:
                    std::fill_n(words + step.to, program_.numbers_words, 0);
                    std::fill_n(bytes(step.to), board_.vertices(), on_vertex(number(step.a)));
                    break;
                case Code::assign_at:
                case Code::add_at:
                    for (int index = 0; index < program_.numbers_words; index += 2)
                        std::memcpy(words + step.to + index, words + step.a + index, 16);
                    set(step.b).for_each([&](int vertex) {
                        const int old = step.code == Code::add_at ? bytes(step.a)[vertex] : 0;
                        bytes(step.to)[vertex] = on_vertex(old + number(step.c));
                    });
                    break;

                case Code::jump: at = code + step.to; break;
                case Code::jump_less: jump_if(number(step.a) < number(step.b)); break;
                case Code::jump_equal: jump_if(words[step.a] == words[step.b]); break;
                case Code::jump_same_set: jump_if(set(step.a) == set(step.b)); break;
                case Code::jump_subset: jump_if(set(step.a).subset_of(set(step.b))); break;
                case Code::jump_disjoint: jump_if(!set(step.a).intersects(set(step.b))); break;
                case Code::next_member:
                    if (Set rest = set(step.a); !rest.empty()) {
                        const int member = rest.pop_lowest();
                        put(step.b, set(step.a) ^ rest);
                        put(step.a, rest);
                        words[step.b + Words] = member;
                        at = code + step.to;
                        turn();
                    }
                    break;
                case Code::next_number:
                    if (static_cast<std::int64_t>(++words[step.b]) <= number(step.a))
                        at = code + step.to;
                    turn();
                    break;
                default: __builtin_unreachable();
            }
        }
    }

    const Program& program_;
    const BoardTables<Words>& board_;
    std::vector<Word> words_;
    int turns_left_ = turns_per_check;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL
