#include <fmt/format.h>

#include "games/described/blind_desk.hpp"
#include "games/described/desk.hpp"
#include "games/described/seating.hpp"
#include "games/described/setup.hpp"
#include "games/described/sweep.hpp"
#include "games/described/text/explanation.hpp"
#include "games/described/text/presets.hpp"
#include "games/described/text/rules_reader.hpp"

namespace patience::described {

namespace {

Views explain(const Job& job) {
    const Setup setup(job, Setup::Use::desk);
    Views views = explanation(explanation_of(*setup.rules));
    views.json.update({{"rules", json_of(*setup.rules)}, {"shuffle", name_of(setup.usual_shuffle)}});
    views.text += fmt::format("Its seeds are those of the {} shuffle, unless you choose another.\n",
                              name_of(setup.usual_shuffle));
    return views;
}

std::string family_of_name(const std::string& name) {
    if (!presets().contains(name)) return "Your own rules";
    RulesReader reader;
    reader.add_preset(name);
    return family_of(reader.rules());
}

/// A preset's first line is a comment that says what it is.
std::map<std::string, std::string> summaries() {
    std::map<std::string, std::string> lines{{"custom", "Your own game, from a rules file."}};
    for (const auto& [name, file] : presets()) {
        lines[name] = name == file.name ? std::string(file.text.substr(2, file.text.find('\n') - 2))
                                        : fmt::format("Another name for {}.", file.name);
    }
    return lines;
}

}  // namespace

Game game() {
    const auto benchmark = [](const std::string& name, int seeds) {
        return sweep_benchmark(name, read_sweep,
                               {"game=" + name, "limits.nodes=200000", fmt::format("seeds.range=1-{}", seeds)});
    };
    return {.title = "described games",
            .names = described_names(),
            .keys = &keys(),
            .solvers = {{"omniscient", read_sweep}, {"player", read_player_sweep}},
            .commands = {{"solve", solve_command}, {"odds", odds_command}},
            .benchmarks = {benchmark("free-cell", 5000), benchmark("klondike", 300),
                           benchmark("beleaguered-castle", 300), benchmark("golf", 100),
                           sweep_benchmark("klondike player", read_player_sweep,
                                           {"game=klondike", "seeds.range=1-200", "player.effort=quick"})},
            .sit_down = sit_down,
            .read_printout = read_printout,
            .train = train_command,
            .summaries = summaries(),
            .explain = explain,
            .family_of = family_of_name};
}

}  // namespace patience::described
