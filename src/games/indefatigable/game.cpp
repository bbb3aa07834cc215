#include "games/indefatigable/rules/deal_text.hpp"
#include "games/indefatigable/rules/notation.hpp"
#include "games/indefatigable/setup.hpp"
#include "games/indefatigable/sweep.hpp"

namespace patience::indefatigable {
namespace {

/// A list with a pile in each item, or text as in a file of deals.
Position position_in(const Field& field, const Rules& rules) {
    WrittenDeal deal;
    if (field.items().size() > 1) {
        for (const Field& pile : field.items()) deal.add(pile.parse_with(parse_pile), pile.place());
    } else {
        const Document document{field.place().origin, field.text()};
        std::vector<Document::Line> lines = document.lines();
        for (Document::Line& line : lines) line.place = field.place();
        read_text_deals(lines, [&](const WrittenDeal& written) {
            if (!deal.piles.empty()) field.refuse("there are more than 12 piles");
            deal = written;
        });
    }
    return field.blame([&] { return deal.position(rules); });
}

Deal deal_in(const Job& job, const std::optional<Document>& file, const Setup& setup) {
    const Field* seed = deal_keys().seed.field(job);
    const Field* piles = keys().piles.field(job);
    if (seed != nullptr && (file || piles != nullptr)) seed->refuse("give a seed or a position, not both");
    if (piles != nullptr && file) piles->refuse("give a file or piles, not both");
    if (const auto deal = choose_deal(job, file, piles != nullptr, setup.deal_reader())) return *deal;
    if (piles == nullptr) throw InputError("there is no deal to solve: give a FILE, --seed or --piles");
    return {.cards = to_text(position_in(*piles, setup.rules))};
}

Views solve_command(const Job& job, const std::optional<Document>& file) {
    const Setup setup(job);
    ShownDeal shown = setup.shown(deal_in(job, file, setup));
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
             benchmark("delta-star", "omniscient", 200'000)}};
}

}  // namespace patience::indefatigable
