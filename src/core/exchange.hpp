#pragma once

#include <functional>
#include <future>
#include <stop_token>
#include <vector>

#include "core/bytes.hpp"

namespace patience {

/// The MPI ranks, and the threads of this one, that work through a level together. As it is made, it is one thread
/// alone.
///
/// A collective call must be made by every rank, in the same order, on its main thread. If one rank fails, or gets a
/// signal, the next collective call throws on all the others.
struct Exchange {
    int mpi_rank = 0;
    int mpi_ranks = 1;
    int threads = 1;
    /// Collective: sends `outgoing[r]` (under 2 GiB) to rank r, and returns what each rank sent here.
    std::function<std::vector<Bytes>(std::vector<Bytes>)> trade = [](std::vector<Bytes> own) { return own; };
    std::stop_token stop{};

    /// Collective: every rank's `bytes`, by rank.
    std::vector<Bytes> gather_bytes(const Bytes& bytes) const { return trade(std::vector<Bytes>(mpi_ranks, bytes)); }

    /// Collective: every rank's `value`, by rank.
    template <typename Value>
    std::vector<Value> gather(const Value& value) const {
        std::vector<Value> values;
        for (const Bytes& message : gather_bytes(ByteWriter().put(value).take())) {
            values.push_back(ByteReader(message).get<Value>());
        }
        return values;
    }

    /// Calls `work` with the number of each thread, all at once.
    void on_each_thread(const std::function<void(int)>& work) const {
        std::vector<std::future<void>> others;
        for (int thread = 1; thread < threads; ++thread) others.push_back(std::async(std::launch::async, work, thread));
        work(0);
        for (auto& other : others) other.get();
    }
};

}  // namespace patience
