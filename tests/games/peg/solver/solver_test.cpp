#include <map>

#include "games/peg/boards.hpp"
#include "games/peg/rules/position_class.hpp"
#include "games/peg/rules/rules.hpp"
#include "games/peg/solver/fewest_moves.hpp"
#include "support/property.hpp"

namespace patience::peg {
namespace {

/// Plays every game under the plain rules.
class BruteForce {
public:
    static constexpr int never = 1000;

    explicit BruteForce(const Problem& problem) : problem_(problem) {}

    int fewest_pegs(HoleSet pegs) {
        if (const auto known = pegs_.find(pegs); known != pegs_.end()) return known->second;
        int fewest = std::popcount(pegs);
        for (const Jump jump : legal_jumps(problem_.board, pegs))
            fewest = std::min(fewest, fewest_pegs(after(pegs, jump)));
        return pegs_[pegs] = fewest;
    }

    bool wins(HoleSet pegs) {
        if (const auto known = wins_.find(pegs); known != wins_.end()) return known->second;
        return wins_[pegs] =
                   is_won(pegs, problem_) || std::ranges::any_of(legal_jumps(problem_.board, pegs),
                                                                 [&](Jump jump) { return wins(after(pegs, jump)); });
    }

    int fewest_moves(HoleSet pegs, HoleSet moving = 0) {
        if (!wins(pegs)) return never;
        if (const auto known = moves_.find({pegs, moving}); known != moves_.end()) return known->second;
        int fewest = is_won(pegs, problem_) ? 0 : never;
        for (const Jump jump : legal_jumps(problem_.board, pegs)) {
            fewest =
                std::min(fewest, fewest_moves(after(pegs, jump), only(jump.to)) + (has(moving, jump.from) ? 0 : 1));
        }
        return moves_[{pegs, moving}] = fewest;
    }

private:
    const Problem& problem_;
    std::map<HoleSet, int> pegs_;
    std::map<HoleSet, bool> wins_;
    std::map<std::pair<HoleSet, HoleSet>, int> moves_;
};

TEST(PegSolver, AgreesWithBruteForceWithEachMethodOnAndOff) {
    std::map<Reason, int> reasons;
    test::check_property(130, [&] {
        auto random = test::draw_random();
        const Problem problem = random_problem(random);
        const bool wins = BruteForce(problem).wins(problem.pegs);
        for (const Methods methods : {Methods{}, Methods{.position_class = false, .census = false},
                                      Methods{.pagoda = false, .census = false}, Methods{false, false, false, true}}) {
            const Answer answer = solve(problem, {}, methods);
            RC_ASSERT(answer.verdict == (wins ? Verdict::won : Verdict::lost));
            RC_ASSERT(!wins || solves(problem, answer.line));
            ++reasons[answer.reason];
        }
    });
    for (const Reason reason :
         {Reason::none, Reason::no_jump, Reason::position_class, Reason::pagoda, Reason::complete_search}) {
        EXPECT_GT(reasons[reason], 5);
    }
}

TEST(PegSolver, ClassesAndPagodasNeverRuleOutAWin) {
    test::check_property(130, [] {
        auto random = test::draw_random();
        Problem problem = random_problem(random);
        if (!problem.is_pattern) problem.finish = only(static_cast<Hole>(random() % problem.board.size()));
        const auto pagoda = find_pagoda(problem.board, problem.pegs, problem.finish);
        if (pagoda || PositionClasses(problem.board).open_finish(problem) == 0) {
            RC_ASSERT(!BruteForce(problem).wins(problem.pegs));
        }
    });
}

TEST(PegSolver, FewestPegsAndMovesAgreeWithBruteForce) {
    test::check_property(130, [] {
        auto random = test::draw_random();
        const Problem problem = random_problem(random);
        BruteForce truth(problem);
        const Optimum pegs = fewest_pegs(problem.board, problem.pegs);
        RC_ASSERT(pegs.is_proved);
        RC_ASSERT(std::popcount(replay(problem.board, problem.pegs, pegs.line).value_or(0)) ==
                  truth.fewest_pegs(problem.pegs));
        if (!truth.wins(problem.pegs)) return;
        const Optimum moves = fewest_moves(problem, solve(problem).line);
        RC_ASSERT(moves.is_proved && solves(problem, moves.line));
        RC_ASSERT(std::ssize(moves_of(moves.line)) == truth.fewest_moves(problem.pegs));
    });
}

TEST(PegSolver, TheFrenchAndDiamondCentresAreLostByClass) {
    EXPECT_EQ(solve(opening("french", "d4")).reason, Reason::position_class);
    EXPECT_EQ(solve(opening("diamond", "e5")).reason, Reason::position_class);
    const Optimum best = fewest_pegs(board_named("french"), opening("french", "d4").pegs);
    EXPECT_EQ(best.line.size(), 34);
    EXPECT_TRUE(best.is_proved);
}

TEST(PegSolver, OnlyThreeFrenchStartsCanBeWon) {
    const Board& board = board_named("french");
    std::vector<std::string> won;
    for (const Hole hole : holes_in(board.holes())) {
        if (least_image(symmetries_of(board), only(hole)) != only(hole)) continue;
        const Verdict verdict = solve({board, board.holes() ^ only(hole), board.holes()}).verdict;
        EXPECT_NE(verdict, Verdict::unknown);
        if (verdict == Verdict::won) won.push_back(name_of(board, hole));
    }
    EXPECT_EQ(won, (std::vector<std::string>{"c1", "d2", "d3"}));
}

TEST(PegSolver, WinsTheLargeBoards) {
    for (const Problem& problem : {opening("diamond", "d2"), opening("diamond", "e3"), opening("wiegleb", "e5", "e5"),
                                   opening("asymmetric", "d5", "d5")}) {
        EXPECT_TRUE(solves(problem, solve(problem).line));
    }
}

TEST(PegSolver, ABeamThatFailsNeverDeclaresALoss) {
    EXPECT_EQ(solve(opening("diamond", "d2", "f2"), {.nodes = 20'000}).verdict, Verdict::unknown);
    EXPECT_EQ(solve(opening("english", "d4"), {.nodes = 1}).verdict, Verdict::unknown);
}

TEST(PegSolver, AShortSolutionIsNotCalledTheShortestWithoutAProof) {
    const Problem problem = opening("english", "d4", "d4");
    const Optimum found = fewest_moves(problem, solve(problem).line, {.nodes = 30'000});
    EXPECT_FALSE(found.is_proved);
    EXPECT_TRUE(solves(problem, found.line));
}

}  // namespace
}  // namespace patience::peg
