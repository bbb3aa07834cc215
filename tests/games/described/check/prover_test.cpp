#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/described/check/conditions.hpp"
#include "games/described/check/decided_cases.hpp"
#include "games/described/check/pile_store.hpp"
#include "games/described/engines/engines.hpp"
#include "games/described/search/deal_solver.hpp"
#include "games/described/text/blocking_words.hpp"

namespace patience::described {
namespace {

using testing::HasSubstr;

std::string shown(const Position& position, const Proof& proof) {
    return fmt::format("proof {}\n{}", fmt::join(encode_proof(proof), " "), shown(position));
}

TEST(Prover, InTheRealGameAgreesWithBruteForceWhicheverLemmasItUses) {
    const unsigned exact = 0xFF & ~Lemmas().add(Lemma::suitless_cards).bits();
    std::array<std::array<int, 2>, Lemmas::count> uses{};
    std::mt19937_64 random(1);
    check::Prover prover;
    for (const auto& [position, is_won] : decided_cases()) {
        for (const unsigned bits : {exact, exact & static_cast<unsigned>(random())}) {
            const Proof proof{.lemmas = Lemmas(bits)};
            const check::Finding finding = prover.check(position, proof, ample_memory);
            ASSERT_EQ(finding.result, is_won ? Result::refuted : Result::proved) << shown(position, proof);
            for (int lemma = 0; lemma < Lemmas::count; ++lemma)
                uses[lemma][is_won ? 1 : 0] += finding.lemmas.has(static_cast<Lemma>(lemma)) ? 1 : 0;
        }
    }
    for (const int lemma : each_of(std::uint64_t{exact})) EXPECT_GT(std::ranges::min(uses[lemma]), 100) << lemma;
}

Proof random_proof(const Position& position, std::mt19937_64& random) {
    const int ranks = position.rules->ranks;
    const auto few_bits = [&] {
        const std::uint64_t half = random();
        return half & random();
    };
    Proof proof{static_cast<Proof::Kind>(random() % 3), Lemmas(~few_bits() % 256)};
    proof.stuck.emplace_back(rank_of_value(1 + static_cast<int>(random() % ranks)),
                             static_cast<Suit>(random() % suit_count));
    proof.stock_in_order = static_cast<int>(random() % 10);
    proof.heights_are_free = random() % 2 == 0;
    if (random() % 3 == 0) proof.need_no_room = few_bits() >> (64 - deck_size);
    for (int& cards : proof.suited) cards = ranks - static_cast<int>(random() % std::min(ranks + 1, 5));
    return proof;
}

TEST(Prover, AcceptsNoProofOfAWinnablePositionHoweverItIsMadeOrEdited) {
    std::array<int, 3> losses_proved_by{};
    int unreadable = 0;
    std::mt19937_64 random(2);
    check::Prover prover;
    for (const auto& [position, is_won] : decided_cases()) {
        for (int attempt = 0; attempt < 4; ++attempt) {
            Bytes bytes = encode_proof(random_proof(position, random));
            if (attempt == 0) bytes[random() % bytes.size()] ^= 1 << random() % 8;
            try {
                const Proof proof = decode_proof(bytes);
                const bool is_proved = prover.check(position, proof, 1 << 20).result == Result::proved;
                ASSERT_FALSE(is_proved && is_won) << shown(position, proof);
                losses_proved_by[static_cast<std::size_t>(proof.kind)] += is_proved ? 1 : 0;
            } catch (const Failure&) {
                ++unreadable;
            }
        }
    }
    EXPECT_GT(std::ranges::min(losses_proved_by), 200);
    EXPECT_GT(unreadable, 200);
}

TEST(Prover, FindsABlockingSetOnlyInALostPositionAndCanPutItInWords) {
    int blocked = 0;
    check::Prover prover;
    for (const auto& [position, is_won] : decided_cases()) {
        const std::optional<Proof> proof = prover.blocking_set(position);
        if (!proof) continue;
        ASSERT_FALSE(is_won) << shown(position);
        ASSERT_EQ(prover.check(position, decode_proof(encode_proof(*proof)), 0).result, Result::proved)
            << shown(position);
        if (++blocked % 8 != 0) continue;
        const std::string words = blocking_set_in_words(position).words;
        ASSERT_THAT(words, HasSubstr(" can never move: it cannot go off ")) << shown(position);
        ASSERT_THAT(words, testing::Not(testing::ContainsRegex("  | \\.| ,"))) << shown(position);
    }
    EXPECT_GT(blocked, 500);
}

/// Returns the kind of its proof, if it is lost.
std::optional<Proof::Kind> expect_loss_to_be_proved(const Position& position, DealSolver& solver) {
    const Outcome outcome = solver.solve(position);
    if (outcome.verdict != Verdict::lost) return std::nullopt;
    Proof proof = decode_proof(encode_proof(outcome.proof));
    check::Finding finding = check::Prover().check(position, proof, ample_memory);
    if (finding.result == Result::unfinished && position.rules->foundations_by != Suiting::same_suit) {
        proof.suited.fill(rank_count);  // As a sweep would store it.
        finding = check::Prover().check(position, proof, ample_memory);
    }
    EXPECT_EQ(finding.result, Result::proved) << finding.cause << shown(position, proof);
    return outcome.proof.kind;
}

TEST(Prover, AcceptsTheSolversProofsUnderRandomRules) {
    std::map<Proof::Kind, int> kinds;
    for (int index = 0; index < cases(400) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        Choices likely{{"ranks", std::to_string(4 + random() % 5)}, {"piles", std::to_string(3 + random() % 4)}};
        if (index % 2 == 0) likely.insert({{"goal", "foundations"}, {"build", "down"}, {"stock_goes_to", "waste"}});
        const Rules rules = random_game(random, likely).value_or(RandomGame()).rules;
        Searches searches = searches_for(rules);
        // Such small games are otherwise decided before an easier one is tried.
        if (searches.in_easier_games && index % 4 == 0) searches.best_first = std::move(searches.in_easier_games);
        DealSolver solver(std::move(searches), 10'000);
        for (int deal = 0; deal < 6; ++deal) {
            if (const auto kind = expect_loss_to_be_proved(random_position(rules, random), solver)) ++kinds[*kind];
        }
    }
    EXPECT_GT(kinds[Proof::Kind::easier_game], 30);
    EXPECT_GT(kinds[Proof::Kind::real_game], 300);
}

/// Small games are otherwise lost before the complete search begins, or before it tests for dead ends.
TEST(Prover, AcceptsTheProofsOfTheCompleteSearchAlone) {
    constexpr std::uint64_t nodes = 20'000;
    int with_suitless_cards = 0;
    for (const auto& [position, is_won] : decided_cases()) {
        if (is_won) continue;
        const std::unique_ptr<Search> search = searches_for(*position.rules).complete;
        search->start(position, {.most_nodes = nodes, .suits = Suits::as_needed});
        Budget budget(nodes);
        ASSERT_EQ(search->run(nodes, budget), Verdict::lost) << shown(position);
        const check::Finding finding = check::Prover().check(position, search->proof(), ample_memory);
        ASSERT_EQ(finding.result, Result::proved) << finding.cause << shown(position, search->proof());
        with_suitless_cards += finding.lemmas.has(Lemma::suitless_cards) ? 1 : 0;
    }
    EXPECT_GT(with_suitless_cards, 500);
}

TEST(Prover, AcceptsTheSolversProofsInThePresets) {
    int losses = 0;
    for (const char* game : {"klondike", "klondike-three-passes", "canfield", "canfield-strict", "golf", "black-hole",
                             "east-haven", "beleaguered-castle", "king-albert", "free-cell-2-cell", "fan",
                             "scotch-patience", "yukon", "alina", "simple-simon"}) {
        const Rules rules = rules_of_game(game);
        DealSolver solver(searches_for(rules), 30'000);
        for (int seed = 1; seed <= cases(12); ++seed)
            losses += expect_loss_to_be_proved(dealt(rules, Shuffle::solvitaire, seed), solver) ? 1 : 0;
    }
    EXPECT_GT(losses, 30);
}

TEST(Prover, GivesUpRatherThanPassItsMemory) {
    const Rules rules = rules_from("like = 'beleaguered-castle'");
    const Position position = dealt(rules, Shuffle::solvitaire, 56);
    const Proof proof = DealSolver(searches_for(rules), 500'000).solve(position).proof;
    const check::Finding with_little = check::Prover().check(position, proof, 150'000);
    EXPECT_EQ(with_little.result, Result::unfinished);
    EXPECT_LT(with_little.positions * 28, 150'000U);
    EXPECT_EQ(check::Prover().check(position, proof, ample_memory).result, Result::proved);
}

TEST(Prover, GoesOnWithWiderNumbersWhenThereAreTooManyPiles) {
    const Rules rules = rules_from("like = 'mrs-mop'");
    const Position position = dealt(rules, Shuffle::solvitaire, 1);
    const check::Deck deck(position);
    check::Allowance memory{ample_memory};
    check::PileStore<std::uint16_t> piles(deck, memory);
    for (int number = 0; number < 0xFFFF; ++number)
        ASSERT_EQ(piles.with(number / deck_size, number % deck_size), number + 1);
    EXPECT_THROW(piles.with(0xFFFF, 0), check::TooManyPiles);

    const check::Finding finding = check::Prover().check(position, {}, 32 << 20);
    EXPECT_EQ(finding.result, Result::unfinished);
    EXPECT_GT(finding.positions, 10'000U);
}

TEST(BlockingSet, ReadsAsWhichCardsWaitForWhich) {
    const Rules rules = rules_from("like = 'klondike'");
    const Blocking blocking = blocking_set_in_words(dealt(rules, Shuffle::solvitaire, 15));
    EXPECT_THAT(blocking.cards, testing::UnorderedElementsAre("JS", "TS", "QH", "QD"));
    EXPECT_EQ(blocking.words,
              "The JS can never move: it cannot go off before the TS (under the JS), and it fits only on the QH (under "
              "the JS) and the QD (under the JS).");
}

TEST(ProofBytes, ThatAreDamagedAreRefusedWithTheCause) {
    const auto cause_for = [](const Bytes& bytes) -> std::string {
        try {
            decode_proof(bytes);
        } catch (const Failure& failure) {
            return failure.what();
        }
        return "none";
    };
    EXPECT_EQ(cause_for({}), "it ends too soon");
    EXPECT_EQ(cause_for({3}), "it is of no known kind");
    EXPECT_EQ(cause_for({0, 52}), "it names a card that does not exist");
    EXPECT_EQ(cause_for({0, 7, 7}), "it names a card twice");
    EXPECT_EQ(cause_for({1, 0, 0, 6, 1, 9}), "it ends too soon");
    EXPECT_EQ(cause_for({2, 0, 1}), "it names a lemma that this version does not know");
    EXPECT_EQ(cause_for({2, 4, 0, 1, 1, 1, 14}), "it gives a suit more than 13 cards");
    EXPECT_EQ(cause_for({2, 3, 0, 0}), "it has bytes left over");
    EXPECT_EQ(cause_for({2, 4, 0, 1, 2, 3, 13}), "none");
}

}  // namespace
}  // namespace patience::described
