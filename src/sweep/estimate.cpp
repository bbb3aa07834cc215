#include "sweep/estimate.hpp"

#include <cmath>
#include <condition_variable>
#include <numeric>
#include <thread>

#include <sys/resource.h>

#include "core/clock.hpp"
#include "core/stop.hpp"
#include "sweep/precision.hpp"
#include "sweep/sweep_worker.hpp"

namespace patience {
namespace {

std::uint64_t peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

/// Steps of the golden ratio visit every chunk once, and are evenly spread wherever they stop.
std::uint64_t spreading_stride(std::uint64_t chunks) {
    auto stride = static_cast<std::uint64_t>(static_cast<double>(chunks) * 0.381966);
    while (std::gcd(stride, chunks) != 1) ++stride;
    return stride;
}

/// Its token asks for a stop after some time.
class Alarm {
public:
    explicit Alarm(double seconds)
        : thread_([this, seconds](const std::stop_token& is_over) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any().wait_for(lock, is_over, std::chrono::duration<double>(seconds),
                                                     [] { return false; });
              ringing_.request_stop();
          }) {}

    std::stop_token token() const { return ringing_.get_token(); }

private:
    std::stop_source ringing_;
    std::jthread thread_;
};

struct Sample {
    /// Of batches, each with `units` that took `took` seconds.
    void add(double units, double took) {
        seconds += took;
        squares += took * took;
        products += took * units;
        unit_squares += units * units;
    }
    /// Of `seconds`, from how the batches differ.
    double variance() const {
        const double mean = seconds / std::max(static_cast<double>(tally.units()), 1.0);
        return std::max(0.0, squares - 2 * mean * products + mean * mean * unit_squares);
    }

    Tally tally;
    double bytes = 0;
    double seconds = 0;  ///< With those of a batch that was stopped.
    double seconds_of_finished = 0;
    double squares = 0;
    double products = 0;
    double unit_squares = 0;
};

Sample sample_of(const CheckedJob& job, const Chunking& chunking, double seconds) {
    const Sweep& sweep = job.sweep();
    const Alarm alarm(seconds);
    const SweepWorker worker(job, chunking, seconds > 0 ? alarm.token() : std::stop_token());
    const std::uint64_t chunks = chunking.end();
    const std::uint64_t stride = spreading_stride(chunks);
    Sample sample{Tally(sweep.columns)};
    BatchSize batch;
    bool is_over = false;
    for (std::uint64_t chunk = chunks / 2; !is_over && sample.tally.units() < chunking.job_units;
         chunk = chunk < chunks - stride ? chunk + stride : chunk - (chunks - stride)) {
        const std::vector<std::uint64_t> ids = chunking.ids(sweep, chunk);
        Slice done(sweep, chunk, 0);
        for (std::uint64_t first = 0, count = 0; !is_over && first < ids.size(); first += count) {
            count = sweep.shares_work ? ids.size() : std::min(batch.units(), ids.size() - first);
            const double start = processor_seconds();
            try {
                const Chunk answers = worker.answers_for(std::span(ids).subspan(first, count));
                sweep.shares_work ? static_cast<void>(done.answers = answers) : done.add(answers, count);
                sample.seconds_of_finished += processor_seconds() - start;
            } catch (const Interrupted&) {
                count = 0;
            }
            batch.learn(processor_seconds() - start);
            sample.add(static_cast<double>(count), processor_seconds() - start);
            is_over = alarm.token().stop_requested();
        }
        const double start = processor_seconds();
        const PackedChunk packed = PackedChunk::of(done.answers);
        sample.seconds += processor_seconds() - start;
        sample.tally.add(packed.summary.tally);
        for (const auto* pages : {&packed.columns, &packed.witness_pages}) {
            for (const Page& page : *pages)
                sample.bytes += page.size == 0 ? 0 : static_cast<double>(page.deflated.size());
        }
    }
    return sample;
}

CheckedJob with_largest_budget(const CheckedJob& job) {
    const std::optional<std::uint64_t> next = job.sweep().next_budget;
    return next ? with_largest_budget(job.with(common_keys().nodes, std::to_string(*next))) : job;
}

}  // namespace

Estimate estimate_sweep(const CheckedJob& given, double seconds) {
    const CheckedJob job = with_largest_budget(given);
    const Chunking chunking = Chunking::of(job);
    const Sample sample = sample_of(job, chunking, seconds);
    const Tally& tally = sample.tally;
    Estimate estimate{job.sweep().units->name(), chunking.job_units, job.sweep().is_played, tally.units(),
                      tally.of(Verdict::unknown)};
    estimate.has_precision = job.sweep().units->precision().has_value();
    if (const auto needed = units_for_precision(tally, job.sweep()))
        estimate.units_needed = Piece{0, *needed, chunking.units_per_chunk}.chunks() * chunking.units_per_chunk;

    const auto units = static_cast<double>(estimate.units_to_solve());
    const double sampled = std::max(static_cast<double>(tally.units()), 1.0);
    const double scale = units / sampled;
    estimate.core_seconds = sample.seconds * scale;
    estimate.core_seconds_error = scale * std::sqrt(sample.variance() * std::max(1 - 1 / scale, 0.0));
    // A kind of unit that is as rare as 3 in the sample's size is missed one time in twenty.
    const double unseen = std::max(units - sampled, 0.0) * std::min(3 / sampled, 1.0);
    const double seconds_for_node = sample.seconds_of_finished / std::max(static_cast<double>(tally.nodes), 1.0);
    estimate.core_seconds_at_worst =
        estimate.core_seconds + unseen * seconds_for_node * static_cast<double>(job.node_limit().value_or(0));

    constexpr double bytes_in_any_file = 80'000;
    constexpr double bytes_for_each_chunk = 60;  // Its row of /chunks and its timing, compressed.
    const double chunks = std::ceil(units / static_cast<double>(chunking.units_per_chunk));
    estimate.file_bytes = static_cast<std::uint64_t>(
        std::min(bytes_in_any_file + sample.bytes * scale + bytes_for_each_chunk * chunks, 0x1p62));
    // MPI's own buffers and, on rank 0, the results that wait to be saved.
    constexpr std::uint64_t memory_beside_the_solver = 96 << 20;
    estimate.memory_used = peak_memory();
    estimate.memory_to_ask = std::max(estimate.memory_used, std::min(job.sweep().memory_per_thread, job.memory())) +
                             memory_beside_the_solver;
    return estimate;
}

}  // namespace patience
