#include <gmock/gmock.h>

#include "cli/games.hpp"
#include "support/property.hpp"
#include "sweep/sweep_planner.hpp"
#include "sweep/sweep_worker.hpp"

namespace patience {
namespace {

using Records = std::map<std::uint64_t, Bytes>;

/// Solves tasks, cut at random and in any order, until the sweep ends or a random stop comes.
bool run_until_stopped(const CheckedJob& job, Records& saved, auto& random) {
    const Chunking chunking = Chunking::of(job);
    SweepPlanner planner(job.sweep(), chunking);
    SweepWorker worker(job, chunking, {});
    for (const auto& [key, bytes] : saved) planner.fold(key, bytes, std::nullopt);
    std::vector<Stretch> in_hand;
    while (!planner.finished() && random() % 12 != 0) {
        if (const std::optional<Task> task = planner.next(0))
            in_hand.push_back(ByteReader(task->payload).get<Stretch>());
        RC_ASSERT(!in_hand.empty());
        std::swap(in_hand.back(), in_hand[random() % in_hand.size()]);
        Stretch stretch = in_hand.back();
        in_hand.pop_back();
        if (stretch.units() > 1 && random() % 3 != 0) {
            const std::uint64_t cut = stretch.first + 1 + random() % (stretch.units() - 1);
            in_hand.push_back({stretch.chunk, cut, std::exchange(stretch.end, cut)});
        }
        Bytes result = worker.solve({stretch.chunk, ByteWriter().put(stretch).take()});
        planner.fold(stretch.chunk, result, 0);
        const std::optional<Record> record = planner.worth_saving({stretch.chunk, {}, std::move(result)});
        // A kill can lose any of them.
        if (record && (planner.finished() || random() % 8 != 0)) saved[record->key] = record->bytes;
    }
    return planner.finished();
}

TEST(Slices, MakeTheSameChunksHoweverTheyAreCutLostAndResumed) {
    test::check_property(20, [] {
        auto random = test::draw_random();
        Job given;
        for (const char* setting : {"game=trigon", "seeds.range=1-70", "limits.nodes=30"}) given.set(setting);
        given.set(std::array{"output.keep=witnesses", "output.keep=verdicts", "output.keep=exceptions"}[random() % 3]);
        const CheckedJob job(given, cli::all_games());
        const Chunking chunking = Chunking::of(job);
        Records saved;
        const auto chunks_saved = [&] {
            return std::ranges::count_if(saved, [](const auto& record) { return !Slice::is_key(record.first); });
        };
        while (!run_until_stopped(job, saved, random) || std::cmp_less(chunks_saved(), chunking.chunks())) {
        }
        SweepWorker whole(job, chunking, {});
        for (std::uint64_t chunk = 0; chunk < chunking.chunks(); ++chunk)
            RC_ASSERT(saved.at(chunk) == whole.solve({chunk, {}}));
    });
}

}  // namespace
}  // namespace patience
