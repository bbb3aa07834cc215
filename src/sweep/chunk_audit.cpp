#include "sweep/chunk_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

namespace patience {
namespace {

/// The checks of one chunk. Each assumes that those before it found nothing.
class ChunkAuditor {
public:
    ChunkAuditor(const AuditTerms& terms, Solver& solver, Checker& checker, std::vector<std::uint64_t> ids,
                 std::uint64_t first_unit, Chunk chunk)
        : terms_(terms),
          sweep_(terms.job.sweep()),
          solver_(solver),
          checker_(checker),
          keep_(terms.job.keep()),
          ids_(std::move(ids)),
          first_unit_(first_unit),
          chunk_(std::move(chunk)) {}

    ChunkAudit check(std::uint64_t index) {
        audit_.units = std::ranges::count_if(ids_, [&](std::uint64_t id) { return is_chosen(id); });
        check_rows();
        if (is_sound() && keep_ == Keep::witnesses) replay(chunk_.rows);
        if (is_sound() && !is_as_written(index)) find_the_change();
        if (is_sound()) check_columns();
        if (is_sound() && terms_.strict) solve_again();
        if (is_sound() && sweep_.has_proofs) check_proofs();
        return audit_;
    }

private:
    bool is_sound() const { return audit_.faults.empty(); }

    bool is_chosen(std::uint64_t id) const {
        return !terms_.part || terms_.part->contains(first_unit_ + (std::ranges::lower_bound(ids_, id) - ids_.begin()));
    }

    void fault(std::uint64_t id, std::string_view cause) {
        if (audit_.faults.size() == ChunkAudit::most_faults) return;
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
            } else if (rows.verdict[row] != Verdict::won && has_witness &&
                       !(rows.verdict[row] == Verdict::lost && sweep_.has_proofs)) {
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
        if (!terms_.part) return replay_all(rows);
        Rows chosen = rows;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (!is_chosen(rows.id[row])) chosen.verdict[row] = Verdict::unknown;
        }
        replay_all(chosen);
    }

    void replay_all(const Rows& rows) {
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
        return totals_agree && summary.tally.of(Verdict::won) <= ids_.size() && summary.tally.units() == ids_.size() &&
               summary.refined <= 1 && summary.index == index && summary.first_id == ids_.front() &&
               summary.last_id == ids_.back() && summary.checksum == chunk_.computed_checksum();
    }

    /// The rows' values must go with their verdicts, and so must what the totals say of the wins that have no row.
    void check_columns() {
        const Rows& rows = chunk_.rows;
        Tally dropped = chunk_.summary.tally;
        dropped.remove(rows);
        if (dropped.nodes > chunk_.summary.tally.nodes) fault_in_chunk("their rows have more nodes than their total");
        const auto is_within = [](std::uint64_t value, IdRange range) {
            return range.first <= value && value <= range.last;
        };
        for (std::size_t index = 0; index < sweep_.columns.size(); ++index) {
            const Column& column = sweep_.columns[index];
            for (std::size_t row = 0; row < rows.size(); ++row) {
                if (is_within(rows.columns[index][row],
                              rows.verdict[row] == Verdict::won ? column.if_won : column.if_not_won))
                    continue;
                fault(rows.id[row],
                      fmt::format("its {} of {} does not go with its verdict", column.name, rows.columns[index][row]));
            }
            std::uint64_t wins = 0;
            bool is_possible = true;
            for (std::size_t value = 0; value <= column.largest; ++value) {
                const std::uint64_t count = dropped.histograms[index][value];
                is_possible &= count <= (is_within(value, column.if_won) ? ids_.size() : 0);
                wins += count;
            }
            if (!is_possible || wins != dropped.of(Verdict::won))
                fault_in_chunk(fmt::format("their totals of {} do not go with their verdicts", column.name));
        }
    }

    bool has_same_solver() const { return std::cmp_equal(chunk_.summary.solver_version, terms_.job.solver_version()); }

    /// Whether solving again must search just as the run did. A win and a loss may never disagree.
    bool repeats_exactly() const {
        return has_same_solver() && terms_.has_same_library && (chunk_.summary.refined == 0 || sweep_.is_played);
    }

