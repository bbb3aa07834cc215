#include "sweep/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace patience {
namespace {

/// The checks of one chunk. Each assumes that those before it found nothing.
class ChunkAuditor {
public:
    ChunkAuditor(const CheckedJob& job, Solver& solver, Checker& checker, std::vector<std::uint64_t> ids, Chunk chunk)
        : job_(job),
          sweep_(job.sweep()),
          solver_(solver),
          checker_(checker),
          keep_(job.keep()),
          ids_(std::move(ids)),
          chunk_(std::move(chunk)) {}

    ChunkAudit check(std::uint64_t index, bool strict) {
        audit_.units = ids_.size();
        check_rows();
        if (is_sound() && keep_ == Keep::witnesses) replay(chunk_.rows);
        if (is_sound() && !is_as_written(index)) find_the_change();
        if (is_sound() && strict) sweep_.is_played ? play_again() : solve_the_rest_again();
        return audit_;
    }

private:
    bool is_sound() const { return audit_.faults.empty(); }

    void fault(std::uint64_t id, std::string_view cause) {
        if (audit_.faults.size() == AuditPlanner::most_faults) return;
        audit_.faults.push_back(fmt::format("{} {}: {}", sweep_.units->name(), id, cause));
    }

    void fault_in_chunk(std::string_view cause) {
        audit_.faults.push_back(
            fmt::format("{}s {} to {}: {}", sweep_.units->name(), ids_.front(), ids_.back(), cause));
    }

    void check_rows() {
        const Rows& rows = chunk_.rows;
        check_ids();
        audit_.rows_shifted = !is_sound();
        for (std::size_t row = 0; row < rows.size() && !audit_.rows_shifted; ++row) {
            const bool has_witness = rows.witness[row] != Rows::no_witness;
            if (rows.verdict[row] > Verdict::unknown) {
                fault(rows.id[row], "its verdict is not lost, won or unknown");
            } else if (rows.verdict[row] == Verdict::lost && sweep_.is_played) {
                fault(rows.id[row], "it is marked lost, but a player proves no loss");
            } else if (rows.verdict[row] != Verdict::won && has_witness) {
                fault(rows.id[row], fmt::format("it is marked {}, but has a witness", name_of(rows.verdict[row])));
            } else if (rows.verdict[row] == Verdict::won && !has_witness && keep_ != Keep::verdicts) {
                fault(rows.id[row], "it is marked won, but has no witness");
            }
        }
    }

    void check_ids() {
        const std::vector<std::uint64_t>& found = chunk_.rows.id;
        auto wanted = ids_.begin();
        for (std::size_t row = 0; row < found.size(); ++row, ++wanted) {
            if (row > 0 && found[row] == found[row - 1]) return fault(found[row], "its row is repeated");
            if (keep_ == Keep::exceptions) wanted = std::lower_bound(wanted, ids_.end(), found[row]);
            if (wanted != ids_.end() && *wanted == found[row]) continue;
            if (keep_ == Keep::exceptions && wanted == ids_.end()) return find_the_change();
            if (wanted != ids_.end() && *wanted < found[row]) return fault(*wanted, "its row is missing");
            return fault(found[row], "its row is repeated, out of order or not of this job");
        }
        if (keep_ != Keep::exceptions && wanted != ids_.end()) fault(*wanted, "its row is missing");
        if (keep_ == Keep::exceptions && found.size() != chunk_.summary.rows) find_the_change();
    }

    void replay(const Rows& rows) {
        const std::vector<Fault> faults = checker_.replay(rows);
        for (const Fault& found : faults) fault(found.id, "its witness does not replay: " + found.cause);
        audit_.wins_replayed += std::ranges::count(rows.verdict, Verdict::won) - faults.size();
    }

