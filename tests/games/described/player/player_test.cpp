#include <gtest/gtest.h>

#include <set>

#include "games/described/decided_positions.hpp"
#include "games/described/player/learned/learned_player.hpp"
#include "games/described/random_spreads.hpp"
#include "games/described/rules/witness.hpp"
#include "games/described/text/position_text.hpp"
#include "games/described/training/random_play.hpp"
#include "games/described/training/self_play.hpp"

namespace patience::described::player {
namespace {

const Rules klondike = rules_from("like = 'klondike'");

/// It plays badly, but tells tables apart.
const Weights& untrained() {
    static ThreadPool threads(1);
    static const Weights weights{0, 0, 0, Learner(facets, 64, 1, threads).network()};
    return weights;
}

Rules game_that_hides(std::mt19937_64& random, bool is_for_learning) {
    Choices likely{{"decks", "1"}, {"suits", "4"}};
    if (is_for_learning) {
        likely.insert({{"goal", "foundations"}, {"move", "runs"}, {"cells", "0"}, {"redeals", "0"}});
        likely["ranks"] = std::to_string(3 + random() % 4);
        if (random() % 2 == 0) likely.insert({{"stock", "6"}, {"stock_goes_to", "waste"}, {"passes", "unlimited"}});
        if (random() % 3 == 0) likely.insert({{"reserve", "4"}, {"reserve_plays", "top-card"}});
    }
    while (true) {
        Rules rules = !is_for_learning && random() % 2 == 0 ? random_other_rules(random)
                                                            : random_game(random, likely).value_or(RandomGame()).rules;
        if (is_for_learning ? can_learn(rules)
                            : (unseen_in_deal(rules) > 1 || rules.shuffles_redeals()) && rules.ranks < 7)
            return rules;
    }
}

/// Someone who watches a game of one deck, and notes each card that lies face up. It shares no code with `View`.
class Onlooker {
public:
    void look_at(const Position& position) {
        const Rules& rules = *position.rules;
        for (const Pile& pile : position.piles) note(std::span(pile.cards).subspan(pile.hidden));
        note(std::span(position.reserve)
                 .last(rules.reserve_is_stacked && !position.reserve.empty() ? 1 : position.reserve.size()));
        note(position.waste);
        if (rules.stock_top_plays && !position.stock.empty()) note({&position.stock.back(), 1});
        for (std::size_t place = 0; place < position.places.size(); ++place) {
            const std::optional<Card> card = position.places[place];
            if (card && !(rules.hides_cards() && position.is_covered(place))) seen_.insert(card->index());
        }
        if (rules.has_waste() && rules.passes == Rules::unlimited) note(position.stock);
    }

    Position with_unseen_shuffled(Position position, std::mt19937_64& random) const {
        std::vector<Card*> places;
        const auto gather = [&](std::vector<Card>& cards) {
            for (Card& card : cards) {
                if (!seen_.contains(card.index())) places.push_back(&card);
            }
        };
        for (Pile& pile : position.piles) gather(pile.cards);
        gather(position.reserve);
        gather(position.stock);
        for (std::optional<Card>& card : position.places) {
            if (card && !seen_.contains(card->index())) places.push_back(&*card);
        }
        if (position.redeal_seed) position.redeal_seed = RedealSeed{.seed = random()};
        EXPECT_EQ(places.size(), View::of(position).unseen().size()) << shown(position);
        for (std::size_t left = places.size(); left > 1; --left) std::swap(*places[left - 1], *places[random() % left]);
        return position;
    }

private:
    void note(std::span<const Card> cards) {
        for (const Card card : cards) seen_.insert(card.index());
    }

