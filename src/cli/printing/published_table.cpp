#include "cli/printing/published_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/printing/latex.hpp"
#include "core/text.hpp"

namespace patience::cli {
namespace {

using Samples = std::span<const run::BesidePublished>;

/// To two digits, or to the millisecond.
std::string milliseconds_text(double seconds) {
    const double milliseconds = std::max(1000 * seconds, 1e-6);
    if (milliseconds >= 10) return with_commas(fmt::format("{:.0f}", milliseconds));
    return fmt::format("{:.{}f}", milliseconds, 1 - static_cast<int>(std::floor(std::log10(milliseconds))));
}

Table table_of(Samples rows) {
    Table table{{{"game", "deals", "unknown", "lost", "with proof", "rate", "CPU ms", "published", "their deals",
                  "their CPU ms", "agree"}},
                1};
    for (const run::BesidePublished& row : rows) {
        Table::Row& cells = table.rows.emplace_back(Table::Row{
            row.name, with_commas(row.total()), with_commas(row.unknown), with_commas(row.lost),
            with_commas(row.losses_with_proofs), figure_text(row.interval()), milliseconds_text(row.cpu_seconds)});
        if (const auto& theirs = row.published) {
            cells.insert(cells.end(),
                         {theirs->figure, with_commas(theirs->total()), milliseconds_text(theirs->cpu_seconds),
                          row.agrees_with(*theirs) ? "yes" : "NO"});
        } else {
            cells.insert(cells.end(), {"none", "", "", ""});
        }
    }
    return table;
}

std::vector<std::string> notes_for(Samples rows) {
    std::vector<std::string> notes{
        "Every card is seen. Each rate is a 95% Wilson interval that allows for any outcome of the unknown deals.",
        "The proofs are those that the files hold; 'patience verify' checks them. CPU times are for one deal."};
    for (const run::BesidePublished& row : rows) {
        if (!row.published) continue;
        const std::string credit = fmt::format(
            "Published figures are from {}, on other machines. Two rates agree if theirs comes within three standard "
            "errors of ours.",
            row.published->source);
        if (std::ranges::count(notes, credit) == 0) notes.push_back(credit);
    }
    return notes;
}

}  // namespace

Views published_views(Samples rows) {
    Views views{{{"files", Json::array()}, {"notes", notes_for(rows)}}, aligned_table(table_of(rows).rows) + '\n'};
    for (const run::BesidePublished& row : rows) views.json["files"].push_back(json_of(row));
    for (const std::string& note : notes_for(rows)) views.text += wrapped(note);
    return views;
}

Listing published_listing(Samples rows) {
    static const std::vector<std::string> shared{
        "name", "total", "won", "lost", "unknown", "figure", "cpu_seconds_per_deal"};
    Listing listing{{"file"}, {}};
    for (const std::string prefix : {"", "published_"}) {
        for (const std::string& key : shared) listing.header.push_back(prefix + key);
    }
    listing.header.insert(listing.header.end(),
                          {"source", "losses_with_proofs", "interval_low", "interval_high", "agrees"});
    for (const run::BesidePublished& row : rows) {
        const Json ours = json_of(row);
        const Json theirs = row.published ? ours["published"] : Json::object();
        std::vector<Json>& cells = listing.rows.emplace_back(1, Json(row.path));
        for (const Json* sample : {&ours, &theirs}) {
            for (const std::string& key : shared) cells.push_back(sample->value(key, Json()));
        }
        cells.insert(cells.end(), {theirs.value("source", Json()), ours["losses_with_proofs"], Json(row.interval().low),
                                   Json(row.interval().high), ours["agrees"]});
    }
    return listing;
}

std::string published_latex(Samples rows) {
    return latex_of(table_of(rows), notes_for(rows));
}

}  // namespace patience::cli
