#include "store/part.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/packing.hpp"

namespace patience::store {
namespace {

constexpr std::uint64_t part_version = 1;
constexpr std::string_view part_magic = "patience";
constexpr std::size_t part_header_size = 8 + 3 * 8 + 4;
constexpr std::size_t frame_size = 2 * 8 + 2 * 4;
/// In place of a record's size.
constexpr std::uint64_t end_mark = ~std::uint64_t{0};

Bytes with_checksum(const Bytes& bytes) {
    return ByteWriter().put_raw(bytes).put(checksum_of(bytes)).take();
}

Bytes read_checksummed(const File& file, std::uint64_t offset, std::size_t size) {
    Bytes bytes = file.read(offset, size);
    if (bytes.size() != size || bytes != with_checksum(Bytes(bytes.begin(), bytes.end() - 4)))
        throw DamagedPart(file.path());
    return bytes;
}

}  // namespace

void check_format_version(std::uint64_t version, const Path& path) {
    if (version <= format_version) return;
    throw Failure(
        fmt::format("{} has format version {}, and this patience reads up to version {}: it needs a newer release",
                    path.string(), version, format_version));
}

PartWriter::PartWriter(const Path& path, PartStamp stamp)
    : draft_(path),
      file_(std::in_place, draft_.path(), O_WRONLY | O_CREAT | O_TRUNC),
      pending_(with_checksum(ByteWriter().put_raw(bytes_of(part_magic)).put(part_version).put(stamp).take())) {}

std::uint64_t PartWriter::add(std::uint64_t key, ByteView payload) {
    return add_frame(key, payload.size(), payload);
}

std::uint64_t PartWriter::add_frame(std::uint64_t key, std::uint64_t size, ByteView payload) {
    constexpr std::size_t largest_gathered = 1 << 16;
    const std::uint64_t offset = flushed_ + pending_.size();
    const Bytes frame = with_checksum(ByteWriter().put(key).put(size).put(checksum_of(payload)).take());
    pending_.insert(pending_.end(), frame.begin(), frame.end());
    if (pending_.size() + payload.size() <= largest_gathered) {
        pending_.insert(pending_.end(), payload.begin(), payload.end());
    } else {
        flush();
        file_->write(flushed_, payload);
        flushed_ += payload.size();
    }
    return offset;
}

void PartWriter::flush() {
    file_->write(flushed_, pending_);
    flushed_ += pending_.size();
    pending_.clear();
}

void PartWriter::publish() {
    add_frame(0, end_mark, {});
    flush();
    // A network file system reports a failed write to the descriptor that made it.
    file_->sync();
    file_.reset();
    draft_.publish();
}

PartReader::PartReader(const Path& path) : file_(path, O_RDONLY), file_size_(file_.size()) {
    const Bytes header = read_checksummed(file_, 0, part_header_size);
    ByteReader reader(header);
    if (!std::ranges::equal(reader.get_raw(part_magic.size()), bytes_of(part_magic))) throw DamagedPart(path);
    check_format_version(reader.get<std::uint64_t>(), path);
    stamp_ = reader.get<PartStamp>();
    seek(part_header_size);
}

bool PartReader::at_end() const {
    return size_ == end_mark;
}

Bytes PartReader::payload() const {
    if (at_end()) throw DamagedPart(file_.path());
    Bytes payload = file_.read(offset_ + frame_size, size_);
    if (checksum_of(payload) != payload_checksum_) throw DamagedPart(file_.path());
    return payload;
}

void PartReader::advance() {
    seek(offset_ + frame_size + size_);
}

void PartReader::seek(std::uint64_t offset) {
    const Bytes frame = read_checksummed(file_, offset, frame_size);
    ByteReader reader(frame);
    offset_ = offset;
    key_ = reader.get<std::uint64_t>();
    size_ = reader.get<std::uint64_t>();
    payload_checksum_ = reader.get<std::uint32_t>();
    if (!at_end() && size_ > file_size_ - offset - frame_size) throw DamagedPart(file_.path());
}

void write_small_part(const Path& path, PartStamp stamp, ByteView payload) {
    PartWriter part(path, stamp);
    part.add(0, payload);
    part.publish();
}

}  // namespace patience::store
