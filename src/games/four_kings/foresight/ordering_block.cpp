#include "games/four_kings/foresight/ordering_block.hpp"

#include <algorithm>

namespace patience::four_kings {

OrderingBlock::OrderingBlock(std::span<const Rank> residue)
    : length_(residue.size()), before_(length_ * length_), placed_(length_ * length_), seen_(length_) {
    for (int value = 1; value <= rank_count; ++value) {
        first_tag_[value] = std::ranges::count_if(residue, [&](Rank rank) { return value_of(rank) < value; });
    }
}

void OrderingBlock::load(std::span<const Rank> orderings, int count) {
    const std::size_t length = length_;
    Lanes* const placed = placed_.data();
    for (std::vector<Lanes>* table : {&before_, &placed_, &seen_}) std::ranges::fill(*table, Lanes{});
    for (int lane = 0; lane < count; ++lane) {
        std::array<Tag, rank_count + 1> next_tag = first_tag_;
        for (std::size_t place = 0; place < length; ++place) {
            placed[place * length + next_tag[value_of(orderings[lane * length + place])]++].insert(lane);
        }
    }
    for (std::size_t place = 0; place < length; ++place) {
        const Lanes* const here = placed + place * length;
        for (std::size_t later = 0; later < length; ++later) {
            if (here[later].is_empty()) continue;
            for (std::size_t earlier = 0; earlier < length; ++earlier) {
                Lanes& lanes = before_[earlier * length + later];
                lanes = lanes | (seen_[earlier] & here[later]);
            }
        }
        for (std::size_t tag = 0; tag < length; ++tag) seen_[tag] = seen_[tag] | here[tag];
    }
}

std::vector<Tag> OrderingBlock::tags_of(std::span<const Rank> ordering) const {
    std::array<Tag, rank_count + 1> next_tag = first_tag_;
    std::vector<Tag> tags;
    tags.reserve(ordering.size());
    for (const Rank rank : ordering) tags.push_back(next_tag[value_of(rank)]++);
    return tags;
}

}  // namespace patience::four_kings
