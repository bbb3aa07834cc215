#include "run/query/sweep_questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "run/query/row_scan.hpp"
#include "run/query/summary.hpp"
#include "run/query/verdict_runs.hpp"

namespace patience::run {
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
    RowScan scan_;
    std::optional<Rows> rows_;
    std::size_t row_ = 0;
};

void check_comparable(const store::ResultsFile& file, const store::ResultsFile& other) {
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
    views.text += part_held_text(file);
    return views;
}

SweepQuestions::SweepQuestions(const store::ResultsFile& file, RowFilter filter, RowSink& sink, std::uint64_t limit)
    : file_(file),
      sweep_(file.job().sweep()),
      presenter_(sweep_.make_presenter()),
      filter_(std::move(filter)),
      sink_(sink),
      limit_(limit) {
    if (std::ranges::any_of(filter_.conditions, needs_a_row, &Condition::column)) require_rows_for_wins();
}

void SweepQuestions::require_rows_for_wins() const {
    if (file_.job().keep() != Keep::exceptions || !filter_.takes(Verdict::won)) return;
    throw InputError({file_.path().string()},
                     "keeps only exceptions, so it cannot answer that for the wins; add --verdict lost,unknown");
}

void SweepQuestions::scan(Needs needs, const std::function<bool(const Rows&, const Selection&)>& visit) {
    RowScan batches(file_, filter_,
                    needs.columns || std::ranges::any_of(filter_.conditions, needs_a_row, &Condition::column));
    while (const std::optional<Rows> rows = batches.next()) {
        const Selection selection = filter_.apply(sweep_, *rows, needs.ranks);
        for (const Verdict verdict : all_verdicts) {
            const auto has_it = [&](std::uint32_t row) { return rows->verdict[row] == verdict; };
            passed_.verdicts[static_cast<std::size_t>(verdict)] += std::ranges::count_if(selection.rows, has_it);
        }
        if (!visit(*rows, selection) && !sink_.shows_totals()) return;
    }
}

Views SweepQuestions::closing() const {
    Views views = listing_footer(file_, verdict_counts(passed_, passed_.units()));
    if (sweep_.is_played) views.json.update(player_score(totals()).json);
    return views;
}

Totals SweepQuestions::totals() const {
    // Seeds that were chosen by their outcome are no longer a random sample.
    return {file_.job(), passed_,
            sweep_.units->is_sample() && !(filter_.ids && filter_.ids->looks_picked()) && filter_.conditions.empty() &&
                std::ranges::count(filter_.verdicts, false) == 0};
}

std::string_view SweepQuestions::word_for(Verdict verdict, const Sweep& sweep) const {
    return sweep.is_played && verdict == Verdict::unknown && sink_.is_for_people() ? "not won" : name_of(verdict);
}

Views SweepQuestions::count() {
    scan({}, [](const Rows& /*rows*/, const Selection& /*selection*/) { return true; });
    Views views = views_of(totals());
    views.json["complete"] = file_.is_complete();
    views.text += part_held_text(file_);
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
    for (std::size_t column = 0; column < rows.columns.size(); ++column) {
        const std::uint8_t value = rows.columns[column][row];
        const bool is_mark = sink_.is_for_people() && sweep_.columns[column].means_not_won(value);
        cells.push_back(!is_kept ? Json() : is_mark ? Json("not won") : Json(value));
    }
    cells.emplace_back(presenter_->line(rows.id[row]));
    return cells;
}

void SweepQuestions::list(bool with_moves) {
    std::vector<std::string> header = unit_header();
    if (with_moves) header.insert(header.end(), {"move_count", "moves"});
    sink_.begin(header);
    std::uint64_t printed = 0;
    scan({.columns = true}, [&](const Rows& rows, const Selection& selection) {
        for (auto row = selection.rows.begin(); row != selection.rows.end() && printed < limit_; ++row, ++printed) {
            std::vector<Json> cells = unit_row(rows, *row);
            if (with_moves) {
                const bool is_won = rows.verdict[*row] == Verdict::won;
                const Json moves = is_won ? show(rows.id[*row]).second.json["moves"] : Json::array();
                cells.insert(cells.end(), {is_won ? Json(moves.size()) : Json(), moves});
            }
            sink_.add(cells);
        }
        return printed < limit_;
    });
    sink_.finish(closing());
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
    if (uses_histogram) {
        groups.add_wins_without_rows(passed_ = file_.totals());
        filter_.verdicts[static_cast<std::size_t>(Verdict::won)] = true;
    }

    std::vector<std::string> header = groups.header();
    std::ranges::replace(header, name_of(Verdict::unknown), word_for(Verdict::unknown, sweep_));
    sink_.begin(header);
    std::uint64_t printed = 0;
    const auto column = groups.column() && sink_.is_for_people() ? groups.column()->game_column() : std::nullopt;
    groups.for_each([&](std::vector<Json> row) {
        if (column && sweep_.columns[*column].means_not_won(row.front())) row.front() = "not won";
        if (printed++ < limit_) sink_.add(row);
    });
    sink_.finish(closing());
}

