#include "games/peg/census/stepper.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/stop.hpp"

namespace patience::peg {
namespace {

constexpr std::uint64_t bytes_per_round = 1 << 20;
/// The sources that a thread works on at once should stay in its second-level cache.
constexpr std::uint64_t bytes_per_run = 256 << 10;

void sort_by_slice(std::vector<const Block*>& blocks) {
    std::ranges::sort(blocks, {}, [](const Block* block) { return std::pair(block->slice, block->outer); });
}

std::uint64_t bytes_in(const Block& block, bool with_counts) {
    return sizeof block + block.bits.size_bytes() + (with_counts ? block.counts.size_bytes() : 0);
}

}  // namespace

/// One thread's part in a pass. It collects the passages from a run of blocks of one slice, and then goes through them
/// group by group, so that each list of pieces is fetched once for the whole run.
class Stepper::Worker {
public:
    /// With no limbs it marks positions, and otherwise it counts.
    Worker(const Stepper& stepper, LevelPart& target, int thread, std::size_t limbs)
        : stepper_(stepper),
          layout_(stepper.layout_),
          target_(target),
          thread_(thread),
          limbs_(limbs),
          kernel_(kernel_for(stepper.direction_, limbs, stepper.instructions_)),
          passages_(layout_.symmetries().size() * layout_.groups().size()) {}

    void add(const Block& block) {
        if (block.slice != slice_ || run_bytes_ > bytes_per_run) finish_run();
        slice_ = block.slice;
        std::array<const Block*, Symmetry::most> images{};
        stepper_.find_links(block, links_);
        for (const Link& link : links_) {
            if (!owns_bucket(stepper_.exchange_, link.bucket, thread_)) continue;
            Block* into = limbs_ == 0 ? block_to_mark(link) : target_.find(link.target);
            if (into == nullptr) continue;
            if (images[link.symmetry] == nullptr) images[link.symmetry] = &source_for(block, link.symmetry);
            passages_[link.symmetry * layout_.groups().size() + link.group].push_back({images[link.symmetry], into});
        }
    }

    void finish_run() {
        throw_if_stopped(stepper_.exchange_.stop);
        if (run_bytes_ == 0) return;
        const std::size_t groups = layout_.groups().size();
        for (std::size_t list = 0; list < passages_.size(); ++list) {
            if (passages_[list].empty()) continue;
            kernel_(transfer(list / groups, list % groups).pieces, passages_[list]);
            passages_[list].clear();
        }
        scratch_.reuse();
        run_bytes_ = 0;
    }

private:
    const Transfer& transfer(std::size_t symmetry, std::uint32_t group) const {
        return layout_.transfer(stepper_.direction_, layout_.image_slice(slice_, symmetry), group);
    }

    Block* block_to_mark(const Link& link) {
        if (Block* found = target_.find(link.target)) return found;
        const SliceId slice = transfer(link.symmetry, link.group).target;
        return &target_.add(new_block(target_.bit_arena, layout_, link.target, slice), link.bucket);
    }

    const Block& source_for(const Block& block, std::size_t symmetry) {
        run_bytes_ += bytes_in(block, limbs_ > 0);
        if (symmetry == 0 && (limbs_ == 0 || block.counts.size() == block.positions * limbs_)) return block;
        Block& image = image_of(block, symmetry, scratch_, layout_);
        if (limbs_ > 0) copy_counts(block, symmetry, image, limbs_, scratch_, layout_);
        return image;
    }

    const Stepper& stepper_;
    const Layout& layout_;
    LevelPart& target_;
    int thread_;
    std::size_t limbs_;
    Kernel kernel_;

