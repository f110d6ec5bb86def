#include "proof/verify.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <new>
#include <system_error>

#include "base/text.hpp"
#include "formats/json/objects.hpp"
#include "games/prepare.hpp"
#include "games/proof_steps.hpp"
#include "platform/budget.hpp"
#include "proof/difference.hpp"
#include "proof/lines.hpp"
#include "proof/verifier/lemmas.hpp"
#include "proof/verifier/steps.hpp"
#include "proof/verifier/version1.hpp"

namespace lastmove::proof {
namespace {

constexpr std::uint64_t head_lines = 3;

class Verifier {
public:
    Verifier(std::istream& input, const Options& options)
        : options_(options), budget_(options), lines_(input, memory_limit(options) / 2) {}

    Verification run(const Expected& expected) {
        std::uint32_t given = 0;
        if (!holds([&] { given = read_version(); })) return found_;
        if (given > version) {
            throw InputError(
                fmt::format("the proof is of version {}, and this program reads "
                            "up to version {}: use a newer lastmove",
                            given, version));
        }
        if (!holds([&] { read_position(); })) return found_;
        if (expected) {
            std::string differs;
            found_.limit = limit_met([&] {
                const Budget::Scope scope(&budget_);
                differs = difference(found_.position, expected(found_.position));
            });
            if (!found_.limit.empty()) return found_;
            if (!differs.empty()) {
                found_.error = "the proof is for another position: " + differs;
                return found_;
            }
        }
        found_.valid = holds([&] {
            const std::vector<Claim> claims = read_claim();
            given == 1 ? check_steps(claims) : check_lemmas(claims);
        });
        if (!found_.valid) {
            found_.winner = Winner::unknown;
            found_.nimber.reset();
            found_.score.reset();
        }
        return found_;
    }

private:
    /// Runs a stage, and turns its refusal into the verdict.
    bool holds(const std::function<void()>& stage) {
        bool passed = false;
        try {
            found_.limit = limit_met([&] {
                const Budget::Scope scope(&budget_);
                stage();
            });
            passed = found_.limit.empty();
        } catch (const InputError& error) {
            if (budget_.reached() == Stopped::Reason::interrupt) {
                // The signal may be what cut the input short.
                found_.limit = "interrupt";
                return false;
            }
            const std::string place =
                !numbers_steps_ ? fmt::format("line {}", line_)
                                : fmt::format("step {} (line {})", line_ - head_lines, line_);
            found_.error = place + ": " + printable(error.cause());
        }
        found_.seconds = budget_.seconds();
        return passed;
    }

    std::optional<std::string_view> next_line() {
        ++line_;
        return lines_.next();
    }

    std::string_view head_line() {
        const auto line = next_line();
        require(line.has_value(), "the proof is cut short");
        return *line;
    }

    std::uint32_t read_version() {
        const std::string_view line = head_line();
        require(line.starts_with(signature), "this is not a lastmove proof");
        const std::uint32_t given = read_number(line.substr(signature.size()));
        require(given > 0, "there is no version 0");
        return given;
    }

    void read_position() {
        std::optional<Position> position = position_in(std::string(head_line()));
        require(position && !position->game.empty(), "one position is expected");
        Position checked = prepared(*std::move(position));
        root_ = start_prepared(game_of(checked), checked);
        found_.position = std::move(checked);
    }

    std::vector<Claim> read_claim() {
        const std::string_view line = head_line();
        const bool impartial = game_of(found_.position).impartial;
        for (const Winner winner : {Winner::first, Winner::second, Winner::draw}) {
            if (line == "winner " + std::string(to_string(winner))) found_.winner = winner;
        }
        if (constexpr std::string_view word = "nimber "; line.starts_with(word)) {
            require(impartial && !found_.position.misere, "this game has no nimbers");
            found_.nimber = read_number(line.substr(word.size()));
            const Player mover = root_->to_move();
            found_.winner = win_for(found_.nimber != 0U ? mover : other(mover));
        }
        if (constexpr std::string_view word = "score "; line.starts_with(word)) {
            found_.score = read_score(line.substr(word.size()));
            found_.winner = Winner::none;
        }
        require(found_.winner != Winner::unknown, "a winner or a nimber is expected, or a score");
        return claims_for(*root_, impartial, found_.winner, found_.nimber, found_.score);
    }

    void check_lemmas(const std::vector<Claim>& claims) {
        const std::shared_ptr<const Node> root = root_node(*root_, head_line());
        Lemmas lemmas(line_);
        while (const auto line = next_line()) {
            count_work();
            lemmas.add(*line);
        }
        try {
            found_.steps = lemmas.check(*root, claims, options_.threads, budget_,
                                        [&](std::uint64_t steps) { report(steps); });
        } catch (const Refusal& refusal) {
            line_ = refusal.line;
            throw InputError(refusal.cause);
        }
    }

    void report(std::uint64_t steps) const {
        if (options_.progress) options_.progress({steps, budget_.seconds(), budget_.used()});
    }

    /// Of version 1.
    void check_steps(const std::vector<Claim>& claims) {
        numbers_steps_ = true;
        StepChecker checker(root_, claims);
        while (const auto line = next_line()) {
            require(!checker.done(), "the proof is complete before this step");
            const Claim claim = checker.goal().claim;
            try {
                checker.step(*line);
            } catch (const LimitError&) {
                // The rules cannot list so many moves, which is no fault of the proof.
                throw std::bad_alloc();
            } catch (const InputError& error) {
                throw InputError(fmt::format("{} does not show that {}: {}", in_quotes(*line),
                                             claim.text(), error.cause()));
            }
            ++found_.steps;
            budget_.check();
            if (found_.steps % (1 << 16) == 0) report(found_.steps);
        }
        if (checker.done()) return;
        throw InputError("the proof is cut short: it has yet to show that " +
                         checker.goal().claim.text());
    }

    const Options& options_;
    Budget budget_;
    LineReader lines_;
    std::uint64_t line_ = 0;
    bool numbers_steps_ = false;
    std::shared_ptr<const State> root_;
    Verification found_;
};

}  // namespace

std::optional<Position> position_in(const std::string& json) {
    return io::read_position_object(
        {json, 0, {}, nullptr, [](auto /*kind*/, const auto& /*text*/) {}});
}

Verification verify_stream(std::istream& input, const Options& options, const Expected& expected) {
    return Verifier(input, options).run(expected);
}

Verification verify_file(const std::string& path, const Options& options,
                         const Expected& expected) {
    std::ifstream input(path, std::ios::binary);
    if (!input) throw InputError("cannot open it: " + std::generic_category().message(errno), path);
    if (std::filesystem::is_directory(path)) throw InputError("this is a folder", path);
    return verify_stream(input, options, expected);
}

}  // namespace lastmove::proof

namespace lastmove {

Verification verify(const std::string& path, const Options& options) {
    return proof::verify_file(path, options, {});
}

Verification verify(const std::string& path, const Position& against, const Options& options) {
    return proof::verify_file(path, options, [&](const Position&) { return against; });
}

}  // namespace lastmove
