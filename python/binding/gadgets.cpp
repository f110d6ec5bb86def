#include "binding.hpp"
#include "draw/render.hpp"
#include "gadgets/report.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

using gadgets::FindOptions;
using gadgets::FindResult;
using gadgets::SizeResult;

void set_family(FindOptions& options, const Game& from, bool from_directed, const Game& to,
                bool to_directed, const std::string& replaces, int least_height, int most_height,
                const std::string& keep) {
    gadgets::Family family{.from = {.directed = from_directed},
                           .to = {.directed = to_directed},
                           .replaces = gadgets::parse_replaces(replaces),
                           .least_height = least_height,
                           .most_height = most_height,
                           .keep = gadgets::parse_keep(keep)};
    set_game(family.from, from);
    set_game(family.to, to);
    options.family = gadgets::checked_family(family, options.vertices);
}

/// The result, and the warnings about the checkpoint.
std::pair<FindResult, nb::list> run_find(FindOptions options, const nb::bytes& checkpoint,
                                         double period, Callback progress) {
    Supervisor supervisor;
    std::vector<std::string> warnings;
    if (checkpoint.size() > 0) {
        options.checkpoint = {
            .path = path_of(checkpoint),
            .description = "a Python search for " + family_text(options.family),
            .period = period,
            .warn = [&](const std::string& message) { warnings.push_back(message); }};
    }
    options.limits = supervisor.watched(options.limits);
    std::uint64_t smaller = 0;
    options.progress = [&](const SizeResult& size) {
        supervisor.set_solved(smaller + size.candidates);
    };
    options.finished = [&](const SizeResult& size) { smaller += size.candidates; };
    FindResult result;
    supervisor.run(progress, [&] { result = gadgets::find_gadgets(options); });
    return {std::move(result), take_messages(warnings)};
}

void bind_gadget_search(nb::module_& module) {
    nb::class_<FindOptions>(module, "FindOptions")
        .def(nb::init<>())
        .def("set_family", set_family)
        .def_rw("least_vertices", &FindOptions::least_vertices)
        .def_rw("vertices", &FindOptions::vertices)
        .def_rw("smallest", &FindOptions::smallest)
        .def_rw("count", &FindOptions::count)
        .def_rw("seed", &FindOptions::seed)
        .def_rw("part", &FindOptions::part)
        .def_rw("parts", &FindOptions::parts)
        .def_rw("limits", &FindOptions::limits);
    nb::class_<SizeResult>(module, "SizeResult")
        .def(nb::init<>())
        .def_rw("vertices", &SizeResult::vertices)
        .def_rw("candidates", &SizeResult::candidates)
        .def_rw("passed", &SizeResult::passed, nb::rv_policy::copy)
        .def_rw("undecided", &SizeResult::undecided, nb::rv_policy::copy)
        .def_rw("pieces", &SizeResult::pieces)
        .def_rw("pieces_done", &SizeResult::pieces_done)
        .def_ro("cut", &SizeResult::cut)
        .def("sort", [](SizeResult& size) {
            gadgets::sort_gadgets(size.passed);
            gadgets::sort_gadgets(size.undecided);
        });
    nb::class_<FindResult>(module, "FindResult")
        .def("__init__",
             [](FindResult* result, const FindOptions& options) {
                 new (result) FindResult{options.family};
             })
        .def_rw("sizes", &FindResult::sizes, nb::rv_policy::copy)
        .def_rw("tests", &FindResult::tests)
        .def_rw("limit", &FindResult::limit)
        .def("text", gadgets::search_text);
    module.def("find_gadgets", run_find);
}

}  // namespace

void bind_gadgets(nb::module_& module) {
    nb::class_<Gadget>(module, "Gadget").def("json", gadget_json).def("text", gadgets::gadget_text);
    module.def("parse_gadget", [](const std::string& text) { return parse_gadget(text); });
    module.def("gadget_named",
               [](const nb::bytes& name) { return gadgets::gadget_named(path_of(name)); });
    module.def(
        "explain_gadget",
        [](const Gadget& gadget) {
            const auto games = gadgets::own_games(gadget);
            return std::pair(own_games_json(gadget, games), own_games_text(gadget, games));
        },
        Unlocked());
    module.def(
        "draw_gadget", [](const Gadget& gadget, const std::string& format, const Look& look) {
            return as_bytes([&] {
                const Interruptible unlocked;
                return drawing::render(own_games_picture(gadgets::own_games(gadget)), format, look);
            }());
        });
    bind_gadget_search(module);
}

}  // namespace lastmove::python
