#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/verdict.hpp"

namespace patience {

/// The answers for some units of a sweep, column by column, in order of id.
struct Rows {
    /// Where a win's witness, or a loss's proof, starts in `witness_bytes`. Rows that have the same one may share it.
    using WitnessRef = std::uint32_t;
    static constexpr WitnessRef no_witness = 0xFFFFFFFF;

    explicit Rows(std::size_t game_columns = 0) : columns(game_columns) {}

    /// Stores a witness of up to 65,535 bytes, for any number of rows to use.
    WitnessRef add_witness(ByteView bytes) {
        const std::size_t start = witness_bytes.size();
        if (bytes.size() > 0xFFFF || start >= no_witness) throw Failure("a witness is too long to store");
        witness_bytes.push_back(static_cast<std::uint8_t>(bytes.size()));
        witness_bytes.push_back(static_cast<std::uint8_t>(bytes.size() >> 8));
        witness_bytes.insert(witness_bytes.end(), bytes.begin(), bytes.end());
        return static_cast<WitnessRef>(start);
    }

    /// `values` has one entry for each of the game's own columns.
    void add(std::uint64_t unit, Verdict answer, std::uint64_t node_count, WitnessRef proof = no_witness,
             std::initializer_list<std::uint8_t> values = {}) {
        id.push_back(unit);
        verdict.push_back(answer);
        nodes.push_back(node_count);
        witness.push_back(proof);
        auto column = columns.begin();
        for (const std::uint8_t value : values) (column++)->push_back(value);
    }

    /// Copies a row, and gives it `proof` for its witness.
    void add_row_of(const Rows& other, std::size_t row, WitnessRef proof = no_witness) {
        add(other.id[row], other.verdict[row], other.nodes[row], proof);
        for (std::size_t column = 0; column < columns.size(); ++column)
            columns[column].push_back(other.columns[column][row]);
    }

    /// The rows whose number passes `test`, without their witnesses.
    template <typename Test>
    Rows only(Test&& test) const {
        Rows chosen(columns.size());
        for (std::size_t row = 0; row < size(); ++row) {
            if (test(row)) chosen.add_row_of(*this, row);
        }
        return chosen;
    }

    std::size_t size() const { return id.size(); }
    void reserve(std::size_t rows) {
        id.reserve(rows);
        verdict.reserve(rows);
        nodes.reserve(rows);
        witness.reserve(rows);
        for (auto& column : columns) column.reserve(rows);
    }

    /// Nothing if the row has no witness, or its reference points outside `witness_bytes`.
    std::optional<ByteView> witness_of(std::size_t row) const {
        const std::size_t start = std::size_t{witness[row]} + 2;
        if (start > witness_bytes.size()) return std::nullopt;
        const std::size_t length = witness_bytes[start - 2] | witness_bytes[start - 1] << 8;
        if (start + length > witness_bytes.size()) return std::nullopt;
        return ByteView(witness_bytes).subspan(start, length);
    }

    std::vector<std::uint64_t> id;
    std::vector<Verdict> verdict;
    std::vector<std::uint64_t> nodes;
    std::vector<WitnessRef> witness;
    std::vector<std::vector<std::uint8_t>> columns;
    Bytes witness_bytes;  ///< Each witness after its length, a little-endian uint16.
};

}  // namespace patience
