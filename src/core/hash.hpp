#pragma once

#include <cstdint>
#include <string_view>

namespace patience {

/// SplitMix64's finaliser (Steele, Lea and Flood): a bijection in which each input bit affects every output bit.
constexpr std::uint64_t mix_bits(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

/// 64-bit FNV-1a. Results files hold its values, so it must never change.
constexpr std::uint64_t fingerprint_of(std::string_view text, std::uint64_t hash = 0xCBF29CE484222325) {
    for (const char letter : text) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001B3;
    return hash;
}

/// 128 bits that stand for part of a search's state. Parts whose order does not matter are joined by adding them.
struct Fingerprint {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    /// The fingerprint of this sequence with one more item.
    constexpr Fingerprint followed_by(std::uint64_t item) const {
        return {mix_bits(low + item + 0x9E3779B97F4A7C15), mix_bits((high ^ item) + 0xD1B54A32D192ED03)};
    }

    bool operator==(const Fingerprint&) const = default;
    constexpr Fingerprint operator+(Fingerprint other) const { return {low + other.low, high + other.high}; }
    constexpr Fingerprint operator-(Fingerprint other) const { return {low - other.low, high - other.high}; }
};

}  // namespace patience
