#include "games/described/engines/cells/scout.hpp"

#include <algorithm>

#include "games/described/engines/piles/card_tables.hpp"
#include "games/described/engines/piles/shorthand.hpp"
#include "games/described/search/frontier.hpp"
#include "games/described/search/variation.hpp"

namespace patience::described::cells {
namespace {

using piles::CardTables;
using piles::level_of;
using piles::lowest_cards;
using piles::next_cards;
using piles::OneDeck;
using piles::Shorthand;

constexpr int most_scouted_piles = 10;
/// In place of a pile.
constexpr std::uint8_t a_cell = most_scouted_piles;
constexpr std::uint8_t a_foundation = a_cell + 1;

constexpr auto lower_than = [] {
    std::array<OneDeck, deck_size> cards{};
    for (int card = 0; card < deck_size; ++card) cards[card] = lowest_cards * (only(level_of(card)) - 1);
    return cards;
}();

struct State {
    OneDeck cells;
    OneDeck off;
    OneDeck tops;
    std::uint64_t hash;
    std::array<OneDeck, most_scouted_piles> piles;
    std::array<std::uint8_t, deck_size> under;
    std::array<std::uint8_t, deck_size> pile_of;
    std::array<std::uint8_t, most_scouted_piles> top;
    std::uint16_t moves_made;
    int cost;  ///< Of the piles.
};

/// A move from a state, which waits for its turn.
struct Offer {
    std::uint32_t state;
    std::uint32_t next_in_queue;
    std::uint8_t card;
    std::uint8_t from;
    std::uint8_t to;
    std::uint8_t count;
};

class Scout final : public Search {
public:
    Scout(const Rules& rules, const Weights& weights)
        : rules_(rules), own_weights_(weights), start_(rules), tables_(rules, start_) {}

    void start(const Position& position, const Plan& plan) override {
        start_ = position;
        // Its searches are short, and do better with half the usual variety.
        std::ranges::transform(own_weights_, varied(own_weights_, plan.variation), weights_.begin(),
                               [](int own, int other) { return (own + other) / 2; });
        costs_in_pile_ = {weights_[loose], weights_[loose] + weights_[loose_over_lower], 0, weights_[built_over_lower]};
        frontier_.clear(1);
        offers_.assign(1, {});
        made_by_.assign(1, 0);
        seen_.fill(0);
        states_.assign(1, set_out());
        settle(states_.back());
        most_off_ = size_of(states_.back().off);
        offer_moves();
    }

    Verdict run(std::uint64_t nodes, Budget& budget) override {
        for (const std::uint64_t end = states_.size() + nodes; most_off_ < rules_.cards();) {
            if (frontier_.is_empty() || states_.size() >= end) return Verdict::unknown;
            const std::uint32_t offer =
                frontier_.pop([&](std::uint32_t index) { return offers_[index].next_in_queue; });
            State& state = states_.emplace_back(states_[offers_[offer].state]);
            make(state, offers_[offer]);
            // A position may be forgotten, which only costs time.
            if (std::exchange(seen_[state.hash % seen_.size()], state.hash >> 32) == state.hash >> 32) {
                states_.pop_back();
                continue;
            }
            if (!budget.spend()) return Verdict::unknown;
            made_by_.push_back(offer);
            most_off_ = std::max(most_off_, size_of(state.off));
            offer_moves();
        }
        return Verdict::won;
    }

    bool is_exhausted() const override { return frontier_.is_empty(); }
    int most_cards_off() const override { return most_off_; }

    std::vector<Move> winning_line() override {
        std::vector<Offer> offers;
        for (std::uint32_t offer = made_by_.back(); offer != 0; offer = made_by_[offers_[offer].state])
            offers.push_back(offers_[offer]);
        std::vector<Shorthand> line;
        line.reserve(offers.size() + deck_size);
        State state = set_out();
        settle(state, &line);
        for (; !offers.empty(); offers.pop_back()) make(state, offers.back(), &line);
        return piles::plain_line(start_, line);
    }

private:
    /// What a card adds to the cost by lying on those cards, of which `under` is the top one.
    int cost_of(int card, int under, OneDeck beneath) const {
        if (beneath == 0) return weights_[full_pile] + weights_[low_at_bottom] * (rank_count - 1 - level_of(card)) / 4;
        // A branch on either could not be predicted.
        const int is_built = holds(tables_.takes[under], card) ? 1 : 0;
        const int is_over_lower = (beneath & lower_than[card]) != 0 ? 1 : 0;
        return costs_in_pile_[2 * is_built + is_over_lower];
    }

