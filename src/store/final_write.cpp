#include "store/final_write.hpp"

#include <fcntl.h>

#include "core/stop.hpp"

namespace patience::store {
namespace {

Path bookmark_path(const ProgressFolder& folder) {
    return folder.path() / "paused.part";
}

std::optional<Bytes> bookmark_in(const ProgressFolder& folder, PartStamp stamp) {
    if (!std::filesystem::exists(folder.paused_path()) || !std::filesystem::exists(bookmark_path(folder)))
        return std::nullopt;
    try {
        const PartReader part(bookmark_path(folder));
        return part.stamp() == stamp ? std::optional(part.payload()) : std::nullopt;
    } catch (const DamagedPart&) {
        return std::nullopt;
    }
}

}  // namespace

FinalWrite::FinalWrite(const ProgressFolder& folder, PartStamp stamp, Path draft, const CheckedJob& job,
                       const Chunking& chunking, const std::string& library)
    : folder_(folder), stamp_(stamp), draft_(std::move(draft)) {
    const std::optional<Bytes> bookmark = bookmark_in(folder, stamp);
    if (bookmark) {
        // Under the draft's name, it is thrown away if this run is killed while it is open.
        std::filesystem::rename(folder.paused_path(), draft_);
        File(folder.path(), O_RDONLY).sync();
    }
    std::filesystem::remove(folder.paused_path());
    writer_ = std::make_unique<SweepWriter>(draft_, job, chunking, library, bookmark);
}

bool FinalWrite::is_under_way(const ProgressFolder& folder, PartStamp stamp) {
    return bookmark_in(folder, stamp).has_value();
}

void FinalWrite::pause_if_stopped(const std::stop_token& stop, const std::function<void()>& on_pause) {
    if (!stop.stop_requested()) return;
    write_small_part(bookmark_path(folder_), stamp_, writer().pause());
    Draft(folder_.paused_path(), draft_).publish();
    if (on_pause) on_pause();
    throw Interrupted();
}

}  // namespace patience::store
