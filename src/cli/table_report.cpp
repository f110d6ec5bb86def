#include "cli/table_report.hpp"

#include <filesystem>
#include <stdexcept>

#include "batch/result_json.hpp"
#include "batch/value_table.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"
#include "draw/pictures.hpp"
#include "draw/render.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

class TableReport final : public Report {
public:
    TableReport(ValueTable& table, const TableForm& form)
        : Report(form.name == "json", form.path),
          table_(table),
          form_(form.name),
          look_(form.look),
          proofs_(form.proofs),
          line_by_line_(form_ == "text" && table.family().ranges().size() < 2) {}

    Detail detail() const override { return Detail::everything; }

    void result(const Entry& entry, const Result& solved) override {
        const std::size_t cell = entry.line - 1;
        const Result result =
            proofs_ == nullptr
                ? solved
                : proofs_->certified(entry.position, table_.family().member(cell), solved);
        note_limit(result);
        table_.add(cell, entry.position, result);
        if (json()) print(result_json(result, table_.family().parameters(cell)));
        // A cell of a family of graphs, solved from one start, is complete with its one result.
        const bool complete = entry.position.deal.attacker.empty() && result.tokens.empty();
        if (line_by_line_) print_lines(complete ? cell + 1 : cell);
    }

    void tiny_results(std::span<const TinyResult> /*results*/, double /*seconds*/) override {
        throw std::logic_error("a table has no graph6 lines");
    }

    void error(const InputError& error) override {
        // A fault in the rules has its place in their file.
        if (error.file() != table_.family().text()) return Report::error(error);
        Report::error(InputError(error.cause(), table_.family().member(error.line() - 1)));
    }

    void print_table() {
        if (line_by_line_) {
            print_lines(table_.family().cells());
            print(table_.guesses());
        } else if (form_ == "text") {
            print(table_.text());
        } else if (form_ == "csv") {
            print(table_.csv());
        } else if (form_ == "latex") {
            print(table_.latex());
        } else if (form_ == "bfile") {
            const ValueTable::BFile file = table_.b_file();
            print(file.text);
            flush();
            if (!file.early_end.empty()) complain(file.early_end);
        } else if (form_ != "json") {
            print(drawing::render(drawing::heat_map(table_), form_, look_));
        }
    }

private:
    void print_lines(std::size_t end) {
        for (; printed_ < end; ++printed_) {
            if (printed_ == 0) print(table_.text_heading());
            print(table_.text_line(printed_));
        }
    }

    ValueTable& table_;
    std::string form_;
    Look look_;
    const CellProofs* proofs_;
    bool line_by_line_;
    std::size_t printed_ = 0;
};

/// One family, with the ranges of the job's settings; or else the positions of the inputs.
RangedFamily cells_of(const InputOptions& input, Job& job, const ReadOptions& reading) {
    const std::vector<std::string> inputs = input.inputs();
    std::string family = inputs[0];
    const bool is_family =
        inputs.size() == 1 && family.find(':') != family.npos && !std::filesystem::exists(family);
    std::erase_if(job.setup.settings, [&](const auto& setting) {
        const auto& [name, text] = setting;
        if (text.starts_with('-') && text.find("..") != text.npos)
            throw InputError("a range cannot begin below 0", name + "=" + text);
        const bool is_range =
            text.find("..") != text.npos && text.find_first_not_of("0123456789.") == text.npos;
        if (is_range) family += " " + setting_named(&game_of(job), name).name + "=" + text;
        return is_range;
    });
    if (is_family) {
        RangedFamily ranged(family);
        ranged.require_some_position(reading);
        return ranged;
    }
    if (family != inputs[0]) throw InputError("a range of a setting needs a family, not a file");
    std::vector<Position> listed;
    for (const std::string& name : inputs) {
        const std::unique_ptr<Source> source = open_source(name, reading);
        while (auto position = within_limits(job.options, [&] { return source->next(); }))
            listed.push_back(*std::move(position));
    }
    if (listed.empty()) throw InputError("there is no position in it", inputs[0]);
    return {inputs[0], std::move(listed)};
}

}  // namespace

Status write_table(const InputOptions& input, Job job, const TableForm& form) {
    if (job.game.empty())
        throw InputError("table takes a game and a family, as in: node-kayles grid:3x1..20");
    ReadOptions reading = input.read_options();
    reading.defer_families = true;
    RangedFamily cells = cells_of(input, job, reading);
    ValueTable table(std::move(cells), job.options, game_of(job).for_score, form.quantity);
    if (form.name == "bfile" && table.family().ranges().size() != 1) {
        throw InputError("a b-file is one sequence, so it needs exactly one range");
    }
    TableReport report(table, form);
    if (form.checkpoint != nullptr) report.use_checkpoint(*form.checkpoint, job);
    solve_stream(*table.family().source(reading), job, report);
    report.close_checkpoint(job.options);
    report.print_table();
    return report.finish(job.options);
}

}  // namespace lastmove::cli
