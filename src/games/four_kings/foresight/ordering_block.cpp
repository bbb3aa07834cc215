#include "games/four_kings/foresight/ordering_block.hpp"

#include <algorithm>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace patience::four_kings {

Lanes Lanes::where_less(const std::int8_t* these, const std::int8_t* those) {
    Lanes less;
#ifdef __SSE2__
    for (int lane = 0; lane < count; lane += 16) {
        const auto row = [&](const std::int8_t* all) {
            return _mm_loadu_si128(reinterpret_cast<const __m128i*>(all + lane));
        };
        const std::uint64_t bits = _mm_movemask_epi8(_mm_cmplt_epi8(row(these), row(those)));
        less.words_[lane / 64] |= bits << lane % 64;
    }
#else
    for (int lane = 0; lane < count; ++lane) {
        if (these[lane] < those[lane]) less.insert(lane);
    }
#endif
    return less;
}

OrderingBlock::OrderingBlock(std::span<const Rank> residue)
    : length_(residue.size()), before_(length_ * length_), places_(length_ * Lanes::count) {
    for (int value = 1; value <= rank_count; ++value) {
        first_tag_[value] = std::ranges::count_if(residue, [&](Rank rank) { return value_of(rank) < value; });
    }
}

void OrderingBlock::load(std::span<const Rank> orderings, int count) {
    const std::size_t length = length_;
    std::int8_t* const places = places_.data();
    const Rank* card = orderings.data();
    for (int lane = 0; lane < count; ++lane) {
        std::array<Tag, rank_count + 1> next_tag = first_tag_;
        for (std::size_t place = 0; place < length; ++place)
            places[next_tag[value_of(*card++)]++ * Lanes::count + lane] = static_cast<std::int8_t>(place);
    }

    const Lanes all = Lanes::first(count);
    possible_ = possible_for_a_while_ = {};
    const auto set = [&](std::size_t earlier, std::size_t later, const Lanes& lanes) {
        constexpr int lasting_cards = 3;
        before_[earlier * length + later] = lanes;
        if (!lanes.is_empty()) possible_.insert(pair(earlier, later));
        if (!lanes.is_empty() || places[later * Lanes::count] >= lasting_cards)
            possible_for_a_while_.insert(pair(earlier, later));
    };
    for (std::size_t one = 0; one < length; ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const Lanes sooner = all & Lanes::where_less(places + one * Lanes::count, places + other * Lanes::count);
            set(one, other, sooner);
            set(other, one, all - sooner);
        }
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
