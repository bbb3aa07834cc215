#include "work/review.hpp"

#include <gmock/gmock.h>

namespace patience {
namespace {

/// A letter gives the verdict after each number of moves.
class ScriptedGame : public OpenGame {
public:
    explicit ScriptedGame(std::string verdicts) : verdicts_(std::move(verdicts)) {}

    Views picture(const Moves& played) const override { return {{{"position", played.size()}}, "a table\n"}; }
    Solution solve(const Moves& played, const std::stop_token& /*stop*/) const override {
        ++solved;
        const char verdict = verdicts_[played.size()];
        if (verdict == 'w') return {Verdict::won, {"good" + std::to_string(played.size())}};
        return {verdict == 'l' ? Verdict::lost : Verdict::unknown, {}};
    }
    std::vector<Scene> scenes(const Moves& /*line*/) const override { return {}; }

    Review review() const {
        std::vector<GivenMove> given;
        for (std::size_t number = 1; number < verdicts_.size(); ++number)
            given.push_back({number, "m" + std::to_string(number), {"m"}});
        return {*this, given, solve(plain_moves(given), {})};
    }

    mutable int solved = 0;

private:
    std::string verdicts_;
};

TEST(Review, FindsTheFirstMistakeInFewSearches) {
    for (std::size_t good = 0; good < 60; ++good) {
        const ScriptedGame game(std::string(good + 1, 'w') + std::string(60 - good, 'l'));
        const Json json = json_of(game.review());
        EXPECT_EQ(json["outcome"], "mistake");
        EXPECT_EQ(json["number"], good + 1);
        EXPECT_EQ(json["instead"][0], "good" + std::to_string(good));
        EXPECT_LE(game.solved, 8);
    }
}

TEST(Review, NamesNoMistakeThatIsNotProved) {
    const auto outcome = [](const char* verdicts) {
        const Json json = json_of(ScriptedGame(verdicts).review());
        return json["outcome"].get<std::string>() + ' ' + json["won_after"].dump() + ' ' + json["lost_after"].dump();
    };
    EXPECT_EQ(outcome("wwww"), "no-mistake 3 null");
    EXPECT_EQ(outcome("llll"), "lost-from-the-start null 0");
    EXPECT_EQ(outcome("ww???ll"), "undecided 1 5");
    EXPECT_EQ(outcome("www??"), "undecided 2 null");
    EXPECT_EQ(outcome("??l"), "undecided null 2");
    EXPECT_EQ(outcome("???"), "undecided null null");
    EXPECT_EQ(outcome("???wl"), "mistake 3 4");
    EXPECT_EQ(outcome("wl???"), "mistake 0 1");
    EXPECT_THAT(ScriptedGame("ww???ll").review().sentence(), testing::HasSubstr("lost after move 5, m5"));
}

}  // namespace
}  // namespace patience
