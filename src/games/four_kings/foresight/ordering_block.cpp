#include "games/four_kings/foresight/ordering_block.hpp"

#include <algorithm>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace patience::four_kings {

Lanes Lanes::where_less(const std::int8_t* these, const std::int8_t* those) {
#ifdef __SSE2__
    std::array<std::uint16_t, count / 16> less{};
    for (int lane = 0; lane < count; lane += 16) {
        const auto row = [&](const std::int8_t* all) {
            return _mm_loadu_si128(reinterpret_cast<const __m128i*>(all + lane));
        };
        less[lane / 16] = _mm_movemask_epi8(_mm_cmplt_epi8(row(these), row(those)));
    }
    return std::bit_cast<Lanes>(less);
#else
    Lanes less;
    for (int lane = 0; lane < count; ++lane) {
        if (these[lane] < those[lane]) less.insert(lane);
    }
    return less;
#endif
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
    // They are in order, so all begin with what the first and the last have in common.
    const std::size_t common =
        std::ranges::mismatch(orderings.first(length), orderings.subspan((count - 1) * length)).in1 - orderings.begin();
    RankCounts in_common;
    for (std::size_t place = 0; place < common; ++place)
        std::fill_n(places + next_tag(orderings[place], in_common) * Lanes::count, count, place);
    for (int lane = 0; lane < count; ++lane) {
        RankCounts seen = in_common;
        const Rank* const cards = orderings.data() + lane * length;
        for (std::size_t place = common; place < length; ++place)
            places[next_tag(cards[place], seen) * Lanes::count + lane] = static_cast<std::int8_t>(place);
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
            const std::int8_t* const these = places + one * Lanes::count;
            const std::int8_t* const those = places + other * Lanes::count;
            const bool is_settled = std::cmp_less(std::min(*these, *those), common);
            const Lanes sooner = is_settled ? (*these < *those ? all : Lanes()) : all & Lanes::where_less(these, those);
            set(one, other, sooner);
            set(other, one, all - sooner);
        }
    }
}

std::vector<Tag> OrderingBlock::tags_of(std::span<const Rank> ordering) const {
    RankCounts seen;
    std::vector<Tag> tags;
    tags.reserve(ordering.size());
    for (const Rank rank : ordering) tags.push_back(next_tag(rank, seen));
    return tags;
}

}  // namespace patience::four_kings
