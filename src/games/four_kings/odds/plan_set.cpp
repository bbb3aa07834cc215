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
            pieces_.push_back({*chosen, word, plans});
            plans += std::popcount(*chosen);
        }
        first_piece_[copy + 1] = static_cast<int>(pieces_.size());
    }
    resize(plans);
}

// Most sets fit in one word, which is put together in a register. A longer row must have been cleared.
template <typename BitsIn>
void PlanSet::pack(PlanBits* row, int copy, BitsIn bits_in) const {
    const Piece* end = pieces_.data() + first_piece_[copy + 1];
    if (words_ == 1) {
        PlanBits word = copy == 0 ? 0 : row[0];
        for (const Piece* piece = pieces_.data() + first_piece_[copy]; piece != end; ++piece) {
            word |= extract_bits(bits_in(piece->word), piece->chosen) << piece->offset;
        }
        row[0] = word;
        return;
    }
    for (const Piece* piece = pieces_.data() + first_piece_[copy]; piece != end; ++piece) {
        insert_bits(row, piece->offset, extract_bits(bits_in(piece->word), piece->chosen));
    }
}

void PlanSet::derive_goal(CardId card) {
    PlanBits* row = goal_row(card);
    if (words_ > 1) std::fill_n(row, PlanList::goal_masks * words_, 0);
    for (int copy = 0; copy < arrival_.copies; ++copy) {
        const PlanBits* from = parent_->goal_of(arrival_.hole_for(card, copy));
        for (int digit = 0; digit < PlanList::goal_masks; ++digit, from += parent_->words_) {
            pack(row + digit * words_, copy, [=](int word) { return from[word]; });
        }
    }
    has_goal_ |= std::uint64_t{1} << card;
}

// A card comes before a hole if it did so already, or if it comes before the turned card and the covered card comes
// before the hole.
void PlanSet::derive_precedence(CardId card) {
    PlanBits* row = precedence_row(card);
    if (words_ > 1) std::fill_n(row, hole_count_ * words_, 0);
    const int from_words = parent_->words_;
    const int last = parent_->column_of(arrival_.card());
    for (int copy = 0; copy < arrival_.copies; ++copy) {
        const PlanBits* from = parent_->precedence(arrival_.hole_for(card, copy));
        // Covering a floor adds nothing, and neither does the card's own row.
        const PlanBits* covered = is_floor(covered_) ? from : parent_->precedence(covered_);
        const int taken = last - (arrival_.copies - 1 - copy);
        const PlanBits* before_turned = from + taken * from_words;
        for (int column = 0; column < hole_count_; ++column) {
            const int source = (column >= last ? column + 1 : column == taken ? last : column) * from_words;
            pack(row + column * words_, copy,
                 [=](int word) { return from[source + word] | (before_turned[word] & covered[source + word]); });
        }
    }
    has_precedence_ |= std::uint64_t{1} << card;
}

}  // namespace patience::four_kings::odds
