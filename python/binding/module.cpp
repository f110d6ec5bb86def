#include <utility>

#include "binding.hpp"
#include "core/families.hpp"
#include "formats/formats.hpp"
#include "formats/identity.hpp"
#include "formats/rule_file.hpp"
#include "formats/text/packer.hpp"
#include "games/game.hpp"
#include "games/library.hpp"
#include "platform/output_file.hpp"
#include "platform/run_files.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object exception = exception_for(error);
        PyErr_SetObject(exception.type().ptr(), exception.ptr());
    } catch (const Stopped& stopped) {
        // The exception of a signal handler is already set.
        if (PyErr_Occurred() != nullptr) return;
        const bool memory = stopped.reason() == Stopped::Reason::memory;
        PyErr_Format(memory ? PyExc_MemoryError : PyExc_TimeoutError,
                     "stopped at the %s limit, while reading", stopped.what());
    }
}

template <class Items>
nb::dict summaries(const Items& items) {
    nb::dict listed;
    for (const auto& item : items) listed[nb::cast(item.name)] = item.summary;
    return listed;
}

void bind_registries(nb::module_& module) {
    nb::class_<Setting>(module, "Setting")
        .def_ro("name", &Setting::name)
        .def_ro("usual", &Setting::usual)
        .def_ro("least", &Setting::least)
        .def_ro("most", &Setting::most)
        .def_ro("option", &Setting::option)
        .def_prop_ro("kind", &Setting::kind_name)
        .def_prop_ro("changes_board",
                     [](const Setting& setting) { return bool(setting.change_board); });
    module.def("standard_settings", standard_settings, nb::rv_policy::copy);
    module.def("setting_named", setting_named, nb::arg().none(), nb::arg(), nb::rv_policy::copy);
    nb::class_<Game>(module, "Game")
        .def_ro("name", &Game::name)
        .def_ro("plays_edges", &Game::plays_edges)
        .def_ro("compound_moves", &Game::compound_moves)
        .def_ro("for_score", &Game::for_score)
        .def_ro("rules", &Game::rules)
        .def_prop_ro("merges_by_symmetry",
                     [](const Game& game) { return bool(game.deciding_vertices); })
        .def_ro("impartial", &Game::impartial)
        .def_ro("multigraph", &Game::multigraph)
        .def_prop_ro("has_heights",
                     [](const Game& game) { return game.setting("heights") != nullptr; })
        .def_prop_ro("on_graph", [](const Game& game) { return game.board == Board::graph; })
        .def_prop_ro("on_formula", [](const Game& game) { return game.board == Board::formula; })
        .def_prop_ro("takes_arcs",
                     [](const Game& game) { return game.direction != Direction::undirected; })
        .def_prop_ro("fixes_misere", [](const Game& game) { return game.misere.value_or(false); })
        .def_prop_ro("directed",
                     [](const Game& game) { return game.direction == Direction::directed; });
    module.def("game_named", &game_named, nb::rv_policy::reference);
    module.def("answers_revision", answers_revision);
    module.def("written_game", game_with_rules);
    module.def("load_game", [](const nb::bytes& path) { return load_game(path_of(path)); });
    module.def("games", [] {
        nb::dict listed;
        for (const Game* game : games_with_library()) listed[nb::cast(game->name)] = game->summary;
        return listed;
    });
    module.def("formats", [] { return summaries(formats()); });
    module.def("families", [] {
        nb::dict listed;
        for (const FamilyInfo& family : families()) {
            listed[nb::cast(std::string(family.name).append(family.parameters))] = family.summary;
        }
        return listed;
    });
}

void bind_files(nb::module_& module) {
    module.def("save", [](const nb::bytes& name, const nb::bytes& content) {
        const std::string path = path_of(name);
        const std::string_view bytes(content.c_str(), content.size());
        const Interruptible unlocked;
        OutputFile output(path);
        io::Packer packer(path);
        output.write(packer.pack(std::string(bytes)));
        output.write(packer.finish());
        output.commit();
    });
    module.def("require_separate", [](const nb::bytes& input, const nb::bytes& checkpoint,
                                      const nb::bytes& proof, const nb::bytes& output) {
        require_separate({{path_of(input)}, path_of(checkpoint), path_of(proof), path_of(output)});
    });
    module.def("format_of_file", [](const nb::bytes& name) {
        const Format* const format = format_of_file(path_of(name));
        return format == nullptr ? "json" : format->name;
    });
}

}  // namespace

nb::object lenient_text(std::string_view text) {
    return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::list take_messages(std::vector<std::string>& messages) {
    nb::list taken;
    for (const std::string& message : std::exchange(messages, {})) {
        taken.append(lenient_text(message));
    }
    return taken;
}

nb::object exception_for(const Error& error) {
    const nb::module_ errors = nb::module_::import_("lastmove._errors");
    const auto* const input = dynamic_cast<const InputError*>(&error);
    if (input == nullptr) return errors.attr("RunError")(lenient_text(error.what()));
    const bool past_limit = dynamic_cast<const LimitError*>(input) != nullptr;
    return errors.attr("from_engine")(past_limit, lenient_text(input->cause()),
                                      lenient_text(input->file()), input->line());
}

}  // namespace lastmove::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
    using namespace lastmove::python;
    // Caches and daemon threads may hold objects at exit, which is no fault of the user's.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.attr("version") = LASTMOVE_VERSION;
    module.attr("seed") = LASTMOVE_SEED;
    bind_registries(module);
    bind_class_games(module);
    bind_files(module);
    bind_positions(module);
    bind_inputs(module);
    bind_values(module);
    bind_solving(module);
    bind_streams(module);
    bind_proofs(module);
    bind_workbench(module);
    bind_analysis(module);
    bind_pictures(module);
}
