#include "run/query/published.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/installation.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "store/results_file.hpp"

namespace patience::run {
namespace {

/// What a win rate depends on. A game that is all in its rules need not have the same name.
Settings rules_of(const CheckedJob& job) {
    Settings rules = job.identity_by_key();
    std::erase_if(rules, [](const auto& setting) {
        return setting.first != "solver" && !setting.first.starts_with("rules.") &&
               !setting.first.starts_with("position.");
    });
    return rules;
}

/// The file has a line for its source, one of headings, and one for each figure.
void read_figures(const std::filesystem::path& path, Games games, std::vector<Published>& figures) {
    const Document document = read_document(path);
    const std::vector<Document::Line> lines = document.lines();
    for (std::size_t at = 2; at < lines.size(); ++at) {
        const std::vector<std::string_view> cells = split(lines[at].text, '\t');
        if (cells.size() != 8) throw InputError(lines[at].place, "a published figure has 8 cells, with tabs between");
        reading_at(lines[at].place, [&] {
            Job job;
            job.set("seeds.range=1");
            for (const std::string_view setting : split_words(cells[1], " ")) job.set(setting);
            const RateSample sample{std::string(cells[0]), parse_count(cells[2]), parse_count(cells[3]),
                                    parse_count(cells[4]), parse_seconds(cells[5])};
            figures.push_back({sample, std::string(lines.front().text), rules_of({job, games}),
                               fmt::format("{} ± {}%", cells[6], cells[7])});
        });
    }
}

std::vector<Published> published_figures(Games games) {
    std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(shared_path("published")), {}};
    std::ranges::sort(files);
    std::vector<Published> figures;
    for (const std::filesystem::path& file : files) {
        if (file.extension() == ".tsv") read_figures(file, games, figures);
    }
    return figures;
}

std::uint64_t losses_with_proofs(const store::ResultsFile& file) {
    std::uint64_t count = 0;
    for (std::uint64_t index = file.chunking().begin(); file.job().has_proofs() && index < file.chunking().end();
         ++index) {
        const Rows rows = file.sound_chunk(index).rows;
        for (std::size_t row = 0; row < rows.size(); ++row)
            count += rows.verdict[row] == Verdict::lost && rows.witness_of(row) ? 1 : 0;
    }
    return count;
}

BesidePublished read_sample(const std::string& path, Games games, const std::vector<Published>& figures) {
    const store::ResultsFile file(path, games);
    const CheckedJob& job = file.job();
    const std::string cause = "published rates are for a range of seeds, solved with every card seen; this is not";
    const Sweep& sweep = job.sweep({path}, cause);
    if (sweep.is_played || !sweep.units->is_sample() || file.chunking().units() == 0) throw InputError({path}, cause);
    if (file.has_doubtful_losses())
        throw InputError({path}, "its solver called some wins lost under these rules: run its job again");
    file.check_structure();
    const Tally tally = file.totals();
    const RateSample sample{job.name().empty() ? path : job.name(), tally.of(Verdict::won), tally.of(Verdict::lost),
                            tally.of(Verdict::unknown)};
    BesidePublished row{sample, path, losses_with_proofs(file)};
    file.for_each_timing(
        [&](const Timing& timing) { row.cpu_seconds += timing.seconds / static_cast<double>(tally.units()); });
    if (const auto found = std::ranges::find(figures, rules_of(job), &Published::rules); found != figures.end()) {
        row.published = *found;
        if (job.name().empty()) row.name = found->name;
    }
    return row;
}

}  // namespace

std::vector<BesidePublished> beside_published(const std::vector<std::string>& files, Games games) {
    const std::vector<Published> figures = published_figures(games);
    std::vector<BesidePublished> rows;
    rows.reserve(files.size());
    for (const std::string& file : files) rows.push_back(read_sample(file, games, figures));
    return rows;
}

Json json_of(const BesidePublished& row) {
    const auto sample_of = [](const RateSample& sample, const std::string& figure) {
        return Json{{"name", sample.name},
                    {"total", json_count(sample.total())},
                    {"won", json_count(sample.won)},
                    {"lost", json_count(sample.lost)},
                    {"unknown", json_count(sample.unknown)},
                    {"figure", figure},
                    {"interval", json_interval(sample.interval())},
                    {"cpu_seconds_per_deal", sample.cpu_seconds}};
    };
    Json json{{"file", row.path}};
    json.update(sample_of(row, figure_text(row.interval())));
    json.update(
        {{"losses_with_proofs", json_count(row.losses_with_proofs)}, {"published", nullptr}, {"agrees", nullptr}});
    if (!row.published) return json;
    json["published"] = sample_of(*row.published, row.published->figure);
    json["published"]["source"] = row.published->source;
    json["agrees"] = row.agrees_with(*row.published);
    return json;
}

}  // namespace patience::run
