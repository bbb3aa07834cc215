#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cluster/world.hpp"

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
    /// The `result` and `failed` messages so far. Waits up to `longest_wait` for the first.
    std::deque<Message> take_messages(std::chrono::microseconds longest_wait);

private:
    void work(Worker& worker);

    std::stop_source stopping_;
    Workers workers_;
    std::mutex mutex_;
    std::condition_variable_any task_added_;
    std::condition_variable message_added_;
    std::deque<Task> tasks_;
    std::deque<Message> messages_;

    std::vector<std::jthread> threads_;
};

/// A `failed` message for the exception.
Message failure_message(const std::exception& error);

}  // namespace patience::cluster
