#include "run/grid_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/stop.hpp"
#include "core/text.hpp"
#include "run/merge.hpp"
#include "run/output_guard.hpp"
#include "run/taking_up.hpp"
#include "store/results_file.hpp"

namespace patience::run {
namespace {

using store::GridFolder;

/// Whether an earlier run of this very grid was forced, and has not ended.
bool was_forced(const GridFolder& folder) try {
    const GridFolder earlier = GridFolder::read(folder.path);
    return earlier.may_replace && earlier.cells == folder.cells;
} catch (const Failure&) {
    return false;
}

bool holds_this_job(const CheckedJob& job, const RunRequest& request) try {
    return is_finished_output(request.output, job, chunking_for(request, job).shard);
} catch (const InputError&) {
    return false;
}

RunRequest request_for(const GridFolder& folder, std::size_t index, RunRequest request) {
    const std::string& file = folder.cells[index].file;
    request.output = folder.path / file;
    if (request.refine) *request.refine /= file;
    for (store::Path& old : request.extend) old /= file;
    // A cell that the earlier grid did not have is solved from nothing.
    const auto is_new = [](const store::Path& old) {
        return !std::filesystem::exists(old) && !store::ProgressFolder(old).heading();
    };
    std::erase_if(request.extend, is_new);
    if (request.refine && is_new(*request.refine)) request.refine.reset();
    return request;
}

/// A cell's job and request, as they will be run.
struct CellRun {
    CellRun(const Grid& grid, const GridFolder& folder, std::size_t index, const RunRequest& of_grid, Games games,
            const store::Warn& warn = {})
        : request(request_for(folder, index, of_grid)), job(job_to_run(grid.cell(index), request, games, warn)) {
        // A forced grid that is stopped and repeated must not do its finished cells again.
        request.force = folder.may_replace && !holds_this_job(job, request);
    }

    RunRequest request;
    CheckedJob job;
};

/// If one cell was begun with the former defaults, all must have them.
Grid as_begun(Grid grid, const RunRequest& request, Games games, const store::Warn& warn = {}) {
    for (std::size_t index = 0; index < grid.size(); ++index) {
        RunRequest own = request;
        own.output /= grid.file_name(index);
        if (!was_begun_formerly(grid.cell(index), own, games)) continue;
        if (warn)
            warn(request.output.string() +
                 " keeps the rules and defaults that it was begun with; for today's, choose another output");
        grid.use_former_defaults();
        break;
    }
    return grid;
}

void require_grid_folder(const store::Path& path) {
    if (!GridFolder::is_at(path)) throw InputError({path.string()}, "is not the folder of a grid");
}

}  // namespace

bool names_a_file(const Field& field, const Job& job, Games games) {
    std::string_view key = field.key();
    for (const std::string_view start : {"grid.", "cells."}) {
        if (key.starts_with(start)) key.remove_prefix(start.size());
    }
    return std::ranges::any_of(games, [&](const Game& game) {
        return std::ranges::any_of(game.keys->entries(), [&](const KeyEntry& entry) {
            return entry.name == key && entry.names_file != nullptr && entry.names_file(field, job);
        });
    });
}

Grid grid_of(const Job& job, Games games) {
    return {job, [games](const Field& field, const Job& base) { return names_a_file(field, base, games); }};
}

CheckedJob checked_cell(const Grid& grid, std::size_t index, Games games) {
    const std::string label = grid.label(index);
    try {
        return {grid.cell(index), games};
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} (in the cell {})", error.what(), label));
    }
}

