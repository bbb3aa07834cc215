#pragma once

#include "games/described/player/learned/lookahead.hpp"
#include "games/described/player/sampler.hpp"

namespace patience::described::player {

/// For rules that `can_learn` allows. It leaves to the sampler a view that knows a face-down card, as its network has
/// no input for that.
class LearnedPlayer : public Sampler {
public:
    LearnedPlayer(const Weights& weights, const Rules& rules, Effort effort, const std::stop_token& stop);

    std::uint64_t nodes() const override { return nodes_ + search_.work(); }

protected:
    Advice think(const View& view, bool weighs) override;

private:
    double calibrated(Chance chance, int unseen) const;
    /// Where the stock has not yet been seen, to turn it through comes first.
    Advice learn_the_stock(const View& view, bool weighs);
    /// The mean over some samples of the unseen cards.
    double chance_after(const View& view, std::span<const Move> line);

    const Calibration& calibration_;
    int unseen_in_deal_;
    LineSearch search_;
    Lookahead lookahead_;
};

}  // namespace patience::described::player
