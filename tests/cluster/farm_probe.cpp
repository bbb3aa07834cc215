// Drives the cluster layer in ways that a job file cannot.
//
//   farm_probe fail-task RANK       that rank's first task throws
//   farm_probe fail-setup RANK      that rank cannot make its workers
//   farm_probe fail-level RANK      that rank throws in the middle of a level exchange
//   farm_probe serve CHUNKS OUTPUT  saves that many chunks of one seed each, and prints the chunks a second

#include <fmt/format.h>

#include <thread>

#include "cli/games.hpp"
#include "cluster/level_exchange.hpp"
#include "cluster/task_farm.hpp"
#include "core/clock.hpp"
#include "store/journal.hpp"
#include "sweep/sweep_planner.hpp"
#include "sweep/sweep_worker.hpp"

namespace patience {
namespace {

class EndlessPlanner : public Planner {
public:
    std::optional<Task> next(int /*mpi_rank*/) override { return Task{}; }
    void fold(std::uint64_t /*key*/, ByteView /*result*/, std::optional<int> /*mpi_rank*/) override {}
    bool finished() const override { return false; }
    Progress progress() const override { return {}; }
};

class FallibleWorker : public Worker {
public:
    explicit FallibleWorker(bool fails) : fails_(fails) {}

    Bytes solve(const Task& /*task*/) override {
        if (fails_) throw Failure("planted error");
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return Bytes(1 << 20);  // Too long for MPI to send in one go.
    }

private:
    bool fails_;
};

void run_farm(cluster::World& world, Planner& planner, const cluster::WorkerFactory& make_workers,
              const cluster::FarmEvents& events) {
    if (world.leads()) {
        world.brief({});
        cluster::lead_farm(world, planner, make_workers, events);
    } else if (world.await_briefing()) {
        cluster::serve_farm(world, make_workers);
    }
}

Workers only(std::unique_ptr<Worker> worker) {
    Workers workers;
    workers.push_back(std::move(worker));
    return workers;
}

void plant_error(cluster::World& world, const std::string& mode, bool fails_here) {
    if (mode == "fail-level") {
        return cluster::run_level_exchange(world, 1, [&](const Exchange& exchange, const double& /*seconds_waited*/) {
            for (int round = 0; round < 3 || !fails_here; ++round) exchange.gather_bytes(Bytes(1 << 20));
            throw Failure("planted error");
        });
    }
    EndlessPlanner planner;
    const auto make_workers = [&](const std::stop_token& /*stop*/) {
        if (fails_here && mode == "fail-setup") throw Failure("planted error");
        return only(std::make_unique<FallibleWorker>(fails_here));
    };
    run_farm(world, planner, make_workers, {});
}

void serve_small_chunks(cluster::World& world, std::uint64_t chunks, const store::Path& output) {
    const CheckedJob job(Job(Document{"job", fmt::format("game = 'delta-star'\nseeds.range = '1-{}'", chunks)}),
                         cli::all_games());
    const Chunking chunking{chunks, 1, {}};
    // Each task gets a copy of one real result, so that what is timed is the serving and the saving.
    class Repeater : public Worker {
    public:
        explicit Repeater(Bytes result) : result_(std::move(result)) {}
        Bytes solve(const Task& /*task*/) override { return result_; }

    private:
        Bytes result_;
    };
    const Bytes result = SweepWorker(job, chunking, {}).solve({});
    SweepPlanner planner(job.sweep(), chunking);
    if (!world.leads())
        return run_farm(world, planner, [&](const auto& /*stop*/) { return only(std::make_unique<Repeater>(result)); },
                        {});

    const store::OutputClaim claim(output);
    const Stopwatch serving;
    store::Journal journal(claim, {}, 2);
    cluster::FarmEvents events;
    events.on_result = [&](std::uint64_t key, const Timing& timing, const Bytes& bytes) {
        journal.add(key, timing, bytes);
    };
    run_farm(world, planner, {}, events);
    journal.close();
    const double seconds = serving.seconds();

    std::uint64_t saved = 0;
    store::for_each_result(claim.folder(), [&](auto&&...) { ++saved; });
    claim.folder().clear();
    fmt::print("{} chunks of {} bytes saved, {:.0f} a second\n", saved, result.size(),
               static_cast<double>(chunks) / seconds);
}

}  // namespace
}  // namespace patience

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv, argv + argc);
        patience::cluster::World world;
        if (words.at(1) == "serve") {
            patience::serve_small_chunks(world, std::stoull(words.at(2)), words.at(3));
        } else {
            patience::plant_error(world, words.at(1), world.rank() == std::stoi(words.at(2)));
        }
        return 0;
    } catch (const std::exception& error) {
        std::fputs((error.what() + std::string("\n")).c_str(), stderr);
        return 1;
    }
}
