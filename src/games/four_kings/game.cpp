#include <fmt/format.h>

#include "core/text.hpp"
#include "games/four_kings/desk/commands.hpp"
#include "games/four_kings/jobs/workloads.hpp"
#include "games/four_kings/text/keys.hpp"
#include "games/four_kings/text/printout.hpp"
#include "games/four_kings/text/setup.hpp"

namespace patience::four_kings {
namespace {

Views rules_in_words(const Job& job) {
    const Setup setup = read_setup(job);
    const Rules& rules = setup.start.rules();
    std::vector<std::string> sentences{
        "Suits do not matter. Four goals each take 13 cards, counting by 1, 2, 3 and 4 up to a King, and all must be "
        "filled.",
        rules.seeded ? "An Ace, a Two, a Three and a Four start on the goals." : "The goals start empty.",
        fmt::format(
            "The cards are turned one at a time, and each goes to a goal that is ready for it, or onto any of {}.",
            counted(rules.work_piles, "work pile")),
        fmt::format("A work pile's top card may go to a goal, but never to another pile. It {} do so while a turned "
                    "card waits to be placed.",
                    rules.hold_turned_card ? "may" : "may not")};
    for (const std::string& stipulation : setup.stipulations())
        sentences.push_back("It is stipulated that " + stipulation + '.');
    return explanation(sentences);
}

}  // namespace

Game game() {
    return {
        "four-kings",
        {"four-kings", "calculation"},
        &keys(),
        {{"omniscient", read_omniscient_sweep}, {"expectimax", read_expectimax_study}, {"player", read_player_sweep}},
        {{"solve", solve_command}, {"odds", odds_command}},
        {sweep_benchmark("four-kings orderings", read_omniscient_sweep,
                         {"position.goals=4 A 5 7", "position.work=KKQT9/9K4J/KTAA27698J"}),
         sweep_benchmark("four-kings deals", read_omniscient_sweep, {"seeds.range=0-299"}),
         {"four-kings expectimax", expectimax_benchmark},
         sweep_benchmark("four-kings player", read_player_sweep, {"seeds.range=0-299", "player.effort=quick"})},
        sit_down,
        read_printout,
        train_command,
        {{"four-kings", "Cards are turned onto three work piles, and go to four goals that count by 1, 2, 3 and 4."},
         {"calculation", "Four Kings with four work piles, and with the goals begun."}},
        rules_in_words};
}

}  // namespace patience::four_kings