GridFolder list_cells(const Grid& grid, const store::Path& folder, Games games) {
    GridFolder list{store::without_trailing_slash(folder)};
    std::map<std::string, std::string> label_of_job;
    std::set<std::string> files;
    for (std::size_t index = 0; index < grid.size(); ++index) {
        const GridFolder::Cell& cell = list.cells.emplace_back(GridFolder::Cell{
            grid.file_name(index), grid.label(index), GridFolder::fingerprint_of(checked_cell(grid, index, games))});
        if (const auto [earlier, is_new] = label_of_job.emplace(cell.job, cell.label); !is_new) {
            throw InputError(grid.cell(index).place(),
                             fmt::format("grid: the cells {} and {} are the same job", earlier->second, cell.label));
        }
        if (!files.insert(to_lower(cell.file)).second)
            throw InputError(grid.cell(index).place(), "grid: two cells would have the file " + cell.file);
    }
    return list;
}

GridFolder check_grid(const Grid& given, const RunRequest& request, Games games) {
    const Grid grid = as_begun(given, request, games);
    if (request.refine) require_grid_folder(*request.refine);
    std::ranges::for_each(request.extend, require_grid_folder);
    GridFolder folder = list_cells(grid, request.output, games);
    if (!std::filesystem::is_directory(folder.path)) {
        if (std::filesystem::exists(folder.path))
            throw InputError({folder.path.string()}, "is a file, but a grid's output is a folder");
        store::check_writable(folder.path);
    }
    if (!request.force) folder.refuse_foreign_list();
    folder.may_replace = request.force || was_forced(folder);
    bool takes_over = request.extend.empty() && !request.refine;
    for (std::size_t index = 0; index < grid.size(); ++index) {
        const auto [own, job] = CellRun(grid, folder, index, request, games);
        folder.cells[index].job = GridFolder::fingerprint_of(job);
        takes_over |= own.refine || !own.extend.empty();
        check_run(job, own);
    }
    if (!takes_over) {
        throw InputError({request.refine ? request.refine->string() : request.extend.front().string()},
                         "holds another grid: it has none of this one's cells");
    }
    return folder;
}

void lead_grid(cluster::World& world, const Grid& given, const RunRequest& request, Games games,
               const Observer& observer) {
    const Grid grid = as_begun(given, request, games, observer.warn);
    GridFolder folder = check_grid(grid, request, games);
    folder.write();
    for (std::size_t index = 0; index < grid.size(); ++index) {
        throw_if_stopped(world.stop());
        const auto [own, job] = CellRun(grid, folder, index, request, games, observer.warn);
        if (!holds_this_job(job, own))
            observer.warn(fmt::format("cell {} of {}: {}", index + 1, grid.size(), folder.cells[index].label));
        lead_run(world, job, own, observer);
        if (!job.has_rising_budget()) continue;
        folder.cells[index].job = GridFolder::fingerprint_of(store::ResultsFile(own.output, games).job());
        folder.write();
    }
    if (std::exchange(folder.may_replace, false)) folder.write();
}

void merge_grids(cluster::World& world, const std::vector<store::Path>& folders, const RunRequest& request, Games games,
                 const Observer& observer) {
    std::ranges::for_each(folders, require_grid_folder);
    GridFolder merged = GridFolder::read(folders.front());
    for (const store::Path& path : folders) {
        const GridFolder folder = GridFolder::read(path);
        if (!std::ranges::equal(folder.cells, merged.cells, {}, &GridFolder::Cell::file, &GridFolder::Cell::file))
            throw InputError({path.string()}, "has other cells than " + folders.front().string());
        folder.finished_files(games);
    }
    merged.path = store::without_trailing_slash(request.output);
    if (!std::filesystem::is_directory(merged.path)) store::check_writable(merged.path);
    if (!request.force) merged.refuse_foreign_list();
    std::filesystem::create_directory(merged.path);
    for (GridFolder::Cell& cell : merged.cells) {
        RunRequest own = request;
        own.output = merged.path_of(cell);
        std::vector<store::Path> files = folders;
        for (store::Path& file : files) file /= cell.file;
        merge_files(world, files, own, games, observer);
        cell.job = GridFolder::fingerprint_of(store::ResultsFile(own.output, games).job());
    }
    merged.may_replace = false;
    merged.write();
}

}  // namespace patience::run
