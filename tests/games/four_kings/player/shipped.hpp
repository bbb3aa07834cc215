#pragma once

#include "games/four_kings/text/player_choice.hpp"

namespace patience::four_kings::player {

inline const Weights& shipped_weights(int piles) {
    static const std::array choices{PlayerChoice(Job(), weights_for({2})), PlayerChoice(Job(), weights_for({3})),
                                    PlayerChoice(Job(), weights_for({4}))};
    return choices[piles_of_weights(piles) - 2].weights();
}

}  // namespace patience::four_kings::player
