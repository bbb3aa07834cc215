// What every game must do, whatever its rules. Each solver has small jobs in tests/games/GAME/jobs.

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/games.hpp"
#include "core/stop.hpp"
#include "work/checked_job.hpp"

namespace patience {
namespace {

using Path = std::filesystem::path;

constexpr std::uint64_t default_memory = 1 << 30;

std::vector<Path> sample_jobs() {
    std::vector<Path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(PATIENCE_SOURCE_DIR "/tests/games")) {
        if (entry.path().extension() == ".toml") paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

/// Calls `check(sweep, ids, rows)` with all of each sample sweep.
void for_each_sweep(const auto& check) {
    for (const Path& path : sample_jobs()) {
        SCOPED_TRACE(path.string());
        const auto of_sweep = [&](const Sweep& sweep) {
            const std::vector<std::uint64_t> ids = sweep.units->ids(0, sweep.units->count());
            check(sweep, std::span(ids), sweep.make_solver({})->solve(ids));
        };
        CheckedJob(Job::load(path), cli::all_games()).visit(of_sweep, [](const Study&) {});
    }
}

auto contents_of(const Rows& rows) {
    return std::tuple(rows.id, rows.verdict, rows.nodes, rows.witness, rows.columns, rows.witness_bytes);
}

TEST(Conformance, EachSolverOfEachGameHasASampleJob) {
    std::set<std::pair<const Game*, std::string>> sampled;
    for (const Path& path : sample_jobs()) {
        const Job job = Job::load(path);
        sampled.emplace(&game_of(job, cli::all_games()), CheckedJob(job, cli::all_games()).identity()["solver"]);
    }
    for (const Game& game : cli::all_games()) {
        for (const SolverEntry& solver : game.solvers)
            EXPECT_TRUE(sampled.contains({&game, solver.name})) << game.names[0] << ' ' << solver.name;
    }
}

TEST(Conformance, AJobReadsBackAsItself) {
    for (const Path& path : sample_jobs()) {
        const CheckedJob job(Job::load(path), cli::all_games());
        const CheckedJob again(job.stored(), path, cli::all_games());
        EXPECT_EQ(again.stored().text, job.stored().text) << path;
        EXPECT_EQ(again.fingerprint(), job.fingerprint()) << path;
    }
}

TEST(Conformance, EachWitnessReplaysAndIsShownAsMoves) {
    for_each_sweep([](const Sweep& sweep, auto ids, const Rows& rows) {
        ASSERT_THAT(rows.id, testing::ElementsAreArray(ids.begin(), ids.end()));
        ASSERT_THAT(rows.verdict, testing::Contains(Verdict::won));
        EXPECT_TRUE(sweep.make_checker({})->replay(rows).empty());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const bool is_won = rows.verdict[row] == Verdict::won;
            const auto witness = is_won ? rows.witness_of(row) : std::nullopt;
            EXPECT_EQ(!sweep.make_presenter()->show(rows.id[row], witness).json["moves"].empty(), is_won)
                << rows.id[row];
        }
    });
}

TEST(Conformance, ADamagedWitnessDoesNotReplay) {
    for_each_sweep([](const Sweep& sweep, auto /*ids*/, const Rows& rows) {
        const std::size_t row = std::ranges::find(rows.verdict, Verdict::won) - rows.verdict.begin();
        const ByteView whole = rows.witness_of(row).value_or(ByteView());
        ASSERT_FALSE(whole.empty());
        Bytes spoilt(whole.begin(), whole.end());
        spoilt[spoilt.size() / 2] = 0xFF;
        for (const ByteView damaged : {ByteView(), whole.first(whole.size() / 2), ByteView(spoilt)}) {
            Rows forged(rows.columns.size());
            forged.add_row_of(rows, row, forged.add_witness(damaged));
            EXPECT_EQ(sweep.make_checker({})->replay(forged).size(), 1U) << damaged.size() << " bytes";
        }
    });
}

TEST(Conformance, AChunksRowsDependOnItsIdsAlone) {
    for_each_sweep([](const Sweep& sweep, auto ids, const Rows& rows) {
        const auto used = sweep.make_solver({});
        used->solve(ids.subspan(ids.size() / 2));
        EXPECT_EQ(contents_of(used->solve(ids)), contents_of(rows));
    });
}

TEST(Conformance, UnlessUnitsShareWorkEachRowDependsOnItsOwnIdAlone) {
    for_each_sweep([](const Sweep& sweep, auto ids, const Rows& rows) {
        if (sweep.shares_work) return;
        const auto solver = sweep.make_solver({});
        const auto row_of = [](const Rows& all, std::size_t row) {
            Rows one(all.columns.size());
            one.add_row_of(all, row, one.add_witness(all.witness_of(row).value_or(ByteView())));
            return contents_of(one);
        };
        for (std::size_t row = std::min<std::size_t>(rows.size(), 12); row-- > 0;)
            EXPECT_EQ(row_of(solver->solve(ids.subspan(row, 1)), 0), row_of(rows, row)) << ids[row];
    });
}

TEST(Conformance, TheCheckerAgreesWithEachLossAndCallsNoWinLost) {
    for_each_sweep([](const Sweep& sweep, auto /*ids*/, const Rows& rows) {
        const auto first_few = [&](Verdict verdict) {
            std::vector<std::uint64_t> ids =
                rows.only([&](std::size_t row) { return rows.verdict[row] == verdict; }).id;
            ids.resize(std::min<std::size_t>(ids.size(), 2));
            return sweep.make_checker({})->prove_again(ids, default_memory);
        };
        EXPECT_THAT(first_few(Verdict::lost), testing::Each(Verdict::lost));
        EXPECT_THAT(first_few(Verdict::won), testing::Each(testing::Ne(Verdict::lost)));
    });
}

TEST(Conformance, ASolverStopsWhenItsOwnTokenAsks) {
    for_each_sweep([](const Sweep& sweep, auto ids, const Rows& /*rows*/) {
        static std::stop_source stopped;
        stopped.request_stop();
        EXPECT_THROW(sweep.make_solver(stopped.get_token())->solve(ids), Interrupted);
    });
}

}  // namespace
}  // namespace patience
