#pragma once

#include <optional>
#include <string>
#include <thread>

#include "store/file.hpp"

namespace patience::store {

/// Keeps a second live run off an output. The kernel's lock goes with its process, so a dead run never blocks. On NFS
/// and Lustre that lock may fail or hold on one node only, so the holder also writes a heartbeat into the file, and a
/// newcomer from another node watches for it.
class RunLock {
public:
    /// Throws an InputError, naming the holder, if a live run has the lock.
    RunLock(const Path& path, const Path& output, const std::stop_token& stop);
    ~RunLock();

    /// Looks without taking the lock.
    static bool is_held(const Path& path);

private:
    void acquire(const Path& path, const Path& output, const std::stop_token& stop);

    std::optional<File> file_;
    std::jthread heartbeat_;
};

}  // namespace patience::store
