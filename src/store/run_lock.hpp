#pragma once

#include <thread>

#include "store/file.hpp"

namespace patience::store {

/// Keeps a second live run off an output. The kernel's lock goes with its process, but on NFS and Lustre it may fail,
/// hold on one node only, or outlive a crashed node. So the right to run goes with creating the file, which is atomic
/// everywhere, and the holder writes a heartbeat into it, for which a newcomer watches.
class RunLock {
public:
    /// Throws an InputError, naming the holder, if a live run has the lock.
    RunLock(const Path& path, const Path& output, const std::stop_token& stop);
    ~RunLock();

    /// Throws a Failure if another run has taken over, as it may while this one is suspended.
    void check() const;

    /// Looks without taking the lock.
    static bool is_held(const Path& path);

private:
    bool create(const Path& name);
    bool take_over(const Bytes& dead_line);

    Path path_;
    Path output_;

    std::unique_ptr<File> file_;
    std::jthread heartbeat_;
};

}  // namespace patience::store
