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
    nb::class_<Look>(module, "Look")
        .def(nb::init<>())
        .def("set_width",
             [](Look& look, std::string_view text) { look.width = drawing::parse_width(text); })
        .def_rw("legend", &Look::legend)
        .def_rw("math_labels", &Look::math_labels);
    module.def("thermograph", [](const Value& value, const std::string& format, const Look& look) {
        return drawn(
            [&] { return drawing::render(drawing::thermograph_picture(value), format, look); });
    });
    module.def("draw", [](const Position& position, const std::vector<Result>& results,
                          const std::string& format, const Look& look) {
        return drawn(
            [&] { return draw(position, {.format = format, .results = results, .look = look}); });
    });
    module.def(
        "heat_map", [](const ValueTable& table, const std::string& format, const Look& look) {
            return drawn([&] { return drawing::render(drawing::heat_map(table), format, look); });
        });
    module.def("picture_format_of",
               [](const nb::bytes& name) { return drawing::picture_format_of(path_of(name)); });
}

}  // namespace lastmove::python
