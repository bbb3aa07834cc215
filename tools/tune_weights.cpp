// Finds weights for the engine of piles, or the scout for cells, by the cross-entropy method: each round tries random
// sets of weights on new deals, and draws the next round's from near the best. docs/development.md says how to use it.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "games/described/engines/cells/scout.hpp"
#include "games/described/engines/piles/engine.hpp"
#include "games/described/rules/deal.hpp"
#include "games/described/search/deal_solver.hpp"
#include "games/described/text/rules_reader.hpp"

namespace patience::described {
namespace {

using Weights = std::vector<int>;

template <typename Array>
Array as_array(const Weights& weights) {
    Array array{};
    std::ranges::copy(weights, array.begin());
    return array;
}

struct Trial {
    std::vector<Rules> games;
    std::uint64_t deals = 24;
    std::uint64_t nodes = 5000;
    std::uint64_t rounds = 60;
    bool starts_from_shipped = false;
    bool is_for_cells = false;

    Weights shipped_weights() const {
        if (is_for_cells) return {cells::shipped_weights.begin(), cells::shipped_weights.end()};
        const piles::Weights weights = piles::weights_for(games.front());
        return {weights.begin(), weights.end()};
    }

    Searches searches_with(const Rules& rules, const Weights& weights) const {
        if (!is_for_cells) return piles::make_searches(rules, {.weights = as_array<piles::Weights>(weights)});
        Searches searches = piles::make_searches(rules);
        searches.sprinter = cells::make_scout(rules, as_array<cells::Weights>(weights));
        return searches;
    }
};

/// The geometric mean of the nodes that a deal takes, with a tenth of the limit added so that easy deals count for
/// little. One that stays unknown counts as four times the limit, and up to five times that if few cards came off.
double cost_of(const Weights& weights, const Trial& trial, std::uint64_t first_seed) {
    double sum = 0;
    for (const Rules& rules : trial.games) {
        DealSolver solver(trial.searches_with(rules, weights), trial.nodes);
        for (std::uint64_t seed = first_seed; seed < first_seed + trial.deals; ++seed) {
            const Outcome outcome = solver.solve(dealt(rules, Shuffle::splitmix_v1, seed));
            sum +=
                std::log1p(trial.nodes / 10 + (outcome.verdict == Verdict::unknown ? 4 * trial.nodes : outcome.nodes));
            if (outcome.verdict == Verdict::unknown)
                sum += std::log(5) * (rules.cards() - outcome.cards_off) / rules.cards();
        }
    }
    return std::exp(sum / static_cast<double>(trial.games.size() * trial.deals));
}

/// The logarithm of each weight.
using Point = std::vector<double>;

/// Only their ratios matter, so the largest is made 64, which keeps the scores within the frontier's range.
Weights weights_at(const Point& point) {
    Weights weights(point.size());
    std::ranges::transform(point, weights.begin(), [top = std::ranges::max(point)](double value) {
        return static_cast<int>(std::lround(64 * std::exp(value - top)));
    });
    return weights;
}

Weights tuned(const Trial& trial) {
    constexpr std::size_t tried = 24;
    constexpr std::size_t kept = 6;
    Random random(1);
    Point centre(trial.shipped_weights().size());
    if (trial.starts_from_shipped)
        std::ranges::transform(trial.shipped_weights(), centre.begin(),
                               [](int weight) { return std::log(weight + 1.5); });
    for (std::uint64_t round = 0; round < trial.rounds; ++round) {
        const double reach = std::lerp(trial.starts_from_shipped ? 1.0 : 1.6, 0.4,
                                       static_cast<double>(round) / static_cast<double>(trial.rounds));
        std::vector<std::pair<double, Point>> ranked(tried, {0, centre});
        for (auto& [cost, point] : ranked) {
            for (double& value : point) value += reach * (static_cast<double>(random.below(2001)) / 1000 - 1);
            cost = cost_of(weights_at(point), trial, round * trial.deals);
        }
        std::ranges::sort(ranked);
        std::ranges::fill(centre, 0);
        for (const auto& [cost, point] : std::span(ranked).first(kept)) {
            for (std::size_t feature = 0; feature < centre.size(); ++feature) centre[feature] += point[feature] / kept;
        }
    }
    return weights_at(centre);
}

void report(const Weights& weights, Trial trial) {
    for (std::size_t feature = 0; feature < weights.size(); ++feature)
        fmt::print("{:<20} {}\n",
                   trial.is_for_cells ? cells::feature_names[feature] : name_of(static_cast<piles::Feature>(feature)),
                   weights[feature]);
    const std::uint64_t first_unseen = trial.rounds * trial.deals;
    trial.deals *= 40;
    fmt::print(
        "Nodes a deal, on {} new deals of each game: {:.0f} with equal weights, {:.0f} with these, {:.0f} with the "
        "shipped ones\n",
        trial.deals, cost_of(weights_at(Point(weights.size())), trial, first_unseen),
        cost_of(weights, trial, first_unseen), cost_of(trial.shipped_weights(), trial, first_unseen));
}

}  // namespace
}  // namespace patience::described

int main(int count, char** words) try {
    using namespace patience::described;
    Trial trial;
    std::vector<std::string> names;
    CLI::App app("Finds weights for some games of one kind");
    app.add_option("GAME", names, "The games")->required()->check(CLI::IsMember(preset_names()));
    app.add_option("--deals", trial.deals, "Deals of each game in a round")->check(CLI::PositiveNumber);
    app.add_option("--nodes", trial.nodes, "The limit for each deal")->check(CLI::PositiveNumber);
    app.add_option("--rounds", trial.rounds, "The number of rounds");
    app.add_flag("--from-shipped", trial.starts_from_shipped, "Start from the first game's weights");
    app.add_flag("--cells", trial.is_for_cells, "Tune the scout for games like FreeCell");
    CLI11_PARSE(app, count, words);
    for (const std::string& name : names) {
        RulesReader reader;
        reader.add_preset(name);
        trial.games.push_back(reader.rules());
        if (trial.is_for_cells && !cells::suits_scout(trial.games.back()))
            throw std::runtime_error("the scout for cells cannot play " + name);
    }
    report(tuned(trial), trial);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
