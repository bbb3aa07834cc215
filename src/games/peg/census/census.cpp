#include "games/peg/census/census.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"

namespace patience::peg {
namespace {

Layout layout_for(const Problem& problem, const CensusOptions& options) {
    std::vector<Symmetry> symmetries = symmetries_of(problem.board, {problem.pegs});
    const int inner_holes = options.inner_holes.value_or(suitable_inner_holes(problem, symmetries.size()));
    return {problem.board, std::move(symmetries), inner_holes};
}

std::vector<std::size_t> symmetries_keeping(const Layout& layout, HoleSet kept) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < layout.symmetries().size(); ++index) {
        if (layout.symmetries()[index](kept) == kept) found.push_back(index);
    }
    return found;
}

}  // namespace

Census::Census(const Problem& problem, const CensusOptions& options, Exchange exchange)
    : problem_(problem),
      options_(options),
      exchange_(std::move(exchange)),
      layout_(layout_for(problem, options)),
      forward_(layout_, exchange_, forwards, symmetries_keeping(layout_, problem.pegs), options.instructions),
      backward_(layout_, exchange_, backwards, symmetries_keeping(layout_, problem.finish), options.instructions) {}

bool Census::step() {
    if (state_.phase == Phase::turning) {
        turn();
    } else if (!(state_.phase == Phase::reaching ? step_forwards() : step_backwards())) {
        return false;
    }
    ++state_.steps;
    return true;
}

bool Census::step_forwards() {
    std::optional<Level> level = levels_.empty() ? level_of({problem_.pegs}, forward_, options_.count_games)
                                                 : next_level(forward_, figures_.back().reachable, nullptr);
    if (!level) return false;
    const LevelCounts found = counts_in(*level, forward_);
    figures_.push_back({found, {}});
    levels_.push_back(std::move(*level));
    state_.front = levels_.size() - 1;
    if (found.dead_ends == found.positions) state_.phase = Phase::turning;
    return true;
}

void Census::turn() {
    std::vector<HoleSet> wins;
    if (const int jumps = problem_.jumps_to_win(); jumps >= 0 && jumps < std::ssize(levels_)) {
        // With a pattern, play can go on beyond the level of the wins.
        levels_.erase(levels_.begin() + jumps + 1, levels_.end());
        state_.front = jumps;
        for (const HoleSet target : problem_.targets()) {
            if (level_holds(levels_.back(), forward_, target)) wins.push_back(target);
        }
    }
    levels_.back() = level_of(wins, backward_, options_.count_solutions);
    figures_[state_.front].winning = counts_in(levels_.back(), backward_);
    state_.phase = Phase::winning;
    if (figures_[state_.front].winning.positions == 0) {
        levels_.clear();
        state_.phase = Phase::finished;
    } else {
        finish_if_at_start();
    }
}

bool Census::step_backwards() {
    std::optional<Level> level = next_level(backward_, figures_[state_.front].winning, &levels_[state_.front - 1]);
    if (!level) return false;
    --state_.front;
    figures_[state_.front].winning = counts_in(*level, backward_);
    levels_[state_.front] = std::move(*level);
    finish_if_at_start();
    return true;
}

void Census::finish_if_at_start() {
    if (state_.front > 0) return;
    PathCount own;
    for (const Block* start : levels_.front().blocks()) own.add(start->counts);
    for (const PathCount& part : exchange_.gather(own)) state_.solutions.add(part);
    state_.phase = Phase::finished;
}

std::optional<Level> Census::next_level(const Stepper& stepper, const LevelCounts& front, const Level* within) {
    Level& source = levels_[state_.front];
    const std::uint64_t held = bytes() + stepper.working_bytes(source);

    Level level = stepper.mark(source, options_.memory - std::min(held, options_.memory));
    if (!all_ranks_fit(held + level.bytes())) return std::nullopt;
    trim(level, within);
    if (source.limbs > 0) {
        const std::size_t limbs = limbs_after(source, front);
        std::uint64_t needed = held + level.bytes();
        for (const LevelPart& part : level.parts) needed += part.bytes_for_counts(limbs);
        if (!all_ranks_fit(needed)) return std::nullopt;
        stepper.count(source, level, limbs);
        source.drop_counts();
    }
    return level;
}

