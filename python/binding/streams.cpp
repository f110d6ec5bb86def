#include <array>
#include <deque>
#include <utility>

#include "base/text.hpp"
#include "batch/stream.hpp"
#include "batch/tally.hpp"
#include "binding.hpp"
#include "checkpoints.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

/// One job over any number of inputs. It counts the results, and holds what its detail asks for:
/// with `values` the lines that meet the conditions `only`, and with `everything` a row a
/// result.
class Stream final : private Sink {
public:
    Stream(const Game* game, const Options& options, Starts starts, Detail detail,
           const std::vector<std::string>& only, bool skips_errors)
        : job_{.options = supervisor_.watched(options), .starts = starts},
          detail_(detail),
          filter_(only),
          skips_errors_(skips_errors) {
        for (const std::string_view name : {"outcome", "value", "length"}) {
            const Quantity& quantity = quantity_named(name);
            if (detail != Detail::everything && options.*quantity.option)
                tally_.count_also(quantity);
        }
        filter_.ask(job_.options);
        if (game == nullptr) return;
        set_game(job_, *game);
        filter_.check(game->for_score);
    }

    void use_checkpoint(const nb::bytes& name, double period, const Setup& setup) {
        const std::string path = path_of(name);
        const WithoutGil unlocked;
        job_.setup = setup;
        checkpoint_ = checkpoint_for(path, period, job_, detail_, warnings_);
        job_.checkpoint = checkpoint_.get();
    }

    void feed(Input& input, const Setup& setup, Callback progress) {
        job_.setup = setup;
        supervisor_.run(progress, [&] { solve_stream(*input.source, job_, *this); });
    }

    void finish(bool complete) {
        if (checkpoint_) checkpoint_->finish(complete);
    }

    /// Frees the file for another run, though the results live on.
    void close_checkpoint() {
        job_.checkpoint = nullptr;
        checkpoint_.reset();
    }

    nb::list take_warnings() { return take_messages(warnings_); }

    nb::list take_errors() {
        nb::list taken;
        for (const InputError& error : std::exchange(errors_, {})) {
            taken.append(exception_for(error));
        }
        return taken;
    }

    nb::dict counts() const {
        nb::dict counts;
        for (const Winner each : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
            counts[nb::cast(to_string(each))] = tally_.count(each);
        }
        return counts;
    }
    const std::vector<std::uint64_t>& nimber_counts() const { return tally_.nimbers(); }
    const std::map<Score, std::uint64_t>& score_counts() const { return tally_.scores(); }
    auto other_counts() const {
        std::map<std::string, std::map<std::string, std::uint64_t>> all;
        for (const auto& [quantity, counts] : tally_.others()) all.emplace(quantity->name, counts);
        return all;
    }

    std::size_t size() const { return rows_.size(); }
    bool all_tiny() const { return fulls_.empty(); }

    Result result_at(std::size_t index) const {
        const Row& row = rows_.at(index);
        if (!row.is_tiny()) return fulls_[row.at].result;
        Result result{.name = names_.substr(row.at, row.name_length),
                      .game = job_.game,
                      .winner = winner_of(row),
                      .nimber = nimber_of(row),
                      .nodes = row.nodes,
                      .seconds = row.seconds};
        if (row.move[0] != 0) result.move = row.move;
        return result;
    }

    /// None for a graph that took the short cut.
    std::optional<Position> position_at(std::size_t index) const {
        const Row& row = rows_.at(index);
        if (row.is_tiny()) return std::nullopt;
        return entries_[fulls_[row.at].entry].position;
    }

    std::size_t line_at(std::size_t index) const {
        const Row& row = rows_.at(index);
        return row.is_tiny() ? 0 : entries_[fulls_[row.at].entry].line;
    }

    nb::list winners() const {
        std::array<nb::object, 5> names;
        names[static_cast<int>(Winner::none)] = nb::none();
        for (int i = 0; i < 4; ++i) names[i] = nb::cast(to_string(static_cast<Winner>(i)));
        auto column = nb::steal<nb::list>(PyList_New(std::ssize(rows_)));
        if (!column.is_valid()) throw nb::python_error();
        Py_ssize_t at = 0;
        for (const Row& row : rows_) {
            const nb::handle name = names[static_cast<int>(winner_of(row))];
            PyList_SetItem(column.ptr(), at++, name.inc_ref().ptr());
        }
        return column;
    }

    nb::list nimbers() const {
        nb::list column;
        for (const Row& row : rows_) column.append(nimber_of(row));
        return column;
    }

    /// The name, move, nodes and seconds of each row, if all took the short cut.
    nb::tuple tiny_columns() const {
        nb::list names;
        nb::list moves;
        nb::list nodes;
        nb::list seconds;
        for (const Row& row : rows_) {
            names.append(std::string_view(names_).substr(row.at, row.name_length));
            moves.append(std::string_view(row.move));
            nodes.append(row.nodes);
            seconds.append(row.seconds);
        }
        return nb::make_tuple(names, moves, nodes, seconds);
    }

