#include <fmt/format.h>

#include "core/orderings.hpp"
#include "games/four_kings/desk/commands.hpp"
#include "games/four_kings/desk/open_game.hpp"
#include "games/four_kings/foresight/omniscient.hpp"
#include "games/four_kings/text/solution.hpp"
#include "work/page.hpp"

namespace patience::four_kings {
namespace {

/// The setup, with a stock from whichever source was given.
SolveResult question_in(const Job& job, const std::optional<Document>& file) {
    const Field* ordering = keys().ordering.field(job);
    const Field* stock = keys().stock.field(job);
    const Field* goals = keys().goals.field(job);
    const bool has_seed = deal_keys().seed.field(job) != nullptr;
    const bool has_stock_flag = stock != nullptr && stock->place().origin.starts_with("--");
    if (int{file.has_value()} + int{has_seed} + int{ordering != nullptr} + int{has_stock_flag} > 1) {
        throw InputError("give the stock in one way: a deal file, --stock, --seed or --ordering");
    }
    Setup setup = read_setup(job);
    if (const auto deal = choose_deal(job, file, setup.stock || ordering != nullptr, stock_reader(setup.start))) {
        if (deal->seed && goals != nullptr) goals->refuse("a seed gives a whole deal, not a position");
        return {read_setup(job, stock_of(*deal, setup.start)), {}, *deal};
    }
    const std::vector<Rank> residue = setup.position.residue();
    if (ordering != nullptr) {
        const Orderings orderings = ordering->blame([&] { return Orderings(residue); });
        const std::uint64_t id = ordering->integer(0, orderings.count() - 1);
        setup.stock = orderings.at(id);
        return {setup, id};
    }
    if (!setup.stock && !residue.empty() && residue.front() != residue.back()) {
        throw InputError(goals == nullptr
                             ? "give a deal: a file, --seed or --stock; or a position, with --goals and --work"
                             : fmt::format("solve needs the order of the residue, {}: give --stock or --ordering. For "
                                           "the chance of winning without foresight, use 'patience odds'",
                                           to_text(residue)));
    }
    setup.stock = setup.stock.value_or(residue);
    return {setup};
}

}  // namespace

Views solve_command(const Job& job, const std::optional<Document>& file, const OnProgress& /*on_progress*/) {
    SolveResult result = question_in(job, file);
    const GameWithForesight game(result.setup, nodes_within(memory_limit(job), node_limit(job, default_nodes)));
    game.decide(result);
    result.game.with_diagrams = keys().diagrams.read(job).value_or(false);
    Solved solved{title_of(result), game, {}, GameWithForesight::solution_of(result), result.setup.notes()};
    for (const Move move : result.setup.play)
        solved.given.push_back({solved.given.size() + 1, to_text(move), {to_text(move)}});
    solved.notes.emplace_back("The solver knows the order of the stock.");
    return with_review_and_page(views_of(result), solved, job);
}

}  // namespace patience::four_kings
