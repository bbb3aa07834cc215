#include "games/peg/census/block.hpp"

#include <algorithm>
#include <cstring>

namespace patience::peg {
namespace {

void make_room_for_counts(Block& block, Arena& arena, std::size_t limbs) {
    block.starts = arena.take<std::uint32_t>(block.bits.size());
    std::uint32_t positions = 0;
    for (std::size_t word = 0; word < block.bits.size(); ++word) {
        block.starts[word] = positions;
        positions += std::popcount(block.bits[word]);
    }
    block.counts = arena.take<std::uint64_t>(positions * limbs);
}

void read_words(ByteReader& reader, std::span<std::uint64_t> words) {
    if (reader.get<std::uint64_t>() != words.size())
        throw Failure("a block of positions does not belong to this census");
    if (!words.empty()) std::memcpy(words.data(), reader.get_raw(words.size_bytes()).data(), words.size_bytes());
}

}  // namespace

Block& new_block(Arena& arena, const Layout& layout, HoleSet outer, SliceId slice) {
    Block* place = arena.take<Block>(1).data();
    const std::span<Word> bits = arena.take<Word>(layout.words_in(slice));
    std::ranges::fill(bits, 0);
    return *std::construct_at(place, Block{outer, slice, 0, bits});
}

void add_counts_to(Block& block, Arena& arena, std::size_t limbs) {
    make_room_for_counts(block, arena, limbs);
    std::ranges::fill(block.counts, 0);
}

Block& image_of(const Block& block, std::size_t symmetry, Arena& arena, const Layout& layout) {
    Block& image = new_block(arena, layout, 0, layout.image_slice(block.slice, symmetry));
    image.positions = block.positions;
    if (symmetry == 0) {
        std::ranges::copy(block.bits, image.bits.begin());
    } else {
        for_each_bit(block.bits, [moved = layout.image_indices(block.slice, symmetry),
                                  bits = image.bits](std::uint32_t index) { set_bit(bits, moved[index]); });
    }
    return image;
}

void copy_counts(const Block& block, std::size_t symmetry, Block& image, std::size_t limbs, Arena& arena,
                 const Layout& layout) {
    make_room_for_counts(image, arena, limbs);
    const std::size_t used = block.counts.size() / block.positions;
    const std::uint64_t* count = block.counts.data();
    const std::uint32_t* moved = symmetry == 0 ? nullptr : layout.image_indices(block.slice, symmetry);
    const Block into = image;
    if (limbs == 1 && moved != nullptr) {
        for_each_bit(block.bits, [&](std::uint32_t index) { into.counts[into.place_of(moved[index])] = *count++; });
        return;
    }
    for_each_bit(block.bits, [&](std::uint32_t index) {
        std::uint64_t* slot = &into.counts[into.place_of(moved == nullptr ? index : moved[index]) * limbs];
        for (std::size_t limb = 0; limb < limbs; ++limb) slot[limb] = limb < used ? *count++ : 0;
    });
}

void write_block(ByteWriter& writer, const Block& block, bool with_counts) {
    writer.put(block.outer).put(block.slice).put_list(block.bits);
    writer.put_list(block.counts.first(with_counts ? block.counts.size() : 0));
}

Block& read_block(ByteReader& reader, const Layout& layout, std::size_t limbs, Arena& for_bits, Arena& for_counts) {
    const auto outer = reader.get<HoleSet>();
    const auto slice = reader.get<SliceId>();
    if (slice >= layout.slice_count()) throw Failure("a block of positions does not belong to this census");
    Block& block = new_block(for_bits, layout, outer, slice);
    read_words(reader, block.bits);
    block.positions = count_bits(block.bits);
    if (limbs > 0) make_room_for_counts(block, for_counts, limbs);
    read_words(reader, block.counts);
    return block;
}

}  // namespace patience::peg