    static std::uint64_t hash_of(int card, int support) { return mix_bits(64 * card + support + 1); }
    static std::uint64_t hash_of(int card, int under, OneDeck beneath) {
        return hash_of(card, beneath != 0 ? under : deck_size);
    }
    static std::uint64_t hash_in_cell(int card) { return hash_of(card, deck_size + 1); }

    State set_out() const {
        State state{};
        state.off = tables_.deck;
        state.hash = ~std::uint64_t{0};  // So that the empty table is not taken for an empty slot.
        for (int pile = 0; pile < rules_.piles; ++pile) {
            for (const Card card : start_.piles[pile].cards) put(state, tables_.number_of(card), pile);
            state.off ^= state.piles[pile];
        }
        for (const std::optional<Card>& cell : start_.cells) {
            if (cell) put(state, tables_.number_of(*cell), a_cell);
        }
        state.off ^= state.cells;
        return state;
    }

    void put(State& state, int card, int to) const {
        if (to == a_foundation) {
            state.off |= only(card);
        } else if (to == a_cell) {
            state.cells |= only(card);
            state.hash ^= hash_in_cell(card);
        } else {
            const int under = state.under[card] = std::exchange(state.top[to], card);
            state.cost += weights_[in_pile] + cost_of(card, under, state.piles[to]);
            state.hash ^= hash_of(card, under, state.piles[to]);
            state.tops = (state.tops & ~state.piles[to]) | only(card);
            state.piles[to] |= only(card);
            state.pile_of[card] = to;
        }
    }

    void lift(State& state, int card, int from) const {
        if (from == a_cell) {
            state.cells ^= only(card);
            state.hash ^= hash_in_cell(card);
            return;
        }
        const int under = state.top[from] = state.under[card];
        state.piles[from] ^= only(card);
        state.cost -= weights_[in_pile] + cost_of(card, under, state.piles[from]);
        state.hash ^= hash_of(card, under, state.piles[from]);
        state.tops ^= only(card) | (only(under) & state.piles[from]);
    }

    void move_cards(State& state, const Offer& offer, std::vector<Shorthand>* line) const {
        std::array<std::uint8_t, rank_count> lifted;
        for (int index = 0; index < offer.count; ++index)
            lift(state, lifted[index] = offer.from == a_cell ? offer.card : state.top[offer.from], offer.from);
        for (int left = offer.count; left > 0; --left) put(state, lifted[left - 1], offer.to);
        if (line == nullptr) return;
        const auto zone_of = [](int place) {
            return place == a_cell ? Zone::cell : place == a_foundation ? Zone::foundation : Zone::pile;
        };
        line->push_back({zone_of(offer.from), offer.from, tables_.card_of[offer.card], zone_of(offer.to),
                         offer.to < a_cell ? offer.to : 0, offer.count});
    }

    void make(State& state, const Offer& offer, std::vector<Shorthand>* line = nullptr) const {
        move_cards(state, offer, line);
        settle(state, line);
        ++state.moves_made;
    }

    void settle(State& state, std::vector<Shorthand>* line = nullptr) const {
        for (OneDeck before = ~state.off; std::exchange(before, state.off) != state.off;) {
            for (const int card : each_of(next_cards(state.off) & (state.tops | state.cells))) {
                if ((tables_.safe_after[0][card] & ~state.off) != 0 && (tables_.safe_after[1][card] & ~state.off) != 0)
                    continue;
                const std::uint8_t from = holds(state.cells, card) ? a_cell : state.pile_of[card];
                move_cards(state, {0, 0, static_cast<std::uint8_t>(card), from, a_foundation, 1}, line);
            }
        }
    }

    /// What all the moves of the latest state need to know.
    struct Survey {
        const State& state;
        OneDeck next;
        int free_cells;
        int score;
        OneDeck wanted = 0;  ///< By the top of some pile.
        int spaces = 0;
        int space = 0;
    };

    void offer_moves() {
        const State& state = states_.back();
        Survey survey{
            state, next_cards(state.off) & tables_.deck, rules_.cells - size_of(state.cells),
            state.cost + weights_[in_cell] * size_of(state.cells) + weights_[move_made] * state.moves_made / 4};
        for (const int card : each_of(state.tops)) survey.wanted |= tables_.takes[card];
        survey.spaces = rules_.piles - size_of(state.tops);
        while (survey.spaces > 0 && state.piles[survey.space] != 0) ++survey.space;
        for (const int card : each_of(survey.next & ~state.tops & ~state.cells)) {
            for (int above = state.top[state.pile_of[card]]; above != card; above = state.under[above])
                survey.score += weights_[over_next_card];
        }
        for (const int card : each_of(state.cells)) {
            if (holds(survey.next, card)) offer(survey.score - weights_[in_cell], card, a_cell, a_foundation, 1);
            offer_landings(survey, survey.score + weights_[in_pile] - weights_[in_cell], card, a_cell, 1, true);
        }
        for (const int card : each_of(state.tops)) offer_moves_from_pile(survey, state.pile_of[card]);
    }

