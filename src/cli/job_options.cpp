#include "cli/job_options.hpp"

#include <fstream>

#include "cli/games.hpp"
#include "store/grid_folder.hpp"
#include "store/results_file.hpp"

namespace patience::cli {
namespace {

bool holds_results(const std::string& path) {
    std::error_code absent;
    // A pipe cannot be read twice.
    if (!std::filesystem::is_regular_file(path, absent)) return path.ends_with(".h5") || store::GridFolder::is_at(path);
    std::string start(4, ' ');
    std::ifstream(path).read(start.data(), std::ssize(start));
    return start == "\x89HDF";
}

}  // namespace

Job load_job(const std::string& path) {
    if (!holds_results(path)) return Job::load(path, remarks_on_stderr());
    const store::ResultsFile file(path, all_games());
    file.check_job_is_intact();
    Job job(Document{"the job of " + path, file.stored_job().text, {}, remarks_on_stderr()});
    if (!file.stored_job().deals.empty()) job.stored_deals = file.stored_job().deals;
    return job;
}

Job JobOptions::load() const {
    if (!file && !game) throw InputError("a job is required: name a job file, or give --game and --set");
    const bool has_file = file && !file_is_an_option();
    Job job = has_file ? load_job(*file) : Job();
    if (!has_file) job.remarks = remarks_on_stderr();
    if (game) job.set("game", *game, {"--game"});
    for (const std::string& setting : settings) job.set(setting);
    return job;
}

}  // namespace patience::cli
