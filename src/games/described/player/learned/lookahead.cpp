#include "games/described/player/learned/lookahead.hpp"

#include "core/stop.hpp"

namespace patience::described::player {
namespace {

constexpr int patience_now = 20'000;
constexpr int patience_ahead = 40;
/// Beyond this, either way, a closer look would change the chance too little.
constexpr Score decided = 4 * score_unit;

}  // namespace

// A change here changes the player's games: raise the `solver_version` of its sweep.
const Thinking& thinking_for(Effort effort) {
    static const std::array<Thinking, 3> all{{
        {.now = {{40, 300}, 1, 0}, .ahead = {{8, 100}, 1, 0}, .allowance = 0},
        {.now = {{200, 700}, 10, 450}, .ahead = {{14, 150}, 2, 150}, .allowance = 20'000},
        {.now = {{600, 1000}, 16, 650}, .ahead = {{20, 200}, 2, 200}, .allowance = 400'000},
    }};
    return all[static_cast<int>(effort)];
}

Score Lookahead::search_from(const runs::State& table) {
    return search_.search(table, thinking_.now.breadth, patience_now);
}

auto Lookahead::candidates_of(const Thinking::Choice& choice) const -> std::vector<Candidate> {
    std::vector<Candidate> found;
    for (const int leaf : search_.best_leaves(choice.leaves, choice.margin))
        found.push_back({search_.nodes()[leaf].state, leaf, chance_of(search_.nodes()[leaf].promise)});
    return found;
}

Chance Lookahead::chance_after(const runs::State& leaf, int depth) {
    throw_if_stopped(stop_);
    Chance sum = 0;
    for (const int card : each_of(search_.unseen()))
        sum += search_.supposing(leaf, card, [&](const runs::State& next) { return chance_from(next, depth - 1); });
    return sum / size_of(search_.unseen());
}

Chance Lookahead::chance_from(const runs::State& state, int depth) {
    const Score best = search_.search(state, thinking_.ahead.breadth, patience_ahead);
    if (depth == 0 || std::abs(best) >= decided) return chance_of(best);
    std::vector<Candidate> found = candidates_of(thinking_.ahead);
    std::size_t running = found.size();
    for (int look = 1; look <= depth; ++look) {
        if (running > 1 || look == depth) running = look_again(found, running, look, thinking_.ahead.margin);
    }
    return found.front().chance;
}

std::size_t Lookahead::look_again(std::vector<Candidate>& candidates, std::size_t running, int depth, Score margin) {
    const std::span looked = std::span(candidates).first(running);
    for (Candidate& candidate : looked) candidate.chance = chance_after(candidate.leaf, depth);
    std::ranges::stable_sort(looked, std::greater(), &Candidate::chance);
    const Chance best = looked.front().chance;
    const Chance least = chance_of(score_of(best) - (margin >> depth));
    return std::ranges::count_if(looked,
                                 [&](const Candidate& candidate) { return candidate.chance >= std::min(least, best); });
}

auto Lookahead::ranked() -> std::vector<Candidate> {
    std::vector<Candidate> candidates = candidates_of(thinking_.now);
    const std::uint64_t start = search_.work();
    const int unseen = size_of(search_.unseen());
    std::uint64_t cost_of_each = 0;
    std::size_t running = candidates.size();
    for (int depth = 1; depth < unseen && running > 1; ++depth) {
        const Chance best = candidates.front().chance;
        const auto doubt = static_cast<std::uint64_t>(4 * best * (certainty - best) / certainty);
        const std::uint64_t before = search_.work();
        const std::uint64_t expected = before - start + running * cost_of_each * (unseen - depth + 1) * 3 / 2;
        if (expected >= thinking_.allowance * doubt / certainty) break;
        const std::size_t looked = std::exchange(running, look_again(candidates, running, depth, thinking_.now.margin));
        cost_of_each = (search_.work() - before) / looked;
    }
    return candidates;
}

}  // namespace patience::described::player
