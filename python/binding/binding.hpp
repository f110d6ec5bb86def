// The module lastmove._core: the library's own types, with no conveniences. Those are in
// python/lastmove, and _core.pyi there lists what is bound here.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <string>
#include <vector>

#include "formats/source.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::python {

namespace nb = nanobind;

/// A source, with the warnings that reading it has given.
struct Input {
    std::vector<std::string> warnings;
    std::unique_ptr<Source> source;
};

/// The exception of lastmove._errors that stands for this one.
nb::object exception_for(const Error& error);

/// A file's name, which need not be UTF-8.
inline std::string path_of(const nb::bytes& name) { return {name.c_str(), name.size()}; }

inline nb::bytes as_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

/// The property `game` of a Position or ReadOptions: the game itself, or None.
template <class Holder>
void bind_game_of(nb::class_<Holder>& holder) {
    const auto get = [](const Holder& held) {
        return held.definition ? nb::cast(held.definition)
                               : nb::cast(find_game_of(held), nb::rv_policy::reference);
    };
    const auto set = [](Holder& held, const Game* game) {
        set_game(held, game != nullptr ? *game : Game{});
    };
    holder.def_prop_rw("game", get, set, nb::for_setter(nb::arg().none()));
}

/// A message may quote a file's name.
nb::object lenient_text(std::string_view text);

/// The messages, which are then forgotten.
nb::list take_messages(std::vector<std::string>& messages);

void bind_analysis(nb::module_& module);
void bind_class_games(nb::module_& module);
void bind_gadgets(nb::module_& module);
void bind_pictures(nb::module_& module);
void bind_inputs(nb::module_& module);
void bind_positions(nb::module_& module);
void bind_solving(nb::module_& module);
void bind_streams(nb::module_& module);
void bind_proofs(nb::module_& module);
void bind_values(nb::module_& module);
void bind_workbench(nb::module_& module);

}  // namespace lastmove::python
