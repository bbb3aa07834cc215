#pragma once

#include "job/grid.hpp"
#include "run/run.hpp"
#include "store/grid_folder.hpp"

// A grid's cells are run one after another, each as an ordinary job on all the ranks. A request's paths are folders.

namespace patience::run {

/// Whether any game takes this field, of a job or of its grid, as a file's path.
bool names_a_file(const Field& field, const Job& job, Games games);

Grid grid_of(const Job& job, Games games);

/// A cell's job. An error names the cell.
CheckedJob checked_cell(const Grid& grid, std::size_t index, Games games);

/// Checks every cell, and refuses two that are one job.
store::GridFolder list_cells(const Grid& grid, const store::Path& folder, Games games);

/// Refuses what `lead_grid` would refuse in any cell, and changes nothing.
store::GridFolder check_grid(const Grid& grid, const RunRequest& request, Games games);

void lead_grid(cluster::World& world, const Grid& grid, const RunRequest& request, Games games,
               const Observer& observer);

/// Merges each cell of the folders, which are shards or ranges of one grid.
void merge_grids(cluster::World& world, const std::vector<store::Path>& folders, const RunRequest& request, Games games,
                 const Observer& observer);

}  // namespace patience::run
