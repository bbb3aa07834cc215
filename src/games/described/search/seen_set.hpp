#pragma once

#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "games/described/search/key.hpp"

namespace patience::described {

/// The positions that a search has met, by 96 bits of their fingerprints. Two that share a place in the table are told
/// apart by 64 bits, so a mix-up takes some 10^18 lookups.
class SeenSet {
public:
    /// Empties it, for at most `most` entries.
    void clear(std::uint64_t most) {
        largest_ = most + most / 3 + first_size;
        if (entries_.size() > first_size) entries_ = std::vector<Entry>();
        entries_.resize(first_size);
        std::memset(static_cast<void*>(entries_.data()), 0, first_size * sizeof(Entry));
        count_ = 0;
    }

    void prefetch(const Key& key) const { __builtin_prefetch(&entries_[place_of(address_of(key.fingerprint))]); }

    /// False if it was there already, with a mark that leads to this one.
    [[gnu::always_inline]] bool insert(const Key& key) {
        const auto& [fingerprint, mark] = key;
        Entry& entry = entry_for(fingerprint.low, address_of(fingerprint));
        const bool is_new = entry.address == 0;
        if (!is_new && entry.mark.leads_to(mark)) return false;
        entry = {fingerprint.low, address_of(fingerprint), mark};
        if (is_new && 2 * ++count_ > entries_.size() && entries_.size() < largest_) grow();
        return true;
    }

private:
    static constexpr std::uint64_t first_size = 4096;

    struct Entry {
        std::uint64_t tag = 0;
        std::uint32_t address = 0;  ///< Never 0 in a full one.
        StockMark mark{};
    };

    static std::uint32_t address_of(Fingerprint key) { return static_cast<std::uint32_t>(key.high >> 32) | 1; }
    std::size_t place_of(std::uint32_t address) const { return address * entries_.size() >> 32; }

    /// Its own, or an empty one.
    Entry& entry_for(std::uint64_t tag, std::uint32_t address) {
        for (std::size_t place = place_of(address);; place = place + 1 == entries_.size() ? 0 : place + 1) {
            Entry& entry = entries_[place];
            if (entry.address == 0 || (entry.tag == tag && entry.address == address)) return entry;
        }
    }

    [[gnu::noinline]] void grow() {
        const std::uint64_t size = 8 * entries_.size() > largest_ ? largest_ : 4 * entries_.size();
        for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
            if (entry.address != 0) entry_for(entry.tag, entry.address) = entry;
        }
    }

    std::vector<Entry> entries_;
    std::uint64_t count_ = 0;
    std::uint64_t largest_ = 0;
};

}  // namespace patience::described
