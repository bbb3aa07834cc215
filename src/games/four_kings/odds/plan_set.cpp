#include "games/four_kings/odds/plan_set.hpp"

#include <algorithm>

#include "core/bits.hpp"

namespace patience::four_kings::odds {

void PlanSet::resize(int plans) {
    size_ = plans;
    words_ = (plans + 63) / 64;
    hole_count_ = std::popcount(holes_);
    // One word to spare, which packing may write zeros to.
    stride_ = static_cast<std::size_t>(words_) * (PlanList::goal_masks + hole_count_) + 1;
    if (bits_.size() < stride_ * deck_size) bits_ = std::vector<PlanBits>(stride_ * deck_size);
}

void PlanSet::assign(const PlanList& plans) {
    holes_ = plans.holes;
    resize(static_cast<int>(plans.size()));
    has_goal_ = has_precedence_ = ~std::uint64_t{0};
    for (int word = 0; word < words_; ++word) {
        for (std::size_t column = 0; column < plans.masks_per_plan; ++column) {
            std::array<std::uint64_t, 64> square{};
            for (int plan = 64 * word; plan < std::min(size_, 64 * word + 64); ++plan) {
                square[plan % 64] = plans.masks[plan * plans.masks_per_plan + column];
            }
            transpose_bits(square);
            for (CardId card = 0; card < deck_size; ++card) goal_row(card)[column * words_ + word] = square[card];
        }
    }
}

void PlanSet::derive(PlanSet& parent, Arrival arrival, CardId covered, const PlanBits* chosen) {
    parent_ = &parent;
    arrival_ = arrival;
    covered_ = covered;
    holes_ = parent.holes_ & ~(std::uint64_t{1} << arrival.card());
    has_goal_ = has_precedence_ = 0;

    pieces_.clear();
    int plans = 0;
    for (int copy = 0; copy < arrival.copies; ++copy) {
        for (int word = 0; word < parent.words_; ++word, ++chosen) {
            if (*chosen == 0) continue;
            pieces_.push_back({*chosen, copy, word, plans});
            plans += std::popcount(*chosen);
        }
    }
    resize(plans);
}

// Most sets fit in one word. Longer rows must have been cleared.
template <typename BitsIn>
void PlanSet::pack(PlanBits* rows, int count, Piece piece, BitsIn bits_in) const {
    if (const int words = words_; words > 1) {
        for (int row = 0; row < count; ++row)
            insert_bits(rows + row * words, piece.offset, extract_bits(bits_in(row), piece.chosen));
        return;
    }
    const PlanBits earlier = (PlanBits{1} << piece.offset) - 1;
    for (int row = 0; row < count; ++row)
        rows[row] = (rows[row] & earlier) | extract_bits(bits_in(row), piece.chosen) << piece.offset;
}

void PlanSet::derive_goal(CardId card) {
    PlanBits* rows = goal_row(card);
    if (words_ > 1) std::fill_n(rows, PlanList::goal_masks * words_, 0);
    const int from_words = parent_->words_;
    for (const Piece& piece : pieces_) {
        const PlanBits* from = parent_->goal_of(arrival_.hole_for(card, piece.copy)) + piece.word;
        pack(rows, PlanList::goal_masks, piece, [=](int digit) { return from[digit * from_words]; });
    }
    has_goal_ |= std::uint64_t{1} << card;
}

// A card comes before a hole if it did so already, or if it comes before the turned card and the covered card comes
// before the hole.
void PlanSet::derive_precedence(CardId card) {
    PlanBits* rows = precedence_row(card);
    if (words_ > 1) std::fill_n(rows, hole_count_ * words_, 0);
    const int from_words = parent_->words_;
    const int last = parent_->column_of(arrival_.card());
    for (const Piece& piece : pieces_) {
        const PlanBits* from = parent_->precedence(arrival_.hole_for(card, piece.copy)) + piece.word;
        // Covering a floor adds nothing, and neither does the card's own row.
        const PlanBits* covered = is_floor(covered_) ? from : parent_->precedence(covered_) + piece.word;
        const int taken = last - (arrival_.copies - 1 - piece.copy);
        const PlanBits before_turned = from[taken * from_words];
        pack(rows, hole_count_, piece, [=](int column) {
            const int source = (column + (column >= last) + (column == taken) * (last - taken)) * from_words;
            return from[source] | (before_turned & covered[source]);
        });
    }
    has_precedence_ |= std::uint64_t{1} << card;
}

}  // namespace patience::four_kings::odds
