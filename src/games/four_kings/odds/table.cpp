#include "games/four_kings/odds/table.hpp"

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

void LossTable::store(Fingerprint key, int cards, LossRange loss) {
    if (3 * filled_ > 2 * size_ && size_ < capacity_) grow();
    auto& slots = buckets_[index_for(key.high)].slots;
    for (Slot& slot : slots) {
        if (!slot.holds(key)) continue;
        slot.least = std::max(slot.least, loss.least);
        slot.most = std::min(slot.most, loss.most);
        return;
    }
    // The first slot keeps the larger position, and the second the latest.
    if (slots[1].cards() == 0) ++filled_;
    if (cards >= slots[0].cards()) slots[1] = slots[0];
    slots[cards >= slots[0].cards() ? 0 : 1] = {key.low, (key.high & ~Slot::cards_mask) | cards, loss.least, loss.most};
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
