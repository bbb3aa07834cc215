#include "games/four_kings/odds/table.hpp"

#include <mutex>
#include <new>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace patience::four_kings::odds {

LossTable::LossTable(std::uint64_t memory) : size_(std::max<std::uint64_t>(memory / sizeof(Bucket), 1)) {
    constexpr std::size_t first_size = 2048;
    int doublings = 0;
    for (; size_ > first_size; size_ /= 2) ++doublings;
    capacity_ = size_ << doublings;
    buckets_.reset(new (std::nothrow) Bucket[capacity_]);
    if (!buckets_) throw Failure("cannot set aside " + bytes_text(memory) + " for a table; lower limits.memory");
    std::fill_n(buckets_.get(), size_, Bucket{});
}

void LossTable::store(Fingerprint key, int cards, LossRange loss, Lease& lease) {
    if (is_crowded()) {
        lease.unlock();
        if (const std::unique_lock alone(doubling_); is_crowded()) grow();
        lease.lock();
    }
    const auto sealed = [&](std::uint64_t least, std::uint64_t most) {
        Slot slot{key.low, (key.high & ~Slot::cards_mask) | cards, least, most};
        slot.low ^= slot.seal();
        return slot;
    };
    auto& places = buckets_[index_for(key.high)].slots;
    const std::array slots{places[0].read(), places[1].read()};
    for (const int index : {0, 1}) {
        const Slot& old = slots[index];
        if (old.holds(key))
            return places[index].write(sealed(std::max(old.least, loss.least), std::min(old.most, loss.most)));
    }
    // The first slot keeps the larger position, and the second the latest.
    if (slots[1].cards() == 0 && size_ < capacity_) filled_.fetch_add(1, std::memory_order_relaxed);
    if (cards >= slots[0].cards()) places[1].write(slots[0]);
    places[cards >= slots[0].cards() ? 0 : 1].write(sealed(loss.least, loss.most));
}

void LossTable::grow() {
    size_ *= 2;
    for (std::size_t index = size_ / 2; index-- > 0;) {
        const Bucket old = buckets_[index];
        buckets_[2 * index] = buckets_[2 * index + 1] = Bucket{};
        for (const Slot& slot : old.slots) {
            if (slot.cards() == 0) continue;
            auto& slots = buckets_[index_for(slot.high)].slots;
            slots[slots[0].cards() == 0 ? 0 : 1] = slot;
        }
    }
}

}  // namespace patience::four_kings::odds
