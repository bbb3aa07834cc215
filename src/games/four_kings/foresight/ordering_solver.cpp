#include "games/four_kings/foresight/ordering_solver.hpp"

#include <algorithm>
#include <variant>

#include "games/four_kings/foresight/forward_search.hpp"
#include "games/four_kings/foresight/omniscient.hpp"
#include "games/four_kings/foresight/ordering_block.hpp"
#include "games/four_kings/foresight/patterns.hpp"

namespace patience::four_kings {
namespace {

class OrderingSolver {
public:
    OrderingSolver(const Position& position, std::span<const Rank> orderings, std::size_t count,
                   std::uint64_t nodes_each, std::stop_token stop)
        : position_(position),
          orderings_(orderings),
          length_(position.residue_size()),
          count_(count),
          budget_(nodes_each, std::move(stop)),
          search_(Puzzle(position, position.residue())),
          block_(position.residue()) {}

    OrderingAnswers solve() && {
        answers_.entries.resize(count_);
        for (first_ = 0; first_ < count_; first_ += Lanes::count) {
            throw_if_stopped(budget_.stop());
            const int lanes = static_cast<int>(std::min<std::size_t>(Lanes::count, count_ - first_));
            block_.load(orderings_.subspan(first_ * length_), lanes);
            open_ = Lanes::first(lanes);
            apply_patterns();
            while (!open_.is_empty()) study(open_.lowest());
        }
        return std::move(answers_);
    }

private:
    struct Pattern {
        std::variant<WinningPattern, LosingPattern> test;
        std::uint32_t witness = 0;
    };

    /// Trying more than these on every block would cost more than learning them again.
    static constexpr std::size_t most_patterns = 2048;
    static constexpr std::uint64_t nodes_for_loosening = 2'000'000;

    std::span<const Rank> ordering(std::size_t index) const { return orderings_.subspan(index * length_, length_); }

    /// A pattern that helps moves to the front.
    void apply_patterns() {
        if (recent_.size() > most_patterns) recent_.resize(most_patterns);
        auto helpful = recent_.begin();
        for (auto pattern = recent_.begin(); pattern != recent_.end() && !open_.is_empty(); ++pattern) {
            if (apply(patterns_[*pattern])) std::rotate(helpful++, pattern, pattern + 1);
        }
    }

    bool apply(const Pattern& pattern) {
        const auto* winning = std::get_if<WinningPattern>(&pattern.test);
        const Lanes settled = winning != nullptr ? winning->wins(block_, open_)
                                                 : std::get<LosingPattern>(pattern.test).loses(block_, open_);
        if (settled.is_empty()) return false;
        settled.for_each([&](int lane) {
            answers_.entries[first_ + lane].verdict = winning != nullptr ? Verdict::won : Verdict::lost;
            answers_.entries[first_ + lane].witness = pattern.witness;
        });
        open_ = open_ - settled;
        return true;
    }

    void learn(Pattern pattern) {
        apply(pattern);
        recent_.insert(recent_.begin(), patterns_.size());
        patterns_.push_back(std::move(pattern));
    }

    void study(int lane) {
        const std::size_t index = first_ + lane;
        const Puzzle puzzle(position_, ordering(index));
        const std::vector<Tag> tags = block_.tags_of(ordering(index));
        if (!tagged_solutions_.empty()) search_.follow(nearest_solution(index, puzzle, tags));
        budget_.refill();
        auto [verdict, solution] = solve_puzzle(puzzle, budget_, &search_);
        if (verdict == Verdict::won) {
            learn({WinningPattern(puzzle, solution, tags, block_, lane, open_),
                   static_cast<std::uint32_t>(answers_.witnesses.size())});
            answers_.witnesses.push_back(encode_witness(puzzle, solution));
            for (Step& step : solution) {
                if (step.card >= puzzle.on_table) step.card = puzzle.on_table + tags[step.card - puzzle.on_table];
            }
            tagged_solutions_.push_back(std::move(solution));
        } else if (verdict == Verdict::lost) {
            learn({budget_.lend(nodes_for_loosening, [&](Budget& share) {
                return LosingPattern(ordering(index), tags, settled_cards(index), search_, share);
            })});
        }
        answers_.entries[index].nodes = budget_.used();
        Lanes studied;
        studied.insert(lane);
        open_ = open_ - studied;
    }

    /// The solution that wins the ordering before this one is seldom far from winning this one too.
    Solution nearest_solution(std::size_t index, const Puzzle& puzzle, std::span<const Tag> tags) const {
        const OrderingAnswers::Entry& previous = answers_.entries[index - 1];
        Solution solution =
            previous.verdict == Verdict::won ? tagged_solutions_[previous.witness] : tagged_solutions_.back();
        for (Step& step : solution) {
            if (step.card < puzzle.on_table) continue;
            step.card = puzzle.on_table + (std::ranges::find(tags, step.card - puzzle.on_table) - tags.begin());
        }
        return solution;
    }

    /// How many first cards this ordering shares with half of those to come. They are the dearest to loosen, and
    /// that would gain the least.
    std::size_t settled_cards(std::size_t index) const {
        const std::span<const Rank> here = ordering(index);
        return std::ranges::mismatch(here, ordering((index + count_) / 2)).in1 - here.begin();
    }

    const Position& position_;
    std::span<const Rank> orderings_;
    std::size_t length_;
    std::size_t count_;
    Budget budget_;  ///< For each ordering.
    ForwardSearch search_;
    OrderingBlock block_;
    std::size_t first_ = 0;  ///< The block's first ordering.
    Lanes open_;             ///< Its orderings that are still to be decided.
    std::vector<Pattern> patterns_;
    std::vector<std::uint32_t> recent_;       ///< Into `patterns_`, in the order in which to try them.
    std::vector<Solution> tagged_solutions_;  ///< One for each witness. Their stock cards are numbered by tag.
    OrderingAnswers answers_;
};

}  // namespace

OrderingAnswers solve_orderings(const Position& position, std::span<const Rank> orderings, std::size_t count,
                                std::uint64_t nodes_each, std::stop_token stop) {
    return OrderingSolver(position, orderings, count, nodes_each, std::move(stop)).solve();
}

}  // namespace patience::four_kings
