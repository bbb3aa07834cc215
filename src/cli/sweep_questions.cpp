#include "cli/sweep_questions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/summary.hpp"
#include "core/text.hpp"
#include "store/row_scan.hpp"

namespace patience::cli {
namespace {

bool needs_a_row(const QueryColumn& column) {
    return column.is_nodes() || column.game_column();
}

/// Looks up ascending ids in another file.
class VerdictCursor {
public:
    explicit VerdictCursor(const store::ResultsFile& file) : scan_(file, everything_, false), rows_(scan_.next()) {}

    std::optional<Verdict> verdict_of(std::uint64_t id) {
        for (; rows_; rows_ = scan_.next(), row_ = 0) {
            while (row_ < rows_->size() && rows_->id[row_] < id) ++row_;
            if (row_ < rows_->size()) return rows_->id[row_] == id ? std::optional(rows_->verdict[row_]) : std::nullopt;
        }
        return std::nullopt;
    }

private:
    RowFilter everything_;
    store::RowScan scan_;
    std::optional<Rows> rows_;
    std::size_t row_ = 0;
};

/// Rules, solvers and even piles may differ, but an id must mean the same cards in both files.
void check_comparable(const store::ResultsFile& file, const store::ResultsFile& other) {
    const auto meaning_of_ids = [](const CheckedJob& job) {
        const auto of_sweep = [&](const Sweep& sweep) {
            const Json& keys = job.identity();
            std::vector<Rank> ranks = sweep.units->ranks(sweep.units->ids(0, 1));
            std::ranges::sort(ranks);
            if (keys.contains("seeds"))
                return fmt::format("seeds of the {} shuffle{}", keys["seeds"]["shuffle"].get<std::string>(),
                                   keys.contains("position") ? " of " + to_text(ranks) : "");
            if (keys.contains("deals"))
                return fmt::format("deals with the fingerprint {}", keys["deals"]["fingerprint"].get<std::string>());
            return fmt::format("{}s of {}", sweep.units->name(), to_text(ranks));
        };
        return job.visit(of_sweep, [](const Study&) { return std::string("no units"); });
    };
    const std::string here = meaning_of_ids(file.job());
    const std::string there = meaning_of_ids(other.job());
    if (here == there) return;
    throw InputError({"--diff"},
                     fmt::format("{} has {}, but {} has {}", file.path().string(), here, other.path().string(), there));
}

}  // namespace

Views listing_footer(const store::ResultsFile& file, Json json) {
    json["complete"] = file.is_complete();
    Views views{introduced(file.job(), {json, ""}).json, ""};
    for (const std::string& note : file.job().notes()) views.text += note + '\n';
    return views;
}

SweepQuestions::SweepQuestions(const store::ResultsFile& file, RowFilter filter, Format format, std::uint64_t limit)
    : file_(file),
      sweep_(file.job().sweep()),
      presenter_(sweep_.make_presenter()),
      filter_(std::move(filter)),
      format_(format),
      limit_(limit) {
    if (std::ranges::any_of(filter_.conditions, needs_a_row, &Condition::column)) require_rows_for_wins();
}

void SweepQuestions::require_rows_for_wins() const {
    if (file_.job().keep() != Keep::exceptions || !filter_.takes(Verdict::won)) return;
    throw InputError({file_.path().string()},
                     "keeps only exceptions, so it cannot answer that for the wins; add --verdict lost,unknown");
}

void SweepQuestions::scan(Needs needs, const std::function<bool(const Rows&, const Selection&)>& visit) {
    store::RowScan batches(file_, filter_,
                           needs.columns || std::ranges::any_of(filter_.conditions, needs_a_row, &Condition::column));
    while (const std::optional<Rows> rows = batches.next()) {
        const Selection selection = filter_.apply(sweep_, *rows, needs.ranks);
        for (const Verdict verdict : all_verdicts) {
            const auto has_it = [&](std::uint32_t row) { return rows->verdict[row] == verdict; };
            passed_.verdicts[static_cast<std::size_t>(verdict)] += std::ranges::count_if(selection.rows, has_it);
        }
        // Only JSON has the totals, and so a reason to read on after the last row that it prints.
        if (!visit(*rows, selection) && format_ != Format::json) return;
    }
}

Views SweepQuestions::closing() const {
    Views views = listing_footer(file_, verdict_counts(passed_, passed_.units()));
    if (sweep_.is_played) views.json.update(player_score(totals()).json);
    return views;
}

Totals SweepQuestions::totals() const {
    // Seeds that were chosen by their outcome are no longer a random sample.
    return {
        file_.job(), passed_,
        sweep_.units->is_sample() && filter_.conditions.empty() && std::ranges::count(filter_.verdicts, false) == 0};
}

std::string_view SweepQuestions::word_for(Verdict verdict, const Sweep& sweep) const {
    return sweep.is_played && verdict == Verdict::unknown && format_ == Format::table ? "not won" : name_of(verdict);
}

Views SweepQuestions::count() {
    scan({}, [](const Rows& /*rows*/, const Selection& /*selection*/) { return true; });
    Views views = views_of(totals());
    views.json["complete"] = file_.is_complete();
    return introduced(file_.job(), views);
}

std::vector<std::string> SweepQuestions::unit_header() const {
    std::vector<std::string> header{"id", "verdict", "nodes"};
    for (const Column& column : sweep_.columns) header.push_back(column.name);
    header.emplace_back("cards");
    return header;
}

std::vector<Json> SweepQuestions::unit_row(const Rows& rows, std::size_t row) const {
    const bool is_kept = file_.job().keep() != Keep::exceptions || rows.verdict[row] != Verdict::won;
    std::vector<Json> cells{json_count(rows.id[row]), word_for(rows.verdict[row], sweep_),
                            is_kept ? json_count(rows.nodes[row]) : Json()};
    for (const auto& column : rows.columns) cells.push_back(is_kept ? Json(column[row]) : Json());
    cells.emplace_back(presenter_->line(rows.id[row]));
    return cells;
}

void SweepQuestions::list() {
    RowPrinter printer(format_, unit_header());
    std::uint64_t printed = 0;
    scan({.columns = true}, [&](const Rows& rows, const Selection& selection) {
        for (auto row = selection.rows.begin(); row != selection.rows.end() && printed < limit_; ++row, ++printed) {
            printer.add(unit_row(rows, *row));
        }
        return printed < limit_;
    });
    printer.finish(closing());
}

void SweepQuestions::group(std::string_view key) {
    Groups groups = reading_at({"--group-by"}, [&] { return Groups(sweep_, key); });
    const bool needs_columns = groups.column() && needs_a_row(*groups.column());
    const bool uses_histogram = file_.job().keep() == Keep::exceptions && filter_.takes_all() && groups.column() &&
                                groups.column()->game_column();
    if (uses_histogram) filter_.verdicts[static_cast<std::size_t>(Verdict::won)] = false;
    if (needs_columns) require_rows_for_wins();
    scan({.columns = needs_columns, .ranks = !groups.column()}, [&](const Rows& rows, const Selection& selection) {
        groups.add(rows, selection);
        return true;
    });
    if (uses_histogram) groups.add_wins_without_rows(passed_ = file_.totals());

    std::vector<std::string> header = groups.header();
    std::ranges::replace(header, name_of(Verdict::unknown), word_for(Verdict::unknown, sweep_));
    RowPrinter printer(format_, header);
    std::uint64_t printed = 0;
    groups.for_each([&](const std::vector<Json>& row) {
        if (printed++ < limit_) printer.add(row);
    });
    printer.finish(closing());
}

void SweepQuestions::hardest(std::size_t count) {
    require_rows_for_wins();
    Hardest hardest(sweep_, std::min<std::uint64_t>(count, limit_));
    scan({.columns = true}, [&](const Rows& rows, const Selection& selection) {
        hardest.add(rows, selection);
        return true;
    });
    RowPrinter printer(format_, unit_header());
    const Rows& rows = hardest.rows();
    for (std::size_t row = 0; row < rows.size(); ++row) printer.add(unit_row(rows, row));
    printer.finish(closing());
}

void SweepQuestions::disagreements_with(const store::ResultsFile& other) {
    check_comparable(file_, other);
    RowPrinter printer(format_, {"id", "verdict", "other_verdict", "cards"});
    VerdictCursor cursor(other);
    std::uint64_t compared = 0;
    std::uint64_t disagreements = 0;
    scan({}, [&](const Rows& rows, const Selection& selection) {
        for (const std::uint32_t row : selection.rows) {
            const std::optional<Verdict> theirs = cursor.verdict_of(rows.id[row]);
            compared += theirs ? 1 : 0;
            if (!theirs || *theirs == rows.verdict[row] || disagreements++ >= limit_) continue;
            printer.add({json_count(rows.id[row]), word_for(rows.verdict[row], sweep_),
                         word_for(*theirs, other.job().sweep()), presenter_->line(rows.id[row])});
        }
        return true;
    });
    Views views = closing();
    views.json.update({{"compared", json_count(compared)}, {"disagreements", json_count(disagreements)}});
    views.text.insert(0, fmt::format("They disagree on {} of the {} in both.\n", with_commas(disagreements),
                                     counted(compared, sweep_.units->name())));
    printer.finish(views);
}

Views SweepQuestions::unit(std::uint64_t id) const {
    const std::optional<std::uint64_t> index = file_.chunk_for(id);
    if (!index || !std::ranges::binary_search(file_.chunking().ids(sweep_, *index), id)) {
        throw InputError({"--unit"}, fmt::format("{} has no {} {}", file_.path().string(), sweep_.units->name(), id));
    }
    const Chunk chunk = file_.chunk(*index);
    if (chunk.computed_checksum() != chunk.summary.checksum)
        throw Failure(file_.path().string() + " is damaged: see 'patience verify'");
    Rows rows = chunk.rows;
    const auto row_of_id = [&] { return static_cast<std::size_t>(std::ranges::find(rows.id, id) - rows.id.begin()); };
    // A win that was kept without its witness is found again, just as the run found it.
    if (row_of_id() == rows.size() || (rows.verdict[row_of_id()] == Verdict::won && !rows.witness_of(row_of_id()))) {
        const auto solver = sweep_.make_solver({});
        rows = solver->solve(std::span(&id, 1));
        if (rows.verdict[0] != Verdict::won) rows = solver->solve(file_.chunking().ids(sweep_, *index));
    }
    const std::size_t row = row_of_id();

    const Verdict verdict = rows.verdict[row];
    Tally tally;
    ++tally.verdicts.at(static_cast<std::size_t>(verdict));
    Views views = presenter_->show(id, rows.witness_of(row));
    views.text.insert(0, fmt::format("{} {}: {}\n\n", sweep_.units->name(), id, word_for(verdict, sweep_)));
    views.json.update(verdict_counts(tally, 1));
    views.json.update({{"id", json_count(id)},
                       {"verdict", name_of(verdict)},
                       {"cards", presenter_->line(id)},
                       {"complete", file_.is_complete()}});
    if (!views.json.contains("moves")) views.json["moves"] = Json::array();
    return introduced(file_.job(), views);
}

}  // namespace patience::cli
