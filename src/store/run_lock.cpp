#include "store/run_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <optional>
#include <sstream>
#include <utility>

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

    static Holder of(const Bytes& line) {
        Holder holder;
        std::istringstream({line.begin(), line.end()}) >> holder.host >> holder.process >> holder.parent >>
            holder.heartbeat;
        return holder;
    }

    void write(const File& file) const {
        file.write(0, bytes_of(fmt::format("{:{}}\n", fmt::format("{} {} {} {:.3f}", host, process, parent, heartbeat),
                                           line_size - 1)));
    }

    bool is_here() const { return host == self().host; }
    double age() const { return seconds_since_1970() - heartbeat; }
};

/// Opens the file anew, which makes NFS fetch it. Nothing if there is none.
std::optional<Bytes> line_in(const Path& path) {
    const std::unique_ptr<File> file = File::open_if_there(path);
    return file ? std::optional(file->read(0, Holder::line_size)) : std::nullopt;
}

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

KernelLock kernel_lock_on(const Path& path) {
    const std::unique_ptr<File> file = File::open_if_there(path);
    return file ? use_kernel_lock(*file, F_OFD_GETLK) : KernelLock::free;
}

bool is_still_linked(const File& file, const Path& path) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(file.descriptor(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

void pause_briefly(const std::stop_token& stop) {
    throw_if_stopped(stop);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

/// How long the holder's line must stay the same before it is taken for dead; nothing if it is known to live.
std::optional<double> silence_of_death(const Holder& holder, KernelLock lock) {
    constexpr double seconds_to_write_a_line = 2;
    constexpr double seconds_to_flush_a_heartbeat = 3;
    if (holder.process == 0) return seconds_to_write_a_line;
    if (holder.age() > seconds_until_stale) return lock == KernelLock::taken ? seconds_to_flush_a_heartbeat : 0;
    if (lock == KernelLock::taken)
        return holder.is_here() ? std::nullopt : std::optional(seconds_until_stale - holder.age());
    const bool is_gone = holder.is_here() && (lock == KernelLock::free || !is_alive(holder.process));
    return is_gone ? 0 : seconds_of_silence_when_dead;
}

/// Watches the lock file until its holder is dead, and returns its line; or nothing, if the file goes first.
std::optional<Bytes> await_death(const Path& path, const Path& output, const std::stop_token& stop) {
    // A killed process can hold the lock for a moment, and ranks outlive a killed launcher by a second or two.
    constexpr double seconds_to_wait_for_the_dying = 8;
    std::optional<Bytes> line = line_in(path);
    Stopwatch silence;
    for (const Stopwatch waiting; line; pause_briefly(stop)) {
        const Holder holder = Holder::of(*line);
        const std::optional<double> fatal_silence = silence_of_death(holder, kernel_lock_on(path));
        if (fatal_silence && silence.seconds() >= *fatal_silence) break;

        const std::optional<Bytes> before = std::exchange(line, line_in(path));
        if (line != before) silence.restart();
        const bool has_beaten = line && line != before && Holder::of(*line).process == holder.process;
        const bool is_orphan = holder.is_here() && !is_alive(holder.parent);
        const bool has_waited = waiting.seconds() > seconds_to_wait_for_the_dying;
        if (has_beaten ? !is_orphan || has_waited : !fatal_silence && has_waited) {
            throw InputError({output.string()},
                             fmt::format("another run is writing it (process {} on {}); see 'patience status'",
                                         holder.process, holder.host));
        }
    }
    return line;
}

}  // namespace

RunLock::RunLock(const Path& path, const Path& output, const std::stop_token& stop) : path_(path), output_(output) {
    for (; !create(path); pause_briefly(stop)) {
        if (const std::optional<Bytes> dead_line = await_death(path, output, stop); dead_line && take_over(*dead_line))
            break;
    }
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

bool RunLock::create(const Path& name) {
    std::error_code ignored;
    std::filesystem::create_directory(name.parent_path(), ignored);
    file_ = File::create_anew(name);
    if (!file_) return false;
    use_kernel_lock(*file_, F_OFD_SETLK);
    Holder::self().write(*file_);
    file_->sync();
    return true;
}

/// Of the runs that find the holder dead, only one can create the successor, which then replaces the dead file.
bool RunLock::take_over(const Bytes& dead_line) {
    const Path successor = path_.string() + ".next";
    if (!create(successor)) {
        if (await_death(successor, output_, {})) ::unlink(successor.c_str());
        return false;
    }
    if (line_in(path_) == dead_line && std::rename(successor.c_str(), path_.c_str()) == 0) return true;
    ::unlink(successor.c_str());
    return false;
}

void RunLock::check() const {
    if (is_still_linked(*file_, path_)) return;
    throw Failure(
        fmt::format("this run has lost its lock on {}: another took over while it was suspended, or {} was removed",
                    output_.string(), path_.string()));
}

RunLock::~RunLock() {
    heartbeat_ = {};
    if (is_still_linked(*file_, path_)) ::unlink(path_.c_str());
}

bool RunLock::is_held(const Path& path) {
    const Holder holder = Holder::of(line_in(path).value_or(Bytes()));
    if (holder.process == 0 || holder.age() > seconds_until_stale) return false;
    const KernelLock lock = kernel_lock_on(path);
    if (lock == KernelLock::taken) return true;
    if (holder.is_here()) return lock == KernelLock::unsupported && is_alive(holder.process);
    return holder.age() < seconds_of_silence_when_dead;
}

}  // namespace patience::store
