// A schedule says which card fills each place on the goals, and in what order the places are filled. Run backwards,
// it is a sorting problem: each card comes off its goal, and needs a pile whose top card was turned before it. Best
// fit chooses the piles, and the cards that fit nowhere are the schedule's cost. A schedule of no cost is a win.
//
// The search makes random changes, mostly to the cards in trouble, and keeps them by the Metropolis rule at one
// temperature. It uses only integers, so it takes the same path on every machine.

#include "games/four_kings/foresight/annealing.hpp"

#include <bit>
#include <cstring>

#include "core/hash.hpp"

namespace patience::four_kings {
namespace {

constexpr CardSet just(int card) {
    return CardSet{1} << card;
}

constexpr int percent_at_troubled_card = 65;
constexpr int percent_swapping_twins = 50;
constexpr int percent_only_swapping = 60;
constexpr int percent_shifting_the_twin = 50;
constexpr int percent_tolerating_more = 42;

struct Schedule {
    int step_of(int card) const {
        return static_cast<int>(static_cast<const std::uint8_t*>(std::memchr(cards.data(), card, deck_size)) -
                                cards.data());
    }

    /// Moves a step to `to`. Steps of the same goal that lie on the way go with it, so that they stay in order.
    void shift(int from, int to) {
        const int direction = to > from ? 1 : -1;
        const std::uint8_t goal = goals[from];
        std::array<std::uint8_t, rank_count + 1> carried{};
        int count = 0;
        int out = from;
        for (int step = from; step != to + direction; step += direction) {
            const bool is_carried = goals[step] == goal;
            carried[count] = cards[out] = cards[step];
            goals[out] = goals[step];
            count += is_carried ? 1 : 0;
            out += is_carried ? 0 : direction;
        }
        for (int index = 0; index < count; ++index, out += direction) {
            cards[out] = carried[index];
            goals[out] = goal;
        }
    }

    std::array<std::uint8_t, deck_size> cards{};
    std::array<std::uint8_t, deck_size> goals{};
};

/// `Piles` is the number of piles, or 0 for any: the usual numbers get unrolled loops.
template <int Piles, bool HasTable>
class Annealer {
public:
    explicit Annealer(const Puzzle& puzzle) : puzzle_(puzzle), size_(puzzle.size()) {
        for (int card = 0; card < size_; ++card) {
            of_rank_[value_of(puzzle.cards[card].rank)] |= just(card);
            for (int pile = 0; pile < pile_count(); ++pile) {
                if (!holds(puzzle.cards[card].piles, pile)) barred_[pile] |= just(card);
            }
        }
    }

    Answer run(Budget& budget) {
        if (!deal_in_order()) return {};
        fit<true>(schedule_, size_ - 1, no_ceiling);
        while (costs_[0] > 0) {
            if (!budget.spend()) return {};
            Schedule changed = schedule_;
            const int last_changed = change(changed);
            if (last_changed < 0 || !fit<false>(changed, last_changed, costs_[0] + tolerance())) continue;
            schedule_ = changed;
            fit<true>(schedule_, last_changed, no_ceiling);
        }
        return {Verdict::won, solution()};
    }

private:
    static constexpr int no_ceiling = 1000;
    static constexpr int misfit_cost = 2;  // And one for each card in its way on the best pile, up to:
    static constexpr int most_blockers = 3;
    static constexpr int longest_shift = 16;

    int pile_count() const { return Piles > 0 ? Piles : puzzle_.pile_count; }

    /// Raises the goals evenly, each with the earliest card that is left. False if some place has no card.
    bool deal_in_order() {
        CardSet unused = just(size_) - 1;
        int step = 0;
        for (int height = 0; height < rank_count; ++height) {
            for (int goal = 0; goal < goal_count; ++goal) {
                if (height < puzzle_.heights[goal]) continue;
                int chosen = -1;
                const CardSet copies = unused & of_rank_[value_of(rank_wanted(goal_at(goal), height))];
                for (CardSet rest = copies; rest != 0; rest &= rest - 1) {
                    const int card = std::countr_zero(rest);
                    const GoalSet goals = puzzle_.cards[card].goals;
                    if (holds(goals, goal) && (chosen < 0 || std::has_single_bit(goals))) chosen = card;
                }
                if (chosen < 0) return false;
                unused ^= just(chosen);
                schedule_.cards[step] = chosen;
                schedule_.goals[step++] = goal;
            }
        }
        return true;
    }

    /// Returns the last step that it changed, or -1.
    int change(Schedule& schedule) {
        int step = chance(percent_at_troubled_card) ? schedule.step_of(any_of(troubled_[0])) : below(size_);
        int last_changed = -1;
        if (chance(percent_swapping_twins)) {
            const int card = schedule.cards[step];
            const CardSet twins = of_rank_[value_of(puzzle_.cards[card].rank)] ^ just(card);
            if (twins == 0) return -1;
            const int twin = any_of(twins);
            const int other = schedule.step_of(twin);
            if (!holds(puzzle_.cards[card].goals, schedule.goals[other]) ||
                !holds(puzzle_.cards[twin].goals, schedule.goals[step])) {
                return -1;
            }
            std::swap(schedule.cards[step], schedule.cards[other]);
            last_changed = std::max(step, other);
            if (chance(percent_only_swapping)) return last_changed;
            if (chance(percent_shifting_the_twin)) step = other;
        }
        const int lowest = std::max(0, step - longest_shift);
        const int to = lowest + below(std::min(size_, step + longest_shift + 1) - lowest);
        if (to == step) return last_changed;
        schedule.shift(step, to);
        return std::max({last_changed, step, to});
    }

