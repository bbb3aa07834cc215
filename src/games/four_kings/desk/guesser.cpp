#include "games/four_kings/desk/guesser.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace patience::four_kings {

Guesser::Guesser(const PlayerChoice& choice, const Position& root)
    : weights_(choice.weights()),
      effort_(choice.effort()),
      root_(root),
      thinker_(weights_.network, root, player::Effort::deep),
      player_(weights_.network, root, effort_) {}

void Guesser::guess(Advice& advice, const Question& question) {
    if (advice.loss.is_exact()) return;
    std::vector<Move> moves = question.opening.value_or(std::vector<Move>());
    const bool is_placed = std::ranges::any_of(moves, &Move::turns_card);
    player::Situation situation = thinker_.situation_at(position_after(position_after(root_, question.history), moves));
    if (!question.opening || !moves.empty()) {
        player::Choice choice = thinker_.choose(situation, is_placed ? std::nullopt : question.card);
        moves.insert(moves.end(), choice.moves.begin(), choice.moves.end());
        situation = std::move(choice.next);
    }
    constexpr double usual_error = 0.02;
    const Interval proved = proved_chances(advice);
    const double chance = std::min(forecast(thinker_, weights_.calibration(effort_), situation).chance, proved.high);
    if (proved.low > 0 && proved.low + usual_error >= chance) return;
    advice.best = moves;
    advice.estimate = chance;
}

Estimate Guesser::play_on(const Advice& advice, const std::function<bool(std::uint64_t)>& goes_on) {
    const player::Situation start = player_.situation_at(position_after(root_, advice.best));
    std::vector<Rank> stock = start.position.residue();
    Estimate estimate{player::effort_names[static_cast<int>(effort_)], weights_.fingerprint()};
    for (Random random(0); estimate.games == 0 || goes_on(estimate.games); ++estimate.games) {
        random.shuffle(stock);
        estimate.won += play_out(player_, start, stock).is_won ? 1 : 0;
    }
    return estimate;
}

}  // namespace patience::four_kings
