#include "games/four_kings/rules/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"

namespace patience::four_kings {
namespace {

std::array<int, goal_count> heights_at_start(const Rules& rules) {
    const int height = rules.seeded ? 1 : 0;
    return {height, height, height, height};
}

std::string plural_name_of(Rank rank) {
    return std::string(name_of(rank)) + (rank == Rank::six ? "es" : "s");
}

}  // namespace

Position::Position(const Rules& rules)
    : Position(rules, heights_at_start(rules), std::vector<std::vector<Rank>>(rules.work_piles)) {}

Position::Position(const Rules& rules, const std::array<int, goal_count>& heights,
                   std::span<const std::vector<Rank>> work)
    : rules_(rules) {
    if (std::ssize(work) != rules.work_piles) {
        throw InputError(
            fmt::format("{} given, but the rules have {}: write '-' for an empty pile, or set "
                        "rules.work_piles",
                        counted(work.size(), "work pile is", "work piles are"), rules.work_piles));
    }
    std::array<int, rank_count + 1> on_goals{};
    std::array<int, rank_count + 1> in_piles{};
    for (const Goal goal : all_goals) {
        heights_[index_of(goal)] = heights[index_of(goal)];
        for (int below = 0; below < height(goal); ++below) ++on_goals[value_of(rank_wanted(goal, below))];
    }
    for (const std::vector<Rank>& pile : work) {
        for (const Rank rank : pile) ++in_piles[value_of(rank)];
    }
    for (int value = 1; value <= rank_count; ++value) {
        const int seen = on_goals[value] + in_piles[value];
        if (seen > suit_count) {
            throw InputError(fmt::format("there are {} {} ({} on the goals, {} in the work piles), but a deck has 4",
                                         seen, plural_name_of(rank_of_value(value)), on_goals[value], in_piles[value]));
        }
        residue_[value] = suit_count - seen;
    }
    for (std::size_t pile = 0; pile < work.size(); ++pile) {
        sizes_[pile] = work[pile].size();
        std::ranges::copy(work[pile], piles_[pile].begin());
    }
}

int Position::residue_size() const {
    return std::accumulate(residue_.begin(), residue_.end(), 0);
}

std::vector<Rank> Position::residue() const {
    std::vector<Rank> ranks;
    for (int value = 1; value <= rank_count; ++value) ranks.insert(ranks.end(), residue_[value], rank_of_value(value));
    return ranks;
}

bool Position::is_won() const {
    return std::ranges::all_of(heights_, [](int height) { return height == rank_count; });
}

bool Position::operator==(const Position& other) const {
    const auto all_but_piles = [](const Position& one) {
        return std::tie(one.rules_, one.heights_, one.residue_, one.turned_, one.pile_for_);
    };
    if (all_but_piles(*this) != all_but_piles(other)) return false;
    // Above a pile's top card lies what was there before, which does not count.
    for (int pile = 0; pile < pile_count(); ++pile) {
        if (!std::ranges::equal(cards(pile_at(pile)), other.cards(pile_at(pile)))) return false;
        if (promised_[pile] != other.promised_[pile]) return false;
    }
    return true;
}

void Position::stipulate(Pile pile, int depth, Goal goal) {
    const Rank rank = cards(pile)[depth];
    if (height(goal) > height_wanting(goal, rank)) {
        throw InputError(fmt::format("G{} already has its {}", index_of(goal) + 1, name_of(rank)));
    }
    if (stipulated_goal(pile, depth).value_or(goal) != goal) {
        throw InputError(fmt::format("that {} is already stipulated to go to another goal", name_of(rank)));
    }
    for (int other = 0; other < pile_count(); ++other) {
        for (int place = 0; place < sizes_[other]; ++place) {
            const bool is_same_card = pile_at(other) == pile && place == depth;
            if (!is_same_card && piles_[other][place] == rank && stipulated_goal(pile_at(other), place) == goal) {
                throw InputError(fmt::format("G{} takes one {}, and the one in W{} is already stipulated to go there",
                                             index_of(goal) + 1, name_of(rank), other + 1));
            }
        }
    }
    promised(pile, goal) |= std::uint64_t{1} << depth;
    has_promises_ = true;
}

std::vector<Move> Position::goal_moves() const {
    std::vector<Move> moves;
    for (int pile = 0; pile < pile_count(); ++pile) {
        for (const Goal goal : all_goals) {
            if (const Move move = Move::build(pile_at(pile), goal); allows(move)) moves.push_back(move);
        }
    }
    return moves;
}

std::vector<Move> Position::placements(Rank rank) const {
    std::vector<Move> moves;
    for (int pile = 0; pile < pile_count(); ++pile) {
        if (const Move move = Move::turn(rank, pile_at(pile)); allows(move)) moves.push_back(move);
    }
    for (const Goal goal : all_goals) {
        if (const Move move = Move::turn(rank, goal); allows(move)) moves.push_back(move);
    }
    return moves;
}

bool wins(Position position, std::span<const Rank> stock, std::span<const Move> moves) {
    for (const Move move : moves) {
        if (!position.allows(move)) return false;
        if (move.turns_card()) {
            if (stock.empty() || stock.front() != move.rank) return false;
            stock = stock.subspan(1);
        }
        position.play(move);
    }
    return position.is_won();
}

std::vector<Rank> stock_of_deal(const Rules& rules, std::span<const Rank> deal) {
    std::vector<Rank> stock(deal.begin(), deal.end());
    if (!rules.seeded) return stock;
    for (const Goal goal : all_goals) {
        if (const auto seed = std::ranges::find(stock, rank_wanted(goal, 0)); seed != stock.end()) stock.erase(seed);
    }
    return stock;
}

}  // namespace patience::four_kings
