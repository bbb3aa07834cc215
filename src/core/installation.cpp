#include "core/installation.hpp"

#include <fmt/format.h>

#include "core/error.hpp"

namespace patience {

std::filesystem::path program_path() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

std::filesystem::path shared_path(const std::string& name) {
    const std::filesystem::path folder = program_path().parent_path();
    for (const auto& prefix : {folder, folder.parent_path()}) {
        std::filesystem::path path = prefix / "share" / "patience" / name;
        if (std::filesystem::exists(path)) return path;
    }
    throw Failure(
        fmt::format("cannot find share/patience/{} beside {}; install with 'cmake --install'", name, folder.string()));
}

}  // namespace patience
