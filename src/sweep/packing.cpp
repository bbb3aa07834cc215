#include "sweep/packing.hpp"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace patience {

Page Page::of(ByteView bytes) {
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
    return bytes;
}

std::uint32_t checksum_of(ByteView bytes, std::uint32_t so_far) {
    // Given a null pointer, the library starts afresh.
    return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

}  // namespace patience
