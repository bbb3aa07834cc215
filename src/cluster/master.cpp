#include <fmt/format.h>

#include <exception>
#include <utility>

#include "cluster/backoff.hpp"
#include "cluster/task_farm.hpp"
#include "core/clock.hpp"
#include "core/stop.hpp"

namespace patience::cluster {
namespace {

/// In a job of more ranks than this, serving them is work enough for rank 0.
constexpr int most_ranks_for_a_solving_master = 32;

class Master {
public:
    Master(World& world, Planner& planner, const FarmEvents& events)
        : world_(world), planner_(planner), events_(events), ranks_(world.size()) {}

    void run(const WorkerFactory& make_workers) {
        std::exception_ptr error;
        try {
            pool_.emplace(world_.size() <= most_ranks_for_a_solving_master ? make_workers : WorkerFactory());
            enlist(0, pool_->size());
            serve();
        } catch (...) {
            error = std::current_exception();
        }
        stop_everyone();
        if (error) std::rethrow_exception(error);
    }

private:
    struct RankLoad {
        std::size_t threads = 0;
        std::size_t tasks = 0;
        /// Places in line that stay empty until the rank ends a task, as it gave back those that were there.
        std::size_t places_withheld = 0;
        bool was_asked_to_share = false;
    };

    void serve() {
        constexpr double seconds_between_ticks = 0.1;
        Backoff backoff;
        Stopwatch since_tick;
        for (bool was_busy = true; !planner_.finished();) {
            throw_if_stopped(world_.stop());
            if (was_busy) hand_out_tasks();
            if (planner_.finished()) break;
            if (under_way_ == 0 && !idle_threads_.empty())
                throw Failure("the job has no task left to do; this is a bug");
            if (since_tick.seconds() > seconds_between_ticks) {
                since_tick.restart();
                events_.on_tick();
                if (!idle_threads_.empty()) ask_to_share();
            }

            std::optional<Message> remote = world_.poll();
            const std::chrono::microseconds wait = world_.size() == 1 ? std::chrono::milliseconds(50) : backoff.next();
            std::deque<Message> messages = pool_->take_messages(remote ? wait.zero() : wait);
            if (remote) {
                messages.push_back(std::move(*remote));
                backoff.reset();
            }
            was_busy = !messages.empty();
            for (Message& message : messages) handle(std::move(message));
        }
    }

    void enlist(int rank, std::size_t threads) {
        ranks_[rank].threads = threads;
        idle_threads_.insert(idle_threads_.end(), threads, rank);
        places_in_line_.insert(places_in_line_.end(), threads, rank);
    }

    /// Idle threads come first: a task that waits in line while another thread has none is wasted time.
    void hand_out_tasks() {
        for (std::deque<int>* openings : {&idle_threads_, &places_in_line_}) {
            while (!openings->empty()) {
                const int rank = openings->front();
                std::optional<Task> task = next_task(rank);
                if (!task) return;
                ranks_[rank].was_asked_to_share = false;
                openings->pop_front();
                ++ranks_[rank].tasks;
                ++under_way_;
                if (rank == 0) {
                    pool_->add(std::move(*task));
                } else {
                    world_.send(rank, {Message::Kind::task, task->key, std::move(task->payload)});
                }
            }
        }
    }

    std::optional<Task> next_task(int rank) {
        if (returned_.empty()) return planner_.next(rank);
        Task task = std::move(returned_.front());
        returned_.pop_front();
        return task;
    }

    void ask_to_share() {
        for (int rank = 0; rank < world_.size(); ++rank) {
            if (ranks_[rank].tasks == 0 || std::exchange(ranks_[rank].was_asked_to_share, true)) continue;
            rank == 0 ? pool_->share_soon() : world_.send(rank, {Message::Kind::share});
        }
    }

    void count_task_as_gone(int rank, bool was_returned) {
        RankLoad& load = ranks_[rank];
        --under_way_;
        if (--load.tasks < load.threads) {
            idle_threads_.push_back(rank);
        } else {
            ++load.places_withheld;
        }
        if (!was_returned) places_in_line_.insert(places_in_line_.end(), std::exchange(load.places_withheld, 0), rank);
    }

    void handle(Message message) {
        const int rank = message.sender;
        if (message.kind == Message::Kind::interrupted) throw Interrupted();
        if (message.kind == Message::Kind::failed) {
            const std::string cause(message.payload.begin(), message.payload.end());
            throw Failure(world_.size() == 1 ? cause : fmt::format("rank {}: {}", rank, cause));
        }
        if (message.kind == Message::Kind::ready) return enlist(rank, message.key);

        const bool was_returned = message.kind == Message::Kind::returned;
        if (message.kind != Message::Kind::early_result) count_task_as_gone(rank, was_returned);
        if (was_returned) return returned_.push_back({message.key, std::move(message.payload)});
        if (planner_.finished()) return;
        message.timing.mpi_rank = rank;
        planner_.fold(message.key, message.payload, rank);
        if (std::optional<Record> record =
                planner_.worth_saving({message.key, message.timing, std::move(message.payload)}))
            events_.on_result(record->key, record->timing, std::move(record->bytes));
    }

    /// Takes in every message that is still on its way, so that none is left pending when MPI ends.
    void stop_everyone() {
        for (int rank = 1; rank < world_.size(); ++rank) world_.send(rank, {Message::Kind::stop});
        pool_.reset();
        Backoff backoff;
        for (int running = world_.size() - 1; running > 0;) {
            const std::optional<Message> message = world_.poll();
            if (!message) backoff.sleep();
            if (message && message->kind == Message::Kind::stopped) --running;
        }
    }

    World& world_;
    Planner& planner_;
    const FarmEvents& events_;
    std::optional<WorkerPool> pool_;
    std::vector<RankLoad> ranks_;
    std::deque<int> idle_threads_;    ///< A rank, once for each thread that has no task.
    std::deque<int> places_in_line_;  ///< A rank, once for each thread that has no task waiting.
    std::deque<Task> returned_;
    std::size_t under_way_ = 0;
};

}  // namespace

void lead_farm(World& world, Planner& planner, const WorkerFactory& make_workers, const FarmEvents& events) {
    Master(world, planner, events).run(make_workers);
}

}  // namespace patience::cluster
