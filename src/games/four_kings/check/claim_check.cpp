// Follows a claim through the plain rules. It shares nothing with the search that found the claim.

#include <algorithm>
#include <string>
#include <unordered_set>

#include "core/random.hpp"
#include "games/four_kings/check/claim_check.hpp"

namespace patience::four_kings {

namespace {

/// A player who follows a claim.
class Follower {
public:
    Follower(const Position& position, const Claim& claim) : position_(position), claim_(&claim) {
        for (std::size_t pile = 0; pile < claim.work.size(); ++pile) {
            std::ranges::copy(claim.work[pile], goals_[pile].begin());
        }
        build_all();
    }

    const Position& position() const { return position_; }

    /// False if the claim's move is illegal.
    bool turn(Rank rank) {
        const auto first_twin = std::ranges::lower_bound(claim_->residue, rank, {}, &Claim::Destination::rank);
        const auto past_twins = std::ranges::upper_bound(claim_->residue, rank, {}, &Claim::Destination::rank);
        if (past_twins - first_twin < position_.in_residue(rank)) return false;
        const Claim::Destination card = *(past_twins - position_.in_residue(rank));
        const Move move = card.pile ? Move::turn(rank, *card.pile) : Move::turn(rank, card.goal);
        if (!position_.allows(move)) return false;
        if (card.pile) goals_[index_of(*card.pile)][position_.cards(*card.pile).size()] = card.goal;
        position_.play(move);
        build_all();
        return true;
    }

    /// All that the rest of the game depends on.
    std::string state() const {
        std::string text;
        for (const Goal goal : all_goals) text += static_cast<char>(position_.height(goal));
        for (int pile = 0; pile < position_.pile_count(); ++pile) {
            const std::span<const Rank> cards = position_.cards(pile_at(pile));
            for (std::size_t depth = 0; depth < cards.size(); ++depth) {
                text += static_cast<char>(goal_count * value_of(cards[depth]) + index_of(goals_[pile][depth]));
            }
            text += '\0';
        }
        return text;
    }

private:
    void build_all() {
        for (int pile = 0; pile < position_.pile_count(); ++pile) {
            const std::size_t size = position_.cards(pile_at(pile)).size();
            if (size == 0) continue;
            const Move move = Move::build(pile_at(pile), goals_[pile][size - 1]);
            if (!position_.allows(move)) continue;
            position_.play(move);
            pile = -1;
        }
    }

    Position position_;
    const Claim* claim_;
    std::array<std::array<Goal, deck_size>, most_work_piles> goals_{};
};

constexpr std::size_t most_followed_states = 100'000;
constexpr std::uint64_t sampled_orderings = 10'000;

/// False only on finding an ordering that is lost. It stops looking once `seen` is full.
bool survives_all(const Follower& follower, std::unordered_set<std::string>& seen) {
    if (follower.position().residue_size() == 0) return follower.position().is_won();
    if (seen.size() >= most_followed_states || !seen.insert(follower.state()).second) return true;
    for (int value = 1; value <= rank_count; ++value) {
        if (follower.position().in_residue(rank_of_value(value)) == 0) continue;
        Follower next = follower;
        if (!next.turn(rank_of_value(value)) || !survives_all(next, seen)) return false;
    }
    return true;
}

bool survives_sample(const Follower& start) {
    std::vector<Rank> cards = start.position().residue();
    Random random(0);
    for (std::uint64_t trial = 0; trial < sampled_orderings; ++trial) {
        random.shuffle(cards);
        Follower follower = start;
        const bool is_legal = std::ranges::all_of(cards, [&](Rank rank) { return follower.turn(rank); });
        if (!is_legal || !follower.position().is_won()) return false;
    }
    return true;
}

}  // namespace

ClaimCheck check_claim(const Position& position, const Claim& claim) {
    const Follower start(position, claim);
    std::unordered_set<std::string> seen;
    if (!survives_all(start, seen)) return {false, 0};
    if (seen.size() < most_followed_states) return {true, 0};
    return {survives_sample(start), sampled_orderings};
}

}  // namespace patience::four_kings
