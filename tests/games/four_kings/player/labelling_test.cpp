#include <gtest/gtest.h>

#include "games/four_kings/odds/oracle.hpp"
#include "games/four_kings/player/description.hpp"
#include "games/four_kings/player/first_labellings.hpp"
#include "games/four_kings/player/prospects.hpp"
#include "games/four_kings/player/shipped.hpp"
#include "games/four_kings/rules/count.hpp"
#include "support/property.hpp"

namespace patience::four_kings::player {

namespace {

using test::check_property;
using test::draw_random;

/// Cards in free slots and on piles at random, with no regard for cycles.
Labelling random_labelling(std::mt19937_64& random, int piles) {
    Labelling labelling{Position()};
    std::vector<Slot> slots;
    for_each_slot(labelling.free_slots(), [&](Slot slot) { slots.push_back(slot); });
    std::ranges::shuffle(slots, random);
    slots.resize(random() % 30);
    // Mostly the late slots first, or nearly every labelling would have a cycle.
    std::vector<std::pair<int, Slot>> order;
    order.reserve(slots.size());
    for (const Slot slot : slots) order.emplace_back(static_cast<int>(random() % 5) - height_of(slot), slot);
    std::ranges::sort(order);
    for (const auto& [key, slot] : order) labelling.place(slot, static_cast<int>(random() % piles));
    return labelling;
}

/// The slots that must be filled strictly after one.
SlotSet followers(const Labelling& labelling, Slot from) {
    SlotSet reached = 0;
    for (std::vector<Slot> open{from}; !open.empty();) {
        const Slot slot = open.back();
        open.pop_back();
        for (const Slot next : {labelling.under[slot],
                                height_of(slot) + 1 < rank_count ? static_cast<Slot>(slot + 1) : Labelling::no_slot}) {
            if (next == Labelling::no_slot || contains(reached, next)) continue;
            reached |= SlotSet{1} << next;
            open.push_back(next);
        }
    }
    return reached;
}

TEST(SlotOrder, IsTheClosureOfTheGoalsAndPiles) {
    const SlotSet all = Labelling(Position()).free_slots();
    std::array<int, 2> by_cycle{};
    check_property(400, [&] {
        std::mt19937_64 random = draw_random();
        const Labelling labelling = random_labelling(random, 3);
        const SlotOrder order(labelling.under);
        bool has_cycle = false;
        for_each_slot(all, [&](Slot slot) { has_cycle = has_cycle || contains(followers(labelling, slot), slot); });
        RC_ASSERT(order.has_cycle() == has_cycle);
        ++by_cycle[has_cycle ? 1 : 0];
        for_each_slot(has_cycle ? 0 : all, [&](Slot one) {
            const SlotSet later = followers(labelling, one) | SlotSet{1} << one;
            for_each_slot(all, [&](Slot other) {
                const int first = order.first_after(goal_of(one), goal_of(other))[height_of(one)];
                RC_ASSERT((first <= height_of(other)) == contains(later, other));
            });
        });
    });
    EXPECT_GT(std::ranges::min(by_cycle), 50);
}

TEST(Prospects, APileCanTakeACardJustIfThatMakesNoCycle) {
    check_property(150, [] {
        std::mt19937_64 random = draw_random();
        Labelling labelling = random_labelling(random, 3);
        const SlotOrder order(labelling.under);
        RC_PRE(!order.has_cycle());
        const Labelling described = labelling;
        const Prospects prospects(described, order, Stipulations(Position()), 3);
        labelling.build(prospects.ready);
        for_each_slot(labelling.free_slots(), [&](Slot slot) {
            for (int place = 0; place < 3; ++place) {
                Labelling placed = labelling;
                placed.place(slot, prospects.tops[place].pile);
                RC_ASSERT(((prospects.piles[goal_of(slot)][height_of(slot)] >> place & 1) == 0) ==
                          SlotOrder(placed.under).has_cycle());
            }
        });
    });
}

TEST(Network, EachSetOfInstructionsGivesTheSameRowsAndScoreFromAnyBase) {
    check_property(300, [] {
        std::mt19937_64 random = draw_random();
        const int piles = 1 + static_cast<int>(random() % 6);
        const Network& network = shipped_weights(piles).network;
        const std::array labellings{random_labelling(random, piles), random_labelling(random, piles)};
        RC_PRE(!SlotOrder(labellings[0].under).has_cycle() && !SlotOrder(labellings[1].under).has_cycle());
        const auto features_by = [&](Instructions instructions, const Labelling& labelling) {
            Features features;
            describer_for(instructions)(labelling, SlotOrder(labelling.under), Stipulations(Position()), piles,
                                        features);
            return features;
        };
        const Features plain = features_by(Instructions::plain, labellings[0]);
        RC_ASSERT(std::ranges::max(plain.rows) < feature_rows);
        const Score score = Evaluator(network, Instructions::plain).score(plain.rows);
        for (int set = 0; set <= static_cast<int>(best_instructions()); ++set) {
            const auto instructions = static_cast<Instructions>(set);
            RC_ASSERT(features_by(instructions, labellings[0]).rows == plain.rows);
            Evaluator evaluator(network, instructions);
            evaluator.rebase(features_by(instructions, labellings[1]).rows);
            RC_ASSERT(evaluator.score(plain.rows) == score);
        }
    });
}

TEST(FirstLabellings, ExistJustIfSomeOrderingCanBeWon) {
    odds::OpenHand open_hand(1 << 16, {});
    std::array<int, 2> by_hope{};
    check_property(300, [&] {
        std::mt19937_64 random = draw_random();
        const Position position = sample::random_ending(random, 10, 3).position;
        const std::vector<Labelling> labellings = first_labellings(position, 3, open_hand);
        RC_ASSERT(labellings.empty() == (count_orderings(position) == sample::OddsOracle().loss(position)));
        ++by_hope[labellings.empty() ? 0 : 1];
        for (const Labelling& labelling : labellings) {
            RC_ASSERT(!SlotOrder(labelling.under).has_cycle());
            for (int value = 1; value <= rank_count; ++value)
                RC_ASSERT(std::popcount(labelling.free_slots() & slots_of_rank[value]) ==
                          position.in_residue(rank_of_value(value)));
        }
    });
    EXPECT_GT(std::ranges::min(by_hope), 5);
}

}  // namespace

}  // namespace patience::four_kings::player
