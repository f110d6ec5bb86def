#include "proof/writer/writer.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include "platform/stack.hpp"
#include "proof/verifier/lemmas.hpp"
#include "proof/writer/lemma_file.hpp"
#include "proof/writer/plain_steps.hpp"
#include "solvers/guide.hpp"
#include "solvers/registry.hpp"

namespace lastmove::proof {
namespace {

Proved entry_for(const Key<2>& node, const Claim& claim, std::uint32_t lemma) {
    return {node, claim.on_score() ? claim.points : claim.nimber, lemma, claim.kind, claim.player};
}

/// Meets goals with steps, which it adds to a text. A subclass chooses them.
class StepWriter : public Goals {
public:
    StepWriter(ProvedTable& proved, LemmaFile& file, std::string& text)
        : proved_(proved), file_(file), text_(text) {}

protected:
    void write(std::string_view step) { text_.append(step).push_back('\n'); }

    /// Writes the step, and the steps for the goals that it leaves.
    void take(const Node& node, const Claim& claim, std::string_view step) {
        write(step);
        apply_step(node, claim, step, *this);
    }

    /// Cites the lemma for a goal. If there is none, `prove` writes its steps first. Where play can
    /// go round, "does not lose" gets its number before that, so that it can be cited from within.
    void cite(const Node& node, const Claim& claim, unsigned thread, bool may_repeat,
              FunctionRef<void()> prove) {
        thread_local std::string key;
        key.clear();
        node.append_key(key);
        const Key<2> name = fingerprint_of(key);
        std::optional<Proved> lemma = proved_.find(name, claim);
        const bool calls = !lemma;
        if (calls) {
            const bool early = may_repeat && claim.kind == Claim::does_not_lose;
            if (early) proved_.add(*(lemma = entry_for(name, claim, file_.next_number())));
            const std::size_t start = text_.size();
            prove();
            // Some of its goals may have been skipped, so the steps stay where they are.
            if (file_.is_pausing()) return;
            if (!early) lemma = entry_for(name, claim, file_.next_number());
            file_.write(thread, *lemma, std::string_view(text_).substr(start));
            text_.resize(start);
            if (!early) proved_.add(*lemma);
        }
        if (lemma->kind != claim.kind) write(with_number("nimber", lemma->value));
        if (claim.on_score() && lemma->value != claim.points) {
            write("bound " + std::to_string(lemma->value));
        }
        append_number(text_ += calls ? call_mark : reference_mark, lemma->lemma);
        text_ += '\n';
    }

    ProvedTable& proved_;
    LemmaFile& file_;
    std::string& text_;
};

/// On the packed form, as one worker of a search.
class PackedWriter final : public StepWriter {
public:
    PackedWriter(ProvedTable& proved, LemmaFile& file, std::string& text, Guide& guide,
                 Worker& worker)
        : StepWriter(proved, file, text), guide_(guide), worker_(worker) {}

    void add(const Node& node, const Claim& claim) override {
        if (file_.is_pausing()) return write(skip_step);
        worker_.tick();
        std::string step;
        switch (guide_.shortcut(worker_, node, claim, step)) {
            case Guide::Kind::settles: return write(step);
            case Guide::Kind::leads_on: return take(node, claim, step);
            case Guide::Kind::none: break;
        }
        cite(node, claim, worker_.index(), guide_.may_repeat(),
             [&] { take(node, claim, guide_.step(worker_, node, claim)); });
    }

