#include "games/four_kings/odds/plan_set.hpp"

#include <algorithm>
#include <span>

#include "core/bits.hpp"

namespace patience::four_kings::odds {

void PlanSet::resize(int plans) {
    size_ = plans;
    words_ = (plans + 63) / 64;
    hole_count_ = std::popcount(holes_);
    stride_ = static_cast<std::size_t>(words_) * (PlanList::goal_masks + hole_count_);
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
            const int end = plans + std::popcount(*chosen);
            pieces_.push_back({*chosen, end / 64 == plans / 64 ? ~PlanBits{0} : 0, word, plans / 64, plans % 64});
            plans = end;
        }
        first_piece_[copy + 1] = static_cast<int>(pieces_.size());
        first_plan_[copy + 1] = plans;
    }
    resize(plans);
}

// The copies come in order, so each may clear what lies after it. Each word is put together in a register.
template <typename BitsIn>
void PlanSet::pack(PlanBits* rows, int count, int copy, BitsIn bits_in) const {
    const std::span pieces(pieces_.data() + first_piece_[copy], pieces_.data() + first_piece_[copy + 1]);
    const int words = words_;
    if (words == 1) {
        for (const Piece piece : pieces) {
            const PlanBits earlier = (PlanBits{1} << piece.shift) - 1;
            for (int row = 0; row < count; ++row)
                rows[row] = (rows[row] & earlier) | extract_bits(bits_in(row, piece.from), piece.chosen) << piece.shift;
        }
        return;
    }
    if (pieces.empty()) return;
    const int end = first_plan_[copy + 1];
    for (int row = 0; row < count; ++row, rows += words) {
        PlanBits word = rows[pieces[0].to] & ((PlanBits{1} << pieces[0].shift) - 1);
        for (const Piece& piece : pieces) {
            const PlanBits bits = extract_bits(bits_in(row, piece.from), piece.chosen);
            rows[piece.to] = word |= bits << piece.shift;
            word = (word & piece.unless_full) | bits >> 1 >> (63 - piece.shift);
        }
        if (end % 64 != 0) rows[end / 64] = word;
    }
}

void PlanSet::derive_goal(CardId card) {
    const int from_words = parent_->words_;
    for (int copy = 0; copy < arrival_.copies; ++copy) {
        const PlanBits* from = parent_->goal_of(arrival_.hole_for(card, copy));
        pack(goal_row(card), PlanList::goal_masks, copy,
             [=](int digit, int word) { return from[digit * from_words + word]; });
    }
    has_goal_ |= std::uint64_t{1} << card;
}

// A card comes before a hole if it did so already, or if it comes before the turned card and the covered card comes
// before the hole.
void PlanSet::derive_precedence(CardId card) {
    const int from_words = parent_->words_;
    const int last = parent_->column_of(arrival_.card());
    for (int copy = 0; copy < arrival_.copies; ++copy) {
        const PlanBits* from = parent_->precedence(arrival_.hole_for(card, copy));
        // Covering a floor adds nothing, and neither does the card's own row.
        const PlanBits* covered = is_floor(covered_) ? from : parent_->precedence(covered_);
        const int taken = last - (arrival_.copies - 1 - copy);
        const PlanBits* before_turned = from + taken * from_words;
        pack(precedence_row(card), hole_count_, copy, [=](int column, int word) {
            const int source = (column >= last ? column + 1 : column == taken ? last : column) * from_words + word;
            return from[source] | (before_turned[word] & covered[source]);
        });
    }
    has_precedence_ |= std::uint64_t{1} << card;
}

}  // namespace patience::four_kings::odds
