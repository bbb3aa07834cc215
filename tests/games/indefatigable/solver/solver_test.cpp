#include "games/indefatigable/solver/solver.hpp"

#include <algorithm>
#include <unordered_set>

#include "games/indefatigable/check/plain_search.hpp"
#include "games/indefatigable/rules/witness.hpp"
#include "games/indefatigable/support.hpp"
#include "support/property.hpp"

namespace patience::indefatigable {
namespace {

constexpr std::uint64_t ample = 10'000'000;

/// Up to `most_cards` of the last cards of a few suits, on two to four piles, under any rules.
Position small_position(std::mt19937_64& random, int most_cards, int redeals) {
    const Rules rules{random() % 2 == 0 ? Rank::ace : Rank::king, static_cast<Build>(random() % 3), redeals};
    const int suits = 1 + static_cast<int>(random() % suit_count);
    std::array<int, suit_count> taken{};
    Piles piles(2 + random() % 3);
    for (int count = most_cards - static_cast<int>(random() % 3); count > 0; --count) {
        const int suit = static_cast<int>(random() % suits);
        if (taken[suit] == rank_count - 1) continue;
        std::vector<Card>& pile = piles[random() % piles.size()];
        // Mostly the early cards go in deep, or nearly every position would be won.
        const std::size_t place = std::min(random() % (pile.size() + 1), random() % (pile.size() + 1));
        pile.insert(pile.begin() + place, rules.card_at(static_cast<Suit>(suit), rank_count - ++taken[suit]));
    }
    return {rules, piles};
}

struct Truth {
    int most_off = 0;
    std::optional<int> fewest_redeals;

