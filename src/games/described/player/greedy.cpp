#include "games/described/player/greedy.hpp"

#include <algorithm>
#include <deque>
#include <queue>
#include <unordered_set>

namespace patience::described::player {
namespace {

// What makes a table tidy.
constexpr int of_card_off = 12;
constexpr int of_face_down_card = -24;
constexpr int of_longest_row_of_them = -2;  ///< For each card in it.
constexpr int of_reserve_card = -20;
constexpr int of_card_in_shape = -20;
constexpr int of_covered_card = -8;
constexpr int of_card_in_a_run = 8;
constexpr int of_card_that_only_fits = 4;
constexpr int of_space = 10;
constexpr int of_space_that_bars_the_deal = -30;
constexpr int of_free_cell = 6;
constexpr int of_card_still_in_stock = 2;
constexpr int of_pass = -60;
constexpr int of_move = -1;

constexpr int usual_expansions = 60;
constexpr std::size_t most_tables = 20'000;

int tidiness_of(const Position& table, int worth_of_space) {
    const Rules& rules = *table.rules;
    const auto stock = static_cast<int>(table.stock.size());
    // What is dealt to the hole is no gain.
    int sum = of_card_off * (table.cards_off + (rules.deals_to == DealsTo::hole ? stock : 0)) +
              of_reserve_card * static_cast<int>(table.reserve.size()) +
              (is_stock_known(rules) ? 0 : of_card_still_in_stock * stock) +
              of_pass * (table.pass - table.redeals_left) +
              of_free_cell * static_cast<int>(std::count(table.cells.begin(), table.cells.end(), std::nullopt));
    for (std::size_t place = 0; rules.shape.size() > 0 && place < table.places.size(); ++place)
        sum += table.places[place] ? of_card_in_shape + (table.is_covered(place) ? of_covered_card : 0) : 0;
    int longest_row = 0;
    for (const Pile& pile : table.piles) {
        longest_row = std::max(longest_row, pile.hidden);
        sum +=
            of_face_down_card * pile.hidden + (pile.cards.empty() && rules.spaces != Spaces::none ? worth_of_space : 0);
        for (int height = pile.hidden + 1; height < pile.size(); ++height) {
            const Card card = pile.cards[height];
            const Card under = pile.cards[height - 1];
            if (!card.is_seen() || !under.is_seen() || !table.fits(card, under, rules.build_by)) continue;
            sum += table.fits(card, under, rules.runs_by) ? of_card_in_a_run : of_card_that_only_fits;
        }
    }
    return sum + of_longest_row_of_them * longest_row;
}

std::uint64_t hash_of(std::span<const Card> cards, std::uint64_t hash) {
    for (const Card card : cards) hash = hash * 0x100000001B3 + card.index() + 1;
    return mix_bits(hash);
}

/// Piles may change places, unless cards are still to be dealt to them or they hide one.
std::uint64_t hash_of(const Position& table) {
    const bool places_matter = (table.rules->deals_to_piles() && !table.stock.empty()) || table.redeals_left > 0;
    std::uint64_t hash = hash_of(table.stock, hash_of(table.waste, hash_of(table.reserve, table.pass)));
    hash = hash_of({&table.hole, 1}, hash_of(table.foundation_tops, hash + table.redeals_left));
    for (std::size_t index = 0; index < table.piles.size(); ++index) {
        const Pile& pile = table.piles[index];
        hash += hash_of(pile.cards,
                        mix_bits(1 + (places_matter || pile.hidden > 0 ? (index + 1) * most_cards + pile.hidden : 0)));
    }
    for (const std::optional<Card>& cell : table.cells) hash += cell ? hash_of({&*cell, 1}, 0) : 0;
    for (const std::optional<Card>& card : table.places) hash = mix_bits(hash + (card ? card->index() + 2 : 1));
    for (std::size_t index = 0; index < table.foundations.size(); ++index)
        hash += mix_bits((index + 1) * most_cards + table.foundations[index]);
    return hash;
}

struct Step {
    Position table;
    Move move;
    int parent;
    int depth;
    int tidiness;
};

std::vector<Move> line_to(const std::deque<Step>& steps, int parent, Move last) {
    std::vector<Move> line{last};
    for (int step = parent; step > 0; step = steps[step].parent) line.insert(line.begin(), steps[step].move);
    return line;
}

}  // namespace

Advice Greedy::think(const View& view, bool weighs) {
    return tidiest_lines(view, weighs ? most_options : 1);
}

Advice Greedy::tidiest_lines(const View& view, std::size_t most) {
    Advice advice = search(view, most, of_space);
    const bool must_fill_spaces =
        advice.options.empty() && advice.verdict == Verdict::unknown && !view.table().rules->deals_over_spaces;
    return must_fill_spaces ? search(view, most, of_space_that_bars_the_deal) : advice;
}

Advice Greedy::search(const View& view, std::size_t most, int worth_of_space) {
    std::deque<Step> steps{{view.table(), {}, -1, 0, 0}};
    std::unordered_set<std::uint64_t> seen{hash_of(view.table())};
    std::priority_queue<std::pair<int, int>> frontier;
    frontier.emplace(0, 0);
    std::vector<int> ends;
    for (int expanded = 0;
         !frontier.empty() && steps.size() < most_tables && (ends.empty() || expanded < usual_expansions); ++expanded) {
        const int parent = -frontier.top().second;
        frontier.pop();
        ++nodes_;
        for (const Move move : steps[parent].table.legal_moves()) {
            Position table = steps[parent].table;
            const bool turns = play_and_turn(table, move);
            if (table.is_won()) return {{{line_to(steps, parent, move), 1}}, Verdict::won};
            if (!seen.insert(hash_of(table)).second) continue;
            const int depth = steps[parent].depth + 1;
            const int tidiness = tidiness_of(table, worth_of_space) + of_move * depth;
            const auto number = static_cast<int>(steps.size());
            // Only the tables that are still to be expanded take room.
            steps.push_back({turns ? Position(*table.rules) : std::move(table), move, parent, depth, tidiness});
            turns ? ends.push_back(number) : frontier.emplace(tidiness, -number);
        }
    }
    if (ends.empty()) return {.verdict = frontier.empty() ? Verdict::lost : Verdict::unknown};

    std::ranges::stable_sort(ends, std::greater(), [&](int end) { return steps[end].tidiness; });
    // The tidiest line for each last move; then the shortest for each; then the rest.
    std::vector<int> chosen;
    const auto choose = [&](const auto& is_wanted) {
        for (const int end : ends) {
            const auto is_no_better = [&](int other) {
                return steps[other].move.from == steps[end].move.from && !is_wanted(end, other);
            };
            if (std::ranges::count(chosen, end) == 0 && chosen.size() < most &&
                std::ranges::none_of(chosen, is_no_better))
                chosen.push_back(end);
        }
    };
    choose([](int /*end*/, int /*other*/) { return false; });
    choose([&](int end, int other) { return 2 * steps[end].depth <= steps[other].depth; });
    choose([](int /*end*/, int /*other*/) { return true; });
    Advice advice;
    for (const int end : chosen) advice.options.push_back({line_to(steps, steps[end].parent, steps[end].move)});
    return advice;
}

}  // namespace patience::described::player
