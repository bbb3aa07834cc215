#include "sweep/chunk.hpp"

#include <algorithm>
#include <utility>

namespace patience {
namespace {

std::vector<ByteView> column_bytes(const Rows& rows) {
    std::vector<ByteView> columns{bytes_of(rows.id), bytes_of(rows.verdict), bytes_of(rows.nodes),
                                  bytes_of(rows.witness)};
    for (const auto& column : rows.columns) columns.push_back(bytes_of(column));
    return columns;
}

std::uint32_t checksum_of_summary(ChunkSummary summary) {
    summary.checksum = 0;
    ByteWriter writer;
    summary.encode(writer);
    return checksum_of(writer.take());
}

/// A page's size is saved with its stride, less 1, in the top byte.
constexpr int stride_shift = 56;

void put_pages(ByteWriter& writer, const std::vector<Page>& pages) {
    writer.put<std::uint64_t>(pages.size());
    for (const Page& page : pages)
        writer.put(page.size | std::uint64_t{page.stride - 1U} << stride_shift).put_list(page.deflated);
}

std::vector<Page> get_pages(ByteReader& reader) {
    std::vector<Page> pages;
    for (auto count = reader.get<std::uint64_t>(); count > 0; --count) {
        const auto size = reader.get<std::uint64_t>();
        pages.push_back({size % (std::uint64_t{1} << stride_shift), reader.get_list<std::uint8_t>(),
                         static_cast<std::uint8_t>((size >> stride_shift) + 1)});
    }
    return pages;
}

}  // namespace

Tally::Tally(const std::vector<Column>& columns) {
    for (const Column& column : columns) histograms.emplace_back(column.largest + 1);
}

void Tally::count(const Rows& rows, std::uint64_t weight) {
    for (const Verdict verdict : all_verdicts) {
        verdicts[static_cast<std::size_t>(verdict)] += weight * std::ranges::count(rows.verdict, verdict);
    }
    for (const std::uint64_t row_nodes : rows.nodes) nodes += weight * row_nodes;
    for (std::size_t column = 0; column < histograms.size(); ++column) {
        // A value out of range, from a damaged file, is left out: the totals then differ.
        for (const std::uint8_t value : rows.columns[column]) {
            if (value < histograms[column].size()) histograms[column][value] += weight;
        }
    }
}

void Tally::add(const Tally& other) {
    for (std::size_t verdict = 0; verdict < verdicts.size(); ++verdict) verdicts[verdict] += other.verdicts[verdict];
    nodes += other.nodes;
    for (std::size_t column = 0; column < histograms.size(); ++column) {
        for (std::size_t value = 0; value < histograms[column].size(); ++value) {
            histograms[column][value] += other.histograms.at(column).at(value);
        }
    }
}

Json verdict_counts(const Tally& tally, std::uint64_t total) {
    return {{"total", json_count(total)},
            {"won", json_count(tally.of(Verdict::won))},
            {"lost", json_count(tally.of(Verdict::lost))},
            {"unknown", json_count(tally.of(Verdict::unknown))}};
}

void ChunkSummary::encode(ByteWriter& writer) const {
    for (const auto& field : chunk_fields) writer.put(this->*field.second);
    writer.put(tally.verdicts).put(tally.nodes).put<std::uint64_t>(tally.histograms.size());
    for (const auto& histogram : tally.histograms) writer.put_list(histogram);
}

ChunkSummary ChunkSummary::decode(ByteReader& reader) {
    ChunkSummary summary;
    for (const auto& field : chunk_fields) summary.*field.second = reader.get<std::uint64_t>();
    summary.tally.verdicts = reader.get<decltype(summary.tally.verdicts)>();
    summary.tally.nodes = reader.get<std::uint64_t>();
    for (auto count = reader.get<std::uint64_t>(); count > 0; --count) {
        summary.tally.histograms.push_back(reader.get_list<std::uint64_t>());
    }
    return summary;
}

std::uint32_t Chunk::computed_checksum() const {
    std::uint32_t checksum = checksum_of_summary(summary);
    for (const ByteView column : column_bytes(rows)) checksum = checksum_of(column, checksum);
    return checksum_of(rows.witness_bytes, checksum);
}

PackedChunk PackedChunk::of(const Chunk& chunk) {
    PackedChunk packed{chunk.summary, {}, {}};
    for (const ByteView column : column_bytes(chunk.rows))
        packed.columns.push_back(Page::of(column, column.size() / std::max<std::size_t>(chunk.rows.size(), 1)));
    for (ByteView rest = chunk.rows.witness_bytes; !rest.empty();
         rest = rest.subspan(packed.witness_pages.back().size)) {
        packed.witness_pages.push_back(Page::of(rest.first(std::min(rest.size(), witness_page_size))));
    }
    return packed;
}

bool PackedChunk::renumber(std::uint64_t index) {
    std::uint32_t before = checksum_of_summary(summary);
    summary.index = index;
    std::uint32_t after = checksum_of_summary(summary);
    for (const auto* pages : {&columns, &witness_pages}) {
        for (const Page& page : *pages) {
            const Bytes bytes = page.inflate();
            before = checksum_of(bytes, before);
            after = checksum_of(bytes, after);
        }
    }
    return std::exchange(summary.checksum, after) == before;
}

Bytes PackedChunk::encode() const {
    ByteWriter writer;
    summary.encode(writer);
    put_pages(writer, columns);
    put_pages(writer, witness_pages);
    return writer.take();
}

PackedChunk PackedChunk::decode(ByteView bytes) {
    ByteReader reader(bytes);
    return {ChunkSummary::decode(reader), get_pages(reader), get_pages(reader)};
}

}  // namespace patience
