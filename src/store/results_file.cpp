#include "store/results_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "store/grid_folder.hpp"
#include "store/layout.hpp"
#include "store/progress_folder.hpp"
#include "sweep/precision.hpp"

namespace patience::store {
namespace {

constexpr std::uint64_t rows_at_a_time = 1024;

const Path& existing(const Path& path) {
    std::error_code absent;
    if (GridFolder::is_at(path))
        throw InputError({path.string()}, "is the folder of a grid: name one of its files, or use 'patience compare'");
    if (std::filesystem::is_directory(path, absent))
        throw InputError({path.string()}, "is a folder, not a results file");
    if (std::filesystem::exists(path, absent)) return path;
    if (ProgressFolder(path).heading()) {
        throw Failure(path.string() +
                      " is not finished: see 'patience status', or repeat its 'patience run' to resume");
    }
    throw InputError({path.string()}, "there is no such file");
}

}  // namespace

ResultsFile::ResultsFile(const Path& path, Games games, std::optional<Path> snapshot_of)
    : file_(existing(path), Hdf5File::Mode::read), snapshot_of_(std::move(snapshot_of)) {
    const auto version = file_.number("format_version");
    const auto job_text = file_.text("job");
    if (version && (job_text || file_.text("format") == "patience")) check_format_version(*version, path);
    if (!version || !job_text) throw Failure(path.string() + " is not a patience results file: it has no job");
    stored_.text = *job_text;
    if (stored_.text.find("\n[deals]\n") != std::string::npos) {
        constexpr std::uint64_t at_a_time = 4096;
        const Dataset& deals = dataset(deals_dataset);
        for (std::uint64_t first = 0; first < deals.rows(); first += at_a_time) {
            for (const std::string& deal : deals.read_texts(first, at_a_time)) stored_.deals.push_back(deal);
        }
    }
    job_.emplace(stored_, path.string(), games);
    const std::uint64_t units = Chunking::of(*job_).job_units;
    if (units == 0) return;

    chunking_ = {
        attribute("job_units"), attribute("units_per_chunk"), {attribute("shard_index"), attribute("shard_count")}};
    if (chunking_.job_units != units || chunking_.units_per_chunk == 0 ||
        chunking_.shard.index >= chunking_.shard.count || chunking_.shard.count > Shard::most) {
        fail("its job does not fit its other attributes");
    }
    if (*version == 2 || (*version > 2 && std::ranges::count(file_.dataset_names(), piece_datasets[0].first) > 0))
        read_pieces();
}

void ResultsFile::read_pieces() {
    std::vector<Piece>& pieces = chunking_.pieces;
    constexpr std::uint64_t most_pieces = 1 << 24;
    pieces.resize(std::min(dataset(piece_datasets[0].first).rows(), most_pieces));
    for (const auto& [name, field] : piece_datasets) {
        const auto values = dataset(name).read<std::uint64_t>(0, pieces.size() + 1);
        if (values.size() != pieces.size()) fail(fmt::format("/{} has the wrong length", name));
        for (std::size_t row = 0; row < pieces.size(); ++row) pieces[row].*field = values[row];
    }
    if (snapshot_of_) return;
    std::uint64_t end = 0;
    for (const Piece& piece : pieces) {
        if (piece.first_unit != end || piece.units == 0 || piece.units > chunking_.job_units - end ||
            piece.units_per_chunk == 0 || piece.units_per_chunk > Sweep::most_units_per_chunk)
            fail("/pieces does not fit its job");
        end = piece.end();
    }
    if (end == 0 || (end < chunking_.job_units && !job_->sweep().units->precision()))
        fail("/pieces leaves out some of its job");
}

void ResultsFile::fail(const std::string& cause) const {
    throw Failure(fmt::format("{} is damaged: {}", path().string(), cause));
}

std::uint64_t ResultsFile::attribute(const std::string& name) const {
    const auto value = file_.number(name);
    if (!value) fail(fmt::format("it has no attribute '{}'", name));
    return *value;
}

const Dataset& ResultsFile::dataset(const std::string& name) const {
    const auto found = open_datasets_.find(name);
    return found != open_datasets_.end() ? found->second : open_datasets_.emplace(name, file_.open(name)).first->second;
}

const Dataset& ResultsFile::full_column(const std::string& name) const {
    const Dataset& column = dataset("results/" + name);
    if (column.rows() != row_count() || column.width() != 1)
        fail(fmt::format("/results/{} has the wrong length", name));
    return column;
}

void ResultsFile::for_each_timing(const std::function<void(const Timing&)>& visit) const {
    const std::string group = tasks_group;
    for (std::uint64_t first = 0; first < dataset(group + "rank").rows(); first += rows_at_a_time) {
        const auto ranks = dataset(group + "rank").read<std::uint64_t>(first, rows_at_a_time);
        const auto starts = dataset(group + "start").read<double>(first, rows_at_a_time);
        const auto seconds = dataset(group + "seconds").read<double>(first, rows_at_a_time);
        if (starts.size() != ranks.size() || seconds.size() != ranks.size()) fail("its timings differ in length");
        for (std::size_t row = 0; row < ranks.size(); ++row) visit({ranks[row], starts[row], seconds[row]});
    }
}

Tables ResultsFile::tables() const {
    Tables tables;
    for (const std::string& name : file_.dataset_names()) {
        if (name.starts_with(tasks_group)) continue;
        const Dataset values = file_.open(name);
        const Element element = values.element();
        tables[name] = element.kind == Element::Kind::text   ? Values(values.read_texts())
                       : element.kind == Element::Kind::real ? Values(values.read<double>())
                       : element.size == 1                   ? Values(values.read<std::uint8_t>())
                                                             : Values(values.read<std::uint64_t>());
    }
    return tables;
}

Tally ResultsFile::totals() const {
    const auto values = [&](std::string_view name, std::size_t expected) {
        auto found = dataset(fmt::format("totals/{}", name)).read<std::uint64_t>(0, expected + 1);
        if (found.size() != expected) fail(fmt::format("/totals/{} has the wrong length", name));
        return found;
    };
    Tally tally;
    for (const Verdict verdict : all_verdicts)
        tally.verdicts[static_cast<std::size_t>(verdict)] = values(name_of(verdict), 1)[0];
    tally.nodes = values("nodes", 1)[0];
    for (const Column& column : job_->sweep().columns)
        tally.histograms.push_back(values(column.name, column.largest + 1));
    if (tally.units() != values("total", 1)[0] || tally.units() != chunking_.units()) {
        fail("its totals do not add up to the units of its job");
    }
    return tally;
}

std::uint64_t ResultsFile::first_at_least(const std::string& name, std::uint64_t value) const {
    const Dataset& ascending = dataset(name);
    std::uint64_t low = 0;
    for (std::uint64_t high = ascending.rows(); low < high;) {
        const std::uint64_t middle = low + (high - low) / 2;
        if (ascending.read<std::uint64_t>(middle, 1).front() < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

std::optional<std::uint64_t> ResultsFile::chunk_for(std::uint64_t id) const {
    const std::uint64_t index = chunking_.begin() + first_at_least("chunks/last_id", id);
    return index < chunking_.end() ? std::optional(index) : std::nullopt;
}

std::vector<ChunkSummary> ResultsFile::summaries(std::uint64_t first, std::uint64_t count) const {
    count = std::min(count, chunking_.chunks() - first);
    std::vector<ChunkSummary> summaries(count);
    const auto fill = [&](std::string_view name, std::uint64_t width, const auto& assign) {
        const auto values = dataset(fmt::format("chunks/{}", name)).read<std::uint64_t>(first, count);
        if (values.size() != count * width) fail(fmt::format("/chunks/{} is too short", name));
        for (std::size_t row = 0; row < count; ++row) assign(summaries[row], &values[row * width]);
    };
    for (const auto& field : chunk_fields) {
        fill(field.first, 1, [&](ChunkSummary& summary, const auto* value) { summary.*field.second = *value; });
    }
    for (const Verdict verdict : all_verdicts) {
        fill(name_of(verdict), 1, [&](ChunkSummary& summary, const auto* value) {
            summary.tally.verdicts[static_cast<std::size_t>(verdict)] = *value;
        });
    }
    fill("nodes", 1, [](ChunkSummary& summary, const auto* value) { summary.tally.nodes = *value; });
    for (const Column& column : job_->sweep().columns) {
        fill(column.name, column.largest + 1, [&](ChunkSummary& summary, const auto* counts) {
            summary.tally.histograms.emplace_back(counts, counts + column.largest + 1);
        });
    }
    return summaries;
}

void ResultsFile::for_each_summary(const std::function<void(const ChunkSummary&)>& visit) const {
    for (std::uint64_t first = 0; first < chunking_.chunks(); first += rows_at_a_time)
        std::ranges::for_each(summaries(first, rows_at_a_time), visit);
}

std::pair<std::uint64_t, std::uint64_t> ResultsFile::stretch(const std::string& starts, std::uint64_t position,
                                                             std::uint64_t end) const {
    constexpr std::uint64_t longest = std::uint64_t{1} << 32;
    // Each stretch runs up to the next, so that no row or byte lies outside all of them.
    auto bounds = dataset(starts).read<std::uint64_t>(position, 2);
    bounds.push_back(end);
    if (bounds.size() < 2 || (position == 0 && bounds[0] != 0) || bounds[0] > bounds[1])
        fail(fmt::format("/{} is wrong", starts));
    return {bounds[0], std::min(bounds[1] - bounds[0], longest)};
}

Chunk ResultsFile::chunk(std::uint64_t index) const {
    const std::lock_guard lock(mutex_);
    const std::uint64_t position = index - chunking_.begin();
    const std::vector<Column> game_columns = job_->sweep().columns;
    Chunk chunk{summaries(position, 1).front(), Rows(game_columns.size())};
    Rows& rows = chunk.rows;

    const auto row_range = stretch("chunks/first_row", position, row_count());
    rows.id = dataset("results/id")
                  .read<std::uint64_t>(row_range.first,
                                       std::min(row_range.second, chunking_.piece(index).units_per_chunk + 1));
    const auto read_beside_ids = [&]<typename Value>(const std::string& name, std::vector<Value>& values) {
        values = dataset("results/" + name).read<Value>(row_range.first, rows.size());
        values.resize(rows.size());
    };
    read_beside_ids("verdict", rows.verdict);
    read_beside_ids("nodes", rows.nodes);
    read_beside_ids("witness", rows.witness);
    for (std::size_t column = 0; column < game_columns.size(); ++column) {
        read_beside_ids(game_columns[column].name, rows.columns[column]);
    }

    const Dataset& witnesses = dataset(witness_dataset);
    const auto [start, length] = stretch("chunks/witness_start", position, witnesses.rows());
    rows.witness_bytes = witnesses.read<std::uint8_t>(start, length);
    // A gap of zeros may follow. Anything else stays, and spoils the checksum.
    while (rows.witness_bytes.size() > chunk.summary.witness_bytes && rows.witness_bytes.back() == 0) {
        rows.witness_bytes.pop_back();
    }
    return chunk;
}

Chunk ResultsFile::sound_chunk(std::uint64_t index) const {
    Chunk found = chunk(index);
    if (found.computed_checksum() != found.summary.checksum) fail("a checksum does not match");
    return found;
}

PackedChunk ResultsFile::copy_of_chunk(std::uint64_t index, std::uint64_t new_index) const {
    const std::uint64_t position = index - chunking_.begin();
    PackedChunk copy{summaries(position, 1).front(), {}, {}};
    const std::uint64_t first_row = stretch("chunks/first_row", position, row_count()).first;
    for (const ResultsColumn& column : results_columns(job_->sweep()))
        copy.columns.push_back(dataset(column.name).read_page(column.element, first_row, copy.summary.rows));
    const Dataset& witnesses = dataset(witness_dataset);
    const auto [start, room] = stretch("chunks/witness_start", position, witnesses.rows());
    const std::uint64_t length = std::min(copy.summary.witness_bytes, room);
    for (std::uint64_t done = 0; done < length; done += PackedChunk::witness_page_size) {
        const std::uint64_t count = std::min<std::uint64_t>(length - done, PackedChunk::witness_page_size);
        copy.witness_pages.push_back(witnesses.read_page(Element::of<std::uint8_t>(), start + done, count));
    }
    bool is_sound = false;
    try {
        is_sound = copy.renumber(new_index);
    } catch (const Failure& failure) {
        fail(failure.what());
    }
    if (!is_sound) fail("a checksum does not match");
    return copy;
}

void ResultsFile::check_job_is_intact() const {
    if (attribute("job_checksum") != job_checksum(stored_)) fail("the job or its deals have been changed");
}

std::vector<std::string> ResultsFile::structure_faults() const {
    check_job_is_intact();
    std::vector<std::string> faults;
    if ((attribute("complete") != 0) != is_complete()) faults.emplace_back("the attribute 'complete' is wrong");
    const auto add_table_faults = [&](const Study&) {
        if (attribute("tables_checksum") != tables_checksum(tables()))
            faults.emplace_back("the tables do not match their checksum");
    };
    job_->visit([&](const Sweep&) { add_sweep_faults(faults); }, add_table_faults);
    return faults;
}

void ResultsFile::add_sweep_faults(std::vector<std::string>& faults) const {
    const std::uint64_t chunks = chunking_.end() - chunking_.begin();
    if (dataset("chunks/first_row").rows() != chunks) fail("/chunks does not have one row for each chunk of its job");
    Tally sum(job_->sweep().columns);
    std::uint64_t rows = 0;
    bool has_later_solver = false;
    bool was_precise = false;
    bool runs_on = false;
    for_each_summary([&](const ChunkSummary& summary) {
        runs_on |= was_precise;
        sum.add(summary.tally);
        has_later_solver |= summary.solver_version == 0 || summary.solver_version > solver_version();
        rows += summary.rows;
        was_precise = (attribute("format_version") < 3 ? is_narrow_after : ends_after)(sum, job_->sweep(), chunking_);
    });
    if (runs_on || (!was_precise && chunking_.shard.is_whole() && chunking_.units() < chunking_.job_units))
        faults.emplace_back("it does not end where seeds.precision is first reached");
    if (has_later_solver)
        faults.emplace_back("/chunks/solver_version does not agree with the attribute 'solver_version'");
    try {
        if (sum != totals()) faults.emplace_back("/totals is not the sum of the chunks' totals");
    } catch (const Failure& failure) {
        faults.emplace_back(failure.what());
    }
    for (const ResultsColumn& column : results_columns(job_->sweep())) {
        const std::uint64_t found = dataset(column.name).rows();
        if (found != rows)
            faults.push_back(fmt::format("/{} has {} rows, and should have {}", column.name, found, rows));
    }
}

}  // namespace patience::store
