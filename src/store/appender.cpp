#include "store/appender.hpp"

#include <algorithm>

namespace patience::store {

Appender::Appender(Hdf5File& file, const std::string& name, Element element, std::uint64_t page_rows,
                   std::uint64_t width)
    : dataset_(file.mode() == Hdf5File::Mode::append && std::ranges::count(file.dataset_names(), name) > 0
                   ? file.open(name)
                   : file.create(name, element, page_rows, width)),
      row_bytes_(element.size * std::max<std::uint64_t>(width, 1)),
      page_bytes_(row_bytes_ * page_rows),
      rows_written_(dataset_.rows() / page_rows * page_rows),
      pending_(dataset_.read_bytes(element, rows_written_)) {}

void Appender::append(ByteView rows) {
    while (!rows.empty()) {
        const ByteView piece = rows.first(std::min(rows.size(), page_bytes_ - pending_.size()));
        pending_.insert(pending_.end(), piece.begin(), piece.end());
        rows = rows.subspan(piece.size());
        if (pending_.size() == page_bytes_) write_pending();
    }
}

void Appender::append(const Page& page) {
    if (!pending_.empty() || page.size != page_bytes_ || page.stride != stride_) return append(page.inflate());
    dataset_.write_page(rows_written_, page_bytes_ / row_bytes_, page.deflated);
    rows_written_ = dataset_.rows();
}

void Appender::pad() {
    if (!pending_.empty()) append(Bytes(page_bytes_ - pending_.size()));
}

void Appender::close() {
    if (!pending_.empty()) write_pending();
    dataset_.close();
}

void Appender::write_pending() {
    const std::uint64_t rows = pending_.size() / row_bytes_;
    pending_.resize(page_bytes_);  // HDF5 stores the last page whole.
    dataset_.write_page(rows_written_, rows, Page::of(pending_, stride_).deflated);
    rows_written_ = dataset_.rows();
    pending_.clear();
}

}  // namespace patience::store
