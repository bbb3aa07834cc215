#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "core/error.hpp"

namespace patience {

static_assert(std::endian::native == std::endian::little, "saved progress and witnesses are little-endian");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// The memory of a contiguous range of plain values.
template <typename Range>
ByteView bytes_of(const Range& values) {
    return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(*values.data())};
}

/// Builds a record in a fixed layout. Unlike a Boost archive, it can be saved: no library version is in it.
class ByteWriter {
public:
    template <typename Value>
    ByteWriter& put(Value value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        return put_raw(bytes_of(std::span<const Value, 1>(&value, 1)));
    }

    /// A length, then the values.
    template <typename Range>
    ByteWriter& put_list(const Range& values) {
        return put<std::uint64_t>(values.size()).put_raw(bytes_of(values));
    }

    ByteWriter& put_raw(ByteView bytes) {
        if (bytes.empty()) return *this;
        const std::size_t start = bytes_.size();
        bytes_.resize(start + bytes.size());
        std::memcpy(bytes_.data() + start, bytes.data(), bytes.size());
        return *this;
    }

    Bytes take() { return std::move(bytes_); }

private:
    Bytes bytes_;
};

/// Reads what a ByteWriter wrote, and throws a Failure rather than read past the end.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    template <typename Value>
    Value get() {
        std::array<std::uint8_t, sizeof(Value)> bytes{};
        std::memcpy(bytes.data(), get_raw(sizeof(Value)).data(), sizeof(Value));
        return std::bit_cast<Value>(bytes);
    }

    template <typename Value>
    std::vector<Value> get_list() {
        const auto count = get<std::uint64_t>();
        const ByteView bytes = get_raw(count, sizeof(Value));
        std::vector<Value> values(count);
        if (count > 0) std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }

    /// Overwrites all of a contiguous range of plain values.
    template <typename Range>
    void fill(Range& values) {
        std::ranges::copy(get_raw(bytes_of(values).size()), reinterpret_cast<std::uint8_t*>(values.data()));
    }

    std::string get_text() {
        const ByteView bytes = get_raw(get<std::uint64_t>());
        return {bytes.begin(), bytes.end()};
    }

    ByteView get_raw(std::uint64_t count, std::size_t width = 1) {
        if (count > rest_.size() / width) throw Failure("a record ends too soon");
        const ByteView bytes = rest_.first(count * width);
        rest_ = rest_.subspan(bytes.size());
        return bytes;
    }

    bool at_end() const { return rest_.empty(); }

private:
    ByteView rest_;
};

}  // namespace patience