bool Census::all_ranks_fit(std::uint64_t bytes) {
    memory_wanted_ = std::ranges::max(exchange_.gather(bytes));
    return memory_wanted_ <= options_.memory;
}

/// A position's count is a sum of at most one count for each jump of the board.
std::size_t Census::limbs_after(const Level& level, const LevelCounts& counts) const {
    const std::size_t bits = counts.count_width + std::bit_width(problem_.board.jumps().size());
    const std::size_t limbs = std::max(level.limbs, std::bit_ceil((bits + word_bits - 1) / word_bits));
    if (limbs > PathCount::most_limbs) throw Failure("the number of ways to reach a position may pass 256 bits");
    return limbs;
}

Level Census::level_of(const std::vector<HoleSet>& positions, const Stepper& stepper, bool with_counts) const {
    Level level(exchange_.threads);
    for (const HoleSet pegs : positions) {
        const std::uint32_t bucket = bucket_for(pegs);
        if (!owns_bucket(exchange_, bucket) || storing_symmetry(pegs, stepper.symmetries()) != 0) continue;
        const auto [slice, index] = layout_.address_of(pegs);
        const HoleSet outer = layout_.outer_part(pegs);
        LevelPart& part = level.parts[thread_of_bucket(exchange_, bucket)];
        if (part.find(outer) == nullptr) part.add(new_block(part.bit_arena, layout_, outer, slice), bucket);
        set_bit(part.find(outer)->bits, index);
    }
    trim(level, nullptr);
    if (!with_counts) return level;

    level.limbs = options_.least_limbs;
    for (LevelPart& part : level.parts) {
        for (const auto [block, bucket] : part.entries()) {
            add_counts_to(*block, part.count_arena, level.limbs);
            for (std::size_t position = 0; position < block->positions; ++position)
                block->counts[position * level.limbs] = 1;
        }
    }
    return level;
}

/// Settles a level, after keeping only the positions that are also in a forward level, if one is given.
void Census::trim(Level& level, const Level* within) const {
    exchange_.on_each_thread([&](int thread) {
        Arena scratch;
        const auto keep_reachable = [&](Block& block) {
            const Block* reachable = within->parts[thread].find(least_image(layout_.symmetries(), block.outer));
            if (reachable == nullptr) return static_cast<void>(std::ranges::fill(block.bits, 0));
            std::size_t symmetry = 0;
            while (layout_.symmetries()[symmetry](reachable->outer) != block.outer) ++symmetry;
            if (symmetry != 0) reachable = &image_of(*reachable, symmetry, scratch, layout_);
            std::ranges::transform(block.bits, reachable->bits, block.bits.begin(), std::bit_and());
            scratch.reuse();
        };
        if (within != nullptr) {
            for (const LevelPart::Entry& entry : level.parts[thread].entries()) keep_reachable(*entry.block);
        }
        level.parts[thread].settle();
    });
}

LevelCounts Census::counts_in(const Level& level, const Stepper& stepper) {
    std::vector<LevelCounts> by_thread(exchange_.threads);
    exchange_.on_each_thread([&](int thread) {
        for (const auto [block, bucket] : level.parts[thread].entries()) {
            const LevelCounts found =
                counts_of(layout_, *block, stepper.symmetries(), level.limbs, stepper.direction());
            by_thread[thread].add(found);
            if (stepper.direction() == forwards) positions_by_bucket_[bucket] += found.up_to_symmetry;
        }
    });
    LevelCounts own;
    for (const LevelCounts& part : by_thread) own.add(part);
    for (const Block* block : level.blocks()) words_made_ += block->bits.size();
    LevelCounts total;
    for (const LevelCounts& part : exchange_.gather(own)) total.add(part);
    return total;
}