    /// Once goals are shared out, their steps are gathered apart and put in order afterwards.
    void add_each(int count, FunctionRef<void(Goals&, int)> one) override {
        int in_place = 0;
        std::mutex mutex;
        std::map<int, std::string> apart;
        worker_.each(count, [&](Worker& runner, int index) {
            if (&runner == &worker_ && index == in_place) {
                one(*this, in_place++);
                return;
            }
            std::string text;
            PackedWriter other(proved_, file_, text, guide_, runner);
            one(other, index);
            const std::lock_guard lock(mutex);
            apart[index] = std::move(text);
        });
        for (const auto& entry : apart) text_ += entry.second;
    }

private:
    Guide& guide_;
    Worker& worker_;
};

/// On the plain rules. The solver answers one question at a time, though on all threads.
class PlainWriter final : public StepWriter {
public:
    PlainWriter(ProvedTable& proved, LemmaFile& file, std::string& text, Session& session)
        : StepWriter(proved, file, text), context_(session.context()), steps_(session, proved) {}
    PlainWriter(const PlainWriter&) = delete;
    PlainWriter& operator=(const PlainWriter&) = delete;
    ~PlainWriter() override { context_.budget().count(-std::ptrdiff_t(top_ - paid_down_to_)); }

    void add(const Node& node, const Claim& claim) override {
        if (file_.is_pausing()) return write(skip_step);
        context_.check_limits();
        pay_for_stack(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
        const auto& plain = static_cast<const PlainNode&>(node);
        cite(node, claim, 0, true, [&] { take(node, claim, steps_.step(plain, claim)); });
    }

private:
    void pay_for_stack(std::uintptr_t frame) {
        if (frame >= paid_down_to_) return;
        const std::size_t more = paid_down_to_ - frame + (1 << 16);
        if (frame - (1 << 16) < stack_floor()) throw StackExhausted{};
        context_.need(more);
        context_.budget().count(static_cast<std::ptrdiff_t>(more));
        paid_down_to_ -= more;
    }

    Context& context_;
    PlainSteps steps_;
    std::uintptr_t top_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    std::uintptr_t paid_down_to_ = top_;
};

std::unique_ptr<Guide> guide_for(Session& session, const Claim& claim) {
    const auto make = tuned_solver_of(session.game()).guide;
    if (make == nullptr) return nullptr;
    return make(session.root(), claim, session.solver(), session.context());
}

}  // namespace

void write_proof(Session& session, const std::vector<Claim>& claims, const std::string& head,
                 const Resuming& resuming, OutputFile& file) {
    Context& context = session.context();
    const std::unique_ptr<Guide> guide = guide_for(session, claims[0]);
    const std::string form = guide ? guide->form() : std::string(plain_form);
    // Lemmas that cite open ones could not be taken over from a draft.
    const Resuming afresh;
    const bool cites_open =
        claims[0].kind == Claim::does_not_lose && (!guide || guide->may_repeat());
    ProvedTable proved;
    LemmaFile lemmas(file, head + form + '\n', context, cites_open ? afresh : resuming, proved);
    const std::shared_ptr<const Node> root = root_node(session.root(), form);
    std::string text;
    bool walking = false;
    // A strategy is walked as deep as the game is long, and may start again on a larger stack.
    const auto walk = [&](Goals&& writer) {
        // The steps that called the lemmas of a walk that was broken off are lost.
        if (std::exchange(walking, true)) lemmas.start_again(proved);
        text.clear();
        for (const Claim& claim : claims) writer.add(*root, claim);
        walking = false;
    };
    const auto walk_once = [&] {
        if (guide) {
            context.run(
                [&](Worker& worker) { walk(PackedWriter(proved, lemmas, text, *guide, worker)); });
            return true;
        }
        return fits_some_stack(std::min<std::size_t>(context.budget().memory(), INT32_MAX), [&] {
            const Budget::Scope scope(&context.budget());
            walk(PlainWriter(proved, lemmas, text, session));
        });
    };
    try {
        do {
            if (!walk_once()) throw Stopped(Stopped::Reason::memory);
        } while (!lemmas.end_walk(text));
    } catch (const LimitError&) {
        throw Stopped(Stopped::Reason::memory);
    } catch (const InputError& error) {
        // A fault in written rules has its place in their file.
        if (!error.file().empty() || error.line() != 0) throw;
        throw std::logic_error("the solver's answer does not pass the check: " + error.cause());
    }
}

}  // namespace lastmove::proof
