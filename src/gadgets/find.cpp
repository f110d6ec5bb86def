#include "gadgets/find.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>
#include <utility>

#include "core/key.hpp"
#include "formats/identity.hpp"
#include "gadgets/trial.hpp"
#include "lastmove/error.hpp"
#include "platform/thread_pool.hpp"
#include "reductions/substitution.hpp"

namespace lastmove::gadgets {
namespace {

using checking::Generators;

/// The graphs of one size are the roots of the pieces, once there are so many.
constexpr std::size_t enough_pieces = 5000;
constexpr double seconds_per_test = 10;
constexpr std::uint64_t most_random_tests = 1'000'000;
constexpr std::uint64_t candidates_per_report = 4096;

/// The outcome of one piece.
struct Piece {
    std::uint64_t cut = 0;
    std::size_t number = 0;
    std::uint64_t candidates = 0;
    std::vector<Gadget> passed{};
    std::vector<Gadget> undecided{};
};

checkpoint::RecordWriter record_of(const Piece& piece) {
    checkpoint::RecordWriter record(checkpoint::Kind::answer);
    record.fixed(piece.cut);
    record.number(piece.number);
    record.number(piece.candidates);
    for (const auto* list : {&piece.passed, &piece.undecided}) {
        record.number(list->size());
        for (const Gadget& gadget : *list) record.text(gadget_json(gadget));
    }
    return record;
}

Piece piece_in(checkpoint::Record& record) {
    Piece piece{record.fixed(), static_cast<std::size_t>(record.number()), record.number()};
    for (auto* list : {&piece.passed, &piece.undecided}) {
        for (std::uint64_t left = record.number(); left > 0; --left) {
            list->push_back(parse_gadget(record.text()));
        }
    }
    return piece;
}

checking::GraphClass class_of(const Family& family) {
    checking::GraphClass wanted{reducing::has_arcs(family.to), family.keep.bipartite};
    if (family.keep.degree > 0) wanted.most_degree = family.keep.degree;
    return wanted;
}

/// Goes through the candidates of a piece, on one thread.
class Sieve {
public:
    /// `report` is told of the candidates since its last call, and throws Stopped at a limit.
    Sieve(const Family& family, Trial& trial, FunctionRef<void(std::uint64_t)> report)
        : family_(family),
          wanted_(class_of(family)),
          one_port_(family.replaces == Replaces::vertex &&
                    game_of(family.to).tokens <= game_of(family.from).tokens),
          trial_(trial),
          report_(report),
          heights_(family.most_height - family.least_height + 1) {
        while (power_.size() <= TinyGraph::most_vertices)
            power_.push_back(power_.back() * heights_);
    }

    Piece sift(const TinyGraph& root, int vertices) {
        descend(root, vertices);
        report_(piece_.candidates % candidates_per_report);
        return std::exchange(piece_, {});
    }

private:
    void descend(const TinyGraph& parent, int vertices) {
        report_(0);
        const bool last = parent.vertices + 1 == vertices;
        for_each_child(parent, wanted_, last, [&](const TinyGraph& graph, const Generators& group) {
            if (last) return choose_ports(graph, group);
            descend(graph, vertices);
        });
    }

    void choose_ports(const TinyGraph& graph, const Generators& group) {
        std::optional<Vertex> entry;
        const auto with_ports = [&](const std::vector<Vertex>& ports) {
            if (!ports_fit(family_, graph, ports[0], ports[1])) return;
            if (std::exchange(entry, ports[0]) != ports[0]) {
                alone_.assign(power_[graph.vertices], Verdict::undecided);
            }
            if (heights_ == 1 && alone_[0] == Verdict::fails) return count_one();
            Candidate candidate{checking::with_first(graph, ports), ports[0] == ports[1] ? 0 : 1};
            if (heights_ > 1) return choose_heights(candidate, ports, !group.empty());
            candidate.heights.fill(family_.most_height);
            try_one(candidate, alone_[0]);
        };
        checking::for_each_choice(graph.vertices, group, 2, one_port_, with_ports);
    }

