#include "games/four_kings/training/luck.hpp"

#include <numeric>

namespace patience::four_kings::player {

float LuckModel::judge_and_learn(const Moment& moment, Rank turned, float change) {
    constexpr float rate = 0.004F;
    const int cards = std::accumulate(moment.unseen.begin(), moment.unseen.end(), 0);
    const std::array scales{moment.chance, 4 * moment.chance * (1 - moment.chance)};
    const auto for_each_term = [&](const auto& visit) {
        for (int rank = 0; rank < rank_count; ++rank) {
            const float surprise = (rank + 1 == value_of(turned) ? 1.0F : 0.0F) -
                                   static_cast<float>(moment.unseen[rank]) / static_cast<float>(cards);
            for (int facet = slot_facets; facet < slot_facets + rank_facets; ++facet) {
                auto& effect = effects_[(cards - 1) * stages / deck_size * feature_rows +
                                        moment.features.rows[facets[facet].first_group * lane_count + rank]];
                visit(effect[0], surprise * scales[0]);
                visit(effect[1], surprise * scales[1]);
            }
        }
    };
    float luck = 0;
    for_each_term([&](float effect, float input) { luck += effect * input; });
    for_each_term([&](float& effect, float input) { effect += rate * (change - luck) * input; });
    return luck;
}

}  // namespace patience::four_kings::player
