// A plan orders the cards along each goal and down each pile, and following it fails only if some cards wait for one
// another in a circle. The residue's cards add to that order by lying on one another and on their piles' tops. So piles
// are sought for them such that no way of lying can close a circle.

#include "games/four_kings/odds/claim_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/four_kings/odds/open_hand.hpp"

namespace patience::four_kings {

namespace {

using odds::CardId;
using CardMask = std::uint64_t;

constexpr CardMask mask_of(int card) {
    return CardMask{1} << card;
}

class PileSearch {
public:
    PileSearch(const odds::Layout& layout, std::span<const CardMask> plan, ClaimStart start, int steps)
        : layout_(layout),
          plan_(plan),
          holes_(static_cast<int>(plan.size()) - odds::PlanList::goal_masks),
          steps_(steps) {
        // Goal moves that wait for no card of the residue are made before the first is turned.
        odds::Board board = layout.start();
        for (int pile = 0; start == ClaimStart::goal_moves_first && pile < layout.pile_count(); ++pile) {
            const int goal = index_of(goal_of(board.top[pile]));
            if ((layout.goals_ready(board, pile) >> goal & 1) == 0) continue;
            built_ |= mask_of(board.top[pile]);
            layout.build(board, pile, goal);
            pile = -1;
        }
        top_ = board.top;
        for (int hole = 0; hole < holes_; ++hole) {
            for (int other = 0; other < holes_; ++other) {
                if (layout.rank(other) == layout.rank(hole)) twins_[hole] |= mask_of(other);
            }
            if (!is_straight(hole)) waiting_.push_back(hole);
        }
        std::ranges::stable_sort(waiting_, {}, [&](int hole) { return std::popcount(before(hole) & all_holes()); });
    }

    bool find(std::size_t placed = 0) {
        if (placed == waiting_.size()) return true;
        const int hole = waiting_[placed];
        for (unsigned piles = layout_.piles_for(layout_.rank(hole)); piles != 0 && steps_-- > 0; piles &= piles - 1) {
            const int pile = std::countr_zero(piles);
            pile_of_[hole] = pile_at(pile);
            on_pile_[pile] |= mask_of(hole);
            if (!has_circle() && find(placed + 1)) return true;
            on_pile_[pile] &= ~mask_of(hole);
        }
        pile_of_[hole].reset();
        return false;
    }

    Goal goal_of(CardId card) const {
        return goal_at(static_cast<int>((plan_[0] >> card & 1) + 2 * (plan_[1] >> card & 1)));
    }

    /// Of twins, those that go straight to a goal come first, and then the last to be built, which must lie lowest.
    std::vector<Claim::Destination> destinations() const {
        std::vector<int> holes(holes_);
        std::iota(holes.begin(), holes.end(), 0);
        std::ranges::sort(holes, {}, [&](int hole) { return std::pair(layout_.rank(hole), turn_of(hole)); });
        std::vector<Claim::Destination> destinations;
        destinations.reserve(holes.size());
        for (const int hole : holes) destinations.push_back({layout_.rank(hole), goal_of(hole), pile_of_[hole]});
        return destinations;
    }

private:
    CardMask all_holes() const { return mask_of(holes_) - 1; }
    /// The cards still to be built before a hole.
    CardMask before(int hole) const { return plan_[odds::PlanList::goal_masks + hole] & ~built_ & ~mask_of(hole); }
    bool is_straight(int hole) const { return before(hole) == 0; }
    /// Of twins, the one with the higher number is built first.
    int turn_of(int hole) const { return is_straight(hole) ? hole - deck_size : hole; }

    /// The holes that may have to be built before this one: by the plan, or because they lie on a card that must be.
    CardMask awaited_by(int hole) const {
        CardMask awaited = before(hole) & all_holes();
        for (CardMask rest = awaited; rest != 0; rest &= rest - 1) {
            const int under = std::countr_zero(rest);
            const CardMask earlier_twins = twins_[under] & (mask_of(under) - 1);
            if (const std::optional<Pile> pile = pile_of_[under]) awaited |= on_pile_[index_of(*pile)] & ~earlier_twins;
        }
        for (int pile = 0; pile < layout_.pile_count(); ++pile) {
            if (!odds::is_floor(top_[pile]) && (before(hole) & mask_of(top_[pile])) != 0) awaited |= on_pile_[pile];
        }
        return awaited;
    }

    bool has_circle() const {
        std::array<CardMask, deck_size> awaited{};
        for (int hole = 0; hole < holes_; ++hole) awaited[hole] = awaited_by(hole);
        CardMask left = all_holes();
        for (CardMask earlier = 0; left != earlier;) {
            earlier = left;
            for (int hole = 0; hole < holes_; ++hole) {
                if ((awaited[hole] & left) == 0) left &= ~mask_of(hole);
            }
        }
        return left != 0;
    }

    const odds::Layout& layout_;
    std::span<const CardMask> plan_;
    int holes_;
    int steps_;
    CardMask built_ = 0;
    std::array<CardId, most_work_piles> top_{};
    std::array<CardMask, deck_size> twins_{};
    std::vector<int> waiting_;
    std::array<std::optional<Pile>, deck_size> pile_of_{};
    std::array<CardMask, most_work_piles> on_pile_{};
};

Claim write_out(const Position& position, const odds::Layout& layout, const PileSearch& search) {
    Claim claim{std::vector<std::vector<Goal>>(position.pile_count()), search.destinations()};
    unsigned goals_with_king = 0;
    for (const Goal goal : all_goals)
        goals_with_king |= unsigned{position.height(goal) == rank_count} << index_of(goal);
    for (const Claim::Destination& card : claim.residue) {
        goals_with_king |= unsigned{card.rank == Rank::king} << index_of(card.goal);
    }
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        for (CardId card = layout.start().top[pile]; !odds::is_floor(card); card = layout.below(card)) {
            claim.work[pile].insert(claim.work[pile].begin(), search.goal_of(card));
            goals_with_king |= unsigned{layout.rank(card) == Rank::king} << index_of(search.goal_of(card));
        }
    }
    // The Kings that the layout leaves out take the goals that remain.
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        while (claim.work[pile].size() < position.cards(pile_at(pile)).size()) {
            claim.work[pile].insert(claim.work[pile].begin(), goal_at(std::countr_one(goals_with_king)));
            goals_with_king |= goals_with_king + 1;
        }
    }
    return claim;
}

}  // namespace

std::optional<Claim> find_claim(const Position& position, ClaimEffort effort, ClaimStart start) {
    struct Allowance {
        std::size_t plans;
        int steps_per_plan;
    };
    constexpr Allowance glance{16, 600};
    constexpr Allowance thorough{20'000, 2000};
    constexpr std::uint64_t verdict_bytes = 1 << 16;
    const auto [most_plans, steps_per_plan] = effort == ClaimEffort::glance ? glance : thorough;

    const odds::Layout layout(position);
    odds::PlanList plans;
    odds::OpenHand(verdict_bytes, {}).list_plans(layout, layout.start(), most_plans, plans);
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const auto plan = std::span(plans.masks).subspan(index * plans.masks_per_plan, plans.masks_per_plan);
        PileSearch search(layout, plan, start, steps_per_plan);
        if (search.find()) return write_out(position, layout, search);
    }
    return std::nullopt;
}

}  // namespace patience::four_kings
