#include "cli/queued_job.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/games.hpp"
#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "store/progress_folder.hpp"
#include "work/deal_units.hpp"

namespace patience::cli {
namespace {

bool names_a_file(std::string_view key) {
    if (key.starts_with("grid.")) key.remove_prefix(key.find('.') + 1);
    return std::ranges::any_of(all_games(), [&](const Game& game) {
        return std::ranges::any_of(game.keys->entries(),
                                   [&](const KeyEntry& entry) { return entry.name == key && entry.names_file; });
    });
}

void write_whole(const store::Path& path, std::string_view text) {
    const store::Draft draft(path);
    store::replace_file(draft.path(), text);
    draft.publish();
}

}  // namespace

QueuedJob::QueuedJob(const Job& job, const store::Path& output, bool is_dry_run)
    : job_(job),
      grid_(Grid::is_in(job) ? std::optional(Grid(job)) : std::nullopt),
      first_cell_(grid_ ? run::checked_cell(*grid_, 0, all_games()) : CheckedJob(job, all_games())),
      output_(output.empty() ? output : std::filesystem::absolute(store::without_trailing_slash(output))),
      is_dry_run_(is_dry_run) {}

void QueuedJob::check(const run::RunRequest& request) const {
    if (grid_) {
        run::check_grid(*grid_, request, all_games());
    } else {
        store::check_writable(request.output);
        run::check_run(first_cell_, request);
    }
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
    if (grid_) in_queue = Grid(in_queue).cell(0);
    in_queue.stored_deals = job_.stored_deals;
    if (const auto difference = first_cell_.difference_from(CheckedJob(in_queue, all_games())))
        throw Failure(fmt::format("the job would be another one in the queue ({})", *difference));
    return text;
}

/// As it was written, since its cells' defaults may differ.
std::string QueuedJob::grid_text() const {
    Job job = job_;
    if (!first_cell_.deals().empty()) job.set(deal_keys().file.name, copy_of_deals(), job.place());
    return job.toml([&](const Field& field) { return names_a_file(field.key()) ? copy_of(field) : field.typed(); });
}

/// Deals can be too many for a script.
std::string QueuedJob::copy_of_deals() const {
    if (first_cell_.deals().empty()) return {};
    if (const Field* file = deal_keys().file.field(job_); file != nullptr && is_dry_run_)
        return std::filesystem::absolute(job_.path_in(*file)).string();
    std::string path = fmt::format("{}.deals-{:016x}.txt", output_.string(), first_cell_.fingerprint());
    if (!is_dry_run_) write_whole(path, fmt::format("{}\n", fmt::join(first_cell_.deals(), "\n")));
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
    write_whole(folder / original.filename(), content);
    return folder / original.filename();
}

}  // namespace patience::cli
