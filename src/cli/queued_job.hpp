#pragma once

#include "run/grid_run.hpp"

namespace patience::cli {

/// A job, or a grid, that is to wait in a queue: later edits to its files must not reach it.
class QueuedJob {
public:
    /// A dry run copies no file, and names the originals.
    QueuedJob(const Job& job, const store::Path& output, bool is_dry_run);

    const store::Path& output() const { return output_; }
    /// Without a grid, the job itself.
    const CheckedJob& first_cell() const { return first_cell_; }
    /// Refuses what would stop the run at its start.
    void check(const run::RunRequest& request) const;
    /// The job file for the batch script. The files that it names are copied beside the output.
    std::string text() const;

private:
    std::string grid_text() const;
    std::string copy_of_deals() const;
    std::string copy_of(const Field& file) const;

    const Job& job_;
    std::optional<Grid> grid_;
    CheckedJob first_cell_;
    store::Path output_;
    bool is_dry_run_;
};

}  // namespace patience::cli
