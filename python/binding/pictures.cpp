#include "draw/pictures.hpp"

#include "binding.hpp"
#include "draw/render.hpp"
#include "lastmove/draw.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

template <class Draw>
nb::bytes drawn(Draw make) {
    std::string content;
    {
        const Interruptible unlocked;
        content = make();
    }
    return as_bytes(content);
}

}  // namespace

void bind_pictures(nb::module_& module) {
    module.def("draw", [](const Position& position, const std::vector<Result>& results,
                          const std::string& format) {
        return drawn([&] { return draw(position, {.format = format, .results = results}); });
    });
    module.def("heat_map", [](const ValueTable& table, const std::string& format) {
        return drawn([&] { return drawing::render(drawing::heat_map(table), format); });
    });
    module.def("picture_format_of",
               [](const nb::bytes& name) { return drawing::picture_format_of(path_of(name)); });
}

}  // namespace lastmove::python
