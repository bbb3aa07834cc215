#include "games/four_kings/text/player_choice.hpp"

#include <fmt/format.h>

namespace patience::four_kings {

learning::WeightsWanted weights_for(const Rules& rules) {
    const std::uint16_t piles = player::piles_of_weights(rules.work_piles);
    return {player::inputs, piles, fmt::format("four-kings-{}", piles), [piles](int other) {
                return fmt::format("was trained for {} work piles; this game needs weights for {}", other, piles);
            }};
}

}  // namespace patience::four_kings
