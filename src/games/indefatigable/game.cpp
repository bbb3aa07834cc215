#include "games/indefatigable/deal_file.hpp"
#include "games/indefatigable/open_game.hpp"
#include "games/indefatigable/rules/notation.hpp"
#include "games/indefatigable/setup.hpp"
#include "games/indefatigable/sweep.hpp"

namespace patience::indefatigable {
namespace {

Views solve_command(const Job& job, const std::optional<Document>& file, const OnProgress& /*on_progress*/) {
    const Setup setup(job);
    ShownDeal shown = setup.shown(setup.deal_in(job, file));
    for (const Field* moves : {keys().play.field(job), common_keys().play.field(job)}) {
        if (moves == nullptr) continue;
        moves->blame([&] { play_moves(shown.position, moves->text()); });
        shown.follows_moves = true;
    }
    DealSolver solver = setup.make_solver();
    shown.search = {setup.method, setup.nodes, solver.solve(shown.position)};
    if (shown.search->outcome.verdict == Verdict::won) {
        solver.tidy();
        shown.line = winning_line(shown.position, solver.witness());
        shown.with_diagrams = keys().diagrams.read(job).value_or(false);
    }
    return views_of(shown);
}

}  // namespace

Game game() {
    const auto benchmark = [](const std::string& name, const std::string& solver, std::uint64_t seeds) {
        return sweep_benchmark(name + ' ' + solver, read_sweep,
                               {"game=" + name, "solver=" + solver, "seeds.range=0-" + std::to_string(seeds - 1)});
    };
    return {preset_names(),
            &keys(),
            {{method_names()[0], read_sweep}, {method_names()[1], read_sweep}},
            {{"solve", solve_command}},
            {benchmark("indefatigable", "omniscient", 200'000), benchmark("royal-family", "greedy-redeal", 100'000),
             benchmark("delta-star", "omniscient", 200'000)},
            sit_down,
            read_printout,
            {},
            {{"indefatigable", "Twelve open piles, built both ways in suit, with two redeals."},
             {"royal-family", "Indefatigable with foundations that go down from the Kings, and one redeal."},
             {"delta-star", "Twelve open piles, built down in suit, with the Aces out."}}};
}

}  // namespace patience::indefatigable
