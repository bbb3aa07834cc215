#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace patience::peg {

/// Hands out memory piece by piece, and takes it all back at once. Large chunks ask for huge pages: the census
/// touches them all over, and would otherwise spend much of its time on page faults and address translation.
class Arena {
public:
    /// Not initialised.
    template <typename Value>
    std::span<Value> take(std::size_t count) {
        static_assert(alignof(Value) <= alignment && std::is_trivially_destructible_v<Value>);
        const std::size_t size = (count * sizeof(Value) + alignment - 1) / alignment * alignment;
        if (size > free_.size()) add_chunk(std::max(size, next_chunk_size()));
        Value* values = reinterpret_cast<Value*>(free_.data());
        free_ = free_.subspan(size);
        return {values, count};
    }

    /// Makes sure that so many more bytes come from one chunk.
    void reserve(std::size_t size) {
        if (size > free_.size()) add_chunk(size);
    }

    /// Takes back all that it handed out, and keeps as much memory to use again.
    void reuse();

    std::uint64_t bytes() const { return bytes_; }

private:
    static constexpr std::size_t alignment = 8;

    struct Release {
        std::size_t size;
        void operator()(std::byte* chunk) const;
    };

    std::size_t next_chunk_size() const;
    void add_chunk(std::size_t size);

    std::vector<std::unique_ptr<std::byte, Release>> chunks_;
    std::span<std::byte> free_;
    std::uint64_t bytes_ = 0;
};

}  // namespace patience::peg
