#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/hash.hpp"

namespace patience::described {

/// The positions that a search has met, by 96 bits of their fingerprints. Two that share a place in the table are told
/// apart by 64 bits, so a mix-up takes some 10^18 lookups.
class SeenSet {
public:
    /// While it grows, with the old table beside the new.
    static constexpr std::uint64_t bytes_per_entry = 28;

    /// Empties it, for at most `most` entries.
    void clear(std::uint64_t most) {
        largest_ = most + most / 2 + first_size;
        entries_ = std::vector<Entry>(first_size);
        count_ = 0;
    }

    void prefetch(Fingerprint key) const { __builtin_prefetch(&entries_[place_of(entry_for(key))]); }

    /// False if it was there already.
    bool insert(Fingerprint key) {
        if (!put(entry_for(key))) return false;
        if (2 * ++count_ > entries_.size() && entries_.size() < largest_) grow();
        return true;
    }

private:
    static constexpr std::uint64_t first_size = 4096;

    struct Entry {
        std::uint32_t address = 0;  ///< Never 0 in a full one.
        std::uint32_t low = 0;
        std::uint32_t high = 0;
    };

    static Entry entry_for(Fingerprint key) {
        return {static_cast<std::uint32_t>(key.high >> 32) | 1, static_cast<std::uint32_t>(key.low),
                static_cast<std::uint32_t>(key.low >> 32)};
    }

    std::size_t place_of(Entry entry) const { return entry.address * entries_.size() >> 32; }

    bool put(Entry entry) {
        for (std::size_t place = place_of(entry);; place = place + 1 == entries_.size() ? 0 : place + 1) {
            Entry& there = entries_[place];
            if (there.address == 0) return there = entry, true;
            if (there.low == entry.low && there.high == entry.high && there.address == entry.address) return false;
        }
    }

    void grow() {
        const std::uint64_t size = 8 * entries_.size() > largest_ ? largest_ : 4 * entries_.size();
        for (const Entry entry : std::exchange(entries_, std::vector<Entry>(size))) {
            if (entry.address != 0) put(entry);
        }
    }

    std::vector<Entry> entries_;
    std::uint64_t count_ = 0;
    std::uint64_t largest_ = 0;
};

}  // namespace patience::described
