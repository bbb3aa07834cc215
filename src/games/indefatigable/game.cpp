#include <fmt/format.h>

#include "core/text.hpp"
#include "games/indefatigable/desk.hpp"
#include "games/indefatigable/setup.hpp"
#include "games/indefatigable/sweep.hpp"

namespace patience::indefatigable {
namespace {

Views explain(const Job& job) {
    const Rules rules = Setup(job).rules;
    const bool is_up = rules.base == Rank::ace;
    const char* rank = rules.build == Build::both ? "higher or lower" : rules.build == Build::down ? "higher" : "lower";
    return explanation(
        {fmt::format(
             "The {} start on the foundations, which are built {} in suit. The other 48 cards lie face up in 12 "
             "piles of four, and must all go to the foundations.",
             is_up ? "Aces" : "Kings", is_up ? "up" : "down"),
         fmt::format("One top card moves at a time: to its foundation, onto a card of its suit one rank {}, or into an "
                     "empty pile. Ranks do not wrap round, and a card never leaves a foundation.",
                     rank),
         rules.redeals == 0
             ? "There is no redeal."
             : fmt::format("{} may be taken at any time. The piles are picked up from the left, each from its buried "
                           "card, and dealt by rows without shuffling.",
                           counted(rules.redeals, "redeal"))});
}

}  // namespace

Game game() {
    const auto benchmark = [](const std::string& name, const std::string& solver, std::uint64_t seeds) {
        return sweep_benchmark(name + ' ' + solver, read_sweep,
                               {"game=" + name, "solver=" + solver, "seeds.range=0-" + std::to_string(seeds - 1)});
    };
    return {"indefatigable",
            preset_names(),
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
             {"delta-star", "Twelve open piles, built down in suit, with the Aces out."}},
            explain};
}

}  // namespace patience::indefatigable
