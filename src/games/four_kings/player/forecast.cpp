#include "games/four_kings/player/forecast.hpp"

#include "games/four_kings/odds/adviser.hpp"

namespace patience::four_kings::player {

namespace {

// These keep it to a small part of a second.
constexpr int most_exact_cards = 10;
constexpr std::uint64_t forecast_nodes = 100'000;
constexpr std::uint64_t forecast_memory = 8 << 20;

}  // namespace

Forecast forecast(Player& player, const Calibration& calibration, const Situation& situation) {
    const Position& position = situation.position;
    if (situation.is_hopeless) return {0, true};
    if (situation.claim || position.residue_size() == 0) return {1, true};
    if (position.residue_size() <= most_exact_cards) {
        const Advice advice =
            Adviser(position, forecast_nodes, forecast_memory).advise({.opening = std::vector<Move>()}, 0);
        if (advice.loss.is_exact())
            return {1 - advice.loss.most.convert_to<double>() / advice.orderings.convert_to<double>(), true};
    }
    return {
        calibration.chance(player.appraise(situation).mean, Calibration::stage_of(position.residue_size(), deck_size)),
        false};
}

}  // namespace patience::four_kings::player
