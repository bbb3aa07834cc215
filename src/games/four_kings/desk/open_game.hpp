#pragma once

#include "games/four_kings/text/solution.hpp"
#include "work/open_game.hpp"

namespace patience::four_kings {

/// A game whose stock is known.
class GameWithForesight : public OpenGame {
public:
    /// `after_play` has the stock that its moves leave.
    GameWithForesight(const Setup& after_play, std::uint64_t nodes);

    Views picture(const Moves& played) const override;
    Solution solve(const Moves& played, const std::stop_token& stop) const override;
    std::vector<Scene> scenes(const Moves& line) const override;

    /// Fills in all that follows from the result's setup.
    void decide(SolveResult& result) const;
    static Solution solution_of(const SolveResult& result);

private:
    Setup after(const Moves& played) const;

    Setup start_;
    std::vector<Rank> stock_;
    std::uint64_t nodes_;
};

}  // namespace patience::four_kings