    Verdict verdict() const { return fewest_redeals ? Verdict::won : Verdict::lost; }
};

/// Makes every legal move in every position that can be reached, one deal after another.
Truth brute_force(const Position& start) {
    Truth truth;
    std::vector<Position> open{start};
    for (int redeals = 0; !open.empty(); ++redeals) {
        std::unordered_set<std::string> seen;
        std::vector<Position> redealt;
        while (!open.empty()) {
            const Position position = open.back();
            open.pop_back();
            if (!seen.insert(to_text(position)).second) continue;
            truth.most_off = std::max(truth.most_off, position.cards_off());
            if (position.is_won()) return {cards_in_play, redeals};
            const std::vector<Move> moves = position.legal_moves();
            for (const Move move : moves) (move == Move::redeal() ? redealt : open).emplace_back(position).play(move);
        }
        open = std::move(redealt);
    }
    return truth;
}

/// Returns how many of the cases were lost, won without a redeal, and won with one.
std::array<int, 3> check_against_brute_force(int cases, int most_cards, int redeals) {
    std::array<int, 3> kinds{};
    DealSolver solver(Method::complete, ample);
    test::check_property(cases, [&] {
        auto random = test::draw_random();
        const Position position = small_position(random, most_cards, redeals);
        RC_LOG() << to_text(position);
        const Truth truth = brute_force(position);
        const Outcome outcome = solver.solve(position);
        RC_ASSERT(outcome.verdict == truth.verdict());
        RC_ASSERT(outcome.cards_off == truth.most_off);
        RC_ASSERT(decide_plainly(position, ample) == truth.verdict());
        ++kinds[truth.fewest_redeals ? 1 + std::min(1, *truth.fewest_redeals) : 0];
        if (!truth.fewest_redeals) return;
        RC_ASSERT(outcome.redeals == *truth.fewest_redeals);
        RC_ASSERT(replay_witness(position, solver.witness()) == truth.fewest_redeals);
    });
    return kinds;
}

TEST(DealSolver, AgreesWithBruteForceWithoutARedeal) {
    for (const int most_cards : {7, 11}) {
        const auto kinds = check_against_brute_force(2000, most_cards, 0);
        EXPECT_GT(kinds[0], 200);
        EXPECT_GT(kinds[1], 200);
    }
}

TEST(DealSolver, AgreesWithBruteForceOnTheFewestRedeals) {
    for (const int redeals : {1, 2, 4}) {
        for (const int count : check_against_brute_force(600, 10, redeals)) EXPECT_GT(count, 20);
    }
}

TEST(DealSolver, BoundIsNeverBelowTheCardsThatCanComeOff) {
    int useful = 0;
    test::check_property(2000, [&] {
        auto random = test::draw_random();
        const Position position = small_position(random, 12, 0);
        const Layout layout{Tableau(position)};
        const int bound = most_cards_off_bound(layout, Spread(layout));
        if (bound == cards_in_play) return;
        RC_ASSERT(bound >= brute_force(position).most_off);
        ++useful;
    });
    EXPECT_GT(useful, 200);
}

TEST(DealSolver, IsUnknownRatherThanWrongWhenTheBudgetRunsOut) {
    int unknown = 0;
    DealSolver unhurried(Method::complete, ample);
    test::check_property(2000, [&] {
        auto random = test::draw_random();
        const Position position = small_position(random, 12, 2);
        const std::uint64_t limit = 1 + random() % 40;
        const Outcome truth = unhurried.solve(position);
        const Outcome outcome = DealSolver(Method::complete, limit).solve(position);
        RC_ASSERT(outcome.nodes <= limit);
        RC_ASSERT(outcome.cards_off <= truth.cards_off);
        if (outcome.verdict == Verdict::unknown) {
            RC_ASSERT(truth.nodes > limit);
            RC_ASSERT(outcome.cards_off < cards_in_play);
            ++unknown;
            return;
        }
        RC_ASSERT(outcome.verdict == truth.verdict);
        RC_ASSERT(outcome.cards_off == truth.cards_off);
        if (truth.verdict == Verdict::won) RC_ASSERT(outcome.redeals == truth.redeals);
    });
    EXPECT_GT(unknown, 200);
}

TEST(DealSolver, AgreesWithThePlainSearchOnFullDeals) {
    DealSolver solver(Method::complete, ample);
    for (const Rules& rules : {Rules{Rank::king, Build::both, 0}, delta_star_rules, Rules{Rank::king, Build::up, 1}}) {
        int lost = 0;
        for (std::uint64_t seed = 0; seed < 1000; ++seed) {
            const Position position = dealt(seed, rules);
            const Outcome outcome = solver.solve(position);
            if (outcome.verdict == Verdict::won) {
                ASSERT_EQ(replay_witness(position, solver.witness()), outcome.redeals) << seed;
            } else {
                ASSERT_EQ(decide_plainly(position, 10 * ample), outcome.verdict) << seed;
                ++lost;
            }
        }
        EXPECT_GT(lost, 50);
    }
}

TEST(DealSolver, FindsWoltersExceptionalDeals) {
    DealSolver solver(Method::complete, ample);
    for (const Position& stuck : {dealt(602357), positions_in(published_deals("hand-built")[0].piles).at(0)}) {
        const Outcome outcome = solver.solve(stuck);
        EXPECT_EQ(outcome.verdict, Verdict::lost);
        EXPECT_EQ(outcome.cards_off, 0);
    }
    EXPECT_EQ(solver.solve(dealt(68696, {Rank::ace, Build::both, 0})).cards_off, 14);
}

TEST(DealSolver, TidiesALineIntoAShorterOneWithTheSameRedeals) {
    DealSolver solver(Method::complete, ample);
    for (const std::uint64_t seed : {0, 1, 2, 3, 68696}) {
        const Outcome outcome = solver.solve(dealt(seed));
        const std::size_t first_length = solver.witness().size();
        solver.tidy();
        EXPECT_LT(solver.witness().size(), first_length) << seed;
        EXPECT_EQ(replay_witness(dealt(seed), solver.witness()), outcome.redeals) << seed;
    }
}

TEST(GreedyRedeal, RedealsOnlyWithTheMostCardsOffAndNeverSaysLost) {
    int redealt = 0;
    DealSolver solver(Method::greedy_redeal, ample);
    test::check_property(600, [&] {
        auto random = test::draw_random();
        Position position = small_position(random, 10, 2);
        const Verdict verdict = solver.solve(position).verdict;
        RC_ASSERT(verdict != Verdict::lost);
        if (verdict != Verdict::won) return;
        std::vector<Move> moves;
        RC_ASSERT(replay_witness(position, solver.witness(), &moves).has_value());
        Position deal_start = position;
        for (const Move move : moves) {
            if (move == Move::redeal()) {
                Piles piles;
                for (int pile = 0; pile < position.width(); ++pile) {
                    piles.emplace_back(deal_start.cards(pile_at(pile)).begin(), deal_start.cards(pile_at(pile)).end());
                }
                RC_ASSERT(position.cards_off() ==
                          brute_force({{position.rules().base, position.rules().build, 0}, piles}).most_off);
                ++redealt;
            }
            position.play(move);
            if (move == Move::redeal()) deal_start = position;
        }
    });
    EXPECT_GT(redealt, 50);
}

TEST(PlainSearch, GivesUpWhenItsMemoryIsFull) {
    EXPECT_EQ(decide_plainly(dealt(68696, {Rank::ace, Build::both, 0}), 1000), Verdict::unknown);
}

TEST(CardSet, FindsGapsAsALoopOverTheCardsDoes) {
    test::check_property(300, [] {
        auto random = test::draw_random();
        const CardSet sparse = random();
        const CardSet cards = (sparse | random()) & playing_cards;
        CardSet unbroken = 0;
        for (int card = 0; card < suit_count * bits_per_suit; ++card) {
            const auto holds = [&](int code) { return (cards & set_of(code)) != 0; };
            int after = card;
            int before = card;
            while (holds(after)) ++after;
            while (holds(before)) --before;
            RC_ASSERT(first_gap_from(set_of(card), cards) == set_of(after));
            RC_ASSERT(last_gap_up_to(set_of(card), cards) == set_of(before));
            RC_ASSERT(size_of(all_before(card)) == card % bits_per_suit);
            if (before % bits_per_suit == 0) unbroken |= set_of(card);
        }
        RC_ASSERT(unbroken_from_base(cards) == unbroken);
    });
}

}  // namespace
}  // namespace patience::indefatigable
