#include "run/checked_part.hpp"

#include <fmt/format.h>

#include "core/random.hpp"

namespace patience::run {
namespace {

IdSet sample_of(const IdSet& places, std::uint64_t size, std::uint64_t seed) {
    Random random(seed);
    IdSet sample;
    auto range = places.ranges().begin();
    std::uint64_t before_range = 0;
    for (std::uint64_t stretch = 0; stretch < size; ++stretch) {
        const auto start_of = [&](std::uint64_t which) {
            return static_cast<std::uint64_t>(__uint128_t{which} * places.size() / size);
        };
        const std::uint64_t chosen = start_of(stretch) + random.below(start_of(stretch + 1) - start_of(stretch));
        for (; chosen - before_range > range->last - range->first; ++range)
            before_range += range->last - range->first + 1;
        sample.insert({range->first + chosen - before_range, range->first + chosen - before_range});
    }
    return sample;
}

}  // namespace

std::shared_ptr<const IdSet> part_to_check(const store::ResultsFile& file, const PartRequest& request) {
    if (!request.ids && !request.sample) return nullptr;
    const Place flag{request.ids ? "--range" : "--sample"};
    const Units& units = *file.job().sweep(flag, "only a sweep can be checked in part").units;
    const Chunking& chunking = file.chunking();
    if (chunking.units() == 0) return nullptr;
    const std::uint64_t first = chunking.piece(chunking.begin()).first_unit;
    const std::uint64_t end = first + chunking.units();
    constexpr std::uint64_t last_id = ~std::uint64_t{0};
    IdSet places = request.ids ? IdSet() : IdSet({first, end - 1});
    for (const IdRange ids : request.ids ? request.ids->ranges() : std::span<const IdRange>()) {
        const std::uint64_t from = std::max(first, units.position_of(ids.first));
        const std::uint64_t to = ids.last == last_id ? end : std::min(end, units.position_of(ids.last + 1));
        if (from < to) places.insert({from, to - 1});
    }
    if (places.size() == 0)
        throw InputError(flag, fmt::format("{} has no {} in that range", file.path().string(), units.name()));
    if (request.sample && *request.sample < places.size())
        places = sample_of(places, *request.sample, file.job().fingerprint());
    return places.size() == chunking.units() ? nullptr : std::make_shared<const IdSet>(std::move(places));
}

}  // namespace patience::run
