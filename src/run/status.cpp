#include "run/status.hpp"

#include "store/grid_folder.hpp"
#include "store/progress_folder.hpp"
#include "store/results_file.hpp"

namespace patience::run {
namespace {

std::optional<store::Heading> unfinished_job(const store::Path& path) {
    std::optional<store::Heading> heading;
    try {
        heading = store::ProgressFolder(path).heading();
    } catch (const Failure&) {
        // The run may have finished, and removed the folder, just now.
        if (!std::filesystem::exists(path)) throw;
    }
    return heading && (heading->may_replace || !std::filesystem::exists(path)) ? heading : std::nullopt;
}

JobStatus saved_status(const store::Path& path, const store::Heading& heading, Games games) {
    const store::ProgressFolder folder(path);
    const Json saved = folder.status().value_or(Json::object());
    return {CheckedJob(heading.job, path.string(), games),
            {saved.value("unit", "step"), saved.value("done", std::uint64_t{0}),
             saved.value("of", heading.chunking.units()), saved.value("counts", Json::object())},
            saved.value("rate", 0.0),
            saved.value("saved", std::uint64_t{0}),
            store::RunLock::is_held(folder.lock_path())};
}

JobStatus shard_status(const store::Path& path, Games games) {
    if (const auto heading = unfinished_job(path)) return saved_status(path, *heading, games);
    const store::ResultsFile file(path, games);
    file.job().sweep({path.string()}, "is not a shard");
    return {file.job(), {.unit = "", .counts = verdict_counts(file.totals(), 0)}};
}

JobStatus array_status(const std::vector<store::Path>& shards, Games games) {
    JobStatus sum{.job = shard_status(shards.front(), games).job, .shards = shards.size()};
    const Units& units = *sum.job.sweep({shards.front().string()}, "is not a shard").units;
    Tally tally;
    for (const store::Path& path : shards) {
        const JobStatus shard = shard_status(path, games);
        for (const Verdict verdict : all_verdicts) {
            tally.verdicts[static_cast<std::size_t>(verdict)] +=
                std::stoull(count_digits(shard.progress.counts.value(std::string(name_of(verdict)), Json(0))));
        }
        sum.rate += shard.is_running ? shard.rate : 0;
        sum.is_running |= shard.is_running;
    }
    sum.progress = {units.name(), tally.units(), units.count(), verdict_counts(tally, units.count())};
    sum.saved = tally.units();
    return sum;
}

void add_cells(const store::GridFolder& folder, Games games, GridStatus& status) {
    // So that `saved` grows when a cell ends, and its own count goes.
    constexpr std::uint64_t saved_for_a_cell = std::uint64_t{1} << 32;
    for (const store::GridFolder::Cell& cell : folder.cells) {
        GridStatus::Cell& shown = status.cells.emplace_back(GridStatus::Cell{cell.file, cell.label, "waiting"});
        if (status.shards > 0) shown.file = (folder.path.filename() / cell.file).string();
        if (const auto heading = unfinished_job(folder.path_of(cell))) {
            const JobStatus own = saved_status(folder.path_of(cell), *heading, games);
            shown.state = own.is_running ? "running" : "stopped";
            shown.progress = own.progress;
            status.saved += own.saved;
        } else if (folder.is_finished(cell, games)) {
            shown.state = "finished";
            status.saved += saved_for_a_cell;
        }
    }
}

}  // namespace

std::optional<GridStatus> grid_status(const store::Path& output, Games games) {
    GridStatus status;
    std::vector<store::Path> folders{output};
    if (!output.empty() && !std::filesystem::exists(output)) {
        folders = store::array_shards(store::without_trailing_slash(output));
        status.shards = folders.size();
    }
    for (const store::Path& folder : folders) {
        if (store::GridFolder::is_at(folder)) add_cells(store::GridFolder::read(folder), games, status);
    }
    return status.cells.empty() ? std::nullopt : std::optional(status);
}

std::optional<JobStatus> unfinished_status(const store::Path& output, Games games) {
    if (const auto heading = unfinished_job(output)) return saved_status(output, *heading, games);
    if (output.empty() || std::filesystem::exists(output)) return std::nullopt;
    const std::vector<store::Path> shards = store::array_shards(output);
    return shards.empty() ? std::nullopt : std::optional(array_status(shards, games));
}

}  // namespace patience::run
