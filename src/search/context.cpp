#include "search/context.hpp"

#include <algorithm>
#include <cmath>

#include "platform/kernel.hpp"
#include "platform/machine.hpp"
#include "platform/stack.hpp"
#include "search/team.hpp"

namespace lastmove {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr double report_period = 0.25;

}  // namespace

Context::Context(const Options& options, const Tuning& tuning)
    : options_(options),
      tuning_(tuning),
      threads_(options.threads > 0 ? options.threads : available_cores()),
      budget_(options) {
    restart();
}

Context::~Context() = default;

std::size_t Context::table_bytes(double share) const {
    // A tenth stays free for stacks and for what solvers allocate later.
    const auto bytes =
        static_cast<std::size_t>(0.9 * share * static_cast<double>(budget_.memory()));
    return tuning_.table_bytes > 0 ? std::min(bytes, tuning_.table_bytes) : bytes;
}

std::size_t Context::stack_bytes() const {
    return std::clamp(budget_.memory() / threads_, 16 * megabyte, 4095 * megabyte);
}

void Context::run(FunctionRef<void(Worker&)> search) {
    const bool fits = fits_some_stack(stack_bytes(), [this, &search] {
        const Budget::Scope scope(&budget_);
        Team team(*this);
        Worker worker(*this, team, 0);
        search(worker);
    });
    if (!fits) throw Stopped(Stopped::Reason::memory);
}

void Context::check_limits() {
    budget_.check();
    if (!options_.progress) return;
    const double now = seconds();
    // The thread that reports holds the next report off until it is done.
    double due = next_report_;
    if (now > due && next_report_.compare_exchange_strong(due, INFINITY)) {
        options_.progress({nodes_, now, budget_.used()});
        next_report_ = now + report_period;
    }
}

void Context::need(std::size_t bytes) const {
    if (!budget_.has_room(bytes)) throw Stopped(Stopped::Reason::memory);
}

void Context::clear() {
    const Budget::Scope counted(&budget_);
    kept_.clear();
    tables_.clear();
    half_restored_ = false;
}

void Context::restart() {
    budget_.restart();
    nodes_ = 0;
    next_report_ = report_period;
}

void Context::share_tables(bool shared) {
    for (const auto& table : tables_) table->set_shared(shared);
}

void Context::use_pause() {
    for (const auto& table : tables_) table->grow_if_crowded();
    if (save_is_due()) save_tables();
    pause_requested_ = false;
}

void Context::keep(TableBase& table, const std::string& meaning) {
    if (tuning_.keeper == nullptr) return;
    half_restored_ = true;
    tuning_.keeper->restore(kept_.emplace_back(KeptTable{meaning, &table}));
    budget_.check();
    half_restored_ = false;
}

void Context::save_tables() {
    if (tuning_.keeper == nullptr || half_restored_) return;
    const Budget::Scope unlimited(nullptr);
    tuning_.keeper->save(kept_, seconds());
}

}  // namespace lastmove
