#pragma once

#include <string>

#include "sweep/chunking.hpp"

namespace patience::cli {

/// "The job has 305 chunks, so it can keep at most 305 cores busy." That holds only if a chunk cannot be shared.
std::string most_cores_text(const Sweep& sweep, const Chunking& chunking);

/// In a SLURM job, says on stderr what the run uses, and warns if that is little of what it was given.
void tell_core_use(int ranks, int threads, const CheckedJob& job, const Chunking& chunking);

}  // namespace patience::cli
