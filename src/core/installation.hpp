#pragma once

#include <filesystem>
#include <string>

namespace patience {

std::filesystem::path program_path();

/// A file or folder that comes with the program, such as "slurm/run.sbatch", built or installed.
std::filesystem::path shared_path(const std::string& name);

}  // namespace patience