    bool is_as_written(std::uint64_t index) const {
        const ChunkSummary& summary = chunk_.summary;
        Tally tally(sweep_.columns);
        tally.add(chunk_.rows);
        const auto agrees_on = [&](Verdict verdict) { return tally.of(verdict) == summary.tally.of(verdict); };
        const bool totals_agree = keep_ == Keep::exceptions ? agrees_on(Verdict::lost) && agrees_on(Verdict::unknown)
                                                            : tally == summary.tally;
        return totals_agree && summary.tally.units() == ids_.size() && summary.index == index &&
               summary.first_id == ids_.front() && summary.last_id == ids_.back() &&
               summary.checksum == chunk_.computed_checksum();
    }

    /// Whether solving again must give the very same columns.
    bool repeats_exactly() const {
        return sweep_.is_played || (chunk_.summary.refined == 0 &&
                                    chunk_.summary.solver_version == static_cast<std::uint64_t>(job_.solver_version()));
    }

    /// Compares the file with fresh answers. With `in_full`, also with what is not a claim: nodes and witnesses.
    void compare_with(const Rows& fresh, bool in_full) {
        const Rows& rows = chunk_.rows;
        for (std::size_t row = 0, fresh_row = 0; fresh_row < fresh.size(); ++fresh_row) {
            const std::uint64_t id = fresh.id[fresh_row];
            while (row < rows.size() && rows.id[row] < id) ++row;
            const bool has_row = row < rows.size() && rows.id[row] == id;
            const Verdict claimed = has_row ? rows.verdict[row] : Verdict::won;
            const Verdict found = fresh.verdict[fresh_row];
            if (claimed != found && (in_full || (claimed != Verdict::unknown && found != Verdict::unknown))) {
                const std::string claim =
                    has_row ? fmt::format("it is marked {}", name_of(claimed)) : "its row is missing";
                fault(id, fmt::format("{}, but solving it again gives {}", claim, name_of(found)));
            } else if (has_row && claimed == found && repeats_exactly()) {
                compare_row(row, fresh, fresh_row, in_full);
            }
        }
    }

    void compare_row(std::size_t row, const Rows& fresh, std::size_t fresh_row, bool in_full) {
        const Rows& rows = chunk_.rows;
        for (std::size_t column = 0; column < rows.columns.size(); ++column) {
            if (rows.columns[column][row] == fresh.columns[column][fresh_row]) continue;
            fault(rows.id[row], fmt::format("its {} is {}, but solving it again gives {}", sweep_.columns[column].name,
                                            rows.columns[column][row], fresh.columns[column][fresh_row]));
        }
        if (!in_full) return;
        if (rows.nodes[row] != fresh.nodes[fresh_row]) fault(rows.id[row], "its node count has been changed");
        const auto witness_in = [](const Rows& source, std::size_t at) {
            return source.witness_of(at).value_or(ByteView());
        };
        if (keep_ == Keep::witnesses && !std::ranges::equal(witness_in(rows, row), witness_in(fresh, fresh_row))) {
            fault(rows.id[row], "its witness has been changed");
        }
    }

    /// A checksum says only that something changed. Answers repeat, so solving again shows what.
    void find_the_change() {
        compare_with(solver_.solve(ids_), repeats_exactly());
        if (is_sound()) fault_in_chunk("their rows, witnesses or totals do not match their checksum");
    }

    void solve_the_rest_again() {
        const Rows& rows = chunk_.rows;
        const auto ids_where = [&](auto test) {
            return rows.only([&](std::size_t row) { return test(rows.verdict[row]); }).id;
        };
        const std::vector<std::uint64_t> rest =
            keep_ == Keep::witnesses ? ids_where([](Verdict verdict) { return verdict != Verdict::won; }) : ids_;
        if (rest.empty()) return;
        Rows fresh = solver_.solve(rest);
        compare_with(fresh, false);
        if (keep_ == Keep::exceptions && is_sound()) compare_histograms(fresh);

        // What is unknown in the file claims nothing, so a fresh win there is not one of the file's.
        const std::vector<std::uint64_t> unknown =
            ids_where([](Verdict verdict) { return verdict == Verdict::unknown; });
        for (const std::uint64_t id : unknown) {
            fresh.verdict[std::ranges::lower_bound(fresh.id, id) - fresh.id.begin()] = Verdict::unknown;
        }
        audit_.unknowns_solved_again = unknown.size();
        if (is_sound()) replay(fresh);
        if (is_sound()) prove_losses(ids_where([](Verdict verdict) { return verdict == Verdict::lost; }));
    }

