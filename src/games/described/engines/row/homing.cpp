// Where each row has its suit, a gap has one move at most, and no position comes twice in a line. Two gaps' moves can
// be made in either order, unless one moves the other's left neighbour. So once all that follows a move has been
// searched, that move *sleeps* in the lines that pass it over, until such a move wakes it (Godefroid's sleep sets).

#include "games/described/engines/row/homing.hpp"

#include "games/described/search/key.hpp"
#include "games/described/search/lean_set.hpp"

namespace patience::described::row {
namespace {

class HomingSearch : public Search {
public:
    HomingSearch(const Rules& rules, bool makes_safe_moves)
        : rules_(rules), makes_safe_moves_(makes_safe_moves), start_(rules) {
        for (int row = 0; row < suit_count; ++row) suits_[row] = Position::suit_of_row(row);
    }

    void start(const Position& position, const Plan& /*plan*/) override { start_ = position; }

    /// It takes no turns, as it has no scouts.
    Verdict run(std::uint64_t /*nodes*/, Budget& budget) override {
        budget_ = &budget;
        has_given_up_ = false;
        most_off_ = start_.cards_off;
        line_.clear();
        seen_.clear();
        at_.fill(edge);
        for (int place = 0, gaps = 0; place < rules_.cards(); ++place) {
            const int cell = place / rules_.ranks * width + place % rules_.ranks + 1;
            const std::optional<Card> card = start_.places[place];
            at_[cell] = card ? number_of(*card) : empty;
            (card ? cell_of_[at_[cell]] : gaps_[gaps++]) = cell;
        }
        for (int row = 0; row < suit_count; ++row) {
            at_[static_cast<std::size_t>(row) * width] = number_of({Rank::ace, suits_[row]});
            finished_[row] = start_.finished_start(row);
        }
        const bool is_won = start_.is_won() || wins({}, 0);
        return is_won ? Verdict::won : has_given_up_ ? Verdict::unknown : Verdict::lost;
    }

    bool is_exhausted() const override { return false; }
    int most_cards_off() const override { return most_off_; }
    Proof proof() const override { return {.lemmas = Lemmas().add(Lemma::safe_moves, makes_safe_moves_)}; }
    std::vector<Move> winning_line() override { return {line_.rbegin(), line_.rend()}; }

protected:
    std::array<Suit, suit_count> suits_{};  ///< By row.

private:
    // A card is 4 * (rank - 1) + suit. Each row has sixteen cells, and its Ace is in the first.
    static constexpr int width = 16;
    static constexpr int empty = deck_size;
    static constexpr int edge = deck_size + 1;

    /// 95 bits of a fingerprint.
    struct Entry {
        std::array<std::uint32_t, 2> low;
        std::uint32_t high;

        std::uint64_t hash() const { return std::bit_cast<std::uint64_t>(low); }
        bool is_empty() const { return high == 0; }
        bool operator==(const Entry&) const = default;
    };

    static constexpr auto terms = terms_from<deck_size * suit_count * width>({3, 4});

    static int number_of(Card card) { return suit_count * (value_of(card.rank()) - 1) + static_cast<int>(card.suit()); }
    static Fingerprint term(int card, int cell) { return terms[card * suit_count * width + cell]; }
    Spot spot_of(int cell) const { return spot(Zone::place, cell / width * rules_.ranks + cell % width - 1); }

    /// A Two that starts another's row is left alone, as that row could be finished on it.
    bool goes_home(int card, int to) const {
        if (to % width != finished_[to / width] + 1 || card % suit_count != at_[to - to % width]) return false;
        const int from = cell_of_[card];
        const int neighbour = at_[from + 1];
        return (card + suit_count >= rules_.cards() || neighbour == edge || neighbour == card + suit_count) &&
               (to % width > 1 || from % width > 1);
    }

    void count_finished(int cell) {
        if (cell % width > finished_[cell / width] + 1) return;
        const std::uint8_t* row = &at_[cell - cell % width];
        int length = row[1] / suit_count == 1 ? 1 : 0;
        while (length > 0 && row[length + 1] == row[length] + suit_count && row[length + 1] < empty) ++length;
        finished_[cell / width] = length;
    }