    void choose_heights(Candidate& candidate, const std::vector<Vertex>& ports, bool symmetric) {
        const int vertices = candidate.graph.vertices;
        // What each height counts in an index of `alone_`, which goes by the graph's own numbering.
        std::vector<std::size_t> weights{power_[ports[0]]};
        if (candidate.exit == 1) weights.push_back(power_[ports[1]]);
        for (int vertex = 0; vertex < vertices; ++vertex) {
            if (std::ranges::count(ports, vertex) == 0) weights.push_back(power_[vertex]);
        }
        const auto with_heights = [&](const std::vector<Vertex>& raised) {
            if (family_.replaces == Replaces::arc && raised[0] != raised[1]) return;
            std::size_t index = 0;
            for (int vertex = 0; vertex < vertices; ++vertex) {
                candidate.heights[vertex] = family_.least_height + raised[vertex];
                index += raised[vertex] * weights[vertex];
            }
            try_one(candidate, alone_[index]);
        };
        const Generators fixing =
            symmetric
                ? checking::automorphisms(candidate.graph, wanted_.directed, candidate.exit + 1)
                : Generators{};
        checking::for_each_numbering(vertices, fixing, heights_, with_heights);
    }

    void try_one(const Candidate& candidate, Verdict& alone) {
        const Verdict verdict = trial_.judge(candidate, alone);
        if (verdict != Verdict::fails) {
            auto& list = verdict == Verdict::passes ? piece_.passed : piece_.undecided;
            list.push_back(gadget_of(family_, candidate));
            report_(0);
        }
        count_one();
    }

    void count_one() {
        if (++piece_.candidates % candidates_per_report == 0) report_(candidates_per_report);
    }

    const Family& family_;
    checking::GraphClass wanted_;
    /// Whether the entry may be the exit.
    bool one_port_;
    Trial& trial_;
    FunctionRef<void(std::uint64_t)> report_;
    /// How many heights a vertex may have, and the powers of that number.
    int heights_;
    std::vector<std::size_t> power_{1};
    /// For this graph and entry, and each choice of heights: see `Trial::judge`.
    std::vector<Verdict> alone_;
    Piece piece_;
};

class Finder {
public:
    Finder(const FindOptions& options, const Family& family)
        : options_(options),
          family_(family),
          clock_(options.limits),
          pool_(options.limits.threads),
          test_limits_{.theory = options.limits.theory,
                       .threads = 1,
                       .memory = memory_limit(options.limits) / pool_.size(),
                       .time = seconds_per_test,
                       .cancel = options.limits.cancel},
          trials_(pool_.size()) {
        if (options.checkpoint) resume(*options.checkpoint);
    }

    FindResult run() {
        FindResult result{family_};
        result.limit = limit_met(
            [&] { suite_.emplace(family_.from, options_.count, options_.seed, test_limits_); });
        if (suite_) result.tests = suite_->size();
        const int least =
            std::max(options_.least_vertices, family_.replaces == Replaces::arc ? 2 : 1);
        for (int vertices = least; vertices <= options_.vertices && result.limit.empty();
             ++vertices) {
            size_ = {.vertices = vertices};
            result.limit = limit_met([&] { search_size(); });
            sort_gadgets(size_.passed);
            sort_gadgets(size_.undecided);
            if (options_.finished) options_.finished(size_);
            result.sizes.push_back(std::move(size_));
            if (options_.smallest && !result.sizes.back().passed.empty()) break;
        }
        if (checkpoint_) checkpoint_->finish(result.limit.empty());
        return result;
    }

private:
    void resume(Checkpoint::Settings settings) {
        Fingerprint rules;
        for (const GadgetGame* side : {&family_.from, &family_.to})
            add_text(rules, game_of(*side).rules);
        // The sizes are no part of it, so a later run can go on to larger ones.
        settings.task =
            fmt::format("gadgets 1: {}; rules={} count={} seed={}", family_text(family_),
                        rules.key()[0], options_.count, options_.seed);
        settings.revision = answers_revision(family_.from.game) + answers_revision(family_.to.game);
        checkpoint_.emplace(std::move(settings));
        while (checkpoint::Record* const record = checkpoint_->peek()) {
            std::optional<Piece> piece;
            try {
                piece = piece_in(*record);
            } catch (const checkpoint::Malformed&) {
                // The piece is done again.
            }
            if (!piece || (!piece->undecided.empty() && checkpoint_->retries_unknown())) {
                checkpoint_->drop_next();
                continue;
            }
            checkpoint_->keep_next();
            const std::pair key(piece->cut, piece->number);
            saved_.emplace(key, *std::move(piece));
        }
    }

