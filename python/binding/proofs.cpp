#include "batch/resumed_proof.hpp"
#include "binding.hpp"
#include "checkpoints.hpp"
#include "lastmove/proof.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

/// Returns the result and any warnings. An empty `checkpoint` is none.
nb::tuple run_prove(const Position& position, const Options& options, const nb::bytes& file,
                    const nb::bytes& checkpoint, double period, Callback progress) {
    const std::string path = path_of(file);
    const std::string saved = path_of(checkpoint);
    std::vector<std::string> warnings;
    Result result = supervised(options, progress, [&](const Options& watched) {
        Job job{.game = position.game, .options = watched};
        const auto saving = saved.empty()
                                ? nullptr
                                : checkpoint_for(saved, period, job, Detail::everything, warnings);
        job.checkpoint = saving.get();
        return prove_in_job(position, job, path);
    });
    return nb::make_tuple(std::move(result), take_messages(warnings));
}

Verification run_verify(const nb::bytes& file, const std::optional<Position>& against,
                        const Options& options, Callback progress) {
    const std::string path = path_of(file);
    return supervised(options, progress, [&](const Options& watched) {
        return against ? verify(path, *against, watched) : verify(path, watched);
    });
}

}  // namespace

void bind_proofs(nb::module_& module) {
    nb::class_<Verification>(module, "Verification")
        .def_ro("valid", &Verification::valid)
        .def_ro("position", &Verification::position)
        .def_ro("nimber", &Verification::nimber)
        .def_ro("score", &Verification::score)
        .def_ro("limit", &Verification::limit)
        .def_ro("steps", &Verification::steps)
        .def_prop_ro("error", [](const Verification& found) { return lenient_text(found.error); })
        .def_prop_ro("winner", [](const Verification& found) { return to_string(found.winner); });
    module.def("prove", run_prove);
    module.def("verify", run_verify);
}

}  // namespace lastmove::python
