#include "games/peg/census_study.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "games/peg/census/census.hpp"
#include "games/peg/census/layout.hpp"
#include "games/peg/census_table.hpp"
#include "games/peg/check/plain_census.hpp"
#include "games/peg/text/diagram.hpp"
#include "games/peg/text/notation.hpp"
#include "games/peg/text/setup.hpp"

namespace patience::peg {
namespace {

/// Each save holds all that later steps need, so it replaces those before it.
void save_census(const Census& census, Checkpoints& checkpoints, std::vector<std::uint32_t>& on_disk) {
    if (!on_disk.empty() && on_disk.back() == census.steps_done()) return;
    checkpoints.save(census.steps_done(), census.summary(), census.own_buckets(),
                     [&](std::uint32_t bucket) { return census.contents_of(bucket); });
    for (const std::uint32_t step : on_disk) checkpoints.discard(step);
    on_disk = {census.steps_done()};
}

[[noreturn]] void stop_for_memory(const Census& census, std::uint64_t limit) {
    std::uint64_t positions = 0;
    for (const LevelFigures& level : census.figures()) positions += level.reachable.positions;
    throw Failure(fmt::format(
        "the census would pass limits.memory ({} for each rank): its next level needs at least {}, and later ones may "
        "need more. The finished levels are saved: jumps 0 to {}, with {}. To go on, run it again with a larger "
        "limits.memory, or on more ranks",
        bytes_text(limit), bytes_text(census.memory_wanted()), census.figures().size() - 1,
        counted(positions, "reachable position")));
}

class CensusStudy : public LevelStudy {
public:
    CensusStudy(Problem problem, bool counts_games, std::uint64_t memory)
        : problem_(std::move(problem)), counts_games_(counts_games), memory_(memory) {}

    Tables run(LevelContext& context) const override;
    Views summarise(const Tables& tables) const override;
    Listing list(const Tables& tables, const std::optional<std::string>& after) const override;
    Tables exact_values(Tables tables) const override {
        std::erase_if(tables, [](const auto& table) { return table.first.starts_with("timings/"); });
        return tables;
    }
    Audit audit(const Tables& tables, const AuditRequest& request) const override;
    bool could_note(const std::string& sentence) const override {
        return could_be_assumption(sentence, problem_.board);
    }

private:
    Problem problem_;
    bool counts_games_;
    std::uint64_t memory_;
};

Tables CensusStudy::run(LevelContext& context) const {
    const Exchange& exchange = context.exchange;
    Census census(problem_, {.count_games = counts_games_, .memory = memory_}, exchange);

    Checkpoints& checkpoints = context.checkpoints;
    std::vector<std::uint32_t> on_disk;
    for (const auto& [step, summary] : checkpoints.saved()) on_disk.push_back(step);
    if (!on_disk.empty()) {
        census.restore(checkpoints.saved().at(on_disk.back()),
                       [&](std::uint32_t bucket) { return checkpoints.load(on_disk.back(), bucket); });
    }

    // Each level is visited forwards, and then backwards.
    const std::uint64_t most_steps = 2 * std::max(std::popcount(problem_.pegs), 1);
    while (!census.is_finished()) {
        if (!census.step()) {
            save_census(census, checkpoints, on_disk);
            stop_for_memory(census, memory_);
        }
        context.report({"step", census.is_finished() ? most_steps : census.steps_done(), most_steps});
        if (!census.is_finished() && checkpoints.is_due()) save_census(census, checkpoints, on_disk);
    }

    Tables tables = CensusTable(problem_, census.figures(), census.solutions(), counts_games_).datasets();
    std::vector<std::uint64_t> ranks(exchange.mpi_ranks);
    std::iota(ranks.begin(), ranks.end(), 0);
    tables["timings/census/rank"] = ranks;
    tables["timings/census/positions"] = exchange.gather(census.own_positions());
    return tables;
}

Views CensusStudy::summarise(const Tables& tables) const {
    const CensusTable table(tables, counts_games_);
    Json json = table.json();
    json["start"] = {{"diagram", diagram_text(problem_.board, problem_.pegs)},
                     {"finish", diagram_text(problem_.board, problem_.finish)},
                     {"is_pattern", problem_.is_pattern},
                     {"is_triangular", problem_.board.lattice() == Lattice::triangular}};
    return {json, describe(problem_) + ".\n\n" + table.text()};
}

Listing CensusStudy::list(const Tables& tables, const std::optional<std::string>& after) const {
    if (after) {
        throw InputError({"--after"},
                         "a census keeps totals, not positions; ask about one with 'patience solve --play'");
    }
    return CensusTable(tables, counts_games_).listing();
}

Audit CensusStudy::audit(const Tables& tables, const AuditRequest& request) const {
    constexpr std::size_t most_positions_by_hand = 25'000;

    const CensusTable table(tables, counts_games_);
    Audit audit;
    audit.faults = table.inconsistencies(problem_);
    compare_tables(tables, table.datasets(), audit);
    audit.unchecked = table.levels();
    const auto compare = [&](const std::vector<LevelFigures>& figures, const PathCount& solutions, bool is_complete) {
        const CensusTable truth(problem_, figures, solutions, counts_games_);
        for (const std::string& fault : table.differences_from(truth, is_complete)) audit.faults.push_back(fault);
        if (is_complete) audit.checked += std::exchange(audit.unchecked, 0);
    };

    const PlainCensus plain = plain_census(problem_, most_positions_by_hand);
    compare(plain.levels, plain.solutions, plain.is_complete);
    audit.text = "Checked the levels and totals against each other.\n";
    audit.text += plain.is_complete
                      ? "Counted every level again with the plain rules.\n"
                      : fmt::format("Counted the reachable positions of the first {} again with the plain rules.\n",
                                    counted(plain.levels.size(), "level"));
    if (!request.strict || plain.is_complete) return audit;

    // Each thread has buffers of its own, so one thread may fit where several do not.
    for (const int threads : {request.threads, 1}) {
        Census census(
            problem_,
            {.count_games = counts_games_, .memory = memory_, .inner_holes = inner_holes_within(problem_, memory_)},
            {.threads = threads, .stop = request.stop});
        while (!census.is_finished() && census.step()) {
        }
        if (census.is_finished()) {
            compare(census.figures(), census.solutions(), true);
            audit.text += "Ran the whole census again.\n";
            return audit;
        }
        if (request.threads == 1) break;
    }
    audit.text +=
        fmt::format("Could not run the census again within limits.memory, which is {}.\n", bytes_text(memory_));
    return audit;
}

}  // namespace

Workload read_census(const Job& job) {
    const Setup setup = read_setup(job);
    const bool counts_games = keys().games.read(job).value_or(true);
    if (const Field* nodes = common_keys().nodes.field(job))
        nodes->refuse("a census is always complete, and has no node budget");
    for (const std::string& assumption : setup.assumptions) job.remarks.add(job.place(), assumption);
    Settings settings = position_settings(setup.problem);
    keys().games.write(settings, counts_games);
    return {settings, 1, setup.assumptions,
            std::make_shared<CensusStudy>(setup.problem, counts_games, memory_limit(job))};
}

}  // namespace patience::peg
