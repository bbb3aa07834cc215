#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

namespace patience {

/// Threads that share out many short lists of tasks, for which starting threads each time would cost too much.
class ThreadPool {
public:
    /// The caller's thread is one of them.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    using Task = std::function<void(std::size_t number, int thread)>;

    /// Calls `task`, which must not throw, with each number below `count`, and waits for all.
    void run(std::size_t count, const Task& task);

    int size() const { return static_cast<int>(others_.size()) + 1; }

private:
    void take_tasks(int thread);

    const Task* task_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::barrier<> barrier_;
    std::vector<std::jthread> others_;
};

}  // namespace patience
