#include "games/peg/census/arena.hpp"

#include <sys/mman.h>

#include <new>

namespace patience::peg {
namespace {

constexpr std::size_t huge_page = 2 << 20;
/// Chunks of this size are mapped directly, so that freeing one gives its memory back to the system.
constexpr std::size_t least_mapped = 64 << 10;

}  // namespace

void Arena::Release::operator()(std::byte* chunk) const {
    if (size >= least_mapped) {
        munmap(chunk, size);
    } else {
        delete[] chunk;
    }
}

void Arena::reuse() {
    if (chunks_.size() == 1) {
        free_ = {chunks_.front().get(), bytes_};
        return;
    }
    const std::uint64_t size = bytes_;
    *this = {};
    reserve(size);
}

std::size_t Arena::next_chunk_size() const {
    return std::clamp<std::size_t>(bytes_ / 4, 4 << 10, 8 * huge_page);
}

void Arena::add_chunk(std::size_t size) {
    void* chunk = size >= least_mapped ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                       : new std::byte[size];
    if (chunk == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (size >= huge_page) madvise(chunk, size, MADV_HUGEPAGE);
#endif
    free_ = {chunks_.emplace_back(static_cast<std::byte*>(chunk), Release{size}).get(), size};
    bytes_ += size;
}

}  // namespace patience::peg
