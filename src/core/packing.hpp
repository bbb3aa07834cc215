#pragma once

#include <cstdint>

#include "core/bytes.hpp"

namespace patience {

/// Bytes compressed as HDF5's shuffle and deflate filters would, so that the store can write them as they are.
struct Page {
    std::uint64_t size = 0;  ///< Before compression.
    Bytes deflated;
    /// If above 1, they were values of this many bytes: all their first bytes come first, and so on.
    std::uint8_t stride = 1;

    static Page of(ByteView bytes, std::size_t stride = 1);
    Bytes inflate() const;
};

/// The CRC-32 of zlib. Pass the last result to carry on over more bytes.
std::uint32_t checksum_of(ByteView bytes, std::uint32_t so_far = 0);

}  // namespace patience
