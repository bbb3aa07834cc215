#include "cluster/worker_pool.hpp"

#include <algorithm>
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
        for (std::size_t thread = 0; thread < workers_.size(); ++thread)
            threads_.emplace_back(&WorkerPool::work, this, thread);
    } catch (const std::system_error& error) {
        stopping_.request_stop();
        throw Failure(std::string("cannot start the solving threads: ") + error.what());
    }
}

void WorkerPool::add(Task task) {
    is_asked_to_share_ = false;
    {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    task_added_.notify_one();
}

std::deque<Message> WorkerPool::take_messages(std::chrono::microseconds longest_wait) {
    std::unique_lock lock(mutex_);
    if (longest_wait.count() > 0) message_added_.wait_for(lock, longest_wait, [&] { return !messages_.empty(); });
    take_back_work();
    return std::exchange(messages_, {});
}

void WorkerPool::take_back_work() {
    // With two seconds between saves, a kill then loses under five seconds of finished work.
    const double longest = is_asked_to_share_ ? 0.05 : 2;
    std::size_t held_up = 0;
    for (std::size_t thread = 0; thread < workers_.size(); ++thread) {
        const std::optional<InHand>& task = in_hand_[thread];
        if (!task || task->since.seconds() < longest) continue;
        ++held_up;
        if (std::optional<Bytes> result = workers_[thread]->cut_short())
            messages_.push_back({Message::Kind::early_result, task->key, std::move(*result)});
    }
    if (held_up == 0 || !workers_.front()->tasks_can_move()) return;
    const auto idle = static_cast<std::size_t>(std::ranges::count_if(in_hand_, std::logical_not()));
    for (; tasks_.size() > (is_asked_to_share_ ? idle : workers_.size() - held_up + idle); tasks_.pop_back())
        messages_.push_back({Message::Kind::returned, tasks_.back().key, std::move(tasks_.back().payload)});
}

void WorkerPool::work(std::size_t thread) {
    std::unique_lock lock(mutex_);
    while (true) {
        task_added_.wait(lock, stopping_.get_token(), [&] { return !tasks_.empty(); });
        if (stopping_.stop_requested()) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        in_hand_[thread] = InHand{task.key};
        lock.unlock();

        Message message{Message::Kind::result, task.key};
        message.timing.start = seconds_since_1970();
        const Stopwatch solving;
        try {
            message.payload = workers_[thread]->solve(task);
            message.timing.seconds = solving.seconds();
        } catch (const Interrupted&) {
            return;
        } catch (const std::exception& error) {
            message = failure_message(error);
        }

        lock.lock();
        in_hand_[thread].reset();
        messages_.push_back(std::move(message));
        message_added_.notify_one();
    }
}

}  // namespace patience::cluster
