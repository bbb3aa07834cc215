#include "run/extension.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/hash.hpp"
#include "work/deal_units.hpp"

namespace patience::run {

std::vector<std::string> keys_of_the_units(const CheckedJob& job) {
    return {job.sweep().units->range_key(), deal_keys().precision.name, deal_keys().at_least.name,
            deal_keys().fingerprint.name, budget_keys().most_nodes.name};
}

std::uint64_t end_of_units_in(const store::ResultsFile& old, const CheckedJob& job) {
    if (old.chunking().units() == 0) return 0;
    return job.sweep().units->position_of(old.job().sweep().units->id_at(old.chunking().units() - 1)) + 1;
}

Extension::Extension(const CheckedJob& job, std::vector<store::Path> files) : job_(&job), files_(std::move(files)) {
    if (files_.empty()) return;
    units_per_chunk_ = Chunking::of(job).units_per_chunk;
    for (std::size_t file = 0; file < files_.size(); ++file) {
        check_same_job(open(file));
        libraries_.push_back(open(file).solver_library());
        borrow_from(file);
    }
    std::ranges::sort(loans_, {}, [](const Loan& loan) { return loan.units.first_unit; });
    // With the old size of chunk, if that is near enough, the old pages fit the new file as they are.
    constexpr std::uint64_t most_shrinking = 4;
    const std::uint64_t old_size = loans_.empty() ? 0 : loans_.front().units.units_per_chunk;
    if (!job.sweep().units->precision() && old_size * most_shrinking >= units_per_chunk_) units_per_chunk_ = old_size;
}

const store::ResultsFile& Extension::open(std::size_t file) {
    if (!open_file_ || open_file_->path() != files_[file])
        open_file_ = std::make_unique<store::ResultsFile>(files_[file], job_->games());
    return *open_file_;
}

void Extension::check_same_job(const store::ResultsFile& file) const {
    const Place place{file.path().string()};
    if (const auto difference = job_->difference_from(file.job(), keys_of_the_units(*job_)))
        throw InputError(place, fmt::format("holds another job, so it cannot be extended ({})", *difference));
    if (!job_->deals().starts_with(file.job().deals()))
        throw InputError(place, "its deals are not the first of this job's: add new deals at the end of the file");
    if (!file.is_complete())
        throw InputError(place,
                         fmt::format("holds only shard {}: merge the shards first", file.chunking().shard.text()));
    file.check_structure();
}

void Extension::borrow_from(std::size_t file) {
    const store::ResultsFile& old = open(file);
    const Units& units = *job_->sweep().units;
    units_offered_ += old.chunking().units();
    end_of_offer_ = std::max(end_of_offer_, end_of_units_in(old, *job_));
    const bool lends = job_->trusts(old.solver_version()) && !job_->sweep().depends_on_cut;
    for (std::uint64_t chunk = 0; chunk < old.chunking().end(); ++chunk) {
        const std::vector<std::uint64_t> ids = old.chunking().ids(old.job().sweep(), chunk);
        const Piece here{units.position_of(ids.front()), ids.size(), old.chunking().piece(chunk).units_per_chunk};
        if (here.units <= units.count() - here.first_unit && units.ids(here.first_unit, here.units) == ids) {
            const bool spans_a_test = here.first_unit / units_per_chunk_ != (here.end() - 1) / units_per_chunk_;
            const bool is_tested = units.precision() && here.end() > units.fewest_for_precision();
            if (lends && !(is_tested && spans_a_test)) loans_.push_back({file, chunk, here});
            continue;
        }
        // The job has other units among these, or lacks some.
        for (const std::uint64_t id : ids) {
            const std::uint64_t position = units.position_of(id);
            if (position < units.count() && units.id_at(position) == id) continue;
            throw InputError({old.path().string()},
                             fmt::format("has {} {}, which this job lacks: set {} to the old and the new together",
                                         units.name(), id, units.range_key()));
        }
    }
}

Chunking Extension::chunking() const {
    const Chunking own{job_->sweep().units->count(), units_per_chunk_, {}};
    std::vector<Piece> pieces;
    std::uint64_t next = 0;
    for (const Loan& loan : loans_) {
        own.append_own_cut(pieces, next, loan.units.first_unit);
        append_piece(pieces, loan.units);
        next = loan.units.end();
    }
    own.append_own_cut(pieces, next, own.job_units);
    return own.with(pieces);
}

void Extension::fit_to(const Chunking& actual) {
    for (Loan& loan : loans_) loan.chunk_here = actual.chunk_starting_at(loan.units.first_unit).value_or(actual.end());
    std::erase_if(loans_, [&](const Loan& loan) { return actual.piece(loan.chunk_here).units != loan.units.units; });
}

std::uint64_t Extension::units_taken() const {
    std::uint64_t units = 0;
    for (const Loan& loan : loans_) units += loan.units.units;
    return units;
}

bool Extension::has_library(const std::string& library) const {
    return std::ranges::all_of(libraries_, [&](const std::string& theirs) { return theirs == library; });
}

std::uint64_t Extension::fingerprint() const {
    std::uint64_t sum = 0;
    for (const Loan& loan : loans_) sum += fingerprint_of(std::to_string(loan.chunk_here));
    return sum;
}

void Extension::for_each_tally(const std::function<void(std::uint64_t, const Tally&)>& visit) {
    for (std::size_t file = 0; file < files_.size(); ++file) {
        std::vector<Loan> own;
        std::ranges::copy_if(loans_, std::back_inserter(own), [&](const Loan& loan) { return loan.file == file; });
        auto loan = own.begin();
        std::uint64_t chunk = 0;
        open(file).for_each_summary([&](const ChunkSummary& summary) {
            if (loan != own.end() && loan->chunk_there == chunk) visit((loan++)->chunk_here, summary.tally);
            ++chunk;
        });
    }
}

std::optional<PackedChunk> Extension::chunk(std::uint64_t index) {
    const auto loan = std::ranges::lower_bound(loans_, index, {}, &Loan::chunk_here);
    if (loan == loans_.end() || loan->chunk_here != index) return std::nullopt;
    return open(loan->file).copy_of_chunk(loan->chunk_there, index);
}

void Extension::for_each_timing(const std::function<void(const Timing&)>& visit) {
    for (std::size_t file = 0; file < files_.size() && !loans_.empty(); ++file) open(file).for_each_timing(visit);
}

}  // namespace patience::run
