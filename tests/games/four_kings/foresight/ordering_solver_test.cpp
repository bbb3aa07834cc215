#include "games/four_kings/foresight/ordering_solver.hpp"

#include <functional>
#include <numeric>

#include "core/orderings.hpp"
#include "games/four_kings/check/proved_losses.hpp"
#include "games/four_kings/check/witness.hpp"
#include "games/four_kings/foresight/omniscient.hpp"
#include "games/four_kings/random_position.hpp"
#include "support/data.hpp"
#include "support/property.hpp"

namespace patience::four_kings {
namespace {

using sample::brute_force_verdict;
using sample::position_of;
using sample::random_ending;

std::vector<Rank> some_orderings(const Position& position, std::uint64_t first, std::uint64_t count) {
    std::vector<std::uint64_t> ids(count);
    std::iota(ids.begin(), ids.end(), first);
    return Orderings(position.residue()).at(ids);
}

OrderingAnswers every_ordering_solved(
    const Position& position, std::uint64_t nodes = default_nodes,
    std::uint64_t nodes_before_splitting = KnownLosses::usual_nodes_before_splitting) {
    const std::uint64_t count = Orderings(position.residue()).count();
    return OrderingSolver(position, 0, nodes, {}, nodes_before_splitting)
        .solve(some_orderings(position, 0, count), count);
}

TEST(OrderingSolver, AgreesWithBruteForceOnEveryOrdering) {
    int mixed_positions = 0;
    test::check_property(120, [&] {
        auto random = test::draw_random();
        const Position position =
            random_ending(random, static_cast<int>(random() % 14), static_cast<int>(random() % 3 + 3)).position;
        const Orderings orderings(position.residue());
        const OrderingAnswers answers =
            every_ordering_solved(position, default_nodes, random() % 2 == 0 ? 1 : Budget::unlimited);
        BackwardSearch backward(position);
        std::set<Verdict> verdicts;
        for (std::uint64_t id = 0; id < orderings.count(); ++id) {
            const auto [verdict, witness, nodes] = answers.entries[id];
            const std::vector<Rank> stock = orderings.at(id);
            verdicts.insert(verdict);
            if (verdict == Verdict::won) {
                RC_ASSERT(Witness(position, answers.witnesses[witness]).wins(stock));
            } else {
                // Brute force takes a sample, and the backward search, which agrees with it, takes them all.
                Budget budget;
                RC_ASSERT(verdict == backward.decide(stock, budget));
                RC_ASSERT(id % 16 != 0 || verdict == brute_force_verdict(position, stock));
            }
        }
        mixed_positions += verdicts.size() == 2 ? 1 : 0;
    });
    EXPECT_GT(mixed_positions, 15);
}

TEST(OrderingSolver, GivesTheKnownCountsOfLostOrderings) {
    const std::vector<std::string> lines = test::data_lines("four-kings.tsv");
    int checked = 0;
    for (const std::string& line : std::span(lines).subspan(1)) {
        const auto cells = split(line, '\t');
        if (cells.size() < 9 || cells[8].empty()) continue;
        const std::string work = std::string(cells[1]).append("/").append(cells[2]).append("/").append(cells[3]);
        const OrderingAnswers answers = every_ordering_solved(position_of(cells[0], work));
        const auto count = [&](Verdict verdict) {
            return std::ranges::count(answers.entries, verdict, &OrderingAnswers::Entry::verdict);
        };
        EXPECT_EQ(std::to_string(count(Verdict::lost)), cells[8]) << line;
        EXPECT_EQ(count(Verdict::unknown), 0) << line;
        ++checked;
    }
    EXPECT_EQ(checked, 26);
}

TEST(OrderingSolver, LosingPatternsFitOnlyLostOrderingsOfALargePosition) {
    const Position position = position_of("5 Q 3 8", "KAT62K/57A52QJ7J/JKQ6T75938A76");
    const Orderings orderings(position.residue());
    std::vector<std::uint64_t> ids;
    for (std::uint64_t id = 0; id < orderings.count(); id += 61) ids.push_back(id);
    const OrderingAnswers answers = OrderingSolver(position, 0, default_nodes).solve(orderings.at(ids), ids.size());
    int checked = 0;
    for (std::size_t unit = 0; unit < ids.size(); unit += 3) {
        if (answers.entries[unit].verdict == Verdict::won) continue;
        Budget budget;
        EXPECT_EQ(solve_puzzle(Puzzle(position, orderings.at(ids[unit])), budget).verdict,
                  answers.entries[unit].verdict)
            << ids[unit];
        ++checked;
    }
    EXPECT_GT(checked, 100);
}

TEST(OrderingSolver, SaysUnknownRatherThanLostWhenNodesRunOut) {
    const Position position = position_of("A 6 Q 3", "K9AKJT9KJ7T/583TA26J/K77Q4T57A843852");
    for (const auto& entry : every_ordering_solved(position, 0).entries) {
        EXPECT_EQ(entry.verdict, Verdict::unknown);
    }
}

TEST(OrderingSolver, AChunkHasTheSameRowsWhateverCameBeforeIt) {
    constexpr std::uint64_t count = 3000;
    const Position position = position_of("5 A Q 8", "KKK4/T9TA6T93/KJ8795J5827376");
    OrderingSolver seasoned(position, 0, default_nodes, {}, 1000);
    for (const std::uint64_t first : {0, 6000, 3000}) {
        const std::vector<Rank> orderings = some_orderings(position, first, count);
        const OrderingAnswers one = seasoned.solve(orderings, count);
        const OrderingAnswers other = OrderingSolver(position, 0, default_nodes).solve(orderings, count);
        EXPECT_EQ(one.witnesses, other.witnesses);
        EXPECT_TRUE(one.entries == other.entries);
    }
}

/// Calls `check` for every ordering of random positions. The reasons pass
/// through `alter` on their way to the checker.
void prove_every_ordering(const std::function<void(std::vector<Reason>&, std::mt19937_64&)>& alter,
                          const std::function<void(bool is_proved, bool is_lost)>& check) {
    test::check_property(150, [&] {
        auto random = test::draw_random();
        const Position position = random_ending(random, static_cast<int>(8 + random() % 14), 5).position;
        const Orderings orderings(position.residue());
        const std::vector<Rank> all = some_orderings(position, 0, orderings.count());
        KnownLosses known(position, 0, 1);
        std::vector<Reason> reasons;
        const auto prompter = [&](std::span<const Rank> ordering) {
            Budget budget;
            // A won ordering is offered the reasons of the last lost one.
            if (std::vector<Reason> found = known.reasons_for(ordering, budget); !found.empty()) reasons = found;
            alter(reasons, random);
            return reasons;
        };
        Budget budget;
        const std::vector<bool> is_proved = ProvedLosses(position).prove(all, orderings.count(), prompter, budget);
        ForwardSearch search(Puzzle(position, position.residue()));
        for (std::uint64_t id = 0; id < orderings.count(); ++id)
            check(is_proved[id], search.solve(Puzzle(position, orderings.at(id)), budget).verdict == Verdict::lost);
    });
}

TEST(ProvedLosses, ProvesJustTheLostOrderingsFromTheSolversReasons) {
    int split_reasons = 0;
    prove_every_ordering(
        [&](std::vector<Reason>& reasons, std::mt19937_64&) { split_reasons += reasons.size() > 1 ? 1 : 0; },
        [](bool is_proved, bool is_lost) { RC_ASSERT(is_proved == is_lost); });
    EXPECT_GT(split_reasons, 20);
}

TEST(ProvedLosses, IsNotMisledByFalseReasons) {
    int refused = 0;
    prove_every_ordering(
        [](std::vector<Reason>& reasons, std::mt19937_64& random) {
            if (reasons.empty()) return;
            Reason& reason = reasons[random() % reasons.size()];
            switch (random() % 4) {
                case 0:
                    reason.pattern.loose |= 1U << random() % 5;
                    break;
                case 1:
                    reason.pattern.tags[random() % 5] = random() % 6;
                    break;
                case 2:
                    std::swap(reason.pattern.tags[random() % 5], reason.pattern.tags[random() % 5]);
                    break;
                default:
                    reason.splits.resize(reason.splits.size() / 2);
            }
        },
        [&](bool is_proved, bool is_lost) {
            RC_ASSERT(is_lost || !is_proved);
            refused += is_lost && !is_proved ? 1 : 0;
        });
    EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace patience::four_kings
