#include "games/described/player/learned/learned_player.hpp"

namespace patience::described::player {

LearnedPlayer::LearnedPlayer(const Weights& weights, const Rules& rules, Effort effort, const std::stop_token& stop)
    : Sampler(rules, effort, stop),
      calibration_(weights.calibration(effort)),
      unseen_in_deal_(unseen_in_deal(rules)),
      search_(weights.network, rules),
      lookahead_(search_, thinking_for(effort), stop) {}

double LearnedPlayer::calibrated(Chance chance, int unseen) const {
    return calibration_.chance(chance, Calibration::stage_of(std::min(unseen, unseen_in_deal_), unseen_in_deal_));
}

Advice LearnedPlayer::think(const View& view, bool weighs) {
    const Position& table = view.table();
    if (view.knows_hidden_card()) return Sampler::think(view, weighs);
    if (std::ranges::count(table.stock, Card::unseen()) + std::ranges::count(table.waste, Card::unseen()) > 0)
        return learn_the_stock(view, weighs);
    if (lookahead_.search_from(search_.start(view)) == -sure_win)
        return {.verdict = search_.is_stuck() ? Verdict::lost : Verdict::unknown};

    // Looking ahead makes other searches, so the lines are kept first.
    const std::vector<LineSearch::Node> nodes = search_.nodes();
    const std::vector<int> by_promise = search_.best_leaves(weighs ? most_options : 0, 2 * sure_win);
    std::vector<int> leaves;
    for (const Lookahead::Candidate& candidate : lookahead_.ranked()) leaves.push_back(candidate.node);
    for (const int leaf : by_promise) {
        if (std::ranges::count(leaves, leaf) == 0) leaves.push_back(leaf);
    }
    leaves.resize(std::min(leaves.size(), weighs ? most_options : 1));

    Advice advice;
    for (const int leaf : leaves) advice.options.push_back({up_to_a_turn(table, search_.line_to(nodes, leaf))});
    for (std::size_t index = 0; weighs && index < leaves.size(); ++index) {
        const double chance =
            calibrated(lookahead_.chance_after(nodes[leaves[index]].state, 1), size_of(search_.unseen()));
        advice.options[index].chance = std::min(chance, advice.options.front().chance.value_or(1));
    }
    if (weighs) std::ranges::stable_sort(advice.options, std::greater(), &Option::chance);
    return advice;
}

Advice LearnedPlayer::learn_the_stock(const View& view, bool weighs) {
    const std::vector<Move> draws(2 * view.table().rules->stock + 2, Move::draw());
    Advice advice{{{up_to_a_turn(view.table(), draws)}}};
    if (!weighs) return advice;
    for (Option& other : tidiest_lines(view, most_options).options) {
        if (std::ranges::count(other.line, Move::draw()) == 0 && advice.options.size() < most_options)
            advice.options.push_back(std::move(other));
    }
    for (Option& option : advice.options)
        option.chance = std::min(chance_after(view, option.line), advice.options.front().chance.value_or(1));
    std::ranges::stable_sort(advice.options, std::greater(), &Option::chance);
    return advice;
}

double LearnedPlayer::chance_after(const View& view, std::span<const Move> line) {
    constexpr int samples = 400;
    Random random(view.fingerprint());
    double sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
        Position position = view.sample(random);
        for (const Move move : line) position.play(move);
        while (!position.stock.empty()) position.play(Move::draw());
        const View known = View::of(position);
        const Chance chance = lookahead_.chance_from(search_.start(known), 0);
        sum += calibrated(chance, static_cast<int>(known.unseen().size()));
    }
    return sum / samples;
}

}  // namespace patience::described::player
