#include "games/four_kings/odds/open_hand.hpp"

#include <set>
#include <tuple>

#include "games/four_kings/random_position.hpp"
#include "support/property.hpp"

namespace patience::four_kings::odds {
namespace {

/// The low and high bits of the goals of the table's cards.
using Goals = std::pair<std::uint64_t, std::uint64_t>;

/// Tries every move in every order.
struct EveryPlan {
    const Layout& layout;
    std::set<Goals> found{};
    std::set<std::tuple<std::uint64_t, decltype(Board::top), Goals>> seen{};

    void extend(const Board& board, Goals goals) {
        if (!seen.emplace(board.key.low, board.top, goals).second) return;
        if (board.piled.empty() && board.residue.empty()) found.insert(goals);
        for (int goal = 0; goal < goal_count; ++goal) {
            if (Board next = board; board.residue[board.wanted(goal)] > 0) {
                Layout::build_from_residue(next, goal);
                extend(next, goals);
            }
            for (int pile = 0; pile < layout.pile_count(); ++pile) {
                if ((layout.goals_ready(board, pile) >> goal & 1) == 0) continue;
                const std::uint64_t card = std::uint64_t{1} << board.top[pile];
                Board next = board;
                layout.build(next, pile, goal);
                extend(next, {goals.first | card * (goal & 1), goals.second | card * (goal >> 1)});
            }
        }
    }
};

TEST(OpenHand, ListsEveryPlanThatBruteForceFindsAndNoneTwice) {
    std::size_t most_plans = 0;
    test::check_property(150, [&] {
        auto random = test::draw_random();
        const Position position = sample::random_ending(random, static_cast<int>(random() % 22), 6).position;
        const Layout layout(position);
        PlanList plans;
        RC_ASSERT(OpenHand(1 << 16, {}).list_plans(layout, layout.start(), 1 << 20, plans));
        std::set<Goals> listed;
        for (std::size_t start = 0; start < plans.masks.size(); start += plans.masks_per_plan)
            listed.emplace(plans.masks[start] & ~plans.holes, plans.masks[start + 1] & ~plans.holes);

        EveryPlan every{layout};
        every.extend(layout.start(), {});
        RC_ASSERT(listed == every.found);
        // A King in the residue may have a choice of goals still.
        RC_ASSERT(position.in_residue(Rank::king) > 0 || listed.size() == plans.size());
        most_plans = std::max(most_plans, listed.size());
    });
    EXPECT_GT(most_plans, 20);
}

}  // namespace
}  // namespace patience::four_kings::odds