void SweepQuestions::hardest(std::size_t count) {
    require_rows_for_wins();
    Hardest hardest(sweep_, std::min<std::uint64_t>(count, limit_));
    scan({.columns = true}, [&](const Rows& rows, const Selection& selection) {
        hardest.add(rows, selection);
        return true;
    });
    sink_.begin(unit_header());
    const Rows& rows = hardest.rows();
    for (std::size_t row = 0; row < rows.size(); ++row) sink_.add(unit_row(rows, row));
    sink_.finish(closing());
}

Views SweepQuestions::scan_disagreements(const store::ResultsFile& other,
                                         const std::function<void(std::uint64_t, Verdict, Verdict)>& visit) {
    VerdictCursor cursor(other);
    std::uint64_t compared = 0;
    std::uint64_t disagreements = 0;
    scan({}, [&](const Rows& rows, const Selection& selection) {
        for (const std::uint32_t row : selection.rows) {
            const std::optional<Verdict> theirs = cursor.verdict_of(rows.id[row]);
            compared += theirs ? 1 : 0;
            if (!theirs || *theirs == rows.verdict[row]) continue;
            ++disagreements;
            visit(rows.id[row], rows.verdict[row], *theirs);
        }
        return true;
    });
    Views views = closing();
    views.json.update({{"compared", json_count(compared)}, {"disagreements", json_count(disagreements)}});
    views.text.insert(0, fmt::format("They disagree on {} of the {} in both.\n", with_commas(disagreements),
                                     counted(compared, sweep_.units->name())));
    return views;
}

void SweepQuestions::list_disagreements(const store::ResultsFile& other) {
    check_comparable(file_, other);
    sink_.begin({"id", "verdict", "other_verdict", "cards"});
    std::uint64_t found = 0;
    sink_.finish(scan_disagreements(other, [&](std::uint64_t id, Verdict here, Verdict there) {
        if (found++ >= limit_) return;
        sink_.add({json_count(id), word_for(here, sweep_), word_for(there, other.job().sweep()), presenter_->line(id)});
    }));
}

Views SweepQuestions::count_disagreements(const store::ResultsFile& other) {
    check_comparable(file_, other);
    std::map<std::pair<Verdict, Verdict>, std::uint64_t> kinds;
    Views views = scan_disagreements(other, [&](auto /*id*/, Verdict here, Verdict there) { ++kinds[{here, there}]; });
    views.json["by_verdicts"] = Json::array();
    std::string lines;
    for (const auto& [verdicts, units] : kinds) {
        const auto [here, there] = verdicts;
        views.json["by_verdicts"].push_back(
            {{"verdict", name_of(here)}, {"other_verdict", name_of(there)}, {"count", json_count(units)}});
        lines += fmt::format("  {} here and {} there: {}\n", word_for(here, sweep_),
                             word_for(there, other.job().sweep()), with_commas(units));
    }
    views.text.insert(views.text.find('\n') + 1, lines);
    return views;
}

