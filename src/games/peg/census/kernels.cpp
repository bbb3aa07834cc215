#include "games/peg/census/kernels.hpp"

#include <algorithm>
#include <array>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "core/bits.hpp"
#include "games/peg/rules/path_count.hpp"

namespace patience::peg {
namespace {

// These must be inlined: GCC takes a function that only prefetches to have no effect, and drops the call.

template <typename Value>
[[gnu::always_inline]] inline void prefetch_all(std::span<Value> values) {
    constexpr std::size_t per_line = 64 / sizeof(Value);
    for (std::size_t index = 0; index < values.size(); index += per_line) __builtin_prefetch(&values[index]);
}

/// Fetches the arrays of the next target, and the block that says where those of the one after it are.
[[gnu::always_inline]] inline void prefetch_after(const Passage* passage, const Passage* end) {
    if (end - passage > 2) __builtin_prefetch(passage[2].target);
    if (end - passage > 1) {
        prefetch_all(passage[1].target->bits);
        prefetch_all(passage[1].target->starts);
    }
}

/// All the loads come before the stores, so that none has to wait to learn whether a store changes it.
template <typename Bits, int From, std::size_t Count>
void mark_with(const Piece* pieces, const Word* source, Word* target) {
    std::array<Word, Count> moved;
    std::array<Word*, Count> into;
    for (std::size_t index = 0; index < Count; ++index) {
        const Piece& piece = pieces[index];
        moved[index] = Bits::deposit(Bits::extract(source[piece.word[From]], piece.mask[From]), piece.mask[1 - From]);
        into[index] = target + piece.word[1 - From];
    }
    for (std::size_t index = 0; index < Count; ++index) *into[index] |= moved[index];
}

template <typename Bits, int From>
void mark_positions(std::span<const Piece> pieces, std::span<const Passage> passages) {
    constexpr std::size_t stride = 4;
    for (std::size_t index = 0; index < passages.size(); ++index) {
        prefetch_after(&passages[index], passages.data() + passages.size());
        const Word* source = passages[index].source->bits.data();
        Word* target = passages[index].target->bits.data();
        std::size_t next = 0;
        for (; next + stride <= pieces.size(); next += stride)
            mark_with<Bits, From, stride>(&pieces[next], source, target);
        for (; next < pieces.size(); ++next) mark_with<Bits, From, 1>(&pieces[next], source, target);
    }
}

/// Additions to make: the n-th bit of one mask picks a term, and the n-th bit of the other picks its sum.
template <typename Bits, std::size_t Limbs>
struct Additions {
    const std::uint64_t* terms;
    Word term_slots;
    std::uint64_t* sums;
    Word sum_slots;

