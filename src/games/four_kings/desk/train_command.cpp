#include <fmt/format.h>

#include "games/four_kings/desk/commands.hpp"
#include "games/four_kings/text/keys.hpp"
#include "games/four_kings/text/setup.hpp"
#include "games/four_kings/training/calibrating.hpp"
#include "games/learning/text/training.hpp"

namespace patience::four_kings {

namespace {

struct Shipped {
    int width;
    std::uint64_t games;
};

/// For 2, 3 and 4 piles.
constexpr std::array<Shipped, 3> shipped{{{64, 100'000}, {128, 600'000}, {64, 220'000}}};

}  // namespace

Trained train_command(const TrainingRequest& request) {
    const int piles = read_setup(request.job).start.pile_count();
    if (piles != player::piles_of_weights(piles)) {
        keys()
            .work_piles.required_field(request.job)
            .refuse(fmt::format("that game is played with the weights for {} piles: train those",
                                player::piles_of_weights(piles)));
    }
    const Shipped& usual = shipped[piles - 2];
    return learning::train(
        {.inputs = player::inputs,
         .variant = player::piles_of_weights(piles),
         .title = fmt::format("{} work piles", piles),
         .json = {{"work_piles", piles}},
         .width = usual.width,
         .usual_games = usual.games,
         .most_calibrating_games = 4000,
         .learn = [=](auto&... rest) { return player::learn_by_self_play(piles, rest...); },
         .calibrate = [=](auto& network, auto&&... rest) { return player::calibrate(network, piles, rest...); }},
        request);
}

}  // namespace patience::four_kings
