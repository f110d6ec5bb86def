#include "lastmove/analysis.hpp"

#include "analysis/analysis_text.hpp"
#include "binding.hpp"
#include "supervisor.hpp"

namespace lastmove::python {

void bind_analysis(nb::module_& module) {
    module.def("review", [](const Position& position, const std::string& line,
                            const Options& options, Callback progress) {
        return supervised(options, progress, [&](const Options& watched) {
            return review_json(position, review(position, line, watched));
        });
    });
    module.def("count_arrangements",
               [](const Position& position, const std::string& among, const std::string& discarded,
                  const Options& options, Callback progress) {
                   return supervised(options, progress, [&](const Options& watched) {
                       return arrangements_json(
                           position, count_arrangements(position, {among, discarded}, watched));
                   });
               });
    module.def("explain_hands",
               [](const Position& position) { return commentary_on(position).json; });
}

}  // namespace lastmove::python
