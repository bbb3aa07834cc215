#include "games/peg/census/layout.hpp"

#include <algorithm>
#include <map>

#include "games/peg/rules/position_class.hpp"

namespace patience::peg {
namespace {

/// Takes whole orbits, each time the one that adds the least work: a jump needs twice as many pieces for each of its
/// holes that is inner. The first holes matter most, for it is they that vary within a word.
std::vector<Hole> choose_inner_holes(const Board& board, const std::vector<Symmetry>& symmetries, int wanted) {
    // Holes that few jumps reach have classes of their own, which would shatter the slices.
    constexpr int most_class_bits = 5;
    const PositionClasses classes(board);
    std::vector<Hole> chosen;
    HoleSet inner = 0;
    Span inner_classes;
    const auto added_work = [&](Hole hole) {
        int work = 0;
        for (const Jump jump : board.jumps())
            work += has(jump.touched(), hole) ? 1 << std::popcount(jump.touched() & inner) : 0;
        return work;
    };
    for (HoleSet candidates = board.holes(); candidates != 0;) {
        const Hole best = std::ranges::min(holes_in(candidates), {}, added_work);
        HoleSet orbit = 0;
        for (const Symmetry& symmetry : symmetries) orbit |= symmetry(only(best));
        candidates &= ~orbit;
        Span widened = inner_classes;
        for (const Hole hole : holes_in(orbit)) widened.add(classes.class_of(only(hole)));
        if (std::popcount(inner | orbit) > wanted || widened.dimension() > most_class_bits) continue;
        inner |= orbit;
        inner_classes = widened;
        for (const Hole hole : holes_in(orbit)) chosen.push_back(hole);
    }
    return chosen;
}

/// The values of a function that is linear over GF(2), from those for single bits.
template <typename Value>
std::vector<Value> linear_table(const std::vector<Value>& by_bit) {
    std::vector<Value> table(std::size_t{1} << by_bit.size());
    for (std::size_t bits = 1; bits < table.size(); ++bits) {
        table[bits] = table[bits & (bits - 1)] ^ by_bit[std::countr_zero(bits)];
    }
    return table;
}

/// A slice turned on its side: for each inner hole, the bitmap of the patterns that have a peg there.
class Columns {
public:
    Columns(const std::vector<std::uint32_t>& patterns, std::size_t holes)
        : all_((patterns.size() + word_bits - 1) / word_bits), by_hole_(holes, all_) {
        for (std::uint32_t index = 0; index < patterns.size(); ++index) {
            set_bit(all_, index);
            for (auto rest = patterns[index]; rest != 0; rest &= rest - 1) {
                set_bit(by_hole_[std::countr_zero(rest)], index);
            }
        }
    }

