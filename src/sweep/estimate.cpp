#include "sweep/estimate.hpp"

#include <cmath>
#include <numeric>

#include <sys/resource.h>

#include "core/clock.hpp"
#include "sweep/farm.hpp"
#include "sweep/precision.hpp"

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

}  // namespace

Estimate estimate_sweep(const CheckedJob& job, double seconds) {
    constexpr double fewest_chunks = 3;
    constexpr double bytes_in_any_file = 80'000;
    const Chunking chunking = Chunking::of(job);
    const std::uint64_t chunks = chunking.end();
    const std::uint64_t stride = spreading_stride(chunks);
    SweepWorker worker(job, chunking, {});

    Estimate estimate{job.sweep().units->name(), chunking.job_units, job.sweep().is_played};
    double sampled = 0;
    double sum = 0;
    double sum_of_squares = 0;
    double bytes = 0;
    Tally tally(job.sweep().columns);
    for (std::uint64_t chunk = chunks / 2;
         estimate.units_sampled < chunking.job_units && (sum < seconds || sampled < fewest_chunks);
         chunk = chunk < chunks - stride ? chunk + stride : chunk - (chunks - stride)) {
        const double start = processor_seconds();
        const Bytes result = worker.solve({chunk, {}});
        const double took = processor_seconds() - start;
        const PackedChunk packed = PackedChunk::decode(result);
        for (const auto* pages : {&packed.columns, &packed.witness_pages}) {
            for (const Page& page : *pages) bytes += page.size == 0 ? 0 : static_cast<double>(page.deflated.size());
        }
        estimate.units_sampled += packed.summary.tally.units();
        estimate.unknown_in_sample += packed.summary.tally.of(Verdict::unknown);
        tally.add(packed.summary.tally);
        sampled += 1;
        sum += took;
        sum_of_squares += took * took;
    }

    estimate.has_precision = job.sweep().units->precision().has_value();
    if (const auto needed = units_for_precision(tally, job.sweep()))
        estimate.units_needed = Piece{0, *needed, chunking.units_per_chunk}.chunks() * chunking.units_per_chunk;

    constexpr double bytes_for_each_chunk = 60;  // Its row of /chunks and its timing, compressed.
    const double scale = static_cast<double>(estimate.units_to_solve()) / static_cast<double>(estimate.units_sampled);
    const double variance = sampled > 1 ? std::max(0.0, sum_of_squares - sum * sum / sampled) / (sampled - 1) : 0;
    estimate.core_seconds = sum * scale;
    estimate.core_seconds_error = scale * std::sqrt(variance * sampled * std::max(1 - 1 / scale, 0.0));
    estimate.file_bytes = static_cast<std::uint64_t>(
        std::min(bytes_in_any_file + (bytes + bytes_for_each_chunk * sampled) * scale, 0x1p62));
    // MPI's own buffers and, on rank 0, the results that wait to be saved.
    constexpr std::uint64_t memory_beside_the_solver = 96 << 20;
    estimate.memory_used = peak_memory();
    estimate.memory_to_ask = std::max(estimate.memory_used, std::min(job.sweep().memory_per_thread, job.memory())) +
                             memory_beside_the_solver;
    return estimate;
}

}  // namespace patience
