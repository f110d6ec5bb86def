#include "search/value.hpp"

namespace lastmove::value {

Space::Space(Context& context) : context_(context) {
    const std::size_t remembered = context.budget().memory() / 8 / context.threads();
    for (unsigned worker = 0; worker < context.threads(); ++worker)
        workers_.push_back({values::Arithmetic(store_, remembered)});
}

std::uint32_t Space::entry_of(const Worker& worker, Ref game) {
    // Many positions have one value, and it stays in the processor's cache if they share a number.
    values::Recent<Numbered>& recent = workers_[worker.index()].numbered;
    Numbered numbered{game};
    if (const Numbered& known = recent.at(numbered.hash()); known.game == game && known.entry != 0)
        return known.entry;
    {
        const std::lock_guard lock(mutex_);
        if (next_entry_ >> TableBase::value_bits != 0) throw Stopped(Stopped::Reason::memory);
        if (std::has_single_bit(next_entry_)) {
            blocks_[std::bit_width(next_entry_) - 1] =
                std::make_unique_for_overwrite<Ref[]>(next_entry_);
        }
        numbered.entry = next_entry_++;
    }
    game_of(numbered.entry) = game;
    recent.put(numbered);
    return numbered.entry;
}

}  // namespace lastmove::value