    /// Makes one, and says whether more are left.
    bool make_next() {
        add_limbs<Limbs>(sums + Bits::lowest(sum_slots) * Limbs, terms + Bits::lowest(term_slots) * Limbs);
        sum_slots &= sum_slots - 1;
        term_slots &= term_slots - 1;
        return term_slots != 0;
    }
};

/// Makes one addition of each entry, again and again, so that no branch depends on how many an entry has.
template <typename Entry>
void sweep_additions(std::span<Entry> list) {
    while (!list.empty()) {
        std::size_t kept = 0;
        for (Entry entry : list) {
            const bool has_more = entry.make_next();
            list[kept] = entry;
            kept += has_more ? 1 : 0;
        }
        list = list.first(kept);
    }
}

template <typename Bits, int From, std::size_t Limbs>
void add_counts(std::span<const Piece> pieces, std::span<const Passage> passages) {
    constexpr int to = 1 - From;
    constexpr std::size_t batch = 192;
    std::array<Additions<Bits, Limbs>, batch + word_bits> pending;
    std::size_t waiting = 0;

    for (std::size_t index = 0; index < passages.size(); ++index) {
        prefetch_after(&passages[index], passages.data() + passages.size());
        const Block source = *passages[index].source;
        const Block target = *passages[index].target;
        const auto jumps_in = [&](const Piece& piece) {
            return Bits::extract(source.bits[piece.word[From]], piece.mask[From]) &
                   Bits::extract(target.bits[piece.word[to]], piece.mask[to]);
        };
        for (std::size_t first = 0; first < pieces.size(); first += word_bits) {
            const std::span<const Piece> some =
                pieces.subspan(first, std::min<std::size_t>(word_bits, pieces.size() - first));
            // Whether a piece has any work cannot be predicted, so the idle ones are sifted out without a branch.
            Word live = 0;
#pragma GCC unroll 4
            for (const Piece& piece : some) live = 2 * live + (jumps_in(piece) != 0 ? 1 : 0);
            for (; live != 0; live &= live - 1) {
                const Piece& piece = some[some.size() - 1 - Bits::lowest(live)];
                const Word jumps = jumps_in(piece);
                std::uint64_t* sums = &target.counts[target.starts[piece.word[to]] * Limbs];
                Additions<Bits, Limbs> additions{
                    &source.counts[source.starts[piece.word[From]] * Limbs],
                    Bits::extract(Bits::deposit(jumps, piece.mask[From]), source.bits[piece.word[From]]), sums,
                    Bits::extract(Bits::deposit(jumps, piece.mask[to]), target.bits[piece.word[to]])};
                // A piece holds many jumps between reachable positions, but only one or two between winning ones.
                // Those wait in a list, while their sums are fetched.
                if constexpr (From == forwards) {
                    while (additions.make_next()) {
                    }
                } else {
                    __builtin_prefetch(sums);
                    pending[waiting++] = additions;
                }
            }
            if (waiting >= batch) sweep_additions(std::span(pending).first(std::exchange(waiting, 0)));
        }
    }
    sweep_additions(std::span(pending).first(waiting));
}

struct PortableBits {
    static Word extract(Word value, Word mask) { return extract_bits_plainly(value, mask); }
    static Word deposit(Word packed, Word mask) { return deposit_bits_plainly(packed, mask); }
    static std::size_t lowest(Word value) { return std::countr_zero(value); }

    template <Kernel Loop>
    static void run(std::span<const Piece> pieces, std::span<const Passage> passages) {
        Loop(pieces, passages);
    }
};

#ifdef __x86_64__
struct Bmi2Bits {
    [[gnu::target("bmi,bmi2")]] static Word extract(Word value, Word mask) { return _pext_u64(value, mask); }
    [[gnu::target("bmi,bmi2")]] static Word deposit(Word packed, Word mask) { return _pdep_u64(packed, mask); }
    [[gnu::target("bmi,bmi2")]] static std::size_t lowest(Word value) { return _tzcnt_u64(value); }

    /// Inlines the whole loop into a function that may use the newer instructions.
    template <Kernel Loop>
    [[gnu::target("bmi,bmi2"), gnu::flatten]] static void run(std::span<const Piece> pieces,
                                                              std::span<const Passage> passages) {
        Loop(pieces, passages);
    }
};
#endif

template <typename Bits, int From>
Kernel kernel_from(std::size_t limbs) {
    if (limbs == 0) return Bits::template run<mark_positions<Bits, From>>;
    if (limbs == 1) return Bits::template run<add_counts<Bits, From, 1>>;
    if (limbs == 2) return Bits::template run<add_counts<Bits, From, 2>>;
    return Bits::template run<add_counts<Bits, From, PathCount::most_limbs>>;
}

template <typename Bits>
Kernel kernel_with(Direction direction, std::size_t limbs) {
    return direction == forwards ? kernel_from<Bits, forwards>(limbs) : kernel_from<Bits, backwards>(limbs);
}

}  // namespace

Kernel kernel_for(Direction direction, std::size_t limbs, [[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
    if (instructions == Instructions::fastest && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        return kernel_with<Bmi2Bits>(direction, limbs);
    }
#endif
    return kernel_with<PortableBits>(direction, limbs);
}

}  // namespace patience::peg
