#pragma once

#include <vector>

#include "store/appender.hpp"
#include "sweep/chunk.hpp"
#include "sweep/chunking.hpp"
#include "work/checked_job.hpp"
#include "work/farm.hpp"

namespace patience::store {

/// Writes the parts that every results file has: the job, its provenance and the timings.
class ResultsWriter {
public:
    ResultsWriter(const Path& path, const CheckedJob& job, const Chunking& chunking,
                  Hdf5File::Mode mode = Hdf5File::Mode::create);

    void add_timing(const Timing& timing);
    /// A study's answer.
    void write_tables(const Tables& tables);
    void close();

protected:
    Hdf5File& file() { return file_; }
    void write_values(const std::string& name, const Values& values);

private:
    Hdf5File file_;
    Appender ranks_;
    Appender starts_;
    Appender durations_;
};

/// Takes a sweep's chunks in order. Its memory does not grow with them.
class SweepWriter : private ResultsWriter {
public:
    /// `library` is the one that solved every unit, or empty. With `paused`, it goes on with a file that `pause`
    /// closed.
    SweepWriter(const Path& path, const CheckedJob& job, const Chunking& chunking, const std::string& library,
                const std::optional<Bytes>& paused = {});

    using ResultsWriter::add_timing;
    void add(const PackedChunk& chunk);
    std::uint64_t next_chunk() const { return next_chunk_; }
    /// Closes the file unfinished, and returns what it takes to go on.
    Bytes pause();
    /// Throws unless every chunk was added.
    void close();

private:
    void add_summary(const ChunkSummary& summary);
    void close_datasets();

    Chunking chunking_;
    std::vector<Column> game_columns_;
    std::uint64_t next_chunk_;
    Tally tally_;
    std::vector<Appender> columns_;
    Appender witnesses_;
    std::vector<Appender> summaries_;
};

}  // namespace patience::store
