#pragma once

#include <cstdint>
#include <string>

#include "cli/row_printer.hpp"
#include "cli/summary.hpp"
#include "store/results_file.hpp"
#include "sweep/query.hpp"

namespace patience::cli {

/// The questions that `query` can put to the rows of a sweep that pass a filter.
class SweepQuestions {
public:
    /// At most `limit` rows are printed; the totals count all that pass.
    SweepQuestions(const store::ResultsFile& file, RowFilter filter, Format format, std::uint64_t limit);

    Views count();
    void list();
    void group(std::string_view key);
    void hardest(std::size_t count);
    void disagreements_with(const store::ResultsFile& other);
    Views unit(std::uint64_t id) const;

private:
    struct Needs {
        bool columns = false;  ///< Any but id and verdict.
        bool ranks = false;
    };

    /// `visit` returns whether to go on.
    void scan(Needs needs, const std::function<bool(const Rows&, const Selection&)>& visit);
    void require_rows_for_wins() const;
    std::vector<std::string> unit_header() const;
    std::vector<Json> unit_row(const Rows& rows, std::size_t row) const;
    /// What follows a listing: the totals of the rows that passed, and the job's notes.
    Views closing() const;
    Totals totals() const;
    /// A table calls a game that a player did not win "not won"; JSON and CSV keep the verdict.
    std::string_view word_for(Verdict verdict, const Sweep& sweep) const;

    const store::ResultsFile& file_;
    const Sweep& sweep_;
    std::unique_ptr<Presenter> presenter_;
    RowFilter filter_;
    Format format_;
    std::uint64_t limit_;
    Tally passed_;
};

/// The report's JSON gets `complete` and the job's name; its text becomes the job's notes alone.
Views listing_footer(const store::ResultsFile& file, Json json);

}  // namespace patience::cli
