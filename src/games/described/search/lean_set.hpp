#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace patience::described {

/// A hash table that stays at least 70% full once it is large. It is cut into shards that each grow a little at a
/// time, so growing needs no second copy of it. An `Entry` has a `hash`, and is `is_empty` when it is all zeros.
template <typename Entry>
class LeanSet {
public:
    void clear() {
        for (Shard& shard : shards_) {
            if (shard.entries.size() > first_size) shard.entries = std::vector<Entry>();
            shard.entries.assign(first_size, Entry{});
            shard.room = first_size / 2;
        }
    }

    /// It counts them, and so is slow.
    std::uint64_t size() const {
        std::uint64_t count = 0;
        for (const Shard& shard : shards_) count += std::ranges::count(shard.entries, false, &Entry::is_empty);
        return count;
    }

    void prefetch(std::uint64_t hash) const {
        const Shard& shard = shards_[hash % shard_count];
        __builtin_prefetch(&shard.entries[shard.home_of(hash)]);
    }

    /// The first entry that has this hash and is wanted; null if there is none. The test may be given others too.
    template <typename Test>
    [[gnu::always_inline]] Entry* find(std::uint64_t hash, const Test& is_wanted) {
        Entry& entry = shards_[hash % shard_count].find(hash, is_wanted);
        return entry.is_empty() ? nullptr : &entry;
    }

    /// As `find`, but if there is none it adds `fresh`, and then returns null.
    template <typename Test>
    [[gnu::always_inline]] Entry* find_or_add(const Entry& fresh, const Test& is_wanted) {
        const std::uint64_t hash = fresh.hash();
        Shard& shard = shards_[hash % shard_count];
        Entry& entry = shard.find(hash, is_wanted);
        if (!entry.is_empty()) return &entry;
        entry = fresh;
        if (--shard.room == 0) shard.grow();
        return nullptr;
    }

private:
    static constexpr std::size_t shard_count = 32;
    static constexpr std::size_t first_size = 16;
    /// Below this, speed matters more than memory.
    static constexpr std::size_t roomy_size = 16384;

    struct Shard {
        std::vector<Entry> entries;
        std::size_t room = 0;  ///< For more entries, before it grows.

        std::size_t home_of(std::uint64_t hash) const { return (hash >> 32) * entries.size() >> 32; }

        template <typename Test>
        [[gnu::always_inline]] Entry& find(std::uint64_t hash, const Test& is_wanted) {
            for (std::size_t place = home_of(hash);; place = place + 1 == entries.size() ? 0 : place + 1) {
                if (entries[place].is_empty() || is_wanted(entries[place])) return entries[place];
            }
        }

        [[gnu::noinline]] void grow() {
            const bool is_roomy = entries.size() < roomy_size;
            const std::size_t size = is_roomy ? 4 * entries.size() : entries.size() * 6 / 5;
            room = is_roomy ? size / 2 : size * 17 / 20;
            for (const Entry& entry : std::exchange(entries, std::vector<Entry>(size))) {
                if (entry.is_empty()) continue;
                find(entry.hash(), [](const Entry&) { return false; }) = entry;
                --room;
            }
        }
    };

    std::array<Shard, shard_count> shards_;
};

}  // namespace patience::described
