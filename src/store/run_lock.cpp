#include "store/run_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <sstream>

#include "core/clock.hpp"
#include "core/stop.hpp"

namespace patience::store {
namespace {

constexpr std::chrono::milliseconds heartbeat_interval{200};
/// Other nodes see a heartbeat only once it is flushed.
constexpr int heartbeats_between_flushes = 10;
constexpr double seconds_of_silence_when_dead = 15;
/// Beyond this age a heartbeat is stale, even if the nodes' clocks differ.
constexpr double seconds_until_stale = 120;

/// Noted before main, as a launcher can be killed before the lock is taken.
const pid_t first_parent = ::getppid();

/// The lock file's one line.
struct Holder {
    static constexpr std::size_t line_size = 200;

    std::string host;
    pid_t process = 0;
    pid_t parent = 0;
    double heartbeat = 0;

    static Holder self() {
        std::array<char, 128> name{};
        ::gethostname(name.data(), name.size() - 1);
        return {name.data(), ::getpid(), first_parent, seconds_since_1970()};
    }

    /// Opens the file anew, which makes NFS fetch it.
    static Holder read(const Path& path) {
        Holder holder;
        try {
            const Bytes line = File(path, O_RDONLY).read(0, line_size);
            std::istringstream({line.begin(), line.end()}) >> holder.host >> holder.process >> holder.parent >>
                holder.heartbeat;
        } catch (const Failure&) {
            return {};
        }
        return holder;
    }

    void write(const File& file) const {
        file.write(0, bytes_of(fmt::format("{:{}}\n", fmt::format("{} {} {} {:.3f}", host, process, parent, heartbeat),
                                           line_size - 1)));
    }

    bool is_here() const { return host == self().host; }
    double age() const { return seconds_since_1970() - heartbeat; }
};

bool is_alive(pid_t process) {
    return process > 0 && (::kill(process, 0) == 0 || errno == EPERM);
}

enum class KernelLock { free, taken, unsupported };

/// A lock of the open file, not of the process: closing another descriptor of the same file does not drop it.
KernelLock use_kernel_lock(const File& file, int command) {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    if (::fcntl(file.descriptor(), command, &lock) != 0) {
        return errno == EAGAIN || errno == EACCES ? KernelLock::taken : KernelLock::unsupported;
    }
    return command == F_OFD_GETLK && lock.l_type != F_UNLCK ? KernelLock::taken : KernelLock::free;
}

bool is_still_linked(const File& file) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(file.descriptor(), &opened) == 0 && ::stat(file.path().c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

void pause_briefly(const std::stop_token& stop) {
    throw_if_stopped(stop);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

/// For a holder that the kernel's lock says nothing about.
bool shows_life(const Holder& holder, const Path& path, const std::stop_token& stop) {
    if (holder.process == 0 || holder.age() > seconds_until_stale) return false;
    if (holder.is_here() && !is_alive(holder.process)) return false;
    for (const Stopwatch watching; watching.seconds() < seconds_of_silence_when_dead; pause_briefly(stop)) {
        const Holder now = Holder::read(path);
        if (now.heartbeat != holder.heartbeat) return now.process != 0;
    }
    return false;
}

}  // namespace

RunLock::RunLock(const Path& path, const Path& output, const std::stop_token& stop) {
    acquire(path, output, stop);
    Holder::self().write(*file_);
    heartbeat_ = std::jthread([this, holder = Holder::self()](const std::stop_token& released) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        int beats = 0;
        while (!std::condition_variable_any().wait_for(lock, released, heartbeat_interval,
                                                       [&] { return released.stop_requested(); })) {
            try {
                holder.heartbeat = seconds_since_1970();
                holder.write(*file_);
                if (++beats % heartbeats_between_flushes == 0) file_->sync();
            } catch (const Failure&) {
                continue;  // The run's own writes will meet the same error, and report it.
            }
        }
    });
}

void RunLock::acquire(const Path& path, const Path& output, const std::stop_token& stop) {
    constexpr double seconds_to_wait_for_the_dying = 8;
    Holder first_seen;
    for (const Stopwatch waiting;; pause_briefly(stop)) {
        std::error_code ignored;
        std::filesystem::create_directory(path.parent_path(), ignored);
        file_.emplace(path, O_RDWR | O_CREAT);
        const KernelLock lock = use_kernel_lock(*file_, F_OFD_SETLK);
        if (!is_still_linked(*file_)) continue;

        const Holder holder = Holder::read(path);
        if (lock == KernelLock::taken) {
            // A killed process can hold the lock for a moment, and ranks outlive a killed launcher by a second or two.
            if (holder.process != first_seen.process) first_seen = holder;
            const bool is_orphan = holder.is_here() && !is_alive(holder.parent);
            const bool is_healthy = holder.heartbeat != first_seen.heartbeat && !is_orphan;
            if (!is_healthy && waiting.seconds() < seconds_to_wait_for_the_dying) continue;
        } else if ((lock == KernelLock::free && holder.is_here()) || !shows_life(holder, path, stop)) {
            return;
        }
        throw InputError({output.string()},
                         fmt::format("another run is writing it (process {} on {}); see 'patience status'",
                                     holder.process, holder.host));
    }
}

RunLock::~RunLock() {
    heartbeat_ = {};
    if (is_still_linked(*file_)) ::unlink(file_->path().c_str());
}

bool RunLock::is_held(const Path& path) {
    const Holder holder = Holder::read(path);
    if (holder.process == 0) return false;
    try {
        const KernelLock lock = use_kernel_lock(File(path, O_RDONLY), F_OFD_GETLK);
        if (lock == KernelLock::taken) return true;
        if (holder.is_here()) return lock == KernelLock::unsupported && is_alive(holder.process);
    } catch (const Failure&) {
        return false;
    }
    return holder.age() < seconds_of_silence_when_dead;
}

}  // namespace patience::store
