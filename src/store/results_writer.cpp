#include "store/results_writer.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>

#include "core/version.hpp"
#include "store/layout.hpp"

namespace patience::store {
namespace {

constexpr std::uint64_t small_page_rows = 1024;

std::uint64_t small_page_for(std::uint64_t rows) {
    return std::clamp<std::uint64_t>(rows, 1, small_page_rows);
}

/// Strings of one length compress, which those of variable length do not.
void write_texts(Hdf5File& file, const std::string& name, const auto& texts) {
    std::size_t length = 1;
    for (std::size_t row = 0; row < texts.size(); ++row) length = std::max(length, texts[row].size());
    Appender dataset(file, name, {Element::Kind::text, length}, small_page_for(texts.size()));
    for (std::size_t row = 0; row < texts.size(); ++row) {
        std::string text = texts[row];
        text.resize(length);
        dataset.append(bytes_of(text));
    }
    dataset.close();
}

/// When every row is kept, a chunk of work is one page, and its compressed columns go into the file untouched.
std::uint64_t results_page_rows(const CheckedJob& job, const Chunking& chunking) {
    const bool chunks_fill_pages = job.keep() != Keep::exceptions && chunking.units_per_chunk >= small_page_rows;
    return chunks_fill_pages ? chunking.units_per_chunk : std::clamp<std::uint64_t>(chunking.units(), 1, 16'384);
}

}  // namespace

ResultsWriter::ResultsWriter(const Path& path, const CheckedJob& job, const Chunking& chunking, Hdf5File::Mode mode)
    : file_(path, mode),
      ranks_(file_, tasks_group + std::string("rank"), count_element, small_page_rows),
      starts_(file_, tasks_group + std::string("start"), Element::of<double>(), small_page_rows),
      durations_(file_, tasks_group + std::string("seconds"), Element::of<double>(), small_page_rows) {
    if (mode == Hdf5File::Mode::append) return;
    const StoredJob stored = job.stored();
    file_.set_text("format", "patience");
    file_.set_number("format_version", format_version_for(chunking, needs_format_3(job)));
    file_.set_text("job", stored.text);
    file_.set_number("job_checksum", job_checksum(stored));
    file_.set_flag("complete", chunking.shard.is_whole());
    file_.set_text("version", std::string(program_version()));
    file_.set_text("commit", std::string(program_commit()));
    file_.set_number("solver_version", job.solver_version());
    file_.set_text("created", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))));
    file_.set_text("notes", fmt::format("{}", fmt::join(job.notes(), "\n")));
    if (!stored.deals.empty()) write_texts(file_, deals_dataset, stored.deals);
}

void ResultsWriter::add_timing(const Timing& timing) {
    ranks_.append_value(timing.mpi_rank);
    starts_.append_value(timing.start);
    durations_.append_value(timing.seconds);
}

void ResultsWriter::write_tables(const Tables& tables) {
    file_.set_number("tables_checksum", tables_checksum(tables));
    for (const auto& [name, values] : tables) write_values(name, values);
}

void ResultsWriter::write_values(const std::string& name, const Values& values) {
    const auto write = [&]<typename Value>(const std::vector<Value>& list) {
        if constexpr (std::is_same_v<Value, std::string>) {
            write_texts(file_, name, list);
        } else {
            Appender dataset(file_, name, Element::of<Value>(), small_page_for(list.size()));
            dataset.append(bytes_of(list));
            dataset.close();
        }
    };
    std::visit(write, values);
}

void ResultsWriter::close() {
    for (Appender* dataset : {&ranks_, &starts_, &durations_}) dataset->close();
    file_.close();
}

