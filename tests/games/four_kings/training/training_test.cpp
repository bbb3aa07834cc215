#include <gtest/gtest.h>

#include "games/four_kings/player/label_search.hpp"
#include "games/four_kings/player/weights.hpp"
#include "games/four_kings/training/luck.hpp"
#include "games/four_kings/training/self_play.hpp"
#include "games/learning/learner.hpp"

namespace patience::four_kings::player {

namespace {

/// Tables with one card on them.
std::vector<Features> sample_features(const Network& network) {
    const LabelSearch search(network, Position());
    std::vector<Features> all;
    for_each_slot(Labelling(Position()).free_slots(), [&](Slot slot) {
        Labelling labelling{Position()};
        labelling.place(slot, 0);
        if (height_of(slot) % 4 == 1) all.push_back(search.features_of(labelling));
    });
    return all;
}

TEST(Learner, FitsItsExamplesWithTheRoundedNetwork) {
    ThreadPool threads(1);
    Learner learner(facets, 64, 1, threads);
    std::vector<Example> examples;
    const std::vector<Features> samples = sample_features(learner.network());
    examples.reserve(samples.size());
    for (const Features& features : samples)
        examples.push_back({features.rows, examples.size() % 2 == 0 ? 0.2F : 0.9F});
    for (int step = 0; step < 120; ++step) learner.learn(examples, 0.002F * static_cast<float>(120 - step) / 120);
    for (const Example& example : examples) {
        EXPECT_NEAR(static_cast<double>(chance_of(Evaluator(learner.network()).score(example.rows))) / certainty,
                    example.chance, 0.08);
    }
}

TEST(SelfPlay, DependsOnTheSeedAndNotOnTheThreads) {
    const auto fingerprint_with = [](std::uint64_t seed, int thread_count) {
        ThreadPool threads(thread_count);
        return Weights{4, 0, 0, learn_by_self_play(4, {64, 200, seed}, threads, [](auto...) {})}.fingerprint();
    };
    const std::string first = fingerprint_with(1, 1);
    EXPECT_EQ(fingerprint_with(1, 3), first);
    EXPECT_NE(fingerprint_with(2, 1), first);
}

TEST(LuckModel, AveragesToNothingOverTheCardsThatMayCome) {
    const Network network(feature_rows, 64);
    const Features features = sample_features(network).front();
    const std::array<std::uint8_t, rank_count> unseen{4, 3, 4, 0, 4, 1, 4, 4, 2, 4, 4, 4, 4};
    LuckModel model;
    for (int lesson = 0; lesson < 200; ++lesson) model.judge_and_learn({features, unseen, 0.5F}, Rank::king, 0.1F);
    float sum = 0;
    for (int rank = 0; rank < rank_count; ++rank)
        sum += static_cast<float>(unseen[rank]) *
               LuckModel(model).judge_and_learn({features, unseen, 0.5F}, rank_of_value(rank + 1), 0);
    EXPECT_NEAR(sum, 0, 1e-4);
    EXPECT_GT(model.judge_and_learn({features, unseen, 0.5F}, Rank::king, 0), 0.03);
}

}  // namespace

}  // namespace patience::four_kings::player