    SliceId slice_ = 0;
    std::uint64_t run_bytes_ = 0;
    std::vector<std::vector<Passage>> passages_;  ///< By symmetry and group.
    std::vector<Link> links_;
    Arena scratch_;
};

Stepper::Stepper(const Layout& layout, const Exchange& exchange, Direction direction,
                 std::vector<std::size_t> symmetries, Instructions instructions)
    : layout_(layout),
      exchange_(exchange),
      direction_(direction),
      symmetries_(std::move(symmetries)),
      instructions_(instructions) {}

// A stored block must receive every jump that lands in it, from stored blocks and from their images alike. So each
// distinct image of the source makes just those of its jumps that land in a stored block. No count needs a weight.
void Stepper::find_links(const Block& block, std::vector<Link>& links) const {
    const std::size_t all = layout_.symmetries().size();
    const std::vector<JumpGroup>& groups = layout_.groups();
    std::array<HoleSet, Symmetry::most> outer{};
    for (std::size_t symmetry = 0; symmetry < all; ++symmetry)
        outer[symmetry] = layout_.symmetries()[symmetry](block.outer);
    std::array<bool, Symmetry::most> is_distinct{};
    for (const std::size_t symmetry : symmetries_) {
        const auto first =
            std::ranges::find(symmetries_, outer[symmetry], [&](std::size_t other) { return outer[other]; });
        is_distinct[symmetry] = *first == symmetry;
    }

    links.clear();
    std::array<HoleSet, Symmetry::most> target{};
    layout_.for_each_group(direction_, block.outer, [&](std::uint32_t index) {
        if (layout_.transfer(direction_, block.slice, index).pieces.empty()) return;
        const JumpGroup& group = groups[index];
        HoleSet least = ~HoleSet{0};
        for (std::size_t symmetry = 0; symmetry < all; ++symmetry) {
            target[symmetry] = outer[symmetry] ^ groups[group.image_under[symmetry]].touched;
            least = std::min(least, target[symmetry]);
        }
        HoleSet stored = target[0];
        for (const std::size_t symmetry : symmetries_) stored = std::min(stored, target[symmetry]);
        for (const std::size_t symmetry : symmetries_) {
            if (target[symmetry] != stored || !is_distinct[symmetry]) continue;
            links.push_back({symmetry, group.image_under[symmetry], stored, bucket_of(least)});
        }
    });
}

std::vector<Bytes> Stepper::pack(const Batch& batch, bool with_counts, bool is_last) const {
    std::vector<ByteWriter> writers(exchange_.mpi_ranks);
    for (ByteWriter& writer : writers) writer.put<std::uint8_t>(is_last ? 1 : 0);
    std::vector<const Block*> last_sent(exchange_.mpi_ranks);
    std::vector<Link> links;
    for (const Block* block : batch) {
        find_links(*block, links);
        for (const Link& link : links) {
            const int rank = mpi_rank_of_bucket(exchange_, link.bucket);
            if (rank != exchange_.mpi_rank && std::exchange(last_sent[rank], block) != block) {
                write_block(writers[rank], *block, with_counts);
            }
        }
    }
    std::vector<Bytes> messages(exchange_.mpi_ranks);
    std::ranges::transform(writers, messages.begin(), &ByteWriter::take);
    return messages;
}

void Stepper::in_rounds(const Level& source, bool with_counts,
                        const std::function<void(const Batch&, int)>& work) const {
    Batch own = source.blocks();
    sort_by_slice(own);
    if (exchange_.mpi_ranks == 1) return exchange_.on_each_thread([&](int thread) { work(own, thread); });

    auto next = own.begin();
    Arena received;
    for (bool all_done = false; !all_done; received.reuse()) {
        Batch batch;
        for (std::uint64_t bytes = 0; next != own.end() && bytes < bytes_per_round; ++next) {
            batch.push_back(*next);
            bytes += bytes_in(**next, with_counts);
        }
        all_done = true;
        for (const Bytes& message : exchange_.trade(pack(batch, with_counts, next == own.end()))) {
            ByteReader reader(message);
            if (reader.get<std::uint8_t>() == 0) all_done = false;
            while (!reader.at_end()) {
                batch.push_back(&read_block(reader, layout_, with_counts ? source.limbs : 0, received, received));
            }
        }
        sort_by_slice(batch);
        exchange_.on_each_thread([&](int thread) { work(batch, thread); });
    }
}

std::uint64_t Stepper::working_bytes(const Level& source) const {
    // Each block is held as sent, as received and as unpacked; and it leads to at most one block for each group.
    const std::uint64_t copies = std::min<std::uint64_t>(exchange_.mpi_ranks - 1, layout_.groups().size());
    const std::uint64_t bytes = source.bytes();
    return 3 * copies * std::min(bytes, bytes_per_round) + exchange_.threads * std::min(bytes, 4 * bytes_per_run);
}

Level Stepper::mark(const Level& source, std::uint64_t room) const {
    Level target(exchange_.threads);
    std::atomic<std::uint64_t> used = 0;
    in_rounds(source, false, [&](const Batch& batch, int thread) {
        LevelPart& part = target.parts[thread];
        Worker worker(*this, part, thread, 0);
        for (const Block* block : batch) {
            if (used.load(std::memory_order_relaxed) > room) return;
            const std::uint64_t before = part.bytes();
            worker.add(*block);
            if (part.bytes() > before) used += part.bytes() - before;
        }
        worker.finish_run();
    });
    return target;
}

void Stepper::count(const Level& source, Level& target, std::size_t limbs) const {
    target.limbs = limbs;
    exchange_.on_each_thread([&](int thread) {
        LevelPart& part = target.parts[thread];
        part.count_arena.reserve(part.bytes_for_counts(limbs));
        for (const LevelPart::Entry& entry : part.entries()) add_counts_to(*entry.block, part.count_arena, limbs);
    });
    in_rounds(source, true, [&](const Batch& batch, int thread) {
        Worker worker(*this, target.parts[thread], thread, limbs);
        for (const Block* block : batch) worker.add(*block);
        worker.finish_run();
    });
}

}  // namespace patience::peg