    std::vector<std::string> kept;

private:
    /// A Result is ten times this size, and takes longer to make than a tiny graph to solve.
    struct Row {
        /// Where a tiny graph's line starts in `names_`, or else an index of `fulls_`.
        std::size_t at = 0;
        std::uint32_t nodes = 0;
        float seconds = 0;
        std::uint16_t nimber = 0;
        std::uint8_t name_length = 0;
        Winner winner = Winner::unknown;
        char move[sizeof TinyResult::move_text + 1] = {};

        bool is_tiny() const { return name_length > 0; }
    };

    struct Full {
        Result result;
        std::size_t entry;
    };

    Winner winner_of(const Row& row) const {
        return row.is_tiny() ? row.winner : fulls_[row.at].result.winner;
    }

    std::optional<Nimber> nimber_of(const Row& row) const {
        return row.is_tiny() ? if_wanted(row.nimber) : fulls_[row.at].result.nimber;
    }

    std::optional<Nimber> if_wanted(Nimber nimber) const {
        return job_.options.nimber ? std::optional(nimber) : std::nullopt;
    }

    Detail detail() const override { return detail_; }

    void result(const Entry& entry, const Result& result) override {
        tally_.add(result);
        supervisor_.set_solved(tally_.total());
        if (detail_ == Detail::everything) {
            const bool another_start = !entries_.empty() && entries_.back().line == entry.line &&
                                       entries_.back().position == entry.position;
            if (!another_start) entries_.push_back(entry);
            rows_.push_back({.at = fulls_.size()});
            fulls_.push_back({result, entries_.size() - 1});
        } else if (detail_ == Detail::values && filter_.passes(result)) {
            Position position = entry.position;
            if (!result.tokens.empty()) position.settings["tokens"] = result.tokens;
            const bool as_it_came = !entry.text.empty() && result.tokens.empty();
            kept.emplace_back(trimmed(as_it_came ? entry.text : lastmove::write(position)));
        }
    }

    void tiny_results(std::span<const TinyResult> results, double seconds) override {
        for (const TinyResult& result : results) {
            tally_.add(result.winner, if_wanted(result.nimber), result.score());
            if (!filter_.empty() && filter_.passes(result)) kept.emplace_back(result.text);
            if (detail_ != Detail::everything) continue;
            rows_.push_back({.at = names_.size(),
                             .nodes = result.nodes,
                             .seconds = static_cast<float>(seconds),
                             .nimber = result.nimber,
                             .name_length = static_cast<std::uint8_t>(result.text.size()),
                             .winner = result.winner});
            result.move().copy(rows_.back().move, result.move_length);
            names_ += result.text;
        }
        supervisor_.set_solved(tally_.total());
    }

    void error(const InputError& error) override {
        if (!skips_errors_) throw InputError(error.cause(), error.file(), error.line());
        errors_.push_back(error);
    }

    Supervisor supervisor_;
    Job job_;
    Detail detail_;
    Filter filter_;
    bool skips_errors_;
    std::vector<std::string> warnings_;
    std::unique_ptr<Checkpoint> checkpoint_;

    Tally tally_;
    std::vector<InputError> errors_;
    std::deque<Row> rows_;
    std::string names_;
    std::deque<Full> fulls_;
    std::deque<Entry> entries_;
};

}  // namespace

void bind_streams(nb::module_& module) {
    nb::enum_<Starts>(module, "Starts")
        .value("given", Starts::given)
        .value("all", Starts::all)
        .value("some", Starts::some)
        .value("every", Starts::every);
    nb::enum_<Detail>(module, "Detail")
        .value("counts", Detail::counts)
        .value("lines", Detail::values)
        .value("everything", Detail::everything);
    nb::class_<Stream>(module, "Stream")
        .def(
            nb::init<const Game*, const Options&, Starts, Detail, std::vector<std::string>, bool>(),
            nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg())
        .def_ro("kept", &Stream::kept)
        .def("take_warnings", &Stream::take_warnings)
        .def("use_checkpoint", &Stream::use_checkpoint)
        .def("close_checkpoint", &Stream::close_checkpoint)
        .def("feed", &Stream::feed)
        .def("finish", &Stream::finish, nb::call_guard<WithoutGil>())
        .def("take_errors", &Stream::take_errors)
        .def("counts", &Stream::counts)
        .def("nimber_counts", &Stream::nimber_counts)
        .def("other_counts", &Stream::other_counts)
        .def("score_counts", &Stream::score_counts)
        .def("__len__", &Stream::size)
        .def("all_tiny", &Stream::all_tiny)
        .def("result_at", &Stream::result_at)
        .def("position_at", &Stream::position_at)
        .def("line_at", &Stream::line_at)
        .def("tiny_columns", &Stream::tiny_columns)
        .def("winners", &Stream::winners)
        .def("nimbers", &Stream::nimbers);
}

}  // namespace lastmove::python