SweepWriter::SweepWriter(const Path& path, const CheckedJob& job, const Chunking& chunking, const std::string& library,
                         const std::optional<Bytes>& paused)
    : ResultsWriter(path, job, chunking, paused ? Hdf5File::Mode::append : Hdf5File::Mode::create),
      chunking_(chunking),
      game_columns_(job.sweep().columns),
      next_chunk_(chunking.begin()),
      tally_(game_columns_),
      witnesses_(file(), witness_dataset, Element::of<std::uint8_t>(), PackedChunk::witness_page_size) {
    if (paused) {
        const ChunkSummary so_far = PackedChunk::decode(*paused).summary;
        next_chunk_ = so_far.index;
        tally_ = so_far.tally;
    } else {
        file().set_text("unit", job.sweep().units->name());
        file().set_number("job_units", chunking.job_units);
        file().set_number("units_per_chunk", chunking.units_per_chunk);
        file().set_number("shard_index", chunking.shard.index);
        file().set_number("shard_count", chunking.shard.count);
        if (!library.empty()) file().set_text("solver_library", library);
        for (const auto& [name, field] : piece_datasets) {
            std::vector<std::uint64_t> values;
            for (const Piece& piece : chunking.pieces) values.push_back(piece.*field);
            if (!values.empty()) write_values(name, values);
        }
    }
    for (const ResultsColumn& column : results_columns(job.sweep())) {
        columns_.emplace_back(file(), column.name, column.element, results_page_rows(job, chunking));
    }
    // In the order in which add_summary fills them.
    const auto add_dataset = [&](std::string_view name, std::uint64_t width = 0) {
        summaries_.emplace_back(file(), fmt::format("chunks/{}", name), count_element, small_page_rows / 4, width);
    };
    for (const char* name : {"first_row", "witness_start", "nodes"}) add_dataset(name);
    for (const auto& field : chunk_fields) add_dataset(field.first);
    for (const Verdict verdict : all_verdicts) add_dataset(name_of(verdict));
    for (const Column& column : game_columns_) add_dataset(column.name, column.largest + 1);
}

void SweepWriter::add_summary(const ChunkSummary& summary) {
    auto dataset = summaries_.begin();
    for (const std::uint64_t value : {columns_.front().rows(), witnesses_.rows(), summary.tally.nodes}) {
        (dataset++)->append_value(value);
    }
    for (const auto& field : chunk_fields) (dataset++)->append_value(summary.*field.second);
    for (const Verdict verdict : all_verdicts) (dataset++)->append_value(summary.tally.of(verdict));
    for (const auto& histogram : summary.tally.histograms) (dataset++)->append(bytes_of(histogram));
}

void SweepWriter::add(const PackedChunk& chunk) {
    if (chunk.summary.index != next_chunk_ || chunk.columns.size() != columns_.size()) {
        throw Failure(fmt::format("chunk {} is missing from the saved progress", next_chunk_));
    }
    ++next_chunk_;
    tally_.add(chunk.summary.tally);
    // Many witnesses are worth a gap before them: their pages then need no compressing again.
    if (chunk.witness_pages.size() > 4) witnesses_.pad();
    add_summary(chunk.summary);
    for (std::size_t column = 0; column < columns_.size(); ++column) columns_[column].append(chunk.columns[column]);
    for (const Page& page : chunk.witness_pages) witnesses_.append(page);
}

void SweepWriter::close() {
    if (next_chunk_ != chunking_.end())
        throw Failure(fmt::format("chunk {} is missing from the saved progress", next_chunk_));
    file().write_scalar("totals/total", tally_.units());
    file().write_scalar("totals/nodes", tally_.nodes);
    for (const Verdict verdict : all_verdicts)
        file().write_scalar(fmt::format("totals/{}", name_of(verdict)), tally_.of(verdict));
    for (std::size_t column = 0; column < game_columns_.size(); ++column) {
        const auto& histogram = tally_.histograms[column];
        summaries_.emplace_back(file(), "totals/" + game_columns_[column].name, count_element, histogram.size())
            .append(bytes_of(histogram));
    }
    close_datasets();
}

Bytes SweepWriter::pause() {
    close_datasets();
    return PackedChunk{{.index = next_chunk_, .tally = tally_}, {}, {}}.encode();
}

void SweepWriter::close_datasets() {
    for (Appender& dataset : columns_) dataset.close();
    for (Appender& dataset : summaries_) dataset.close();
    witnesses_.close();
    ResultsWriter::close();
}

}  // namespace patience::store
