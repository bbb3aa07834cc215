#include "sweep/slice.hpp"

#include <algorithm>

namespace patience {

Slice::Slice(const Sweep& sweep, std::uint64_t chunk, std::uint64_t first)
    : stretch{chunk, first, first}, answers{{.tally = Tally(sweep.columns)}, Rows(sweep.columns.size())} {}

void Slice::add(const Chunk& more, std::uint64_t units) {
    if (units == 0) return;
    ChunkSummary& summary = answers.summary;
    // Only the oldest solver could repeat its own rows, and no solver can repeat them all.
    const bool has_two_solvers = stretch.units() > 0 && summary.solver_version != more.summary.solver_version;
    summary.solver_version =
        has_two_solvers ? std::min(summary.solver_version, more.summary.solver_version) : more.summary.solver_version;
    summary.refined |= has_two_solvers ? 1 : more.summary.refined;
    summary.tally.add(more.summary.tally);
    stretch.end += units;

    Rows& rows = answers.rows;
    for (std::size_t row = 0; row < more.rows.size(); ++row) {
        const std::optional<ByteView> bytes = more.rows.witness_of(row);
        if (!bytes || more.rows.verdict[row] != Verdict::lost) {
            rows.add_row_of(more.rows, row, bytes ? rows.add_witness(*bytes) : Rows::no_witness);
            continue;
        }
        const auto [proof, is_new] = proofs_.try_emplace(std::string(bytes->begin(), bytes->end()));
        if (is_new) proof->second = rows.add_witness(*bytes);
        rows.add_row_of(more.rows, row, proof->second);
    }
}

Bytes Slice::encode() const {
    ByteWriter writer;
    writer.put(key()).put(stretch).put(given_back).put(timing);
    answers.summary.encode(writer);
    const Rows& rows = answers.rows;
    writer.put_list(rows.id).put_list(rows.verdict).put_list(rows.nodes).put_list(rows.witness);
    for (const auto& column : rows.columns) writer.put_list(column);
    return writer.put_list(rows.witness_bytes).take();
}

Slice Slice::decode(const Sweep& sweep, ByteView bytes) {
    ByteReader reader(bytes);
    reader.get<std::uint64_t>();
    Slice slice(sweep, 0, 0);
    slice.stretch = reader.get<Stretch>();
    slice.given_back = reader.get<Stretch>();
    slice.timing = reader.get<Timing>();
    slice.answers.summary = ChunkSummary::decode(reader);
    Rows& rows = slice.answers.rows;
    rows.id = reader.get_list<std::uint64_t>();
    rows.verdict = reader.get_list<Verdict>();
    rows.nodes = reader.get_list<std::uint64_t>();
    rows.witness = reader.get_list<Rows::WitnessRef>();
    for (auto& column : rows.columns) column = reader.get_list<std::uint8_t>();
    rows.witness_bytes = reader.get_list<std::uint8_t>();
    return slice;
}

PackedChunk sealed(Chunk chunk, std::uint64_t index, const Units& units, const Piece& piece) {
    ChunkSummary& summary = chunk.summary;
    summary.index = index;
    summary.first_id = units.id_at(piece.first_unit);
    summary.last_id = units.id_at(piece.end() - 1);
    summary.rows = chunk.rows.size();
    summary.witness_bytes = chunk.rows.witness_bytes.size();
    summary.checksum = chunk.computed_checksum();
    return PackedChunk::of(chunk);
}

}  // namespace patience
