#include "cli/printing/comparison_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/printing/latex.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace patience::cli {
namespace {

using Row = Table::Row;

/// In percentage points, with enough digits that only 0 reads as 0.
std::string points_text(double share) {
    if (share == 0) return "0";
    const int decimals = std::max(2, 1 - static_cast<int>(std::floor(std::log10(100 * std::abs(share)))));
    return fmt::format("{:+.{}f}", 100 * share, decimals);
}

std::string span_text(const std::optional<Interval>& span, std::string (*text)(double)) {
    if (!span) return "none";
    return span->low == span->high ? text(span->low) : text(span->low) + " to " + text(span->high);
}

std::optional<Interval> negated(const std::optional<Interval>& span) {
    return span ? std::optional(Interval{0 - span->high, 0 - span->low}) : std::nullopt;
}

Table files_table(const run::Comparison& comparison, bool with_differences) {
    Row header;
    for (const std::string& key : comparison.keys) header.push_back(comparison.short_name(key));
    if (!comparison.keys_tell_all_apart()) header.emplace_back("file");
    Table table{{}, header.size()};
    const bool has_player = std::ranges::any_of(comparison.files, &run::Comparison::File::is_played);
    header.insert(header.end(), {"total", "won", has_player ? "not won" : "lost", "unknown", "rate", "95% interval"});
    if (with_differences) header.insert(header.end(), {"points over the first", "95% paired interval"});
    table.rows.push_back(header);
    for (std::size_t index = 0; index < comparison.files.size(); ++index) {
        const run::Comparison::File& file = comparison.files[index];
        Row& row = table.rows.emplace_back();
        for (const Json& value : comparison.values_of(index)) row.push_back(value.is_null() ? "-" : cell_text(value));
        if (!comparison.keys_tell_all_apart()) row.push_back(file.path);
        for (const char* key :
             {"total", "won", file.is_played ? "unknown" : "lost", file.is_played ? "lost" : "unknown"})
            row.push_back(with_commas(count_digits(file.summary.at(key))));
        if (const std::optional<Interval>& interval = file.interval) {
            row.insert(row.end(), {figure_text(*interval),
                                   end_text(interval->low, *interval) + " to " + end_text(interval->high, *interval)});
        } else {
            row.insert(row.end(), {span_text(file.rate, percent_text), "none"});
        }
        if (const run::Comparison::Pair* pair = with_differences ? comparison.pair_with_the_first(index) : nullptr) {
            row.insert(row.end(), {span_text(negated(pair->pairing.bounds()), points_text),
                                   span_text(negated(pair->interval), points_text)});
        }
        row.resize(header.size());
    }
    return table;
}

Table pairs_table(const run::Comparison& comparison) {
    Table table{{{"first", "second", "both", "only first", "only second", "neither", "undecided", "first less second",
                  "95% paired interval"}},
                2};
    for (const run::Comparison::Pair& pair : comparison.pairs) {
        const PairedCounts counts = pair.pairing.decided();
        table.rows.push_back({comparison.label_of(pair.first), comparison.label_of(pair.second),
                              with_commas(counts.both), with_commas(counts.only_first), with_commas(counts.only_second),
                              with_commas(counts.neither), with_commas(pair.pairing.undecided()),
                              span_text(pair.pairing.bounds(), points_text), span_text(pair.interval, points_text)});
    }
    return table;
}

/// What the figures of the chosen files, or else of all, mean.
std::vector<std::string> notes_on(const run::Comparison& comparison, const std::vector<std::size_t>& chosen = {}) {
    std::vector<std::string> notes = comparison.notes(chosen);
    const auto add = [&](bool applies, const std::string& note) {
        if (applies && std::ranges::count(notes, note) == 0) notes.push_back(note);
    };
    for (std::size_t index = 0; index < comparison.files.size(); ++index) {
        if (!chosen.empty() && std::ranges::count(chosen, index) == 0) continue;
        const run::Comparison::File& file = comparison.files[index];
        add(file.rate.low != file.rate.high, "Each span and interval allows for any outcome of the unknown units.");
        add(file.is_played, "The player sees no card ahead: what it did not win is not proved lost.");
        add(file.summary.at("complete") == false, file.path + " is only one shard of its job.");
    }
    return notes;
}

void add_ends(std::vector<Json>& row, const std::optional<Interval>& span) {
    row.insert(row.end(), {span ? Json(span->low) : Json(), span ? Json(span->high) : Json()});
}

}  // namespace

std::string text_of(const run::Comparison& comparison) {
    std::string text = aligned_table(files_table(comparison, false).rows);
    if (!comparison.pairs.empty()) {
        text += "\nWins on the units that both files have, and the difference in percentage points:\n" +
                aligned_table(pairs_table(comparison).rows);
    }
    const std::vector<std::string> notes = notes_on(comparison);
    return notes.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(notes, "\n"));
}

Listing csv_listing(const run::Comparison& comparison, bool of_pairs) {
    Listing listing;
    if (of_pairs) {
        listing.header = {"first",         "second",         "compared",        "both",       "only_first",
                          "only_second",   "neither",        "undecided",       "difference", "interval_low",
                          "interval_high", "difference_low", "difference_high", "notes"};
        for (const run::Comparison::Pair& pair : comparison.pairs) {
            const auto& [first, second, pairing, interval] = pair;
            const PairedCounts counts = pairing.decided();
            listing.rows.push_back({comparison.files[first].path, comparison.files[second].path, pairing.compared(),
                                    counts.both, counts.only_first, counts.only_second, counts.neither,
                                    pairing.undecided(), pairing.difference()});
            add_ends(listing.rows.back(), interval);
            add_ends(listing.rows.back(), pair.pairing.bounds());
            listing.rows.back().emplace_back(notes_on(comparison, {first, second}));
        }
        return listing;
    }
    listing.header = comparison.keys;
    listing.header.insert(
        listing.header.end(),
        {"file", "total", "won", "lost", "unknown", "win_rate_low", "win_rate_high", "interval_low", "interval_high",
         "over_first", "over_first_low", "over_first_high", "over_first_least", "over_first_most", "notes", "figure"});
    for (std::size_t index = 0; index < comparison.files.size(); ++index) {
        const run::Comparison::File& file = comparison.files[index];
        std::vector<Json>& row = listing.rows.emplace_back(comparison.values_of(index));
        row.emplace_back(file.path);
        for (const char* key : {"total", "won", "lost", "unknown"}) row.push_back(file.summary.at(key));
        add_ends(row, file.rate);
        add_ends(row, file.interval);
        const run::Comparison::Pair* pair = comparison.pair_with_the_first(index);
        row.push_back(pair != nullptr ? Json(0 - pair->pairing.difference()) : Json());
        add_ends(row, pair != nullptr ? negated(pair->interval) : std::nullopt);
        add_ends(row, pair != nullptr ? negated(pair->pairing.bounds()) : std::nullopt);
        row.emplace_back(notes_on(comparison, {index}));
        row.push_back(file.interval ? Json(figure_text(*file.interval)) : Json());
    }
    return listing;
}

std::string latex_table(const run::Comparison& comparison, bool of_pairs) {
    return latex_of(of_pairs ? pairs_table(comparison) : files_table(comparison, !comparison.pairs.empty()),
                    notes_on(comparison));
}

}  // namespace patience::cli