    /// Takes the cards off the goals from step `last` down; the later steps must be those of `schedule_`. False as
    /// soon as the cost passes `ceiling`. If `Keeps`, it records what it finds.
    template <bool Keeps>
    bool fit(const Schedule& schedule, int last, int ceiling) {
        if (HasTable) last = size_ - 1;
        std::array<std::uint8_t, deck_size> turned_by;  // NOLINT: filled before it is read, and this is the hot loop.
        int turned = std::max(puzzle_.on_table - 1, 0);
        for (int step = 0; step <= last; ++step) turned_by[step] = turned = std::max<int>(turned, schedule.cards[step]);

        if (HasTable) bar_from_table_cards(schedule, turned_by);

        PileCards piles = piles_[last + 1];
        int cost = costs_[last + 1];
        CardSet troubled = troubled_[last + 1];
        for (int step = last; step >= 0; --step) {
            const CardSet card = just(schedule.cards[step]);
            const CardSet in_play = 2 * just(turned_by[step]) - 1;
            BestFit best;
            for (int pile = 0; pile < pile_count(); ++pile) {
                const CardSet cards =
                    (piles[pile] & in_play) | ((barred_[pile] | (HasTable ? too_soon_[step][pile] : 0)) & card);
                best.offer(pile, cards, card);
            }
            if (best.is_found()) {
                for (int pile = 0; pile < pile_count(); ++pile) {
                    piles[pile] |= card & -CardSet{best.is(pile)};
                }
            } else {
                int fewest = most_blockers;
                for (int pile = 0; pile < pile_count(); ++pile) {
                    if ((barred_[pile] & card) != 0) continue;
                    const CardSet in_the_way = piles[pile] & in_play & -card;
                    fewest = std::min(fewest, std::popcount(in_the_way));
                    if (Keeps) troubled |= std::bit_floor(in_the_way) | card | just(turned_by[step]);
                }
                cost += misfit_cost + fewest;
                if (cost > ceiling) return false;
            }
            if (Keeps) {
                piles_[step] = piles;
                costs_[step] = cost;
                troubled_[step] = troubled;
            }
        }
        return true;
    }

    /// A card of the stock cannot use a pile if a table card leaves that pile while it is there.
    void bar_from_table_cards(const Schedule& schedule, const std::array<std::uint8_t, deck_size>& turned_by) {
        PileCards too_soon{};
        for (int step = 0; step < size_; ++step) {
            too_soon_[step] = too_soon;
            if (schedule.cards[step] >= puzzle_.on_table) continue;
            const int pile = std::countr_zero(puzzle_.cards[schedule.cards[step]].piles);
            too_soon[pile] = 2 * just(turned_by[step]) - just(puzzle_.on_table);
        }
    }

    Solution solution() const {
        Solution steps;
        for (int step = 0; step < size_; ++step) {
            int pile = 0;
            while (!holds(piles_[0][pile], schedule_.cards[step])) ++pile;
            steps.push_back({schedule_.cards[step], pile_at(pile), goal_at(schedule_.goals[step])});
        }
        return steps;
    }

    /// How much worse a change may be: each further unit has the same chance.
    int tolerance() {
        int units = 0;
        while (chance(percent_tolerating_more)) ++units;
        return units;
    }

    int below(int bound) { return static_cast<int>((mix_bits(draws_ += 0x9E3779B97F4A7C15) >> 32) * bound >> 32); }
    bool chance(int percent) { return below(100) < percent; }
    int any_of(CardSet cards) {
        for (int skipped = below(std::popcount(cards)); skipped > 0; --skipped) cards &= cards - 1;
        return std::countr_zero(cards);
    }

    using PileCards = std::array<CardSet, (Piles > 0 ? Piles : most_work_piles)>;

    const Puzzle& puzzle_;
    int size_;
    std::array<CardSet, rank_count + 1> of_rank_{};
    PileCards barred_{};
    std::array<PileCards, deck_size> too_soon_{};  ///< By step.
    Schedule schedule_;
    // By step, for the cards of that step and the later ones.
    std::array<PileCards, deck_size + 1> piles_{};
    std::array<int, deck_size + 1> costs_{};
    std::array<CardSet, deck_size + 1> troubled_{};
    std::uint64_t draws_ = 0;
};

}  // namespace

Answer anneal(const Puzzle& puzzle, Budget& budget) {
    if (puzzle.on_table > 0) return Annealer<0, true>(puzzle).run(budget);
    if (puzzle.pile_count == 3) return Annealer<3, false>(puzzle).run(budget);
    if (puzzle.pile_count == 4) return Annealer<4, false>(puzzle).run(budget);
    return Annealer<0, false>(puzzle).run(budget);
}

}  // namespace patience::four_kings
