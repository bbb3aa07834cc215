#pragma once

#include <cstdint>

#include "core/bytes.hpp"

namespace patience {

/// Bytes compressed as HDF5's deflate filter would, so that the store can write them as they are.
struct Page {
    std::uint64_t size = 0;  ///< Before compression.
    Bytes deflated;

    static Page of(ByteView bytes);
    Bytes inflate() const;
};

/// The CRC-32 of zlib. Pass the last result to carry on over more bytes.
std::uint32_t checksum_of(ByteView bytes, std::uint32_t so_far = 0);

}  // namespace patience
