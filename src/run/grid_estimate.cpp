#include "run/grid_estimate.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"
#include "run/grid_run.hpp"

namespace patience::run {

GridEstimate estimate_grid(const Grid& grid, Games games, double seconds) {
    constexpr std::size_t most_cells_sampled = 100;
    list_cells(grid, {}, games);
    std::vector<std::size_t> sample(grid.size());
    std::iota(sample.begin(), sample.end(), 0);
    Random(0).shuffle(sample);
    sample.resize(std::min(sample.size(), most_cells_sampled));
    std::ranges::sort(sample);
    const double scale = static_cast<double>(grid.size()) / static_cast<double>(sample.size());
    const auto scaled = [&](std::uint64_t count) {
        return static_cast<std::uint64_t>(static_cast<double>(count) * scale);
    };

    GridEstimate estimate;
    auto& [sampled, sum, most_chunks] = estimate;
    for (const std::size_t index : sample) {
        const CheckedJob cell = checked_cell(grid, index, games);
        cell.sweep(grid.cell(index).place(), cannot_be_sampled);
        const Estimate own = estimate_sweep(cell, seconds / static_cast<double>(sample.size()));
        sampled.emplace_back(grid.label(index), own);
        sum = {own.unit,
               sum.units + scaled(own.units_to_solve()),
               sum.is_played || own.is_played,
               sum.units_sampled + own.units_sampled,
               sum.unknown_in_sample + own.unknown_in_sample,
               sum.core_seconds + own.core_seconds * scale,
               std::hypot(sum.core_seconds_error, own.core_seconds_error * scale),
               sum.file_bytes + scaled(own.file_bytes),
               own.memory_used,
               std::max(sum.memory_to_ask, own.memory_to_ask),
               false,
               std::nullopt,
               sum.core_seconds_at_worst + own.core_seconds_at_worst * scale};
        most_chunks =
            std::max(most_chunks, Piece{0, own.units_to_solve(), Chunking::of(cell).units_per_chunk}.chunks());
    }
    return estimate;
}

}  // namespace patience::run
