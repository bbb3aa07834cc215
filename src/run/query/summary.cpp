#include "run/query/summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/numbers.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"
#include "run/query/digest.hpp"
#include "sweep/precision.hpp"

namespace patience::run {
namespace {

constexpr const char* doubt =
    "Some of these losses may be false: under these rules, the solver that wrote the file could miss a win. Repeat its "
    "'patience run' to mend it.";

/// The share that is won, without and with the unknown units; and its confidence interval.
std::pair<Interval, Interval> rates_of(const Tally& tally) {
    const std::uint64_t won = tally.of(Verdict::won);
    const std::uint64_t unknown = tally.of(Verdict::unknown);
    const auto share = [&](std::uint64_t units) {
        return static_cast<double>(units) / static_cast<double>(tally.units());
    };
    return {{share(won), share(won + unknown)}, win_rate_interval(won, unknown, tally.units())};
}

/// A finished sweep or shard.
struct SweepSummary {
    Totals totals;
    const Sweep& sweep;
    Chunking chunking;

    double half_width() const { return rate_interval(totals.tally, sweep).half_width(); }

    bool is_held_back() const { return prospect_of(totals.tally, sweep) == Prospect::out_of_reach; }

    /// Calls `visit(column, value, units)` for each value that some unit has.
    void for_each_count(const auto& visit) const {
        for (std::size_t column = 0; column < sweep.columns.size(); ++column) {
            const std::vector<std::uint64_t>& histogram = totals.tally.histograms[column];
            for (std::size_t value = 0; value < histogram.size(); ++value) {
                if (histogram[value] > 0) visit(sweep.columns[column], value, histogram[value]);
            }
        }
    }
};

Json json_of(const SweepSummary& summary) {
    Json json = json_of(summary.totals);
    json["nodes"] = json_count(summary.totals.tally.nodes);
    summary.for_each_count([&](const Column& column, std::size_t value, std::uint64_t units) {
        json["histograms"][column.name][std::to_string(value)] = json_count(units);
    });
    if (const auto wanted = summary.sweep.units->precision()) {
        json["precision"] = {
            {"wanted", *wanted}, {"half_width", summary.half_width()}, {"reached", summary.half_width() <= *wanted}};
        if (summary.is_held_back())
            json["precision"]["reachable"] = reachable_precision(summary.totals.tally, summary.sweep);
    }
    if (summary.chunking.shard.is_whole()) return json;
    json["shard"] = {{"index", summary.chunking.shard.index}, {"count", summary.chunking.shard.count}};
    json["job_total"] = json_count(summary.chunking.job_units);
    return json;
}

std::string text_of(const SweepSummary& summary) {
    std::string text = text_of(summary.totals);
    std::string last_column;
    summary.for_each_count([&](const Column& column, std::size_t value, std::uint64_t units) {
        const bool goes_on = std::exchange(last_column, column.name) == column.name;
        if (goes_on) text.pop_back();
        text += fmt::format("{} {}: {}\n", goes_on ? ";" : "By " + column.name + ":",
                            column.means_not_won(value) ? "not won" : std::to_string(value), with_commas(units));
    });
    if (const auto wanted = summary.sweep.units->precision()) {
        text += fmt::format("The interval's half-width is {:.4g}%, so seeds.precision = {:g}% is {}.\n",
                            100 * summary.half_width(), 100 * *wanted,
                            summary.half_width() <= *wanted ? "reached" : "NOT reached");
        if (prospect_of(summary.totals.tally, summary.sweep) == Prospect::needs_larger_budget)
            text += "Its run goes on with a larger budget: if that has stopped, repeat the command.\n";
        if (summary.is_held_back()) {
            text += wrapped(
                fmt::format("More seeds would not reach it, as too many are unknown. seeds.precision = {:g}% "
                            "can be reached; for less, raise {} and limits.memory, and give this file to --refine.",
                            100 * reachable_precision(summary.totals.tally, summary.sweep),
                            summary.totals.job.has_rising_budget() ? "limits.most_nodes" : "limits.nodes"));
        }
    }
    if (summary.chunking.shard.is_whole()) return text;
    return text + fmt::format("This is shard {} of a job of {}.\n", summary.chunking.shard.text(),
                              counted(summary.chunking.job_units, summary.sweep.units->name()));
}

}  // namespace

Views player_score(const Totals& totals) {
    const std::uint64_t won = totals.tally.of(Verdict::won);
    const std::uint64_t games = totals.tally.units();
    Views views{{{"won", json_count(won)}, {"total", json_count(games)}, {"not_won", json_count(games - won)}},
                fmt::format("Without foresight, the player won {} of {}", with_commas(won), with_commas(games))};
    if (games > 0) {
        const double rate = static_cast<double>(won) / static_cast<double>(games);
        views.json["rate"] = rate;
        if (!totals.is_sample && !totals.job.identity().contains("seeds")) views.text += ": " + percent_text(rate);
    }
    if (games > 0 && totals.is_sample) {
        views.json["interval"] = json_interval(win_rate_interval(won, 0, games));
        views.text += ": " + interval_text(win_rate_interval(won, 0, games));
    }
    const Json& player = totals.job.identity()["player"];
    views.json.update({{"effort", player["effort"]}, {"weights", player.value("fingerprint", Json())}});
    if (player.contains("method")) views.json["method"] = player["method"];
    return {{{"player", views.json}}, views.text + '\n'};
}

Json json_of(const Totals& totals) {
    Json json = verdict_counts(totals.tally, totals.tally.units());
    json["unit"] = totals.job.sweep().units->name();
    if (totals.job.identity().contains("seeds")) json["shuffle"] = totals.job.identity()["seeds"]["shuffle"];
    if (totals.job.sweep().is_played) json.update(player_score(totals).json);
    if (totals.tally.units() == 0) return json;
    const auto [rate, interval] = rates_of(totals.tally);
    json["win_rate"] = json_ends(rate);
    if (totals.is_sample) json["interval"] = json_interval(interval);
    return json;
}

std::string text_of(const Totals& totals) {
    const auto& [job, tally, is_sample] = totals;
    std::string text = counted(tally.units(), job.sweep().units->name());
    if (job.identity().contains("seeds"))
        text += fmt::format(" of the {} shuffle", job.identity()["seeds"]["shuffle"].get<std::string>());
    if (job.sweep().is_played) {
        const Json& player = job.identity()["player"];
        const std::string who = player.contains("fingerprint")
                                    ? "the weights " + player["fingerprint"].get<std::string>()
                                    : fmt::format("the {} player", player["method"].get<std::string>());
        return text + fmt::format(", at {} effort, with {}\n", player["effort"].get<std::string>(), who) +
               player_score(totals).text;
    }
    text += fmt::format(": {} won, {} lost, {} unknown\n", with_commas(tally.of(Verdict::won)),
                        with_commas(tally.of(Verdict::lost)), with_commas(tally.of(Verdict::unknown)));
    if (tally.units() == 0) return text;
    if (!is_sample && job.identity().contains("seeds"))
        return text + "These seeds were picked, so they are no sample, and give no rate.\n";
    const auto [rate, interval] = rates_of(tally);
    if (is_sample) return text + "Win rate: " + interval_text(interval) + '\n';
    text += "Win rate: " + percent_text(rate.low);
    if (tally.of(Verdict::unknown) > 0) text += " to " + percent_text(rate.high);
    return text + '\n';
}

Views introduced(const CheckedJob& job, Views views) {
    const std::string game = job.identity()["game"];
    const std::string solver = job.identity()["solver"];
    const std::string kind = fmt::format("{}, {}", game, solver);
    const std::string rules = job.rules_text();
    views.text.insert(0, fmt::format("{}{}\n", job.name().empty() ? kind : fmt::format("{} ({})", job.name(), kind),
                                     rules.empty() ? "" : ", with " + rules));
    views.json.update({{"name", job.name()}, {"game", game}, {"solver", solver}, {"notes", job.notes()}});
    views.json.emplace("rules", job.identity().value("rules", Json::object()));
    for (const std::string& note : job.notes()) {
        if (views.text.find(note) == std::string::npos) views.text += note + '\n';
    }
    return views;
}

Listing rank_loads(const store::ResultsFile& file) {
    std::map<std::uint64_t, std::pair<std::uint64_t, double>> loads;
    double all_seconds = 0;
    file.for_each_timing([&](const Timing& timing) {
        ++loads[timing.mpi_rank].first;
        loads[timing.mpi_rank].second += timing.seconds;
        all_seconds += timing.seconds;
    });
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    Listing listing{{"rank", "tasks", "seconds", "against_mean"}, {}};
    for (const auto& [rank, load] : loads) {
        const double against_mean = all_seconds > 0 ? load.second * static_cast<double>(loads.size()) / all_seconds : 1;
        listing.rows.push_back({rank, load.first, rounded(load.second), rounded(against_mean)});
    }
    return listing;
}

std::string part_held_text(const store::ResultsFile& file) {
    if (!file.is_snapshot()) return {};
    return fmt::format("The run is not finished: this is from the {} that it has saved.\n",
                       counted(file.chunking().units(), file.job().sweep().units->name()));
}

Views summary_of(const store::ResultsFile& file, Digest digest) {
    const auto of_sweep = [&](const Sweep& sweep) {
        return views_of(SweepSummary{{file.job(), file.totals(), sweep.units->is_sample()}, sweep, file.chunking()});
    };
    Views views = file.job().visit(of_sweep, [&](const Study& study) { return study.summarise(file.tables()); });
    views.json["complete"] = file.is_complete();
    views.text += part_held_text(file);
    views = introduced(file.job(), views);
    if (file.has_doubtful_losses()) {
        views.json["notes"].push_back(doubt);
        views.text += fmt::format("{}\n", doubt);
    }
    if (digest == Digest::left_out) return views;
    views.json["explanation"] = file.job().explanation();
    views.json["digest"] = digest_of(file);
    views.text += fmt::format("Digest: {}\n", views.json["digest"].get<std::string>());
    return views;
}

}  // namespace patience::run
