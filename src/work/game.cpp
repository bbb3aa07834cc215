#include "work/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <numeric>

namespace patience {

std::vector<std::string> game_names(Games games) {
    std::vector<std::string> names;
    for (const Game& game : games) {
        for (const std::string& name : game.names) {
            if (std::ranges::count(names, name) == 0) names.push_back(name);
        }
    }
    return names;
}

std::string game_name_of(const Job& job, Games games) {
    const std::vector<std::string> names = game_names(games);
    return names[common_keys().game.required_field(job).choice(names)];
}

const Game& game_of(const Job& job, Games games) {
    const std::string name = game_name_of(job, games);
    return *std::ranges::find_if(games, [&](const Game& game) { return std::ranges::count(game.names, name) > 0; });
}

Views explanation(const std::vector<std::string>& sentences) {
    return {{{"explanation", sentences}}, fmt::format("{}\n", fmt::join(sentences, "\n"))};
}

Benchmark sweep_benchmark(const std::string& name, Workload (*read)(const Job&),
                          const std::vector<std::string>& settings) {
    const auto run = [=] {
        Job job;
        for (const std::string& setting : settings) job.set(setting);
        const Sweep sweep = std::get<Sweep>(read(job).work);
        const auto solver = sweep.make_solver({});
        const std::uint64_t units = sweep.units->count();
        std::uint64_t nodes = 0;
        for (std::uint64_t first = 0; first < units; first += sweep.units_per_chunk) {
            const Rows rows = solver->solve(sweep.units->ids(first, std::min(sweep.units_per_chunk, units - first)));
            nodes = std::accumulate(rows.nodes.begin(), rows.nodes.end(), nodes);
        }
        return nodes;
    };
    return {name, run};
}

}  // namespace patience
