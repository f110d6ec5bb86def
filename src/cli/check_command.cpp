#include <fmt/core.h>

#include <utility>

#include "check/checker.hpp"
#include "check/population.hpp"
#include "check/program.hpp"
#include "check/report.hpp"
#include "cli/chain_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/terminal.hpp"
#include "formats/rule_file.hpp"
#include "games/game.hpp"
#include "platform/budget.hpp"
#include "platform/output_file.hpp"

namespace lastmove::cli {
namespace {

class CheckCommand final : public Command {
public:
    explicit CheckCommand(CLI::App& app) : app_(app), chain_(app), limits_(app) {
        const auto number = [&](const std::string& name, auto& value, const std::string& help) {
            app.add_option(name, value, help)
                ->check(CLI::Range(1, 1'000'000'000).description(""))
                ->type_name("N")
                ->group(generated);
        };
        number("--count", options_.count, "How many to draw (default: 100)");
        app.add_option("--seed", options_.seed, "For the draw (default: 1)")
            ->type_name("S")
            ->group(generated);
        app.add_flag("--exhaustive", options_.exhaustive, "Take all up to the size")
            ->group(generated);
        number("--variables", options_.variables, "Of a formula (default: by reduction)");
        number("--clauses", options_.clauses, "Of a formula (default: by reduction)");
        number("--vertices", options_.vertices, "Of a graph (default: 8; placement games 12)");
        number("--cards", options_.cards, "Of a deal (default: 8)");

        auto* const command = app.add_option("--command", command_,
                                             "Check this program, after any named reductions: it "
                                             "writes a position for each that it reads");
        command->type_name("CMD");
        app.add_option("--from", options_.game, "The source game, or 'sat'")->type_name("GAME");
        app.add_flag("--flips", flips_, "The program swaps the winner, or negates the score")
            ->needs(command);
        app.add_flag("--json", json_, "An object a line, for programs");
    }

    Status run() override {
        options_.limits = limits_.options();
        options_.progress = [](const CheckResult& so_far) {
            show_progress(checking::counts_text(so_far));
        };
        const checking::Subject subject = make_subject();
        if (names_rule_file(options_.game)) set_game(options_, game_or_file(options_.game));
        if (options_.game.empty() && chain_.game() != nullptr) set_game(options_, *chain_.game());
        checking::Checker checker(subject, options_);
        Status status = Status::answered;
        if (chain_.has_input()) {
            status = check_inputs(subject, checker);
        } else {
            take_rules_for_generated();
            checker.check_generated();
        }
        const CheckResult result = checker.finish();
        clear_progress();
        if (result.checked == 0 && result.complete) {
            if (status == Status::answered) throw InputError("the input holds no position");
            return status;
        }
        OutputFile output;
        output.write(json_ ? checking::check_json(result) : checking::check_text(result));
        output.commit();
        if (result.wrong > 0) status = worse(status, Status::fault);
        return result.unknown > 0 || !result.complete ? worse(status, Status::unknown) : status;
    }

private:
    static constexpr const char* generated = "Generated positions";

    checking::Subject make_subject() {
        checking::Subject subject;
        const bool has_program = app_.count("--command") > 0;
        if (chain_.has_links()) {
            subject.chain.emplace(chain_.names(), chain_.options());
        } else if (!has_program) {
            throw InputError(
                "name a reduction (see 'lastmove list reductions'), or give --gadget or --command");
        } else {
            refuse_options("is for the built-in reductions", [](const CLI::Option& option) {
                return option.get_group() == "Construction";
            });
            if (options_.game.empty() && chain_.game() == nullptr && !chain_.has_input()) {
                throw InputError("--command needs --from GAME, such as --from qbf");
            }
        }
        if (has_program) subject.own = checking::users_program(command_, flips_, options_.limits);
        return subject;
    }

    void refuse_options(std::string_view why, FunctionRef<bool(const CLI::Option&)> idle) const {
        for (const CLI::Option* option : app_.get_options()) {
            if (option->count() > 0 && idle(*option)) {
                throw InputError(fmt::format("{} {}", option->get_name(), why));
            }
        }
    }

    void take_rules_for_generated() {
        refuse_options("needs an input to apply to", [&](const CLI::Option& option) {
            const std::string name = option.get_name();
            if (name == "--misere" || name == "--heights") return false;
            if (name == "--distinct") return chain_.names().empty();
            const std::string& group = option.get_group();
            return group != generated && group != "Construction" && group != "Limits" &&
                   group != app_.get_option("--json")->get_group();
        });
        const Setup rules = chain_.setup();
        std::vector<std::int64_t> heights;
        for (const auto& [name, text] : rules.settings) {
            if (name == "heights")
                heights = setting_named(nullptr, name).parse_numbers(text).numbers;
        }
        if (heights.size() > 1 || (heights.size() == 1 && heights[0] == 0)) {
            throw InputError("with no input, --heights is the greatest height to draw, such as 2");
        }
        options_.misere = rules.misere;
        options_.height = heights.empty() ? 0 : static_cast<int>(heights[0]);
    }

    /// In parts, so that a stream of any length takes little memory.
    Status check_inputs(const checking::Subject& subject, checking::Checker& checker) const {
        refuse_options("is for generated positions, not for an input",
                       [](const CLI::Option& option) { return option.get_group() == generated; });
        std::vector<const Game*> games;
        if (subject.chain) games = subject.chain->games();
        if (!options_.game.empty()) {
            games = {&checking::source_game(options_)};
        }
        std::vector<Position> part;
        const Status status = chain_.for_each_source(games, options_.limits, [&](Position source) {
            // Here a bad position can still be reported with its file and line.
            // One that meets a limit is counted as unknown when it is checked.
            limit_met([&] {
                within_limits(options_.limits, [&] {
                    start(source);
                    if (subject.chain) subject.chain->run(source);
                });
            });
            part.push_back(std::move(source));
            if (part.size() == checking::Checker::part_size) checker.check(std::exchange(part, {}));
            return !checker.stopped();
        });
        checker.check(part);
        return status;
    }

    CLI::App& app_;
    ChainOptions chain_;
    LimitOptions limits_;
    CheckOptions options_;
    std::string command_;
    bool flips_ = false;
    bool json_ = false;
};

}  // namespace

CommandInfo check_command() {
    return {"check",
            "Test a reduction on many positions, and shrink a failure",
            {"lastmove check qbf-to-node-kayles --variables 5 --clauses 4",
             "lastmove check dir-to-uir4 --exhaustive --vertices 3",
             "lastmove check --gadget examples/gadgets/uir3-star.json --count 20",
             "lastmove check qbf-to-dif examples/formula.qdimacs",
             ("lastmove check --command 'python3 examples/reduce_to_geography.py' --from qbf "
              "--count 10")},
            make_command<CheckCommand>};
}

}  // namespace lastmove::cli
