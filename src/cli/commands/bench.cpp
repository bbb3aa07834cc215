#include <fmt/format.h>

#include "cli/commands/subcommands.hpp"
#include "cli/games.hpp"
#include "cli/job_options.hpp"
#include "cli/printing/output.hpp"
#include "core/clock.hpp"
#include "core/text.hpp"

namespace patience::cli {
namespace {

Views run_benchmarks(const std::string& part_of_name) {
    Views views;
    std::vector<std::vector<std::string>> table{{"workload", "nodes", "CPU seconds", "nodes a second"}};
    std::uint64_t signature = 0;
    for (const Game& game : all_games()) {
        for (const Benchmark& benchmark : game.benchmarks) {
            if (benchmark.name.find(part_of_name) == std::string::npos) continue;
            const double start = processor_seconds();
            const std::uint64_t nodes = benchmark.run();
            const double seconds = std::max(processor_seconds() - start, 1e-6);
            signature += nodes;
            views.json["benchmarks"].push_back(
                {{"name", benchmark.name}, {"nodes", json_count(nodes)}, {"seconds", seconds}});
            table.push_back({benchmark.name, with_commas(nodes), fmt::format("{:.3f}", seconds),
                             with_commas(static_cast<std::uint64_t>(static_cast<double>(nodes) / seconds))});
        }
    }
    if (table.size() == 1) throw InputError({"--only"}, "no workload has " + in_quotes(part_of_name) + " in its name");
    views.json["signature"] = json_count(signature);
    views.text = fmt::format("{}\nSignature: {}\n", aligned_table(table), signature);
    return views;
}

}  // namespace

Action declare_bench(Command& command) {
    Command::Option only = command.option("--only", "TEXT", "Only the workloads with this in their name");
    Command::Flag json = command.flag("--json", json_help);
    command.examples({"patience bench", "patience bench --only peg"});
    return [&] {
        print_views(run_benchmarks(only.value_or("")), "bench", json);
        return finished;
    };
}

}  // namespace patience::cli
