#include "cli/limit_options.hpp"

#include <fmt/core.h>

#include <map>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

double parse_quantity(const std::string& option, const std::string& text,
                      const std::map<std::string, double>& units, std::string_view examples) {
    double number = 0;
    const std::string_view rest = std::string_view(text).substr(read_decimal(text, number));
    const auto unit = units.find(CLI::detail::to_lower(std::string(trimmed(rest))));
    if (unit == units.end() || !(number > 0) || number * unit->second > 1e18) {
        throw InputError(fmt::format("{} takes an amount above 0, such as {}, not {}", option,
                                     examples, in_quotes(text)));
    }
    return number * unit->second;
}

std::size_t parse_memory(const std::string& text) {
    std::map<std::string, double> units{{"", 1}, {"b", 1}};
    double size = 1;
    for (const std::string prefix : {"k", "m", "g", "t"}) {
        size *= 1024;
        units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size;
    }
    const double bytes = parse_quantity("--memory", text, units, "500M or 4G");
    if (bytes < 1 << 16) {
        throw InputError("--memory " + printable(text) + " is under 64K; is a unit missing?");
    }
    return static_cast<std::size_t>(bytes);
}

}  // namespace

double parse_duration(const std::string& option, const std::string& text) {
    const std::map<std::string, double> units{{"", 1},     {"ms", 1e-3}, {"s", 1},    {"m", 60},
                                              {"min", 60}, {"h", 3600},  {"d", 86400}};
    return parse_quantity(option, text, units, "500ms, 60s, 5m or 2h");
}

LimitOptions::LimitOptions(CLI::App& app) {
    const std::string group = "Limits";
    app.add_option("--threads", threads_, "Threads (default: all cores)")
        ->check(CLI::Range(1, 4096).description(""))
        ->type_name("N")
        ->group(group);
    app.add_option("--memory", memory_, "Memory, such as 4G (default: half of what is allowed)")
        ->type_name("SIZE")
        ->group(group);
    app.add_option("--time", time_, "Time per position, such as 60s or 2h (default: no limit)")
        ->type_name("TIME")
        ->group(group);
    app.add_flag("--no-theory", no_theory_, "Search only: no closed form or polynomial case")
        ->group(group);
}

Options LimitOptions::options() const {
    const std::size_t memory = memory_.empty() ? 0 : parse_memory(memory_);
    limit_process_memory(memory_limit({.memory = memory}));
    return {.theory = !no_theory_,
            .threads = threads_,
            .memory = memory,
            .time = time_.empty() ? 0 : parse_duration("--time", time_),
            .cancel = &catch_interrupts(),
            .progress = [](const Progress& progress) {
                show_progress(fmt::format("searching: {:.0f} s, {} nodes, {} MB", progress.seconds,
                                          with_commas(progress.nodes), progress.memory >> 20));
            }};
}

}  // namespace lastmove::cli
