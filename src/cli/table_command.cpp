#include "cli/command.hpp"
#include "cli/limit_options.hpp"
#include "cli/look_options.hpp"
#include "cli/quantity_options.hpp"
#include "cli/table_report.hpp"
#include "draw/render.hpp"

namespace lastmove::cli {
namespace {

class TableCommand final : public Command {
public:
    explicit TableCommand(CLI::App& app)
        : input_(app, "GAME FAMILY|FILE"),
          limits_(app),
          checkpoint_(app),
          shown_(app, "Show {} in place of winners") {
        app.add_option("--to", form_,
                       "The form of the table (default: text, or the picture that -o names)")
            ->transform(CLI::Transformer({{"b-file", "bfile"}, {"oeis", "bfile"}}).description(""))
            ->check(CLI::IsMember(
                {"text", "csv", "latex", "bfile", "json", "svg", "png", "pdf", "tikz"}))
            ->type_name("");
        app.add_flag_callback(
               "--json", [this] { form_ = "json"; }, "A result a line, for programs")
            ->excludes("--to");
        add_look_options(app, look_);
        app.add_option("-o,--output", path_, "Write to a file")->type_name("FILE");
        app.add_option("--proofs", proofs_, "Write a proof of each cell into this folder")
            ->type_name("DIR")
            ->excludes("--largest");
    }

    std::vector<std::string> inputs() const override { return input_.files(); }

    Status run() override {
        Job job = input_.job(limits_.options());
        shown_.ask(job.options);
        if (form_.empty() && !path_.ends_with(".tex")) form_ = drawing::picture_format_of(path_);
        std::optional<CellProofs> proofs;
        if (proofs_) proofs.emplace(*proofs_, job.options);
        return write_table(input_, job,
                           {.name = form_.empty() ? "text" : form_,
                            .path = path_,
                            .look = look_,
                            .quantity = shown_.chosen().empty() ? "" : shown_.chosen()[0]->name,
                            .checkpoint = &checkpoint_,
                            .proofs = proofs ? &*proofs : nullptr});
    }

private:
    InputOptions input_;
    LimitOptions limits_;
    CheckpointOptions checkpoint_;
    QuantityOptions shown_;
    std::string form_;
    std::string path_;
    Look look_;
    std::optional<std::string> proofs_;
};

}  // namespace

CommandInfo table_command() {
    return {"table",
            "Values over one or two ranges of a family",
            {"lastmove table node-kayles grid:3x1..12 --nimber",
             "lastmove table gp-avoidance rook:2..6x2..6 --to latex",
             "lastmove table node-kayles path:1..200 --nimber --to bfile",
             "lastmove table domineering grid:2..3x2..6 --temperature",
             "lastmove table colouring cycle:3..9 --set k=2..4"},
            make_command<TableCommand>};
}

}  // namespace lastmove::cli
