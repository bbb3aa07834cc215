#include "sweep/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace patience {
namespace {

constexpr std::array audit_counts{&ChunkAudit::units,
                                  &ChunkAudit::wins_replayed,
                                  &ChunkAudit::losses_reproved,
                                  &ChunkAudit::unknowns_solved_again,
                                  &ChunkAudit::nodes_not_repeated,
                                  &ChunkAudit::unknowns_decided,
                                  &ChunkAudit::columns_unconfirmed,
                                  &ChunkAudit::moves_not_repeated,
                                  &ChunkAudit::unknowns_passed_over};

void put_audit(ByteWriter& writer, const ChunkAudit& audit) {
    for (const auto count : audit_counts) writer.put(audit.*count);
    writer.put(audit.rows_shifted).put_list(audit.unproved);
    for (const std::string& fault : audit.faults) writer.put_list(fault);
}

ChunkAudit get_audit(ByteReader& reader) {
    ChunkAudit audit;
    for (const auto count : audit_counts) audit.*count = reader.get<std::uint64_t>();
    audit.rows_shifted = reader.get<std::uint8_t>() != 0;
    audit.unproved = reader.get_list<std::uint64_t>();
    while (!reader.at_end()) audit.faults.push_back(reader.get_text());
    return audit;
}

void add_counts(ChunkAudit& sum, const ChunkAudit& audit) {
    for (const auto count : audit_counts) sum.*count += audit.*count;
    sum.unproved.insert(sum.unproved.end(), audit.unproved.begin(), audit.unproved.end());
}

}  // namespace

Bytes AuditWorker::solve(const Task& task) {
    ChunkAudit audit;
    std::optional<Chunk> chunk;
    try {
        chunk = read_(task.key);
    } catch (const Failure& failure) {
        const std::vector<std::uint64_t> ids = chunking_.ids(terms_.job.sweep(), task.key);
        audit.faults = {
            fmt::format("{}s {} to {}: {}", terms_.job.sweep().units->name(), ids.front(), ids.back(), failure.what())};
    }
    if (chunk) audit = audit_chunk(terms_, *solver_, *checker_, chunking_, task.key, std::move(*chunk));
    ByteWriter writer;
    put_audit(writer, audit);
    return writer.take();
}

AuditPlanner::AuditPlanner(const Sweep& sweep, const Chunking& chunking, std::shared_ptr<const IdSet> part)
    : unit_name_(sweep.units->name()), chunking_(chunking), part_(std::move(part)), next_(chunking.begin()) {
    skip_to_wanted_chunk();
}

void AuditPlanner::skip_to_wanted_chunk() {
    for (; (next_ = sound_.first_absent(next_)) < chunking_.end() && part_; ++next_) {
        const Piece piece = chunking_.piece(next_);
        const auto range = std::ranges::lower_bound(part_->ranges(), piece.first_unit, {}, &IdRange::last);
        if (range != part_->ranges().end() && range->first < piece.end()) return;
    }
}

std::optional<Task> AuditPlanner::next(int /*mpi_rank*/) {
    if (!has_more()) return std::nullopt;
    ++under_way_;
    const Task task{next_++, {}};
    skip_to_wanted_chunk();
    return task;
}

void AuditPlanner::fold(std::uint64_t key, ByteView result, std::optional<int> /*mpi_rank*/) {
    --under_way_;
    ByteReader reader(result);
    ChunkAudit audit = get_audit(reader);
    if (!audit.faults.empty()) {
        faulty_[key] = std::move(audit);
        return;
    }
    sound_.insert({key, key});
    add_counts(sum_, audit);
}

ChunkAudit AuditPlanner::findings() const {
    ChunkAudit findings = sum_;
    for (const auto& [index, audit] : faulty_) add_counts(findings, audit);
    findings.units = progress().total;
    std::ranges::sort(findings.unproved);
    for (const auto& [index, audit] : faulty_) {
        findings.faults.insert(findings.faults.end(), audit.faults.begin(), audit.faults.end());
        if (audit.rows_shifted) break;
    }
    findings.faults.resize(std::min(findings.faults.size(), ChunkAudit::most_faults));
    return findings;
}

Bytes AuditPlanner::saved() const {
    ByteWriter writer;
    put_audit(writer.put_list(sound_.ranges()), sum_);
    return writer.take();
}

void AuditPlanner::take_up(ByteView saved) {
    ByteReader reader(saved);
    for (const IdRange range : reader.get_list<IdRange>()) sound_.insert(range);
    sum_ = get_audit(reader);
    skip_to_wanted_chunk();
}

}  // namespace patience
