#include "store/level_checkpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "core/stop.hpp"

namespace patience::store {
namespace {

std::string step_prefix(std::uint32_t step) {
    return fmt::format("step-{:06}-", step);
}

std::vector<std::uint32_t> steps_on_disk(const ProgressFolder& folder) {
    std::vector<std::uint32_t> steps;
    for (const Path& path : folder.parts("step-")) {
        std::uint32_t step = 0;
        if (std::sscanf(path.filename().c_str(), "step-%u", &step) == 1 && std::ranges::count(steps, step) == 0) {
            steps.push_back(step);
        }
    }
    return steps;
}

}  // namespace

LevelCheckpoints::LevelCheckpoints(ProgressFolder folder, PartStamp stamp, const Exchange& exchange,
                                   double seconds_between_saves, const Warn& warn)
    : folder_(std::move(folder)), stamp_(stamp), exchange_(exchange), seconds_between_saves_(seconds_between_saves) {
    // Rank 0's listing counts, as other nodes may see a stale one.
    const bool leads = exchange.mpi_rank == 0;
    const Bytes listing =
        exchange.gather_bytes(leads ? ByteWriter().put_list(steps_on_disk(folder_)).take() : Bytes()).front();
    for (const std::uint32_t step : ByteReader(listing).get_list<std::uint32_t>()) {
        Bytes summary;
        if (all_agree(read_step(step, summary))) {
            summaries_[step] = summary;
            continue;
        }
        if (leads && std::filesystem::exists(index_path(step))) {
            warn(fmt::format("step {} in {} is damaged or from another version of the solver, and will be done again",
                             step, folder_.path().string()));
        }
        LevelCheckpoints::discard(step);
    }
    since_save_.restart();
}

bool LevelCheckpoints::read_step(std::uint32_t step, Bytes& summary) {
    try {
        if (!std::filesystem::exists(index_path(step))) return false;
        const PartReader index(index_path(step));
        if (index.stamp() != stamp_) return false;
        const Bytes payload = index.payload();
        ByteReader reader(payload);
        summary = reader.get_list<std::uint8_t>();
        const auto& places = places_[step] = reader.get_list<BucketPlace>();
        for (std::size_t place = exchange_.mpi_rank; place < places.size(); place += exchange_.mpi_ranks) {
            throw_if_stopped(exchange_.stop);
            if (!std::filesystem::exists(buckets_path(step, places[place].writer))) return false;
            LevelCheckpoints::load(step, places[place].bucket);
        }
        return true;
    } catch (const DamagedPart&) {
        return false;
    }
}

Bytes LevelCheckpoints::load(std::uint32_t step, std::uint32_t bucket) const {
    const std::vector<BucketPlace>& places = places_.at(step);
    const auto place = std::ranges::lower_bound(places, bucket, {}, &BucketPlace::bucket);
    if (place == places.end() || place->bucket != bucket) return {};
    const Path path = buckets_path(step, place->writer);
    PartReader part(path);
    part.seek(place->offset);
    if (part.key() != bucket || part.stamp() != stamp_) throw DamagedPart(path);
    return part.payload();
}

bool LevelCheckpoints::is_due() {
    // A level can be gigabytes, so the interval grows with the cost of a save, to keep that cost near 2%.
    const double interval = seconds_between_saves_ * std::max(1.0, last_save_seconds_ * 25);
    return all_agree(since_save_.seconds() >= interval);
}

void LevelCheckpoints::save(std::uint32_t step, const Bytes& summary, std::span<const std::uint32_t> buckets,
                            const std::function<Bytes(std::uint32_t bucket)>& contents) {
    const Stopwatch saving;
    discard(step);
    const auto writer = static_cast<std::uint32_t>(exchange_.mpi_rank);
    std::vector<BucketPlace> own;
    if (!buckets.empty()) {
        PartWriter part(buckets_path(step, writer), stamp_);
        for (const std::uint32_t bucket : buckets) own.push_back({bucket, writer, part.add(bucket, contents(bucket))});
        part.publish();
    }
    std::vector<BucketPlace>& places = places_[step];
    for (const Bytes& theirs : exchange_.gather_bytes(ByteWriter().put_list(own).take())) {
        std::ranges::copy(ByteReader(theirs).get_list<BucketPlace>(), std::back_inserter(places));
    }
    std::ranges::sort(places, {}, &BucketPlace::bucket);
    if (writer == 0) write_small_part(index_path(step), stamp_, ByteWriter().put_list(summary).put_list(places).take());
    last_save_seconds_ = saving.seconds();
    since_save_.restart();
}

void LevelCheckpoints::discard(std::uint32_t step) {
    // The first round waits for any rank that is still loading the step; the second, for the removal.
    all_agree(true);
    if (exchange_.mpi_rank == 0) {
        std::filesystem::remove(index_path(step));
        for (const Path& part : folder_.parts(step_prefix(step))) std::filesystem::remove(part);
    }
    all_agree(true);
    places_.erase(step);
}

Path LevelCheckpoints::index_path(std::uint32_t step) const {
    return folder_.path() / (step_prefix(step) + "index.part");
}

Path LevelCheckpoints::buckets_path(std::uint32_t step, std::uint32_t writer) const {
    return folder_.path() / fmt::format("{}rank-{:05}.part", step_prefix(step), writer);
}

bool LevelCheckpoints::all_agree(bool opinion) {
    const auto opinions = exchange_.gather_bytes(Bytes(opinion ? 1 : 0));
    return std::ranges::none_of(opinions, &Bytes::empty);
}

}  // namespace patience::store
