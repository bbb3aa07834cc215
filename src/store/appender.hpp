#pragma once

#include <span>

#include "core/packing.hpp"
#include "store/hdf5.hpp"

namespace patience::store {

/// Writes a dataset from start to end, with at most one page in memory.
class Appender {
public:
    /// A `width` of 0 makes a list. In a file that is open for appending, it goes on from where the dataset ends.
    Appender(Hdf5File& file, const std::string& name, Element element, std::uint64_t page_rows,
             std::uint64_t width = 0);

    std::uint64_t rows() const { return rows_written_ + pending_.size() / row_bytes_; }

    void append(ByteView rows);
    /// A page of the right size that falls in the right place goes into the file as it is.
    void append(const Page& page);
    template <typename Value>
    void append_value(Value value) {
        append(bytes_of(std::span<const Value, 1>(&value, 1)));
    }
    /// Appends zeros up to the start of a page.
    void pad();
    void close();

private:
    void write_pending();

    Dataset dataset_;
    std::size_t stride_ = dataset_.page_stride().value_or(1);
    std::size_t row_bytes_;
    std::size_t page_bytes_;
    std::uint64_t rows_written_;
    Bytes pending_;
};

}  // namespace patience::store