    /// A witness shows that a deal can be won, but not that it was won without looking ahead.
    void play_again() {
        const Rows fresh = solver_.solve(ids_);
        compare_with(fresh, true);
        if (is_sound()) compare_histograms(fresh);
        if (is_sound() && keep_ != Keep::witnesses) replay(fresh);
        audit_.unknowns_solved_again = std::ranges::count(fresh.verdict, Verdict::unknown);
    }

    void compare_histograms(const Rows& fresh) {
        Tally tally(sweep_.columns);
        tally.add(fresh);
        const Tally& claimed = chunk_.summary.tally;
        if (repeats_exactly() && tally.verdicts == claimed.verdicts && tally.histograms != claimed.histograms) {
            fault_in_chunk("solving them again gives other totals");
        }
    }

    void prove_losses(const std::vector<std::uint64_t>& lost) {
        if (lost.empty()) return;
        const std::vector<Verdict> verdicts = checker_.prove_again(lost);
        for (std::size_t index = 0; index < lost.size(); ++index) {
            if (verdicts[index] == Verdict::won) fault(lost[index], "it is marked lost, but a separate search wins it");
        }
        audit_.losses_reproved = std::ranges::count(verdicts, Verdict::lost);
    }

    const CheckedJob& job_;
    const Sweep& sweep_;
    Solver& solver_;
    Checker& checker_;
    Keep keep_;
    std::vector<std::uint64_t> ids_;
    Chunk chunk_;
    ChunkAudit audit_;
};

constexpr std::array audit_counts{&ChunkAudit::units, &ChunkAudit::wins_replayed, &ChunkAudit::losses_reproved,
                                  &ChunkAudit::unknowns_solved_again};

}  // namespace

Bytes AuditWorker::solve(const Task& task) {
    std::vector<std::uint64_t> ids = chunking_.ids(job_.sweep(), task.key);
    ChunkAudit audit;
    std::optional<Chunk> chunk;
    try {
        chunk = read_(task.key);
    } catch (const Failure& failure) {
        audit.units = ids.size();
        audit.faults = {
            fmt::format("{}s {} to {}: {}", job_.sweep().units->name(), ids.front(), ids.back(), failure.what())};
    }
    if (chunk)
        audit = ChunkAuditor(job_, *solver_, *checker_, std::move(ids), std::move(*chunk)).check(task.key, strict_);

    ByteWriter writer;
    for (const auto count : audit_counts) writer.put(audit.*count);
    writer.put(audit.rows_shifted);
    for (const std::string& fault : audit.faults) writer.put_list(fault);
    return writer.take();
}

std::optional<Task> AuditPlanner::next(int /*mpi_rank*/) {
    if (!has_more()) return std::nullopt;
    ++under_way_;
    return Task{next_++, {}};
}

void AuditPlanner::fold(std::uint64_t key, ByteView result, std::optional<int> /*mpi_rank*/) {
    --under_way_;
    ByteReader reader(result);
    for (const auto count : audit_counts) sum_.*count += reader.get<std::uint64_t>();
    ChunkAudit audit;
    audit.rows_shifted = reader.get<bool>();
    while (!reader.at_end()) audit.faults.push_back(reader.get_text());
    if (!audit.faults.empty()) faulty_[key] = std::move(audit);
}

ChunkAudit AuditPlanner::findings() const {
    ChunkAudit findings = sum_;
    findings.units = chunking_.units();
    for (const auto& [index, audit] : faulty_) {
        findings.faults.insert(findings.faults.end(), audit.faults.begin(), audit.faults.end());
        if (audit.rows_shifted) break;
    }
    findings.faults.resize(std::min(findings.faults.size(), most_faults));
    return findings;
}

}  // namespace patience
