#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "work/study.hpp"

namespace patience {

// The task farm: rank 0 holds a Planner, and every solving thread of every rank holds a Worker.

struct Task {
    std::uint64_t key = 0;  ///< Comes back with the result. Saved results are kept by key: a later one replaces.
    Bytes payload;
};

/// Who did a piece of work, and when. Timings are kept apart from answers, as they never repeat.
struct Timing {
    std::uint64_t mpi_rank = 0;
    double start = 0;  ///< Seconds since 1970.
    double seconds = 0;
};

/// What is saved of a result.
struct Record {
    std::uint64_t key;
    Timing timing;
    Bytes bytes;
};

/// How far a job has come, for the progress bar and `status`.
struct Progress {
    std::string unit;  ///< "ordering"
    std::uint64_t done = 0;
    std::uint64_t total = 0;
    Json counts = Json::object();  ///< So far: `total`, `won`, `lost` and `unknown`, where they apply.
};

/// Called on the thread that serves all the ranks, so each call must be brief.
class Planner {
public:
    virtual ~Planner() = default;

    /// A task for that rank, or nothing if the workers must wait for a result that is on its way. Each thread is given
    /// one task ahead of the one that it is solving.
    virtual std::optional<Task> next(int mpi_rank) = 0;
    /// Takes a result, in any order. When a job resumes, the saved results come through here before `next` is called,
    /// from no rank. Any of them may be missing, so each must be a fact that stands alone.
    virtual void fold(std::uint64_t key, ByteView result, std::optional<int> mpi_rank) = 0;
    /// What a resumed job needs of the result that has just been folded in; nothing if it needs none of it.
    virtual std::optional<Record> worth_saving(Record result) { return result; }
    /// Once this is true, the tasks still being solved are interrupted.
    virtual bool finished() const = 0;
    virtual Progress progress() const = 0;
};

class Worker {
public:
    virtual ~Worker() = default;
    virtual Bytes solve(const Task& task) = 0;

    /// Whether a task that waits in line for this worker can be given to another.
    virtual bool tasks_can_move() const { return false; }
    /// Called from another thread while a task takes long. It may return a result of its own, with what is done so far
    /// and what the worker now leaves to others.
    virtual std::optional<Bytes> cut_short() { return std::nullopt; }
};

using Workers = std::vector<std::unique_ptr<Worker>>;

class TreePlanner : public Planner {
public:
    /// The answer, once `finished`.
    virtual Tables tables() const = 0;
};

/// A study whose tasks depend on one another's results.
class TreeStudy : public Study {
public:
    virtual std::unique_ptr<TreePlanner> make_planner() const = 0;
    /// One rank's workers, one for each thread. They last for the whole run, and together keep to `limits.memory`.
    virtual Workers make_workers(int threads, const std::stop_token& stop) const = 0;
};

}  // namespace patience
