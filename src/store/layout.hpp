#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "store/hdf5.hpp"
#include "sweep/chunking.hpp"

// What the writer and the reader of results files must agree on. docs/results-files.md describes each dataset.

namespace patience::store {

struct ResultsColumn {
    std::string name;
    Element element;
};

/// The datasets of /results, in the order of a PackedChunk's columns.
std::vector<ResultsColumn> results_columns(const Sweep& sweep);

inline constexpr Element count_element = Element::of<std::uint64_t>();

inline constexpr const char* witness_dataset = "witnesses/bytes";
inline constexpr const char* deals_dataset = "deals/text";
inline constexpr const char* tasks_group = "timings/tasks/";

inline constexpr std::array<std::pair<const char*, std::uint64_t Piece::*>, 3> piece_datasets{{
    {"pieces/first_unit", &Piece::first_unit},
    {"pieces/units", &Piece::units},
    {"pieces/units_per_chunk", &Piece::units_per_chunk},
}};

/// Format 3 brought proofs, and other ends for `seeds.precision`.
inline bool needs_format_3(const CheckedJob& job) {
    return job.visit([](const Sweep& sweep) { return sweep.has_proofs || sweep.units->precision(); },
                     [](const Study&) { return false; });
}

inline std::uint64_t format_version_for(const Chunking& chunking, bool has_format_3) {
    return has_format_3 ? 3 : chunking.pieces.empty() ? 1 : 2;
}

std::uint32_t job_checksum(const StoredJob& job);

/// Of a study's answers: timings are left out.
std::uint32_t tables_checksum(const Tables& tables);

}  // namespace patience::store