    void grow_roots() {
        while (roots_.front().vertices + 1 < size_.vertices && roots_.size() < enough_pieces) {
            std::vector<TinyGraph> children;
            for (const TinyGraph& parent : roots_) {
                for_each_child(
                    parent, class_of(family_), false,
                    [&](const TinyGraph& child, const Generators&) { children.push_back(child); });
            }
            roots_ = std::move(children);
        }
        Word cut = size_.vertices;
        for (const TinyGraph& root : roots_) {
            for (const Word row : root.neighbours) cut = scramble(cut + row + 1);
        }
        size_.cut = cut;
    }

    void search_size() {
        grow_roots();
        std::vector<std::size_t> open;
        for (std::size_t number = options_.part; number < roots_.size(); number += options_.parts) {
            ++size_.pieces;
            const auto saved = saved_.find({size_.cut, number});
            if (saved == saved_.end()) {
                open.push_back(number);
                continue;
            }
            size_.candidates += saved->second.candidates;
            take(std::move(saved->second));
        }
        std::atomic<std::size_t> next = 0;
        pool_.for_ranges(pool_.size(), [&](unsigned thread, std::size_t, std::size_t) {
            try {
                work(thread, open, next);
            } catch (...) {
                next = open.size();
                throw;
            }
        });
    }

    void work(unsigned thread, const std::vector<std::size_t>& open,
              std::atomic<std::size_t>& next) {
        if (!trials_[thread]) {
            trials_[thread] = std::make_unique<Trial>(family_, *suite_, test_limits_, clock_);
        }
        const auto report = [&](std::uint64_t candidates) { tell(candidates); };
        Sieve sieve(family_, *trials_[thread], report);
        for (std::size_t at = next++; at < open.size(); at = next++) {
            Piece piece = sieve.sift(roots_[open[at]], size_.vertices);
            piece.cut = size_.cut;
            piece.number = open[at];
            const std::lock_guard lock(mutex_);
            if (checkpoint_) {
                checkpoint_->add(record_of(piece));
                checkpoint_->save_if_due();
            }
            take(std::move(piece));
        }
    }

    void take(Piece piece) {
        ++size_.pieces_done;
        std::ranges::move(piece.passed, std::back_inserter(size_.passed));
        std::ranges::move(piece.undecided, std::back_inserter(size_.undecided));
    }

    void tell(std::uint64_t candidates) {
        constexpr double seconds_between_reports = 0.1;
        clock_.check();
        const std::lock_guard lock(mutex_);
        size_.candidates += candidates;
        if (clock_.seconds() < next_report_) return;
        next_report_ = clock_.seconds() + seconds_between_reports;
        if (checkpoint_) checkpoint_->save_if_due();
        if (options_.progress) options_.progress(size_);
    }

    const FindOptions& options_;
    const Family& family_;
    Budget clock_;
    ThreadPool pool_;
    Options test_limits_;
    std::optional<Suite> suite_;
    std::vector<std::unique_ptr<Trial>> trials_;
    /// Every graph of the class with some number of vertices, connected or not.
    std::vector<TinyGraph> roots_{TinyGraph{}};
    std::optional<Checkpoint> checkpoint_;
    std::map<std::pair<std::uint64_t, std::size_t>, Piece> saved_;

    std::mutex mutex_;
    SizeResult size_;
    double next_report_ = 0;
};

}  // namespace

void sort_gadgets(std::vector<Gadget>& gadgets) {
    std::vector<std::pair<std::tuple<Vertex, std::size_t, int, std::string>, Gadget>> keyed;
    keyed.reserve(gadgets.size());
    for (Gadget& gadget : gadgets) {
        const int height = std::accumulate(gadget.heights.begin(), gadget.heights.end(), 0);
        auto key = std::tuple(gadget.graph.vertices, gadget.graph.edges.size(), height,
                              gadget_json(gadget));
        keyed.emplace_back(std::move(key), std::move(gadget));
    }
    std::ranges::sort(keyed, [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t at = 0; at < keyed.size(); ++at) gadgets[at] = std::move(keyed[at].second);
}

FindResult find_gadgets(const FindOptions& options) {
    const Family family = checked_family(options.family, options.vertices);
    Limit{most_random_tests, "random tests"}.check(options.count);
    if (options.part >= options.parts) throw InputError("the parts are numbered from 0");
    return Finder(options, family).run();
}

}  // namespace lastmove::gadgets
