#include "games/described/player/sampler.hpp"

#include <algorithm>
#include <numeric>

#include "games/described/engines/engines.hpp"

namespace patience::described::player {
namespace {

struct Runner {
    Option option;
    int won = 0;
    int undecided = 0;
    int samples = 0;

    int points() const { return 3 * won + undecided; }
};

}  // namespace

// A change here changes the player's games: raise the `solver_version` of its sweep.
auto Sampler::race_for(learning::Effort effort) -> const Race& {
    static constexpr std::array<Race, 3> all{{{3, 6, 600}, {5, 16, 1500}, {8, 48, 5000}}};
    return all[static_cast<int>(effort)];
}

Sampler::Sampler(const Rules& rules, learning::Effort effort, const std::stop_token& stop)
    : Greedy(rules, stop), race_(race_for(effort)), brief_solver_(searches_for(rules), race_.nodes_for_each, stop) {}

Outcome Sampler::solve(const Position& position) {
    Outcome outcome = brief_solver_.solve(position);
    nodes_ += outcome.nodes;
    return outcome;
}

void Sampler::add_winning_lines(const View& view, Random& random, std::vector<Option>& options) {
    const std::size_t most = options.size() + race_.lines / 2;
    for (std::size_t tried = 0; tried < race_.lines && options.size() < most; ++tried) {
        const std::vector<Move> line = up_to_a_turn(view.table(), solve(view.sample(random)).line);
        if (!line.empty() && std::ranges::count(options, line, &Option::line) == 0) options.push_back({line});
    }
}

Advice Sampler::think(const View& view, bool weighs) {
    Advice advice = tidiest_lines(view, race_.lines);
    if (advice.verdict != Verdict::unknown) return advice;
    Random random(view.fingerprint());
    add_winning_lines(view, random, advice.options);

    std::vector<Runner> runners;
    for (Option& option : std::exchange(advice.options, {})) runners.push_back({std::move(option)});
    const std::size_t fewest = weighs && runners.size() == 1 ? 1 : 2;
    for (std::size_t running = runners.size(); running >= fewest; running = running == 1 ? 0 : (running + 1) / 2) {
        const std::span field = std::span(runners).first(running);
        for (int round = 0; round < race_.samples_in_round; ++round) {
            const Position sample = view.sample(random);
            for (Runner& runner : field) {
                Position after = sample;
                for (const Move move : runner.option.line) after.play(move);
                const Verdict verdict = solve(after).verdict;
                runner.won += verdict == Verdict::won ? 1 : 0;
                runner.undecided += verdict == Verdict::unknown ? 1 : 0;
                ++runner.samples;
            }
        }
        std::ranges::stable_sort(field, std::greater(), &Runner::points);
        if (field.front().points() == field.back().points()) break;
    }
    for (Runner& runner : std::span(runners).first(std::min(runners.size(), most_options))) {
        if (runner.samples > 0) runner.option.won_with_foresight = static_cast<double>(runner.won) / runner.samples;
        advice.options.push_back(std::move(runner.option));
    }
    return advice;
}

}  // namespace patience::described::player
