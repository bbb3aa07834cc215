#include "sweep/chunking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "core/text.hpp"

namespace patience {

Shard Shard::parse(std::string_view text) {
    const auto numbers = split(text, '/');
    if (numbers.size() != 2) throw InputError(fmt::format("{} is not I/N, as in 0/4", in_quotes(text)));
    const Shard shard{parse_count(numbers[0]), parse_count(numbers[1])};
    if (shard.count == 0 || shard.count > most) {
        throw InputError(fmt::format("the number of shards must be from 1 to {}", with_commas(most)));
    }
    if (shard.index >= shard.count) {
        throw InputError(
            fmt::format("shards count from 0, so the last of {0} is {1}/{0}", shard.count, shard.count - 1));
    }
    return shard;
}

std::string Shard::text() const {
    return fmt::format("{}/{}", index, count);
}

Chunking Chunking::of(const CheckedJob& job, Shard shard) {
    const auto cut = [&](const Sweep& sweep) {
        // A small job gets smaller chunks, so that it still spreads over the ranks.
        constexpr std::uint64_t chunks_wanted = 128;
        constexpr std::uint64_t most_shrinking = 512;
        const std::uint64_t units = sweep.units->count();
        const std::uint64_t smallest = std::max<std::uint64_t>(sweep.units_per_chunk / most_shrinking, 1);
        return Chunking{units, std::clamp(units / chunks_wanted, smallest, sweep.units_per_chunk), shard};
    };
    return job.visit(cut, [](const Study&) { return Chunking{}; });
}

std::vector<std::uint64_t> Chunking::ids(const Sweep& sweep, std::uint64_t chunk) const {
    return sweep.units->ids(units_before(chunk), units_before(chunk + 1) - units_before(chunk));
}

std::uint64_t Chunking::job_chunks() const {
    return job_units / units_per_chunk + (job_units % units_per_chunk == 0 ? 0 : 1);
}

std::uint64_t Chunking::first_chunk_of(std::uint64_t shard_index) const {
    // job_chunks * shard_index / count, without overflow.
    return job_chunks() / shard.count * shard_index + job_chunks() % shard.count * shard_index / shard.count;
}

std::uint64_t Chunking::units_before(std::uint64_t chunk) const {
    return chunk >= job_chunks() ? job_units : chunk * units_per_chunk;
}

}  // namespace patience
