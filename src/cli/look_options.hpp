// The options for how a picture is set.
#pragma once

#include "cli/command.hpp"
#include "draw/render.hpp"

namespace lastmove::cli {

inline void add_look_options(CLI::App& app, Look& look) {
    app.add_option_function<std::string>(
           "--width", [&look](const std::string& text) { look.width = drawing::parse_width(text); },
           "Shrink a picture that is wider than this, such as 12cm")
        ->type_name("LENGTH");
    app.add_flag_callback(
        "--no-legend", [&look] { look.legend = false; }, "Leave a picture's legend out");
    app.add_flag("--math-labels", look.math_labels, "Set names such as v_1 as mathematics");
}

}  // namespace lastmove::cli
