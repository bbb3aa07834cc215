#include "run/queued_job.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "run/taking_up.hpp"
#include "store/progress_folder.hpp"
#include "work/deal_units.hpp"

namespace patience::run {
namespace {

/// Its name comes from its content, so whatever else is there is no copy of ours.
void write_copy(const store::Path& path, std::string_view text) {
    const auto old = store::File::open_if_there(path);
    if (!old) return store::write_whole_file(path, text);
    if (!std::ranges::equal(old->read(0, text.size() + 1), bytes_of(text)))
        throw InputError({path.string()}, "holds something else than the copy that is to go there; move it away");
}

std::vector<RunRequest> with_begun_shards(RunRequest request, const std::string& output, std::uint64_t shards) {
    std::vector<RunRequest> requests{request};
    const std::string stem = output.substr(0, output.size() - (output.ends_with(".h5") ? 3 : 0));
    for (std::uint64_t index = 0; index < shards && !request.force; ++index) {
        request.output = fmt::format("{}.shard-{}-of-{}.h5", stem, index, shards);
        request.shard = Shard{index, shards}.text();
        if (std::filesystem::exists(request.output) ||
            std::filesystem::exists(store::ProgressFolder(request.output).path()))
            requests.push_back(request);
    }
    return requests;
}

}  // namespace

QueuedJob::QueuedJob(const Job& job, const RunRequest& request, std::optional<std::uint64_t> shards, bool is_dry_run,
                     Games games, const store::Warn& warn)
    : job_(job),
      games_(games),
      output_(request.output.empty() ? request.output
                                     : std::filesystem::absolute(store::without_trailing_slash(request.output))),
      requests_(with_begun_shards(request, output_, shards.value_or(0))),
      grid_(Grid::is_in(job) ? std::optional(grid_of(job, games)) : std::nullopt),
      first_cell_(grid_ ? checked_cell(*grid_, 0, games_) : job_to_run(job, requests_.back(), games_, warn)),
      is_dry_run_(is_dry_run) {}

void QueuedJob::check() const {
    for (const RunRequest& request : requests_) {
        if (grid_) {
            check_grid(*grid_, request, games_);
        } else {
            store::check_writable(request.output);
            check_run(first_cell_, request);
        }
    }
}

std::uint64_t QueuedJob::memory_for_rank(std::uint64_t threads) const {
    constexpr std::uint64_t for_the_program = 256 << 20;
    std::uint64_t most = 0;
    for (std::size_t index = 0; index < (grid_ ? grid_->size() : 1); ++index) {
        const CheckedJob cell = grid_ ? checked_cell(*grid_, index, games_) : first_cell_;
        // A sweep that sets no limit may need far less than the default.
        const bool has_limit =
            common_keys().memory.field(grid_ ? grid_->cell(index) : job_) != nullptr || cell.has_rising_budget();
        const auto of_sweep = [&](const Sweep& sweep) {
            return has_limit ? cell.memory() : std::min(cell.memory(), threads * sweep.memory_per_thread);
        };
        most = std::max(most, cell.visit(of_sweep, [&](const Study&) { return cell.memory(); }));
    }
    return most + for_the_program;
}

std::string QueuedJob::text() const {
    std::string text = grid_ ? grid_text() : first_cell_.stored(copy_of_deals()).text;
    // With every default written out, a job can be longer than its file. So it is read here as it will be there.
    if (text.size() >= Job::largest_file) {
        throw InputError(job_.place(), fmt::format("written out in full, the job is longer than the limit of {}; "
                                                   "divide its seeds among several jobs",
                                                   bytes_text(Job::largest_file)));
    }
    Job in_queue(decode_document(text, "the job in the script"));
    if (grid_) in_queue = grid_of(in_queue, games_).cell(0);
    in_queue.stored_deals = job_.stored_deals;
    if (const auto difference = first_cell_.difference_from(CheckedJob(in_queue, games_)))
        throw Failure(fmt::format("the job would be another one in the queue ({})", *difference));
    return text;
}

/// As it was written, since its cells' defaults may differ.
std::string QueuedJob::grid_text() const {
    Job job = Grid::without_overridden_keys(job_);
    if (!first_cell_.deals().empty()) {
        // The copy is in our own layout, whatever the job says of the file.
        if (!is_dry_run_) job.erase("deals");
        job.set(deal_keys().file.name, copy_of_deals(), job.place());
    }
    return job.toml(
        [&](const Field& field) { return names_a_file(field, job_, games_) ? copy_of(field) : field.typed(); });
}

/// Deals can be too many for a script.
std::string QueuedJob::copy_of_deals() const {
    if (first_cell_.deals().empty()) return {};
    if (const Field* file = deal_keys().file.field(job_); file != nullptr && is_dry_run_)
        return std::filesystem::absolute(job_.path_in(*file)).string();
    std::string path = fmt::format("{}.deals-{:016x}.txt", output_.string(), first_cell_.fingerprint());
    if (is_dry_run_) return path;
    std::string lines;
    first_cell_.deals().for_each([&](std::string_view deal) { (lines += deal) += '\n'; });
    write_copy(path, lines);
    return path;
}

/// It keeps its name, which is all of it that a cell's file name has.
std::string QueuedJob::copy_of(const Field& file) const {
    const store::Path original = std::filesystem::absolute(job_.path_in(file));
    if (is_dry_run_) return original;
    const store::File source(original, O_RDONLY);
    const Bytes bytes = source.read(0, source.size());
    const std::string content(bytes.begin(), bytes.end());
    const store::Path folder = fmt::format("{}.input-{:016x}", output_.string(), fingerprint_of(content));
    std::filesystem::create_directory(folder);
    write_copy(folder / original.filename(), content);
    return folder / original.filename();
}

}  // namespace patience::run