void SweepQuestions::explain_losses() {
    const auto patterns = sweep_.units->loss_patterns([&](const auto& visit) {
        scan({}, [&](const Rows& rows, const Selection& selection) {
            for (const std::uint32_t row : selection.rows) visit(rows.id[row], rows.verdict[row] == Verdict::lost);
            return true;
        });
    });
    if (!patterns)
        throw InputError({"--explain"}, "is for a sweep of orderings; for seeds or deals, try --group-by first:2");
    struct Count {
        OrderingFilter pattern;
        std::uint64_t total = 0;
        std::uint64_t lost = 0;
        std::uint64_t newly_lost = 0;
    };
    std::vector<Count> counts;
    for (const std::vector<Rank>& pattern : *patterns) {
        if (counts.size() < limit_) counts.push_back({{{}, {}, {pattern}}});
    }
    passed_ = {};
    const std::size_t length = sweep_.units->ranks_per_unit();
    scan({.ranks = !counts.empty()}, [&](const Rows& rows, const Selection& selection) {
        for (std::size_t index = 0; index < selection.rows.size(); ++index) {
            const bool is_lost = rows.verdict[selection.rows[index]] == Verdict::lost;
            bool is_new = is_lost;
            for (Count& count : counts) {
                if (!count.pattern.matches({&selection.ranks[index * length], length})) continue;
                ++count.total;
                count.lost += is_lost ? 1 : 0;
                count.newly_lost += std::exchange(is_new, false) ? 1 : 0;
            }
        }
        return true;
    });

    sink_.begin({"pattern", "total", "lost", "lost_so_far"});
    std::uint64_t explained = 0;
    for (const Count& count : counts) {
        sink_.add({to_text(count.pattern.contains.front()), json_count(count.total), json_count(count.lost),
                   json_count(explained += count.newly_lost)});
    }
    Views views = closing();
    views.json["explained"] = json_count(explained);
    const std::string losses = counted(passed_.of(Verdict::lost), "loss", "losses");
    views.text.insert(
        0, counts.empty()
               ? fmt::format("No pattern sets apart the {}.\n", losses)
               : fmt::format("These account for {} of the {} in {}. A pattern is the order of all the cards "
                             "of its ranks; --contains lists its orderings.\n",
                             with_commas(explained), losses, counted(passed_.units(), sweep_.units->name())));
    sink_.finish(views);
}

std::pair<Verdict, Views> SweepQuestions::show(std::uint64_t id) {
    const std::uint64_t index = file_.chunk_for(id).value();
    if (!last_chunk_ || last_chunk_->summary.index != index) last_chunk_ = file_.sound_chunk(index);
    const auto shown_in = [&](const Rows& rows) -> std::optional<std::pair<Verdict, Views>> {
        const std::size_t row = std::ranges::lower_bound(rows.id, id) - rows.id.begin();
        if (row == rows.size() || rows.id[row] != id || (rows.verdict[row] == Verdict::won && !rows.witness_of(row)))
            return std::nullopt;
        return std::pair(rows.verdict[row],
                         presenter_->show(id, rows.verdict[row] == Verdict::won ? rows.witness_of(row) : std::nullopt));
    };
    if (const auto shown = shown_in(last_chunk_->rows)) return *shown;
    // A win that was kept without its witness is found again, just as the run found it.
    if (!solver_) solver_ = sweep_.make_solver({});
    Rows rows = solver_->solve(std::span(&id, 1));
    if (rows.verdict[0] != Verdict::won) rows = solver_->solve(file_.chunking().ids(sweep_, index));
    const auto shown = shown_in(rows);
    if (!shown)
        throw Failure(fmt::format(
            "the file keeps no witness for {} {}, and this version of the solver finds none within its limits",
            sweep_.units->name(), id));
    return *shown;
}

Views SweepQuestions::unit(std::uint64_t id) {
    const std::optional<std::uint64_t> index = file_.chunk_for(id);
    if (!index || !std::ranges::binary_search(file_.chunking().ids(sweep_, *index), id)) {
        throw InputError({"--unit"}, fmt::format("{} has no {} {}", file_.path().string(), sweep_.units->name(), id));
    }
    auto [verdict, views] = show(id);
    if (verdict == Verdict::lost) {
        const Rows rows = file_.sound_chunk(*index).rows;
        const Views why =
            presenter_->explain_loss(id, rows.witness_of(std::ranges::lower_bound(rows.id, id) - rows.id.begin()));
        views.json.update(why.json);
        views.text += why.text.empty() ? "" : '\n' + why.text;
    }
    Tally tally;
    ++tally.verdicts.at(static_cast<std::size_t>(verdict));
    views.text.insert(0, fmt::format("{} {}: {}\n\n", sweep_.units->name(), id, word_for(verdict, sweep_)));
    views.json.update(verdict_counts(tally, 1));
    views.json.update({{"id", json_count(id)},
                       {"verdict", name_of(verdict)},
                       {"cards", presenter_->line(id)},
                       {"complete", file_.is_complete()}});
    if (!views.json.contains("moves")) views.json["moves"] = Json::array();
    return introduced(file_.job(), views);
}

}  // namespace patience::run
