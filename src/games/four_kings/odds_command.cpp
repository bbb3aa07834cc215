#include <fmt/format.h>

#include <algorithm>

#include "games/four_kings/commands.hpp"
#include "games/four_kings/present/advice.hpp"
#include "games/four_kings/rules/notation.hpp"

namespace patience::four_kings {

namespace {

constexpr std::uint64_t default_lost_orderings = 10'000;

/// Enough to finish where that is likely; elsewhere, some seconds.
std::uint64_t default_odds_nodes(int cards) {
    constexpr int most_cards_likely_to_finish = 13;
    return cards <= most_cards_likely_to_finish ? 30'000'000 : 2'000'000;
}

std::optional<Rank> read_turned(const Job& job, const Position& position) {
    const std::optional<Rank> rank = keys().turned.read(job);
    if (rank && position.in_residue(*rank) == 0) {
        keys().turned.field(job)->refuse(
            fmt::format("the residue holds no {}; it is {}", name_of(*rank),
                        position.residue_size() == 0 ? "empty" : to_text(position.residue())));
    }
    return rank;
}

/// Each way to begin, with the best that can follow it.
std::vector<Advice> weigh_alternatives(Adviser& adviser, const Position& root, const Question& question) {
    std::vector<Advice> answers;
    for (const Question& alternative : alternatives_to(position_after(root, question.history), question)) {
        answers.push_back(adviser.advise(alternative, 0));
    }
    std::ranges::stable_sort(answers, {},
                             [](const Advice& advice) { return std::pair(advice.loss.most, advice.loss.least); });

    return answers;
}

}  // namespace

Views odds_command(const Job& job, const std::optional<Document>& file) {
    if (file) throw InputError("this is not a job file; odds needs one with a [position], or --goals and --work");
    const Setup setup = read_setup(job);
    const std::optional<Rank> turned = read_turned(job, setup.position);
    const std::optional<std::uint64_t> most_lost = keys().most_lost.read(job);

    const std::uint64_t nodes = node_limit(job, default_odds_nodes(setup.position.residue_size() - (turned ? 1 : 0)));
    Adviser adviser(setup.position, nodes, memory_limit(job));
    const Advice advice = adviser.advise({{}, turned}, turned ? 0 : 1);
    OddsResult result{.odds = odds_from(setup, advice), .most_lost = most_lost.value_or(default_lost_orderings)};
    if (keys().alternatives.read(job).value_or(false)) {
        result.alternatives.push_back(weigh_alternatives(adviser, setup.position, {{}, turned}));
        for (const Advice& next : advice.next)
            result.alternatives.push_back(weigh_alternatives(adviser, setup.position, {advice.best, next.card}));
    }
    if (keys().lost.read(job).value_or(false) || most_lost)
        result.lost_orderings = adviser.lost_orderings({{}, turned}, result.most_lost);
    result.nodes = adviser.nodes();
    result.table_bytes = adviser.table_bytes();

    Views views = views_of(result);
    if (setup.stock)
        views.warnings.emplace_back("odds are without foresight, so the order of position.stock is not used");
    if (job.find("orderings") != nullptr)
        views.warnings.emplace_back("odds count every ordering, so [orderings] is not used");
    return views;
}

std::uint64_t expectimax_benchmark() {
    Job job;
    job.set("position.goals=4 A 5 7");
    job.set("position.work=KKQT9/9K4J/KTAA27698J");
    Adviser adviser(read_setup(job).position, default_odds_nodes(0), memory_limit(job));
    adviser.advise({}, 1);
    return adviser.nodes();
}

}  // namespace patience::four_kings