    void offer_moves_from_pile(const Survey& survey, int pile) {
        const State& state = survey.state;
        OneDeck beneath = state.piles[pile];
        int score_without = survey.score;
        for (int card = state.top[pile], count = 1;; card = state.under[card], ++count) {
            const int under = state.under[card];
            beneath ^= only(card);
            score_without -= cost_of(card, under, beneath) + weights_[over_next_card] * size_of(beneath & survey.next);
            const OneDeck uncovered = only(under) & beneath;
            const OneDeck could_follow = (state.cells | state.tops) & ~only(card) & -OneDeck{beneath != 0};
            const int score = score_without - weights_[uncovers_next_card] * size_of(uncovered & survey.next) -
                              weights_[uncovers_movable_card] * size_of(uncovered & survey.wanted) -
                              weights_[uncovers_parent] * static_cast<int>((tables_.takes[under] & could_follow) != 0);
            if (count == 1 && holds(survey.next, card)) offer(score - weights_[in_pile], card, pile, a_foundation, 1);
            if (count == 1 && survey.free_cells > 0) {
                const int for_room = survey.free_cells == 1 && survey.spaces == 0 ? weights_[takes_last_room] : 0;
                offer(score - weights_[in_pile] + weights_[in_cell] + weights_[level_into_cell] * level_of(card) +
                          for_room,
                      card, pile, a_cell, 1);
            }
            offer_landings(survey, score, card, pile, count, beneath != 0);
            if (beneath == 0 || !holds(tables_.takes[under], card)) return;
        }
    }

    /// A run is carried through the free cells and spaces.
    [[gnu::always_inline]] void offer_landings(const Survey& survey, int score, int card, int from, int count,
                                               bool may_take_space) {
        const auto can_carry = [&](int spaces) {
            return count <= (survey.free_cells + 1) << (rules_.spaces == Spaces::any_card ? spaces : 0);
        };
        for (const int parent : each_of(can_carry(survey.spaces) ? tables_.goes_on[card] & survey.state.tops : 0)) {
            const int pile = survey.state.pile_of[parent];
            const OneDeck beneath = survey.state.piles[pile];
            offer(score + count * (weights_[over_next_card] * size_of(beneath & survey.next) +
                                   cost_of(card, parent, beneath)),
                  card, from, pile, count);
        }
        if (may_take_space && survey.spaces > 0 && can_carry(survey.spaces - 1) &&
            (rules_.spaces == Spaces::any_card || holds(tables_.kings, card)))
            offer(score + cost_of(card, 0, 0) + weights_[takes_a_space], card, from, survey.space, count);
    }

    [[gnu::always_inline]] void offer(int score, int card, int from, int to, int count) {
        // Neighbouring scores share a queue, so that few of them are empty.
        constexpr int scores_in_queue = 4;
        // Field by field: a whole one would be put together in memory and read back, which stalls.
        Offer& added = offers_.emplace_back();
        added.state = made_by_.size() - 1;
        added.card = card;
        added.from = from;
        added.to = to;
        added.count = count;
        frontier_.push(offers_.size() - 1, added.next_in_queue, 0, score / scores_in_queue);
    }

    const Rules& rules_;
    Weights own_weights_;
    Weights weights_{};
    std::array<int, 4> costs_in_pile_{};
    Position start_;
    CardTables tables_;
    std::vector<State> states_;
    std::vector<std::uint32_t> made_by_;  ///< The offer that led to each state.
    std::vector<Offer> offers_;
    Frontier frontier_;
    std::array<std::uint32_t, 4096> seen_{};
    int most_off_ = 0;
};

}  // namespace

bool suits_scout(const Rules& rules) {
    Rules plain;
    const auto copy = [&](auto... members) { ((plain.*members = rules.*members), ...); };
    copy(&Rules::ranks, &Rules::piles, &Rules::layout, &Rules::pile_sizes, &Rules::build_by, &Rules::first_cards,
         &Rules::cells, &Rules::cells_filled, &Rules::sinks);
    if (rules.spaces == Spaces::kings) plain.spaces = Spaces::kings;
    return plain == rules && rules.build_by != Suiting::other_suit && rules.cells > 0 &&
           rules.piles <= most_scouted_piles;
}

std::unique_ptr<Search> make_scout(const Rules& rules, const Weights& weights) {
    return std::make_unique<Scout>(rules, weights);
}

}  // namespace patience::described::cells