std::size_t Census::storing_symmetry(HoleSet pegs, const std::vector<std::size_t>& symmetries) const {
    const HoleSet outer = layout_.outer_part(pegs);
    return std::ranges::min(symmetries, {}, [&](std::size_t index) { return layout_.symmetries()[index](outer); });
}

std::uint32_t Census::bucket_for(HoleSet pegs) const {
    return bucket_of(least_image(layout_.symmetries(), layout_.outer_part(pegs)));
}

bool Census::level_holds(const Level& level, const Stepper& stepper, HoleSet pegs) const {
    const HoleSet stored = layout_.symmetries()[storing_symmetry(pegs, stepper.symmetries())](pegs);
    const int thread = exchange_.threads == 1 ? 0 : thread_of_bucket(exchange_, bucket_for(pegs));
    const Block* block = level.parts[thread].find(layout_.outer_part(stored));
    const auto [slice, index] = layout_.address_of(stored);
    return block != nullptr && block->slice == slice && test_bit(block->bits, index);
}

bool Census::holds(HoleSet pegs) const {
    const int jumps = std::popcount(problem_.pegs) - std::popcount(pegs);
    if (jumps < 0 || jumps >= std::ssize(levels_)) return false;
    const bool is_winning = state_.phase >= Phase::winning && jumps >= static_cast<int>(state_.front);
    return level_holds(levels_[jumps], is_winning ? backward_ : forward_, pegs);
}

HoleSet Census::deepest_position() const {
    HoleSet least = ~HoleSet{0};
    for (const Block* block : levels_.back().blocks()) {
        for_each_bit(block->bits, [&](std::uint32_t index) {
            least = std::min(least, block->outer | layout_.inner_part({block->slice, index}));
        });
    }
    return least;
}

std::uint64_t Census::bytes() const {
    std::uint64_t total = layout_.bytes();
    for (const Level& level : levels_) total += level.bytes();
    return total;
}

std::uint64_t Census::own_positions() const {
    return std::accumulate(positions_by_bucket_.begin(), positions_by_bucket_.end(), std::uint64_t{0});
}

Bytes Census::summary() const {
    std::vector<std::uint64_t> limbs(levels_.size());
    std::ranges::transform(levels_, limbs.begin(), &Level::limbs);
    return ByteWriter().put(state_).put_list(figures_).put_list(limbs).take();
}

std::vector<std::uint32_t> Census::own_buckets() const {
    std::vector<std::uint32_t> own;
    for (std::uint32_t bucket = 0; bucket < bucket_count; ++bucket) {
        if (owns_bucket(exchange_, bucket)) own.push_back(bucket);
    }
    return own;
}

Bytes Census::contents_of(std::uint32_t bucket) const {
    ByteWriter writer;
    writer.put(positions_by_bucket_[bucket]);
    for (const Level& level : levels_) {
        const auto entries = level.parts[thread_of_bucket(exchange_, bucket)].entries_in(bucket);
        writer.put<std::uint64_t>(entries.size());
        for (const LevelPart::Entry& entry : entries) write_block(writer, *entry.block, true);
    }
    return writer.take();
}

void Census::restore(const Bytes& summary, const std::function<Bytes(std::uint32_t bucket)>& contents) {
    ByteReader head(summary);
    state_ = head.get<State>();
    figures_ = head.get_list<LevelFigures>();
    levels_.clear();
    for (const std::uint64_t limbs : head.get_list<std::uint64_t>())
        levels_.emplace_back(exchange_.threads).limbs = limbs;

    for (const std::uint32_t bucket : own_buckets()) {
        const Bytes bytes = contents(bucket);
        ByteReader reader(bytes);
        positions_by_bucket_[bucket] = reader.get<std::uint64_t>();
        for (Level& level : levels_) {
            LevelPart& part = level.parts[thread_of_bucket(exchange_, bucket)];
            for (auto left = reader.get<std::uint64_t>(); left > 0; --left) {
                part.add(read_block(reader, layout_, level.limbs, part.bit_arena, part.count_arena), bucket);
            }
        }
    }
}

}  // namespace patience::peg
