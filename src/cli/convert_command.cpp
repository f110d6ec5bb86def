#include "cli/command.hpp"
#include "cli/format_losses.hpp"
#include "cli/input_options.hpp"
#include "cli/output.hpp"
#include "formats/formats.hpp"
#include "formats/text/packer.hpp"
#include "platform/machine.hpp"

namespace lastmove::cli {
namespace {

class ConvertCommand final : public Command {
public:
    explicit ConvertCommand(CLI::App& app) : input_(app, "[GAME] INPUT...") {
        app.add_option(
               "--to", format_,
               "The format to write (see 'lastmove list formats'; default: by the output's name)")
            ->type_name("FORMAT");
        app.add_option("-o,--output", path_, "Write to a file, as gzip if its name ends in .gz")
            ->type_name("FILE");
    }

    std::vector<std::string> inputs() const override { return input_.files(); }

    Status run() override {
        const Format& format = chosen_format();
        bool first = true;
        OutputFile output(path_);
        io::Packer packer(path_);
        const Options limits{.memory = available_memory()};
        const Status status = input_.for_each_position(limits, [&](const Position& position) {
            if (!first && !format.many) {
                throw InputError(std::string(format.name) + " holds one position, not several");
            }
            output.write(packer.pack(write(position, format.name)));
            warn_of_losses(position, format);
            first = false;
        });
        output.write(packer.finish());
        // A file is replaced only by the whole of the input.
        output.flush();
        if (status != Status::answered) return status;
        const bool written = commit_unless_short(output, first ? "the input is empty" : "");
        return written ? status : Status::bad_input;
    }

private:
    const Format& chosen_format() const {
        if (!format_.empty()) return format_named(format_);
        if (const Format* const format = format_of_file(path_)) return *format;
        throw InputError("--to is required: name a format (see 'lastmove list formats')");
    }

    InputOptions input_;
    std::string format_;
    std::string path_;
};

}  // namespace

CommandInfo convert_command() {
    return {"convert",
            "Write an input in another format",
            {"lastmove convert petersen:5,2 --to graph6",
             "lastmove convert node-kayles grid:2x3 --misere --after 0 --to json"},
            make_command<ConvertCommand>};
}

}  // namespace lastmove::cli
