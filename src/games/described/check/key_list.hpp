#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "core/hash.hpp"
#include "games/described/check/endings.hpp"

namespace patience::described::check {

/// The bytes that a proof may still take.
struct Allowance {
    std::uint64_t left;

    void take(std::uint64_t bytes) {
        if (bytes > left) throw OutOfRoom();
        left -= bytes;
    }
};

/// Keys of one length, kept whole and numbered in the order in which they came. The hash only says where to look.
class KeyList {
public:
    using Word = std::uint32_t;

    /// A search ignores the first `ignored` of a key's words. The owner keeps `bytes_besides` for each key.
    KeyList(std::size_t words, std::size_t ignored, std::size_t bytes_besides, Allowance& allowance)
        : words_(words), ignored_(ignored), bytes_besides_(bytes_besides), allowance_(allowance) {
        make_slots(first_slots);
    }

    std::uint32_t size() const { return size_; }
    Word* operator[](std::uint32_t number) { return &blocks_[number / block][number % block * words_]; }

    std::uint64_t hash_of(const void* key) const {
        std::uint64_t hash = 0;
        for (std::size_t word = ignored_; word < words_; ++word)
            hash = (hash ^ word_of(key, word)) * 0x9E3779B97F4A7C15;
        return mix_bits(hash);
    }
    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

    /// The number of an equal key that `is_wanted`, if there is one; or else that of this key, which is added.
    std::uint32_t find_or_add(const void* key, std::uint64_t hash, const auto& is_wanted) {
        std::size_t slot = hash & mask_;
        for (; slots_[slot] != 0; slot = (slot + 1) & mask_) {
            if ((slots_[slot] & ~mask_) != tag_of(hash)) continue;
            const std::uint32_t number = (slots_[slot] & mask_) - 1;
            Word* known = (*this)[number];
            Word differences = 0;
            for (std::size_t word = ignored_; word < words_; ++word) differences |= known[word] ^ word_of(key, word);
            if (differences == 0 && is_wanted(known)) return number;
        }
        if (size_ % block == 0) {
            allowance_.take(block * (words_ * sizeof(Word) + bytes_besides_));
            blocks_.push_back(std::make_unique_for_overwrite<Word[]>(block * words_));
        }
        std::memcpy((*this)[size_], key, words_ * sizeof(Word));
        slots_[slot] = tag_of(hash) | ++size_;
        if (size_ > slots_.size() / 8 * 5) make_slots(slots_.size() * (slots_.size() < roomy_slots ? 8 : 2));
        return size_ - 1;
    }
    std::uint32_t find_or_add(const void* key) {
        return find_or_add(key, hash_of(key), [](const Word*) { return true; });
    }

private:
    static constexpr std::size_t block = 1024;
    static constexpr std::size_t first_slots = 256;
    static constexpr std::size_t roomy_slots = 1 << 20;
    static constexpr std::size_t most_slots = std::size_t{1} << 32;

    static Word word_of(const void* key, std::size_t place) {
        Word word = 0;
        std::memcpy(&word, static_cast<const char*>(key) + place * sizeof word, sizeof word);
        return word;
    }
    Word tag_of(std::uint64_t hash) const { return static_cast<Word>(hash >> 32) & ~mask_; }

    void make_slots(std::size_t count) {
        if (count > most_slots) throw OutOfRoom();
        allowance_.take((count - slots_.size()) * sizeof(Word));
        slots_ = std::vector<Word>();
        slots_.resize(count);
        mask_ = count - 1;
        for (std::uint32_t number = 0; number < size_; ++number) {
            const std::uint64_t hash = hash_of((*this)[number]);
            std::size_t slot = hash & mask_;
            while (slots_[slot] != 0) slot = (slot + 1) & mask_;
            slots_[slot] = tag_of(hash) | (number + 1);
        }
    }

    std::size_t words_;
    std::size_t ignored_;
    std::size_t bytes_besides_;
    Allowance& allowance_;
    std::vector<std::unique_ptr<Word[]>> blocks_;
    /// Each is 0, or has 1 more than a key's number under the mask, and some bits of its hash above that.
    std::vector<Word> slots_;
    Word mask_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace patience::described::check
