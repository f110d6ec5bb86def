#include "base/text.hpp"
#include "batch/ranges.hpp"
#include "binding.hpp"
#include "formats/graph6.hpp"
#include "games/game.hpp"
#include "games/setup.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

/// Each position has its place in the list, from 1, as its line.
class ListSource final : public Source {
public:
    explicit ListSource(std::vector<Position> positions) : positions_(std::move(positions)) {}

    std::optional<Position> next() override {
        if (given_ == positions_.size()) return std::nullopt;
        return std::move(positions_[given_++]);
    }
    std::string name() const override { return {}; }
    std::size_t line() const override { return given_; }

private:
    std::vector<Position> positions_;
    std::size_t given_ = 0;
};

std::unique_ptr<Input> opened(
    ReadOptions options, const std::function<std::unique_ptr<Source>(const ReadOptions&)>& open) {
    auto input = std::make_unique<Input>();
    options.defer_families = true;
    options.warn = [&warnings = input->warnings](const std::string& message) {
        warnings.push_back(message);
    };
    input->source = open(options);
    return input;
}

/// Empty unless the object is bytes or a text that has a form in UTF-8.
std::string_view bytes_in(PyObject* object) {
    Py_ssize_t size = 0;
    const char* bytes = nullptr;
    if (PyUnicode_CheckExact(object) || PyUnicode_Check(object)) {
        bytes = PyUnicode_AsUTF8AndSize(object, &size);
    } else if (PyBytes_Check(object)) {
        bytes = PyBytes_AsString(object);
        size = PyBytes_Size(object);
    }
    if (bytes != nullptr) return {bytes, static_cast<std::size_t>(size)};
    PyErr_Clear();
    return {};
}

/// The line without the space around it, or empty unless it is in one of nauty's formats.
std::string_view graph6_in(std::string_view text) {
    text = trimmed(text);
    // After a header, is_graph6 looks no further.
    const bool one_line = !text.starts_with('>') || text.find_first_of("\r\n") == text.npos;
    return !text.empty() && one_line && io::is_graph6(text) ? text : std::string_view();
}

/// Gathers graph6 lines. A small graph takes hardly longer to solve than its line to check in full,
/// so one that is as long as the last, and starts alike, has only its characters checked.
class Graph6Lines {
public:
    bool add(std::string_view text) {
        unsigned char worst = 0;
        for (const char byte : text) worst |= static_cast<unsigned char>(byte - '?');
        if (worst >= 64 || text.size() != last_size_ || text[0] != last_start_) {
            text = graph6_in(text);
            if (text.empty()) return false;
            last_size_ = text.size();
            last_start_ = text[0];
        }
        lines.append(text) += '\n';
        ++count;
        return true;
    }

    std::string lines;
    std::size_t count = 0;

private:
    std::size_t last_size_ = SIZE_MAX;
    char last_start_ = 0;
};

/// Takes graph6 items until they fill a few megabytes. Returns them as an input, their count, and a
/// list that holds the next item if that is something else.
nb::tuple take_graph6(nb::handle iterator, const ReadOptions& options) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20;
    Graph6Lines taken;
    nb::list other;
    while (taken.lines.size() < most_bytes && other.empty()) {
        const nb::object item = nb::steal(PyIter_Next(iterator.ptr()));
        if (!item.is_valid()) break;
        if (!taken.add(bytes_in(item.ptr()))) other.append(item);
        if (taken.count == 1024) taken.lines.reserve(most_bytes + 1024);
    }
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    if (taken.count == 0) return nb::make_tuple(nb::none(), 0, other);
    auto input = opened(options, [&](const ReadOptions& full) {
        return text_source(std::move(taken.lines), "", full);
    });
    return nb::make_tuple(std::move(input), taken.count, other);
}

void bind_sources(nb::module_& module) {
    nb::class_<ReadOptions> reading(module, "ReadOptions");
    bind_game_of(reading);
    reading.def(nb::init<>())
        .def_rw("format", &ReadOptions::format)
        .def_rw("encoding", &ReadOptions::encoding)
        .def_rw("directed", &ReadOptions::directed)
        .def_rw("heights_attribute", &ReadOptions::heights_attribute)
        .def_rw("names_attribute", &ReadOptions::names_attribute)
        .def_rw("header", &ReadOptions::header)
        .def_rw("columns", &ReadOptions::columns)
        .def_rw("merge_reversed", &ReadOptions::merge_reversed)
        .def_rw("merge_names", &ReadOptions::merge_names)
        .def_rw("count_weights", &ReadOptions::count_weights)
        .def_rw("split_edges", &ReadOptions::split_edges)
        .def_rw("ignore_counts", &ReadOptions::ignore_counts)
        .def_rw("keep_accents", &ReadOptions::keep_accents);
    nb::class_<Input>(module, "Input")
        .def("take_warnings", [](Input& input) { return take_messages(input.warnings); })
        .def("name", [](const Input& input) { return lenient_text(input.source->name()); })
        .def("line", [](const Input& input) { return input.source->line(); })
        .def(
            "next", [](Input& input) { return input.source->next(); }, Unlocked());
    module.def("open_input", [](const nb::bytes& name, const ReadOptions& options) {
        const std::string path = path_of(name);
        const Interruptible unlocked;
        return opened(options, [&](const ReadOptions& full) { return open_source(path, full); });
    });
    module.def("text_input", [](const nb::bytes& text, const ReadOptions& options) {
        return opened(options, [&](const ReadOptions& full) {
            return text_source({text.c_str(), text.size()}, "", full);
        });
    });
    module.def("table_input", [](const std::string& family, const ReadOptions& options) {
        return opened(options,
                      [&](const ReadOptions& full) { return RangedFamily(family).source(full); });
    });
    module.def("list_input", [](std::vector<Position> positions) {
        return opened({}, [&](const ReadOptions&) {
            return std::make_unique<ListSource>(std::move(positions));
        });
    });
    module.def("is_graph6",
               [](nb::handle text) { return !graph6_in(bytes_in(text.ptr())).empty(); });
    module.def("take_graph6", take_graph6);
}

void bind_setup(nb::module_& module) {
    nb::class_<Setup>(module, "Setup")
        .def(nb::init<>())
        .def_rw("misere", &Setup::misere)
        .def_rw("settings", &Setup::settings)
        .def_rw("after", &Setup::after)
        .def("apply", &Setup::apply, Unlocked());
}

}  // namespace

void bind_inputs(nb::module_& module) {
    bind_sources(module);
    bind_setup(module);
}

}  // namespace lastmove::python
