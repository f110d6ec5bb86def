// The flags that pick what a table shows and what a census counts.
#pragma once

#include <vector>

#include "batch/quantity.hpp"
#include "cli/command.hpp"

namespace lastmove::cli {

class QuantityOptions {
public:
    /// The help of a flag is this pattern, with the quantity in the plural.
    QuantityOptions(CLI::App& app, std::string_view help) {
        for (const Quantity& quantity : quantities()) {
            if (quantity.option == nullptr) continue;
            std::string own(help);
            own.replace(own.find("{}"), 2, quantity.plural);
            app.add_flag_callback(
                   "--" + std::string(quantity.name),
                   [this, &quantity] { chosen_.push_back(&quantity); }, own)
                ->group("Values");
        }
    }

    const std::vector<const Quantity*>& chosen() const { return chosen_; }

    void ask(Options& options) const {
        for (const Quantity* quantity : chosen_) quantity->ask(options);
    }

private:
    std::vector<const Quantity*> chosen_;
};

}  // namespace lastmove::cli