    /// Compares the file with fresh answers for the whole chunk. Returns what the file says of each unit.
    std::vector<Verdict> compare_with(const Rows& fresh, bool with_witnesses) {
        const Rows& rows = chunk_.rows;
        std::vector<Verdict> claims;
        for (std::size_t row = 0, fresh_row = 0; fresh_row < fresh.size(); ++fresh_row) {
            const std::uint64_t id = fresh.id[fresh_row];
            while (row < rows.size() && rows.id[row] < id) ++row;
            const bool has_row = row < rows.size() && rows.id[row] == id;
            const Verdict claimed = claims.emplace_back(has_row ? rows.verdict[row] : Verdict::won);
            const Verdict found = fresh.verdict[fresh_row];
            if (claimed == found) {
                if (has_row) compare_row(row, fresh, fresh_row, with_witnesses);
            } else if (found == Verdict::unknown && !repeats_exactly()) {
                audit_.columns_unconfirmed += sweep_.columns.empty() ? 0 : 1;
                ++audit_.nodes_not_repeated;
            } else if (claimed == Verdict::unknown && !repeats_exactly() &&
                       (!sweep_.library.empty() || !has_same_solver())) {
                ++audit_.unknowns_decided;
            } else {
                const std::string claim =
                    has_row ? fmt::format("it is marked {}", name_of(claimed)) : "its row is missing";
                fault(id, fmt::format("{}, but solving it again gives {}", claim, name_of(found)));
            }
        }
        return claims;
    }

    void compare_row(std::size_t row, const Rows& fresh, std::size_t fresh_row, bool with_witnesses) {
        const Rows& rows = chunk_.rows;
        for (std::size_t column = 0; column < rows.columns.size(); ++column) {
            if (rows.columns[column][row] == fresh.columns[column][fresh_row]) continue;
            if (!has_same_solver()) {
                ++audit_.columns_unconfirmed;
                break;
            }
            fault(rows.id[row], fmt::format("its {} is {}, but solving it again gives {}", sweep_.columns[column].name,
                                            rows.columns[column][row], fresh.columns[column][fresh_row]));
        }
        if (rows.nodes[row] != fresh.nodes[fresh_row]) {
            repeats_exactly() ? fault(rows.id[row], "its node count has been changed")
                              : static_cast<void>(++audit_.nodes_not_repeated);
        }
        const auto witness_in = [](const Rows& source, std::size_t at) {
            return source.witness_of(at).value_or(ByteView());
        };
        if (with_witnesses && keep_ == Keep::witnesses &&
            !std::ranges::equal(witness_in(rows, row), witness_in(fresh, fresh_row))) {
            fault(rows.id[row], "its witness has been changed");
        }
    }

    /// A checksum says only that something changed. Answers repeat, so solving again shows what.
    void find_the_change() {
        compare_with(solver_.solve(ids_), repeats_exactly());
        if (is_sound()) fault_in_chunk("their rows, witnesses or totals do not match their checksum");
    }

    /// Wins too: a witness shows neither that its redeals are the fewest, nor that a player did not look ahead.
    void solve_again() {
        if (sweep_.is_played && !has_same_solver() && keep_ == Keep::witnesses) return pass_over_moves();
        Rows fresh = solver_.solve(ids_);
        const std::vector<Verdict> claims = compare_with(fresh, sweep_.is_played && has_same_solver());
        if (sweep_.is_played && !has_same_solver()) audit_.moves_not_repeated = ids_.size();
        if (is_sound() && keep_ == Keep::exceptions) compare_dropped_wins(fresh, claims);
        if (!is_sound()) return;

        std::vector<std::uint64_t> lost;
        for (std::size_t row = 0; row < fresh.size(); ++row) {
            if (claims[row] == Verdict::lost && is_chosen(ids_[row])) lost.push_back(ids_[row]);
            if (claims[row] == Verdict::unknown && is_chosen(ids_[row])) ++audit_.unknowns_solved_again;
            // What is unknown in the file claims nothing, so a fresh win there is not one of the file's.
            if (claims[row] == Verdict::unknown) fresh.verdict[row] = Verdict::unknown;
        }

        if (keep_ != Keep::witnesses) replay(fresh);
        if (is_sound() && !sweep_.has_proofs) prove_losses(lost);
    }