    bool is_new(Fingerprint sum) {
        const Entry fresh{std::bit_cast<std::array<std::uint32_t, 2>>(sum.low),
                          static_cast<std::uint32_t>(sum.high >> 32 | 1)};
        if (seen_.find_or_add(fresh, [&](const Entry& entry) { return entry == fresh; }) != nullptr) return false;
        has_given_up_ = !budget_->spend();
        return !has_given_up_;
    }

    bool wins(Fingerprint sum, unsigned asleep) {
        std::array<int, suit_count> cards;
        unsigned awake = 0;
        unsigned safe = 0;
        for (int gap = 0; gap < suit_count; ++gap) {
            cards[gap] = at_[gaps_[gap] - 1] + suit_count;
            if (cards[gap] >= rules_.cards()) continue;
            awake |= 1U << gap;
            safe |= makes_safe_moves_ && goes_home(cards[gap], gaps_[gap]) ? 1U << gap : 0;
        }
        awake = (safe != 0 ? safe & -safe : awake) & ~asleep;
        // A position with one move costs less to search again than to keep.
        if ((awake & (awake - 1)) != 0 && !is_new(sum)) return false;
        for (; awake != 0 && !has_given_up_; awake &= awake - 1) {
            const int gap = std::countr_zero(awake);
            unsigned woken = 0;
            for (int other = 0; other < suit_count; ++other)
                woken |= std::abs(cards[other] - cards[gap]) == suit_count ? 1U << other : 0;
            if (wins_after(gap, cards[gap], sum, asleep & ~woken)) return true;
            asleep |= 1U << gap;
        }
        return false;
    }

    [[gnu::always_inline]] bool wins_after(int gap, int card, Fingerprint sum, unsigned asleep) {
        const int from = cell_of_[card];
        const int to = cell_of_[card] = std::exchange(gaps_[gap], from);
        const auto finished = finished_;
        at_[to] = std::exchange(at_[from], empty);
        count_finished(from);
        count_finished(to);
        most_off_ = std::max(most_off_, suit_count + finished_[0] + finished_[1] + finished_[2] + finished_[3]);
        if (most_off_ == rules_.cards() || wins(sum + term(card, to) - term(card, from), asleep)) {
            line_.push_back({spot_of(from), spot_of(to)});
            return true;
        }
        at_[from] = std::exchange(at_[to], empty);
        cell_of_[card] = std::exchange(gaps_[gap], to);
        finished_ = finished;
        return false;
    }

    const Rules& rules_;
    bool makes_safe_moves_;
    Position start_;
    std::array<std::uint8_t, std::size_t{suit_count} * width> at_{};
    std::array<int, deck_size> cell_of_{};
    std::array<int, suit_count> gaps_{};
    std::array<int, suit_count> finished_{};
    LeanSet<Entry> seen_;
    std::vector<Move> line_;  ///< Of a win, from its end.
    int most_off_ = 0;
    Budget* budget_ = nullptr;
    bool has_given_up_ = false;
};

class HomingScout final : public HomingSearch {
public:
    explicit HomingScout(const Rules& rules) : HomingSearch(rules, true) {}

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        constexpr std::uint64_t nodes_for_each = 300'000;
        std::ranges::sort(suits_);
        do {
            if (budget.lend(nodes_for_each, [&](Budget& share) { return HomingSearch::run(nodes, share); }) ==
                Verdict::won)
                return Verdict::won;
        } while (std::ranges::next_permutation(suits_).found && budget.left() > 0);
        return Verdict::unknown;
    }

    bool is_exhausted() const override { return true; }
};

}  // namespace

std::unique_ptr<Search> make_homing_search(const Rules& rules, bool makes_safe_moves) {
    return std::make_unique<HomingSearch>(rules, makes_safe_moves);
}

std::unique_ptr<Search> make_homing_scout(const Rules& rules) {
    return std::make_unique<HomingScout>(rules);
}

}  // namespace patience::described::row
