#include "run/saved_check.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "core/hash.hpp"
#include "core/version.hpp"

namespace patience::run {

SavedCheck::SavedCheck(const store::Path& results, const std::string& options)
    : path_(fmt::format("{}.verifying-{:08x}", results.string(), fingerprint_of(options) >> 32)) {
    struct stat status {};
    if (::stat(results.c_str(), &status) != 0) store::fail_to("read", results);
    stamp_.job_fingerprint =
        fingerprint_of(fmt::format("{} {} {} {} {} {} {}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                                   status.st_ctim.tv_nsec, program_version(), program_commit(), options));
}

std::optional<Bytes> SavedCheck::read() const {
    try {
        const store::PartReader part(path_);
        return part.stamp() == stamp_ && !part.at_end() ? std::optional(part.payload()) : std::nullopt;
    } catch (const Failure&) {
        return std::nullopt;
    }
}

bool SavedCheck::write(ByteView progress) const {
    try {
        store::write_small_part(path_, stamp_, progress);
        return true;
    } catch (const Failure&) {
        return false;
    }
}

void SavedCheck::remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

}  // namespace patience::run
