#include "cluster/worker_pool.hpp"

#include <utility>

#include "core/clock.hpp"
#include "core/stop.hpp"

namespace patience::cluster {

Message failure_message(const std::exception& error) {
    const std::string_view text = cause_of(error);
    return {Message::Kind::failed, 0, Bytes(text.begin(), text.end())};
}

WorkerPool::WorkerPool(const WorkerFactory& make_workers)
    : workers_(make_workers ? make_workers(stopping_.get_token()) : Workers()) {
    try {
        for (const auto& worker : workers_) threads_.emplace_back(&WorkerPool::work, this, std::ref(*worker));
    } catch (const std::system_error& error) {
        stopping_.request_stop();
        throw Failure(std::string("cannot start the solving threads: ") + error.what());
    }
}

void WorkerPool::add(Task task) {
    {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    task_added_.notify_one();
}

std::deque<Message> WorkerPool::take_messages(std::chrono::microseconds longest_wait) {
    std::unique_lock lock(mutex_);
    if (longest_wait.count() > 0) message_added_.wait_for(lock, longest_wait, [&] { return !messages_.empty(); });
    return std::exchange(messages_, {});
}

void WorkerPool::work(Worker& worker) {
    std::unique_lock lock(mutex_);
    while (true) {
        task_added_.wait(lock, stopping_.get_token(), [&] { return !tasks_.empty(); });
        if (stopping_.stop_requested()) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();

        Message message{Message::Kind::result, task.key};
        message.timing.start = seconds_since_1970();
        const Stopwatch solving;
        try {
            message.payload = worker.solve(task);
            message.timing.seconds = solving.seconds();
        } catch (const Interrupted&) {
            return;
        } catch (const std::exception& error) {
            message = failure_message(error);
        }

        lock.lock();
        messages_.push_back(std::move(message));
        message_added_.notify_one();
    }
}

}  // namespace patience::cluster
