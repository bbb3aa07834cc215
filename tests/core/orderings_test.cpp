#include "core/orderings.hpp"

#include <algorithm>

#include "support/data.hpp"
#include "support/property.hpp"

namespace patience {
namespace {

const char* const article_residue = "A 2 3 5 5 6 9 9 J Q Q Q";

std::vector<Rank> some_ranks(std::mt19937_64& random, std::size_t count) {
    std::vector<Rank> ranks(count);
    for (Rank& rank : ranks) rank = rank_of_value(static_cast<int>(1 + random() % 5));
    return ranks;
}

OrderingFilter some_filter(std::mt19937_64& random, std::vector<Rank> ranks) {
    OrderingFilter filter;
    filter.starts = some_ranks(random, random() % 4 / 2);
    filter.ends = some_ranks(random, random() % 6 / 2);
    for (std::size_t patterns = random() % 4; patterns > 0; --patterns) {
        std::ranges::shuffle(ranks, random);
        std::vector<Rank> pattern = ranks;
        std::erase_if(pattern, [dropped = random()](Rank rank) { return (dropped >> value_of(rank) & 1) != 0; });
        if (random() % 8 == 0) pattern.push_back(Rank::two);
        filter.contains.push_back(pattern);
    }
    return filter;
}

TEST(Orderings, IdsFollowLexicographicOrder) {
    test::check_property(40, [] {
        auto random = test::draw_random();
        const Orderings orderings(some_ranks(random, random() % 8));
        std::vector<Rank> ordering(orderings.ranks().begin(), orderings.ranks().end());
        std::uint64_t id = 0;
        do {
            RC_ASSERT(orderings.at(id++) == ordering);
        } while (std::next_permutation(ordering.begin(), ordering.end()));
        RC_ASSERT(orderings.count() == id);
    });
}

TEST(Orderings, ManyAtOnceEqualOneAtATime) {
    const Orderings orderings(parse_ranks(article_residue));
    const std::vector<std::uint64_t> ids{0, 1, 2, 9, 9, 5000, 5001, 3, 19'958'399};
    std::vector<Rank> expected;
    for (const std::uint64_t id : ids) std::ranges::copy(orderings.at(id), std::back_inserter(expected));
    EXPECT_EQ(orderings.at(ids), expected);
}

TEST(Orderings, IdsNearTwoToThe64DoNotOverflow) {
    const Orderings orderings(parse_ranks("AA 22 33 44 55 66 77 88 99 TT J Q"));
    EXPECT_EQ(orderings.count(), 1'097'656'960'720'320'000U);
    EXPECT_EQ(to_text(orderings.at(orderings.count() - 1)), "Q J T T 9 9 8 8 7 7 6 6 5 5 4 4 3 3 2 2 A A");
    std::vector<Rank> next = orderings.at(orderings.count() / 3);
    std::next_permutation(next.begin(), next.end());
    EXPECT_EQ(orderings.at(orderings.count() / 3 + 1), next);
}

TEST(Orderings, MoreThanTwoToThe64AreRefused) {
    EXPECT_THAT([] { Orderings(parse_ranks("AA 22 33 44 55 66 77 88 99 TT J Q K")); }, test::is_refused_with("2^64"));
}

TEST(OrderingFilter, ContainsMeansAllTheCardsOfThoseRanks) {
    const OrderingFilter filter{{}, {}, {parse_ranks("Q A Q")}};
    EXPECT_TRUE(filter.matches(parse_ranks("2 Q 3 A Q 4")));
    EXPECT_FALSE(filter.matches(parse_ranks("Q Q A")));
    EXPECT_FALSE(filter.matches(parse_ranks("Q A Q Q")));
    EXPECT_FALSE(filter.matches(parse_ranks("Q A")));
}

TEST(OrderingSelection, CountsTheAuthorsOrderings) {
    OrderingFilter filter;
    for (const char* pattern : {"9QQQA9", "Q9QQA9", "QQ9QA9", "QQQ9A9", "QQQA99"}) {
        filter.contains.push_back(parse_ranks(pattern));
    }
    const Orderings orderings(parse_ranks(article_residue));
    EXPECT_EQ(OrderingSelection(orderings, filter, std::nullopt).size(), 1'663'200U);
    filter.ends = parse_ranks("5 5");
    EXPECT_EQ(OrderingSelection(orderings, filter, std::nullopt).size(), 25'200U);
}

TEST(OrderingSelection, ListsExactlyTheOrderingsThatMatch) {
    test::check_property(300, [] {
        auto random = test::draw_random();
        const std::vector<Rank> ranks = some_ranks(random, random() % 8);
        const Orderings orderings(ranks);
        const OrderingFilter filter = some_filter(random, ranks);
        IdSet range({0, random() % (orderings.count() + 2)});
        range.insert({orderings.count() / 2, orderings.count() / 2 + random() % 500});

        std::vector<std::uint64_t> expected;
        for (std::uint64_t id = 0; id < orderings.count(); ++id) {
            if (range.contains(id) && filter.matches(orderings.at(id))) expected.push_back(id);
        }
        const OrderingSelection selection(orderings, filter, range);
        RC_ASSERT(selection.size() == expected.size());
        const std::size_t skipped = random() % (expected.size() + 1);
        expected.erase(expected.begin(), expected.begin() + static_cast<std::ptrdiff_t>(skipped));
        RC_ASSERT(selection.ids(skipped, expected.size()) == expected);
    });
}

}  // namespace
}  // namespace patience
