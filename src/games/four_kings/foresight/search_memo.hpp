#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/hash.hpp"

namespace patience::four_kings {

/// Remembers a yes or a no for recent states, by 127 bits of their fingerprints. A new state pushes an old one out.
class SearchMemo {
public:
    /// Half a megabyte, which stays in the processor's cache. A table that forgets nothing saves a third of the
    /// nodes, but takes twice as long.
    static constexpr std::size_t usual_slots = 1 << 15;

    /// `slots` is a power of two.
    explicit SearchMemo(std::size_t slots) : slots_(slots) {}

    std::optional<bool> find(Fingerprint key) const {
        const Fingerprint& slot = slots_[place_of(key)];
        if (slot.low != key.low || (slot.high ^ key.high) > yes_bit) return std::nullopt;
        return (slot.high & yes_bit) != 0;
    }

    void store(Fingerprint key, bool answer) {
        if (is_marked_) replaced_.emplace_back(place_of(key), slots_[place_of(key)]);
        slots_[place_of(key)] = {key.low, (key.high & ~yes_bit) | (answer ? yes_bit : 0)};
    }

    void mark() {
        is_marked_ = true;
        replaced_.clear();
    }

    /// Undoes all that was stored since the mark.
    void forget() {
        for (; !replaced_.empty(); replaced_.pop_back()) slots_[replaced_.back().first] = replaced_.back().second;
    }

private:
    static constexpr std::uint64_t yes_bit = 1;

    std::size_t place_of(Fingerprint key) const { return key.low & (slots_.size() - 1); }

    std::vector<Fingerprint> slots_;
    bool is_marked_ = false;
    std::vector<std::pair<std::size_t, Fingerprint>> replaced_;
};

}  // namespace patience::four_kings
