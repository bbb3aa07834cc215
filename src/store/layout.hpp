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

inline std::uint64_t format_version_for(const Chunking& chunking, bool has_proofs) {
    return has_proofs ? 3 : chunking.pieces.empty() ? 1 : 2;
}

std::uint32_t job_checksum(const StoredJob& job);

/// Of a study's answers: timings are left out.
std::uint32_t tables_checksum(const Tables& tables);

}  // namespace patience::store
