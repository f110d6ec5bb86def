#include "cli/output.hpp"

#include "cli/terminal.hpp"
#include "platform/run_files.hpp"

namespace lastmove::cli {

void require_separate_files(const CLI::App& app, std::vector<std::string> inputs) {
    const auto path = [&](const std::string& name) {
        const CLI::Option* const option = app.get_option_no_throw(name);
        return option == nullptr ? "" : option->as<std::string>();
    };
    const std::string output = path("--output");
    // A strategy is written in place of a proof, never beside one.
    require_separate({.inputs = std::move(inputs),
                      .checkpoint = path("--checkpoint"),
                      .proof = path("--proof") + path("--strategy"),
                      .output = output.empty() ? "-" : output});
}

bool commit_unless_short(OutputFile& output, const std::string& reason) {
    if (!reason.empty() && output.replaces_content()) {
        complain(reason + ", so the output file is left as it was");
        return false;
    }
    output.commit();
    return true;
}

}  // namespace lastmove::cli
