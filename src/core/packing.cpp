#include "core/packing.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace patience {

namespace {

/// A fixed stride lets the compiler use vector instructions.
template <std::size_t Stride, bool IsUndone>
void shuffle_bytes(const std::uint8_t* __restrict from, std::uint8_t* __restrict to, std::size_t values) {
    for (std::size_t value = 0; value < values; ++value) {
        for (std::size_t byte = 0; byte < Stride; ++byte)
            to[IsUndone ? value * Stride + byte : byte * values + value] =
                from[IsUndone ? byte * values + value : value * Stride + byte];
    }
}

template <bool IsUndone>
Bytes shuffled(ByteView bytes, std::size_t stride) {
    if ((stride != 4 && stride != 8) || bytes.size() % stride != 0) throw Failure("compressed data is damaged");
    Bytes result(bytes.size());
    (stride == 4 ? shuffle_bytes<4, IsUndone> : shuffle_bytes<8, IsUndone>)(bytes.data(), result.data(),
                                                                            bytes.size() / stride);
    return result;
}

}  // namespace

Page Page::of(ByteView bytes, std::size_t stride) {
    if (stride > 1)
        return {bytes.size(), of(shuffled<false>(bytes, stride)).deflated, static_cast<std::uint8_t>(stride)};
    // Higher levels take several times as long, to save a few percent.
    constexpr int fastest_level = 1;
    thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
    thread_local Bytes room;
    if (!compressor) throw std::bad_alloc();
    room.resize(std::max(room.size(), libdeflate_zlib_compress_bound(compressor.get(), bytes.size())));
    const std::size_t length =
        libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), room.data(), room.size());
    return {bytes.size(), Bytes(room.data(), room.data() + length)};
}

Bytes Page::inflate() const {
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    Bytes bytes(size);
    if (size > 0 && libdeflate_zlib_decompress(decompressor.get(), deflated.data(), deflated.size(), bytes.data(),
                                               bytes.size(), nullptr) != LIBDEFLATE_SUCCESS) {
        throw Failure("compressed data is damaged");
    }
    if (stride > 1) bytes = shuffled<true>(bytes, stride);
    return bytes;
}

std::uint32_t checksum_of(ByteView bytes, std::uint32_t so_far) {
    // Given a null pointer, the library starts afresh.
    return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

}  // namespace patience
