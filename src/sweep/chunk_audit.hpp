#pragma once

#include <shared_mutex>
#include <string>
#include <vector>

#include "sweep/sweep_worker.hpp"

namespace patience {

struct ChunkAudit {
    static constexpr std::size_t most_faults = 20;

    std::uint64_t units = 0;  ///< Of the part that is being checked.
    std::uint64_t wins_replayed = 0;
    std::uint64_t losses_reproved = 0;
    std::uint64_t unknowns_solved_again = 0;
    /// Units whose node count, or whose being unknown, did not repeat, where another solver, library or budget can
    /// explain that.
    std::uint64_t nodes_not_repeated = 0;
    std::uint64_t unknowns_decided = 0;
    /// Units whose columns were not repeated: the budget did not decide them again, or another solver saw other values.
    std::uint64_t columns_unconfirmed = 0;
    std::uint64_t moves_not_repeated = 0;    ///< Games that another version of the player played,
    std::uint64_t unknowns_passed_over = 0;  ///< and those of them that it did not win and that were not played again.
    /// A row is missing or extra, so every later chunk is out of step and its faults say nothing new.
    bool rows_shifted = false;
    std::vector<std::uint64_t> unproved;  ///< Losses that were too hard for the limits.
    std::vector<std::string> faults;

    std::uint64_t unchecked() const {
        return units - wins_replayed - losses_reproved - unknowns_solved_again - unknowns_passed_over;
    }
};

struct AuditTerms {
    const CheckedJob& job;
    const CheckedJob& checking;  ///< The same job, with the limits that the second search has.
    bool strict;
    bool has_same_library;  ///< As the program that solved the units.
    std::uint64_t memory;   ///< For each thread.
    /// The units to check, by their places in the job; null for all. A chunk that has any is checked for damage as a
    /// whole.
    std::shared_ptr<const IdSet> part;
    /// Held by all the threads of a rank that keep to their shares of its memory, or by one that takes it all.
    std::shared_ptr<std::shared_mutex> sharing = std::make_shared<std::shared_mutex>();
};

/// Checks what the file has as its chunk of that index.
ChunkAudit audit_chunk(const AuditTerms& terms, Solver& solver, Checker& checker, const Chunking& chunking,
                       std::uint64_t index, Chunk chunk);

}  // namespace patience
