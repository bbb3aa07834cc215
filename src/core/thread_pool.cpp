#include "core/thread_pool.hpp"

namespace patience {

ThreadPool::ThreadPool(int threads) : barrier_(threads) {
    for (int thread = 1; thread < threads; ++thread) {
        others_.emplace_back([this, thread] {
            for (barrier_.arrive_and_wait(); task_ != nullptr; barrier_.arrive_and_wait()) take_tasks(thread);
        });
    }
}

ThreadPool::~ThreadPool() {
    task_ = nullptr;
    barrier_.arrive_and_wait();
}

void ThreadPool::run(std::size_t count, const Task& task) {
    task_ = &task;
    count_ = count;
    next_ = 0;
    barrier_.arrive_and_wait();
    take_tasks(0);
}

void ThreadPool::take_tasks(int thread) {
    for (std::size_t number = next_++; number < count_; number = next_++) (*task_)(number, thread);
    barrier_.arrive_and_wait();
}

}  // namespace patience
