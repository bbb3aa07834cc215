#pragma once

#include "store/part.hpp"

namespace patience::run {

/// What an unfinished `verify` has checked, in a small file beside the results. It counts only for that very file,
/// unchanged, with the same options and the same program, so none can be sent along with a file to spare it a check.
class SavedCheck {
public:
    SavedCheck(const store::Path& results, const std::string& options);

    const store::Path& path() const { return path_; }
    std::optional<Bytes> read() const;
    /// False if it cannot be written, as beside a file that is somebody else's.
    bool write(ByteView progress) const;
    void remove() const;

private:
    store::Path path_;
    store::PartStamp stamp_;
};

}  // namespace patience::run