    /// That player and its weights may be gone. Its wins have been replayed, and its other games claim nothing.
    void pass_over_moves() {
        audit_.moves_not_repeated = audit_.nodes_not_repeated = audit_.units;
        audit_.columns_unconfirmed = audit_.unknowns_passed_over = audit_.units - audit_.wins_replayed;
    }

    void compare_dropped_wins(const Rows& fresh, const std::vector<Verdict>& claims) {
        Tally found(sweep_.columns);
        found.add(fresh.only([&](std::size_t row) { return claims[row] == Verdict::won; }));
        Tally claimed = chunk_.summary.tally;
        claimed.remove(chunk_.rows);
        if (found.verdicts != claimed.verdicts) return;  // Some stay unchecked, and are counted as that.
        const bool columns_differ = found.histograms != claimed.histograms;
        const bool nodes_differ = found.nodes != claimed.nodes;
        if ((columns_differ && has_same_solver()) || (nodes_differ && repeats_exactly()))
            return fault_in_chunk("solving them again gives other totals");
        audit_.columns_unconfirmed += columns_differ ? claimed.units() : 0;
        audit_.nodes_not_repeated += nodes_differ ? claimed.units() : 0;
    }

    void check_proofs() {
        const Rows& rows = chunk_.rows;
        for (std::size_t row = 0; row < rows.size() && audit_.faults.size() < ChunkAudit::most_faults; ++row) {
            if (rows.verdict[row] != Verdict::lost || !is_chosen(rows.id[row])) continue;
            const bool is_astray = rows.witness[row] != Rows::no_witness && !rows.witness_of(row);
            const auto [verdict, cause] =
                is_astray ? Checker::ProofCheck{Verdict::won, "its proof lies outside its chunk"} : check_proof(row);
            if (verdict == Verdict::won) fault(rows.id[row], "it is marked lost, but " + cause);
            if (verdict == Verdict::lost) ++audit_.losses_reproved;
            if (verdict == Verdict::unknown) audit_.unproved.push_back(rows.id[row]);
        }
    }

    /// A proof that is too large for a thread's share of the memory waits to have it all.
    Checker::ProofCheck check_proof(std::size_t row) {
        const auto check_in = [&](std::uint64_t memory) {
            return checker_.check_proof(chunk_.rows.id[row], chunk_.rows.witness_of(row), memory);
        };
        Checker::ProofCheck found = check_in(terms_.memory);
        if (found.verdict != Verdict::unknown || terms_.memory == terms_.checking.memory()) return found;
        sharing_.unlock();
        {
            const std::unique_lock alone(*terms_.sharing);
            found = check_in(terms_.checking.memory());
        }
        sharing_.lock();
        return found;
    }

    void prove_losses(const std::vector<std::uint64_t>& lost) {
        if (lost.empty()) return;
        const std::vector<Verdict> verdicts = checker_.prove_again(lost, terms_.memory);
        for (std::size_t index = 0; index < lost.size(); ++index) {
            if (verdicts[index] == Verdict::won) fault(lost[index], "it is marked lost, but a separate search wins it");
            if (verdicts[index] == Verdict::unknown) audit_.unproved.push_back(lost[index]);
        }
        audit_.losses_reproved = std::ranges::count(verdicts, Verdict::lost);
    }

    const AuditTerms& terms_;
    const Sweep& sweep_;
    Solver& solver_;
    Checker& checker_;
    Keep keep_;
    std::vector<std::uint64_t> ids_;
    std::uint64_t first_unit_;
    Chunk chunk_;
    ChunkAudit audit_;
    std::shared_lock<std::shared_mutex> sharing_{*terms_.sharing};
};

}  // namespace

ChunkAudit audit_chunk(const AuditTerms& terms, Solver& solver, Checker& checker, const Chunking& chunking,
                       std::uint64_t index, Chunk chunk) {
    return ChunkAuditor(terms, solver, checker, chunking.ids(terms.job.sweep(), index),
                        chunking.piece(index).first_unit, std::move(chunk))
        .check(index);
}

}  // namespace patience
