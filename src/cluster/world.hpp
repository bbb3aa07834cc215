#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "work/farm.hpp"

namespace patience::cluster {

/// All that ranks say to each other outside the level exchange. Rank 0 is at one end of each.
struct Message {
    enum class Kind : std::uint8_t {
        // From rank 0.
        briefing,  ///< Join a broadcast that says what the job is.
        task,      ///< `key` and `payload` are a Task.
        share,     ///< Some threads are idle, so give back all the work that can be given.
        stop,      ///< Drop all tasks, and answer `stopped`.
        dismiss,   ///< Leave MPI.
        // To rank 0.
        ready,         ///< `key` is the number of solving threads.
        result,        ///< The task's `key`, its result in `payload`, and its `timing`.
        early_result,  ///< The same, of a task that was cut short and has a `result` still to come.
        returned,      ///< A task that has waited too long in line.
        failed,        ///< `payload` is the text of an error.
        interrupted,   ///< This rank got a signal.
        stopped,       ///< This rank's last message of the farm.
    };

    Kind kind = Kind::stop;
    std::uint64_t key = 0;
    Bytes payload{};
    Timing timing{};
    int sender = 0;  ///< Filled in on arrival.

    template <typename Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& kind& key& payload& timing.start& timing.seconds;
    }
};

/// The ranks of a run, and the owner of MPI. Without a launcher there is one rank, and MPI is never started.
/// Only the thread that made it may use it (MPI_THREAD_FUNNELED).
class World {
public:
    /// A command that never shares its work has one rank, even under a launcher.
    enum class Ranks { as_launched, one };

    /// A request to `stop` on any rank ends the work of them all.
    explicit World(std::stop_token stop = {}, Ranks ranks = Ranks::as_launched);
    /// Rank 0 dismisses the others, whether it finished or failed, and they wait for that. An exception that
    /// unwinds any other rank is one that rank 0 cannot hear of, so it aborts the job.
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    int rank() const { return rank_; }
    int size() const { return size_; }
    bool leads() const { return rank_ == 0; }
    const std::stop_token& stop() const { return stop_; }

    /// Rank 0 tells the others what the job is.
    void brief(Bytes briefing);
    /// The others wait for that; nothing means that rank 0 has dismissed them.
    std::optional<Bytes> await_briefing();

    /// Returns at once; `poll` moves the message along.
    void send(int rank, const Message& message);
    std::optional<Message> poll();
    bool is_sending() const;

    /// Collective: gives `numbers[r]` to rank r, and returns the number that each rank gave here.
    std::vector<std::int64_t> trade_numbers(const std::vector<std::int64_t>& numbers);
    /// Collective: the same for bytes, whose sizes were traded first. An error here cannot be told to the other ranks,
    /// so it ends the process, and with it the job.
    std::vector<Bytes> trade_bytes(std::vector<Bytes> outgoing,
                                   const std::vector<std::int64_t>& incoming_sizes) noexcept;

private:
    struct Mpi;

    std::unique_ptr<Mpi> mpi_;
    std::stop_token stop_;
    int rank_ = 0;
    int size_ = 1;
    bool is_dismissed_ = false;
};

}  // namespace patience::cluster