    std::set<int> seen_;
};

using MakePlayer = std::function<std::unique_ptr<Player>(const Rules&)>;

std::vector<Move> first_line(const Advice& advice) {
    return advice.options.empty() ? std::vector<Move>() : advice.options.front().line;
}

/// The other player has played no game, and gives its runners-up too: neither may change the move.
void expect_no_peeking(const MakePlayer& make, bool is_learned, int games) {
    int compared = 0;
    int won = 0;
    for (int index = 0; index < games && !testing::Test::HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = is_learned && index % 20 == 0 ? klondike : game_that_hides(random, is_learned);
        const auto player = make(rules);
        Position position = dealt(rules, Shuffle::splitmix_v1, random());
        Onlooker onlooker;
        onlooker.look_at(position);
        while (!position.is_won()) {
            const std::vector<Move> line = first_line(player->advise(View::of(position)));
            const Position shuffled = onlooker.with_unseen_shuffled(position, random);
            if (shuffled != position && random() % 3 == 0) {
                ++compared;
                EXPECT_EQ(first_line(make(rules)->advise(View::of(shuffled), true)), line) << shown(position);
            }
            if (line.empty()) break;
            const std::size_t unseen = View::of(position).unseen().size();
            for (const Move move : line) {
                ASSERT_EQ(View::of(position).unseen().size(), unseen)
                    << "only the last move turns a card" << shown(position);
                ASSERT_STREQ(position.obstacle(move), nullptr) << shown(position);
                position.play(move);
                onlooker.look_at(position);
            }
        }
        won += position.is_won() ? 1 : 0;
    }
    EXPECT_GT(compared, games / 2);
    EXPECT_GT(won, games / 10);
}

std::unique_ptr<Player> greedy(const Rules& rules) {
    return std::make_unique<Greedy>(rules, std::stop_token());
}

std::unique_ptr<Player> sampler(const Rules& rules) {
    return std::make_unique<Sampler>(rules, Effort::quick, std::stop_token());
}

std::unique_ptr<Player> learned(const Rules& rules) {
    return std::make_unique<LearnedPlayer>(untrained(), rules, rules == klondike ? Effort::quick : Effort::normal,
                                           std::stop_token());
}

TEST(Players, TheGreedyOneCannotPeek) {
    expect_no_peeking(greedy, false, cases(100));
}

TEST(Players, TheSamplingOneCannotPeek) {
    expect_no_peeking(sampler, false, cases(100));
}

TEST(Players, TheLearnedOneCannotPeek) {
    expect_no_peeking(learned, true, cases(200));
}

TEST(Players, AVerdictHoldsWhateverTheUnseenCardsAre) {
    std::array<int, 3> verdicts{};
    for (int index = 0; index < cases(120) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const bool is_learned = index % 3 != 0;
        const Rules rules = game_that_hides(random, is_learned);
        const auto player = is_learned ? learned(rules) : greedy(rules);
        check_positions_of(rules, random, [&](const Position& position, const PlainResult& truth) {
            const View view = View::of(position);
            const Verdict verdict = player->advise(view).verdict;
            ++verdicts[static_cast<int>(view.is_settled() && verdict == Verdict::lost ? Verdict::unknown : verdict)];
            EXPECT_TRUE(verdict == Verdict::unknown || verdict == truth.verdict) << shown(position);
            return !HasFailure();
        });
    }
    EXPECT_GT(std::ranges::min(verdicts), 10);
}

TEST(Views, ReadBackAsTheyArePrinted) {
    int read = 0;
    for (int index = 0; index < cases(600) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = random_rules_of_any_goal(random);
        const View view = View::of(random_position(rules, random));
        if (view.unseen().empty() || rules.foundations_by != Suiting::same_suit) continue;
        for (const std::string& text : {diagram(view), to_text(view)}) {
            read_views({"view", text}, rules, [&](const View& again, const Place& /*place*/) {
                ++read;
                EXPECT_EQ(again.unseen(), view.unseen()) << text;
                const auto parts_of = [](const Position& table) {
                    return std::tie(table.piles, table.places, table.stock, table.waste, table.reserve, table.hole,
                                    table.cards_off);
                };
                EXPECT_EQ(parts_of(again.table()), parts_of(view.table())) << text;
            });
        }
    }
    EXPECT_GT(read, 300);
}

TEST(Description, IsTheSameUnderEachSetOfInstructionsAndScoresIgnoreTheNamesOfTheSuits) {
    for (int index = 0; index < cases(200) && !HasFailure(); ++index) {
        std::mt19937_64 random(index);
        const Rules rules = index % 2 == 0 ? klondike : game_that_hides(random, true);
        LineSearch search(untrained().network, rules);
        Random deals(index);
        search.search(first_table(search, rules, deals), {10, sure_win}, 10);
        if (search.nodes().empty()) continue;
        const Scene scene = search.scene_of(search.nodes().back().state);

        Scene renamed = scene;
        for (Cards* cards :
             {&renamed.moved, &renamed.off, &renamed.tops, &renamed.reserve_top, &renamed.hand, &renamed.unseen})
            *cards = std::rotl(*cards, runs::lane);
        std::rotate(renamed.heights.begin(), renamed.heights.end() - runs::lane, renamed.heights.end());
        for (std::uint8_t& card : renamed.stock) card = (card + runs::lane) % (suit_count * runs::lane);

        const auto features_of = [&](const Scene& described, Instructions instructions) {
            Features features;
            describer_for(instructions)(Outline(rules), described, features);
            return features;
        };
        const Features plain = features_of(scene, Instructions::plain);
        for (const Facet& facet : facets) {
            for (const int row :
                 std::span(plain.rows)
                     .subspan(std::size_t{lane_count} * facet.first_group, std::size_t{lane_count} * facet.groups))
                EXPECT_TRUE(row == 0 || (row >= facet.table.first_row && row < facet.other.first_row));
        }
        const Score score = Evaluator(untrained().network, Instructions::plain).score(plain.rows);
        for (int set = 0; set <= static_cast<int>(best_instructions()); ++set) {
            const auto instructions = static_cast<Instructions>(set);
            EXPECT_EQ(features_of(scene, instructions).rows, plain.rows);
            EXPECT_EQ(Evaluator(untrained().network, instructions).score(features_of(renamed, instructions).rows),
                      score);
        }
    }
}

TEST(Training, DependsOnTheSeedAndNotOnTheThreadsOrOnAStop) {
    const Rules rules = rules_from("like = 'klondike'\nranks = 6\npiles = 4\nstock = 14\nspaces = 'any-card'");
    Bytes first_saved;
    const auto fingerprint_with = [&](std::uint64_t seed, int thread_count, const Bytes& saved) {
        ThreadPool threads(thread_count);
        const SavePoints points{saved, [&] { return first_saved.empty(); },
                                [&](ByteView progress) {
                                    if (first_saved.empty()) first_saved.assign(progress.begin(), progress.end());
                                }};
        return Weights{0, 0, 0,
                       learn_by_self_play(
                           rules, {64, 500, seed}, threads, [](auto...) {}, points)}
            .fingerprint();
    };
    const std::string first = fingerprint_with(1, 1, {});
    ASSERT_FALSE(first_saved.empty());
    EXPECT_EQ(fingerprint_with(1, 3, first_saved), first);
    EXPECT_NE(fingerprint_with(2, 1, {}), first);
}

}  // namespace
}  // namespace patience::described::player
