#pragma once

#include <memory>

#include "store/results_file.hpp"

namespace patience::store {

/// The results file at `output`; or, if that is a sweep that is not finished, the chunks that it has saved so far, as
/// a file in the temporary folder that lasts while it is open. It takes no lock, so it cannot disturb a run.
std::unique_ptr<ResultsFile> open_results_so_far(const Path& output, Games games);

}  // namespace patience::store