    /// The patterns that have just `pegs` among the holes `touched`.
    std::vector<Word> matching(std::uint32_t touched, std::uint32_t pegs) const {
        std::vector<Word> found = all_;
        for (; touched != 0; touched &= touched - 1) {
            const int hole = std::countr_zero(touched);
            const Word flip = (pegs >> hole & 1) != 0 ? 0 : ~Word{0};
            for (std::size_t word = 0; word < found.size(); ++word) found[word] &= by_hole_[hole][word] ^ flip;
        }
        return found;
    }

private:
    std::vector<Word> all_;
    std::vector<std::vector<Word>> by_hole_;
};

/// Pairs the n-th bit of one bitmap with the n-th bit of the other. They have as many bits.
void pair_up(std::vector<Word> before, std::vector<Word> after, std::vector<Piece>& pieces) {
    for (std::uint32_t from = 0, to = 0; from < before.size() && to < after.size();) {
        const int count = std::min(std::popcount(before[from]), std::popcount(after[to]));
        const Piece piece{{lowest_bits(before[from], count), lowest_bits(after[to], count)}, {from, to}};
        if (count > 0) pieces.push_back(piece);
        if ((before[from] ^= piece.mask[0]) == 0) ++from;
        if ((after[to] ^= piece.mask[1]) == 0) ++to;
    }
}

}  // namespace

Layout::Layout(const Board& board, std::vector<Symmetry> symmetries, int inner_holes)
    : symmetries_(std::move(symmetries)), inner_holes_(choose_inner_holes(board, symmetries_, inner_holes)) {
    for (const Hole hole : inner_holes_) inner_ |= only(hole);
    sort_into_slices(board);
    tabulate_images();
    tabulate_transfers(group_jumps(board));
}

Layout::Pattern Layout::pattern_of(HoleSet pegs) const {
    Pattern pattern = 0;
    for (std::size_t bit = 0; bit < inner_holes_.size(); ++bit) pattern |= Pattern{has(pegs, inner_holes_[bit])} << bit;
    return pattern;
}

HoleSet Layout::pegs_of(Pattern pattern) const {
    HoleSet pegs = 0;
    for (; pattern != 0; pattern &= pattern - 1) pegs |= only(inner_holes_[std::countr_zero(pattern)]);
    return pegs;
}

void Layout::sort_into_slices(const Board& board) {
    const PositionClasses classes(board);
    // Numbers the classes of the inner patterns so that the number of a sum is the exclusive or of the numbers.
    std::vector<HoleSet> numbered{0};
    std::vector<std::uint8_t> hole_numbers;
    for (const Hole hole : inner_holes_) {
        const HoleSet own = classes.class_of(only(hole));
        if (std::ranges::find(numbered, own) == numbered.end()) {
            for (std::size_t index = 0, known = numbered.size(); index < known; ++index) {
                numbered.push_back(numbered[index] ^ own);
            }
        }
        hole_numbers.push_back(std::ranges::find(numbered, own) - numbered.begin());
    }

    const std::vector<std::uint8_t> class_number = linear_table(hole_numbers);
    slices_.resize(numbered.size() * (inner_holes_.size() + 1));
    addresses_.resize(class_number.size());
    for (Pattern pattern = 0; pattern < class_number.size(); ++pattern) {
        const SliceId slice = std::popcount(pattern) * numbered.size() + class_number[pattern];
        addresses_[pattern] = {slice, static_cast<std::uint32_t>(slices_[slice].patterns.size())};
        slices_[slice].patterns.push_back(pattern);
    }
}

void Layout::tabulate_images() {
    for (const Symmetry& symmetry : std::span(symmetries_).subspan(1)) {
        std::vector<Pattern> hole_images(inner_holes_.size());
        std::ranges::transform(inner_holes_, hole_images.begin(),
                               [&](Hole hole) { return pattern_of(symmetry(only(hole))); });
        const std::vector<Pattern> image_of = linear_table(hole_images);
        for (Slice& slice : slices_) {
            Image& image = slice.images.emplace_back();
            image.index.reserve(slice.patterns.size());
            for (const Pattern pattern : slice.patterns) {
                image.slice = addresses_[image_of[pattern]].slice;
                image.index.push_back(addresses_[image_of[pattern]].index);
            }
        }
    }
}

std::vector<std::vector<Jump>> Layout::group_jumps(const Board& board) {
    std::map<std::array<HoleSet, 2>, std::uint32_t> group_of;
    std::vector<std::vector<Jump>> jumps_by_group;
    for (const Jump jump : board.jumps()) {
        const std::array pegs{outer_part(jump.emptied()), outer_part(only(jump.to))};
        const auto [entry, is_new] = group_of.try_emplace(pegs, groups_.size());
        if (is_new) {
            groups_.push_back({pegs[0] | pegs[1], pegs, {}, (jump.touched() & inner_) == 0});
            jumps_by_group.emplace_back();
        }
        jumps_by_group[entry->second].push_back(jump);
    }
    for (JumpGroup& group : groups_) {
        for (std::size_t index = 0; index < symmetries_.size(); ++index) {
            const Symmetry& symmetry = symmetries_[index];
            group.image_under[index] = group_of.at({symmetry(group.pegs[0]), symmetry(group.pegs[1])});
        }
    }
    for (const Direction direction : {forwards, backwards}) {
        std::vector<JumpFinder::Condition> conditions(groups_.size());
        std::ranges::transform(groups_, conditions.begin(), [&](const JumpGroup& group) {
            return JumpFinder::Condition{group.touched, group.pegs[direction]};
        });
        group_finders_.emplace_back(board, conditions);
    }
    return jumps_by_group;
}

void Layout::tabulate_transfers(const std::vector<std::vector<Jump>>& jumps_by_group) {
    std::vector<Columns> columns;
    columns.reserve(slices_.size());
    for (const Slice& slice : slices_) columns.emplace_back(slice.patterns, inner_holes_.size());
    for (auto& table : transfers_) table.resize(slices_.size() * groups_.size());

    std::vector<Piece> pieces;
    for (SliceId source = 0; source < slices_.size(); ++source) {
        Slice& slice = slices_[source];
        std::vector<SliceId> targets(groups_.size());
        std::vector<std::size_t> starts{0};
        pieces.clear();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            for (const Jump jump : jumps_by_group[group]) {
                const Pattern touched = pattern_of(jump.touched());
                const Pattern emptied = pattern_of(jump.emptied());
                std::vector<Word> before = columns[source].matching(touched, emptied);
                const auto word = std::ranges::find_if(before, [](Word bits) { return bits != 0; });
                if (word == before.end()) continue;
                const Pattern example = slice.patterns[(word - before.begin()) * word_bits + std::countr_zero(*word)];
                targets[group] = addresses_[example ^ touched].slice;
                pair_up(std::move(before), columns[targets[group]].matching(touched, touched ^ emptied), pieces);
            }
            starts.push_back(pieces.size());
        }
        slice.pieces = pieces;
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const auto own = std::span(slice.pieces).subspan(starts[group], starts[group + 1] - starts[group]);
            if (own.empty()) continue;
            transfers_[forwards][source * groups_.size() + group] = {targets[group], own};
            transfers_[backwards][targets[group] * groups_.size() + group] = {source, own};
        }
    }
}

std::uint64_t Layout::bytes() const {
    std::uint64_t total = addresses_.size() * (sizeof(Address) + sizeof(Pattern) * symmetries_.size()) +
                          2 * transfers_[forwards].size() * sizeof(Transfer);
    for (const Slice& slice : slices_) total += slice.pieces.size() * sizeof(Piece);
    return total;
}

int suitable_inner_holes(const Problem& problem, std::size_t symmetries) {
    // Enough outer holes are left for thousands of blocks a level, so that ranks get even shares.
    constexpr int outer_without_symmetry = 12;
    constexpr int fewest_inner = 10;
    constexpr int most_inner = 20;
    const int outer = outer_without_symmetry + static_cast<int>(std::bit_width(symmetries));
    const int holes = problem.board.size();
    // A game with few pegs for its board visits a small part of each slice.
    const int for_pegs = std::popcount(problem.pegs) - holes / 4 + 2;
    return std::clamp(std::min(holes - outer, for_pegs), std::min(holes / 2, fewest_inner), most_inner);
}

int inner_holes_within(const Problem& problem, std::uint64_t memory) {
    // The tables of the named boards take up to about this for each inner pattern, while they are being built.
    constexpr std::uint64_t bytes_per_pattern = 200;
    int inner = suitable_inner_holes(problem, symmetries_of(problem.board, {problem.pegs}).size());
    while (inner > 4 && bytes_per_pattern << inner > memory) --inner;
    return inner;
}

}  // namespace patience::peg
