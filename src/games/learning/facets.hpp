#pragma once

// This folder is no game. It has the network, the trainer and the calibration of every player that learns.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "games/learning/byte_lanes.hpp"

// A network is told of a position through tables. Each card, or other part of the position, has some *traits*, and a
// few of them together select a row of weights in each table. Most tables serve all cards alike, which lets the network
// learn from far fewer games. A game lists its traits in an enum that ends with `count`, and gives `values_of` each.

namespace patience::learning {

/// A row for each combination of some traits; the last trait changes fastest.
struct Table {
    std::array<int, 4> traits{};
    std::array<int, 4> values{};  ///< Of each trait.
    int trait_count = 0;
    int rows = 0;
    int first_row = 0;

    constexpr Table() = default;
    template <typename Trait>
    constexpr Table(std::initializer_list<Trait> list) : rows(1) {
        for (const Trait trait : list) {
            traits[trait_count] = static_cast<int>(trait);
            rows *= values[trait_count++] = values_of(trait);
        }
    }

    /// The values of all its traits.
    constexpr int trait_rows() const { return values[0] + values[1] + values[2] + values[3]; }
};

/// One way of looking at a position, which gives a row for each lane of some groups of lanes.
struct Facet {
    Table table;
    int groups = 1;
    Table other{};  ///< For the lanes that `table` does not suit.
    int first_group = 0;

    constexpr int rows() const { return table.rows + other.rows; }
};

using Facets = std::span<const Facet>;

inline constexpr int most_trait_rows = 96;
inline constexpr int most_groups = 48;

constexpr int rows_in(Facets facets) {
    return facets.back().table.first_row + facets.back().rows();
}
constexpr int groups_in(Facets facets) {
    return facets.back().first_group + facets.back().groups;
}

/// The facets, with their rows and groups one after another. Row 0 stands for nothing.
template <std::size_t count>
consteval std::array<Facet, count> laid_out(std::array<Facet, count> facets) {
    int row = 1;
    int group = 0;
    for (Facet& facet : facets) {
        facet.table.first_row = row;
        facet.other.first_row = row + facet.table.rows;
        facet.first_group = group;
        row += facet.rows();
        group += facet.groups;
    }
    return facets;
}

/// Whether the network and the learner have room for them.
consteval bool can_be_learnt(Facets facets) {
    for (const Facet& facet : facets) {
        for (const Table& table : {facet.table, facet.other}) {
            if (table.trait_rows() > table.rows || table.trait_rows() > most_trait_rows) return false;
        }
    }
    return groups_in(facets) <= most_groups && rows_in(facets) <= 0xFFFF;
}

/// The rows that a position selects, in groups of lanes. They are aligned to 32 bytes.
using FeatureRows = std::span<const std::uint16_t>;

template <int groups>
struct FeaturesOf {
    alignas(32) std::array<std::uint16_t, groups * lane_count> rows;
};

/// The traits of one group of lanes.
template <typename Trait>
struct TraitLanes {
    std::array<ByteLanes, static_cast<int>(Trait::count)> values;

    ByteLanes& operator[](Trait trait) { return values[static_cast<int>(trait)]; }
    ByteLanes operator[](Trait trait) const { return values[static_cast<int>(trait)]; }
};

using RowLanes = std::uint16_t __attribute__((vector_size(32), may_alias));

/// Adds the table's row to each lane in which `applies` is 1.
template <typename Trait>
[[gnu::always_inline]] inline void add_rows(const Table& table, const TraitLanes<Trait>& traits, ByteLanes applies,
                                            RowLanes& rows) {
    RowLanes row{};
#pragma GCC unroll 4
    for (int index = 0; index < table.trait_count; ++index) {
        row = row * static_cast<std::uint16_t>(table.values[index]) +
              __builtin_convertvector(traits.values[table.traits[index]], RowLanes);
    }
    rows += (row + static_cast<std::uint16_t>(table.first_row)) * __builtin_convertvector(applies, RowLanes);
}

}  // namespace patience::learning
