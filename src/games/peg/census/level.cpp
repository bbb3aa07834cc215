#include "games/peg/census/level.hpp"

#include <algorithm>

namespace patience::peg {

Block& LevelPart::add(Block& block, std::uint32_t bucket) {
    index_.insert(key_of(block.outer));
    entries_.push_back({&block, bucket});
    return block;
}

void LevelPart::settle() {
    for (const Entry& entry : entries_) entry.block->positions = count_bits(entry.block->bits);
    std::erase_if(entries_, [](const Entry& entry) { return entry.block->positions == 0; });
    std::ranges::stable_sort(entries_, {}, &Entry::bucket);
    entries_.shrink_to_fit();
    index_ = {};
    index_.reset(entries_.size());
    for (const Entry& entry : entries_) index_.insert(key_of(entry.block->outer));
}

void LevelPart::drop_counts() {
    for (const Entry& entry : entries_) {
        entry.block->counts = {};
        entry.block->starts = {};
    }
    count_arena = {};
}

std::span<const LevelPart::Entry> LevelPart::entries_in(std::uint32_t bucket) const {
    return {std::ranges::lower_bound(entries_, bucket, {}, &Entry::bucket),
            std::ranges::upper_bound(entries_, bucket, {}, &Entry::bucket)};
}

std::uint64_t LevelPart::bytes_for_counts(std::size_t limbs) const {
    std::uint64_t total = 0;
    for (const Entry& entry : entries_) total += entry.block->bytes_for_counts(limbs);
    return total;
}

std::vector<const Block*> Level::blocks() const {
    std::vector<const Block*> all;
    for (const LevelPart& part : parts) {
        for (const LevelPart::Entry& entry : part.entries()) all.push_back(entry.block);
    }
    return all;
}

std::uint64_t Level::bytes() const {
    std::uint64_t total = 0;
    for (const LevelPart& part : parts) total += part.bytes();
    return total;
}

void Level::drop_counts() {
    limbs = 0;
    for (LevelPart& part : parts) part.drop_counts();
}

}  // namespace patience::peg
