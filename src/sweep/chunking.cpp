#include "sweep/chunking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/numbers.hpp"
#include "core/statistics.hpp"
#include "core/text.hpp"

namespace patience {

Shard Shard::parse(std::string_view text) {
    const auto numbers = split(text, '/');
    if (numbers.size() != 2) throw InputError(fmt::format("{} is not I/N, as in 0/4", in_quotes(text)));
    const Shard shard{parse_count(numbers[0]), parse_count(numbers[1])};
    if (shard.count == 0 || shard.count > most) {
        throw InputError(fmt::format("the number of shards must be from 1 to {}", with_commas(most)));
    }
    if (shard.index >= shard.count) {
        throw InputError(
            fmt::format("shards count from 0, so the last of {0} is {1}/{0}", shard.count, shard.count - 1));
    }
    return shard;
}

std::string Shard::text() const {
    return fmt::format("{}/{}", index, count);
}

void append_piece(std::vector<Piece>& pieces, Piece piece) {
    if (piece.units == 0) return;
    if (!pieces.empty()) {
        Piece& last = pieces.back();
        const bool is_cut_alike = piece.units_per_chunk == last.units_per_chunk ||
                                  piece.units <= std::min(piece.units_per_chunk, last.units_per_chunk);
        if (last.end() == piece.first_unit && last.units % last.units_per_chunk == 0 && is_cut_alike) {
            last.units += piece.units;
            return;
        }
    }
    pieces.push_back(piece);
}

Chunking Chunking::of(const CheckedJob& job, Shard shard) {
    const auto cut = [&](const Sweep& sweep) {
        // A small job gets smaller chunks, so that it still spreads over the ranks.
        constexpr std::uint64_t chunks_wanted = 128;
        constexpr std::uint64_t most_shrinking = 512;
        const std::uint64_t units = sweep.units->count();
        const std::uint64_t smallest = std::max<std::uint64_t>(sweep.units_per_chunk / most_shrinking, 1);
        std::uint64_t size = units / chunks_wanted;
        // Powers of two, so that a finer precision can take over the chunks of a coarser one.
        if (const auto precision = sweep.units->precision())
            size = std::bit_floor(std::min(units, trials_needed(0.5, *precision)) / chunks_wanted);
        return Chunking{units, std::clamp(size, smallest, sweep.units_per_chunk), shard};
    };
    return job.visit(cut, [](const Study&) { return Chunking{}; });
}

std::vector<Piece> Chunking::all_pieces() const {
    return pieces.empty() ? std::vector<Piece>{{0, job_units, units_per_chunk}} : pieces;
}

Piece Chunking::piece(std::uint64_t chunk) const {
    for (const Piece& whole : all_pieces()) {
        if (chunk < whole.chunks()) {
            const std::uint64_t before = chunk * whole.units_per_chunk;
            return {whole.first_unit + before, std::min(whole.units - before, whole.units_per_chunk),
                    whole.units_per_chunk};
        }
        chunk -= whole.chunks();
    }
    return {job_units, 0, units_per_chunk};
}

std::optional<std::uint64_t> Chunking::chunk_starting_at(std::uint64_t unit) const {
    std::uint64_t before = 0;
    for (const Piece& whole : all_pieces()) {
        if (whole.first_unit <= unit && unit < whole.end() && (unit - whole.first_unit) % whole.units_per_chunk == 0)
            return before + (unit - whole.first_unit) / whole.units_per_chunk;
        before += whole.chunks();
    }
    return std::nullopt;
}

std::vector<std::uint64_t> Chunking::ids(const Sweep& sweep, std::uint64_t chunk) const {
    const Piece units = piece(chunk);
    return sweep.units->ids(units.first_unit, units.units);
}

void Chunking::append_own_cut(std::vector<Piece>& others, std::uint64_t first_unit, std::uint64_t end_unit) const {
    const std::uint64_t size = units_per_chunk;
    const std::uint64_t odd_units = std::min((size - first_unit % size) % size, end_unit - first_unit);
    append_piece(others, {first_unit, odd_units, size});
    append_piece(others, {first_unit + odd_units, end_unit - first_unit - odd_units, size});
}

Chunking Chunking::with(std::vector<Piece> others) const {
    if (others == std::vector<Piece>{{0, job_units, units_per_chunk}}) others.clear();
    return {job_units, units_per_chunk, shard, std::move(others)};
}

Chunking Chunking::up_to(std::uint64_t chunk) const {
    const std::uint64_t end = piece(chunk).first_unit;
    std::vector<Piece> kept;
    for (const Piece& whole : all_pieces()) {
        if (whole.first_unit < end)
            kept.push_back({whole.first_unit, std::min(whole.end(), end) - whole.first_unit, whole.units_per_chunk});
    }
    return with(kept);
}

std::uint64_t Chunking::job_chunks() const {
    std::uint64_t chunks = 0;
    for (const Piece& whole : all_pieces()) chunks += whole.chunks();
    return chunks;
}

std::uint64_t Chunking::first_chunk_of(std::uint64_t shard_index) const {
    // job_chunks * shard_index / count, without overflow.
    return job_chunks() / shard.count * shard_index + job_chunks() % shard.count * shard_index / shard.count;
}

std::uint64_t Chunking::units_before(std::uint64_t chunk) const {
    std::uint64_t units = 0;
    for (const Piece& whole : all_pieces()) {
        if (chunk < whole.chunks()) return units + chunk * whole.units_per_chunk;
        units += whole.units;
        chunk -= whole.chunks();
    }
    return units;
}

}  // namespace patience
