#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cluster/world.hpp"
#include "core/clock.hpp"

namespace patience::cluster {

/// Called inside the farm, so that its errors are handled like any other.
using WorkerFactory = std::function<Workers(const std::stop_token&)>;

/// One rank's solving threads. They speak in messages, so that rank 0 treats its own like any others.
class WorkerPool {
public:
    /// Without a factory, it has no threads.
    explicit WorkerPool(const WorkerFactory& make_workers = {});
    /// Interrupts the tasks in hand, drops the others, and waits for the threads.
    ~WorkerPool() { stopping_.request_stop(); }

    std::size_t size() const { return workers_.size(); }
    void add(Task task);
    /// Until the next task comes, it gives work back almost at once.
    void share_soon() { is_asked_to_share_ = true; }
    /// The messages for rank 0 so far. Waits up to `longest_wait` for the first. Call it often, as it also takes back
    /// the work that a long task holds up.
    std::deque<Message> take_messages(std::chrono::microseconds longest_wait);

private:
    struct InHand {
        std::uint64_t key;
        Stopwatch since{};
    };

    void work(std::size_t thread);
    void take_back_work();

    std::stop_source stopping_;
    Workers workers_;
    std::mutex mutex_;
    std::condition_variable_any task_added_;
    std::condition_variable message_added_;
    std::deque<Task> tasks_;
    std::vector<std::optional<InHand>> in_hand_{workers_.size()};  ///< By thread.
    bool is_asked_to_share_ = false;
    std::deque<Message> messages_;

    std::vector<std::jthread> threads_;
};

/// A `failed` message for the exception.
Message failure_message(const std::exception& error);

}  // namespace patience::cluster
