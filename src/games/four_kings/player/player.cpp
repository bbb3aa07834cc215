#include "games/four_kings/player/player.hpp"

#include <algorithm>
#include <functional>

#include "core/stop.hpp"
#include "games/four_kings/odds/adviser.hpp"
#include "games/four_kings/player/claims.hpp"
#include "games/four_kings/player/first_labellings.hpp"

namespace patience::four_kings::player {

namespace {

constexpr std::uint64_t open_hand_memory = 1 << 20;
constexpr std::uint64_t exact_memory = 1 << 20;
constexpr std::uint64_t exact_node_limit = 50'000;

constexpr int fresh_labellings = 16;
constexpr Breadth fresh_breadth{32, 24};
constexpr Ply appraisal{{6, 1, 600}};

/// About the chance whose log-odds are lower by `margin`.
Chance lowered(Chance chance, Score margin) {
    return chance - chance * (certainty - chance) / certainty * margin / score_unit;
}

/// A game that starts near its end has all its time for the last cards.
int exact_cards_for(const Position& start, Effort effort) {
    constexpr int cards_of_short_game = 13;
    constexpr int exact_cards_in_short_game = 10;
    const bool is_short = start.residue_size() <= cards_of_short_game && effort != Effort::quick;
    return is_short ? exact_cards_in_short_game : thinking_for(effort).exact_cards;
}

Choice giving_up(const Position& position, std::optional<Rank> turned) {
    const std::vector<Move> moves = turned ? std::vector{position.placements(*turned).back()} : std::vector<Move>();
    return {moves, {position_after(position, moves), {}, {}, true}};
}

/// Makes the moves that lead to the outcome's table.
std::vector<Move> play_outcome(Position& position, const Outcome& outcome, std::optional<Rank> turned) {
    std::vector<Move> moves;
    Labelling labelling = outcome.labelling;
    if (turned) {
        const Slot slot = labelling.top_of(outcome.pile);
        const Move straight_up = Move::turn(*turned, goal_at(goal_of(slot)));
        const bool goes_up = position.allows(straight_up);
        position.play(moves.emplace_back(goes_up ? straight_up : Move::turn(*turned, pile_at(outcome.pile))));
        if (goes_up) labelling.build(SlotSet{1} << slot);
    }
    for (int pile = 0; pile < position.pile_count(); ++pile) {
        const Slot top = labelling.top_of(pile);
        if (top == Labelling::no_slot || position.height(goal_at(goal_of(top))) != height_of(top)) continue;
        position.play(moves.emplace_back(Move::build(pile_at(pile), goal_at(goal_of(top)))));
        labelling.build(SlotSet{1} << top);
        pile = -1;
    }
    return moves;
}

}  // namespace

Player::Player(const Network& network, const Position& start, Effort effort, const std::stop_token& stop)
    : thinking_(thinking_for(effort)),
      exact_cards_(exact_cards_for(start, effort)),
      stop_(stop),
      search_(network, start),
      lookahead_(network, start),
      open_hand_(open_hand_memory, stop) {}

Beam Player::labellings_of(const Position& position) {
    search_.forget_exchanges();
    search_.improve(first_labellings(position, fresh_labellings, open_hand_), fresh_breadth);
    return search_.best_labellings(fresh_breadth.parents);
}

Situation Player::situation_at(const Position& position) {
    Beam beam = labellings_of(position);
    const bool is_hopeless = beam.empty();
    return {position, std::move(beam), {}, is_hopeless};
}

Choice Player::choose(const Situation& situation, std::optional<Rank> turned) {
    throw_if_stopped(stop_);
    const Position& position = situation.position;
    if (situation.is_hopeless) return giving_up(position, turned);
    if (situation.claim) {
        Choice choice{{}, {position, {}, situation.claim}};
        choice.moves = follow_claim(choice.next.position, *choice.next.claim, turned);
        return choice;
    }
    if (!turned && position.goal_moves().empty()) return {{}, situation};
    if (position.residue_size() - (turned ? 1 : 0) <= exact_cards_) {
        if (std::optional<Choice> choice = choose_exactly(position, turned)) return *choice;
    }
    if (situation.beam.empty()) return choose(situation_at(position), turned);
    return choose_by_network(situation, turned);
}

std::optional<Choice> Player::choose_exactly(const Position& position, std::optional<Rank> turned) {
    Adviser adviser(position, exact_node_limit, exact_memory, {}, stop_);
    const Advice advice = adviser.advise({{}, turned}, 0);
    exact_nodes_ += adviser.nodes();
    if (!advice.is_best_proved) return std::nullopt;
    return Choice{advice.best, {position_after(position, advice.best), {}, {}, advice.loss.least == advice.orderings}};
}

/// The beam has no room for the card, but the table itself may have.
void Player::place_anew(const Position& position, Rank turned) {
    Beam beam;
    for (const Move move : position.placements(turned)) {
        if (move.kind != Move::Kind::turn_to_pile) continue;
        // A labelling with the card on a pile is one of the table before, in which that placing makes no cycle.
        for (Labelling labelling : labellings_of(position_after(position, {&move, 1}))) {
            labelling.take_back(index_of(move.pile));
            beam.push_back(labelling);
        }
    }
    search_.place(beam, turned, {static_cast<int>(beam.size()), thinking_.now.breadth.expansions});
}

Choice Player::choose_by_network(const Situation& situation, std::optional<Rank> turned) {
    const Position& position = situation.position;
    search_.forget_exchanges();
    lookahead_.forget_exchanges();
    if (turned) {
        search_.place(situation.beam, *turned, thinking_.now.breadth);
        if (search_.best_score() == -sure_win) place_anew(position, *turned);
        if (search_.best_score() == -sure_win) return giving_up(position, turned);
    } else {
        search_.improve(situation.beam, thinking_.now.breadth);
    }
    auto [outcome, beam, chance] = best_table();
    Choice choice{{}, {position, std::move(beam)}};
    choice.moves = play_outcome(choice.next.position, outcome, turned);
    const int cards_to_come = choice.next.position.residue_size();
    if (outcome.score >= thinking_.claim_score && cards_to_come > 0 && cards_to_come <= thinking_.claim_cards)
        choice.next.claim = claim_by_labelling(choice.next.position, choice.next.beam.front());
    return choice;
}

Player::Candidate Player::best_table() {
    const Ply& now = thinking_.now;
    std::vector<Outcome> outcomes =
        search_.outcomes(search_.best_score() >= thinking_.easy_score ? 1 : now.tables, now.margin);
    if (outcomes.size() > 1) {
        for (const Outcome& outcome : outcomes) search_.polish(outcome, thinking_.polish);
        outcomes = search_.outcomes(now.tables, now.margin);
    }
    std::vector<Candidate> candidates;
    candidates.reserve(outcomes.size());
    for (const Outcome& outcome : outcomes)
        candidates.push_back({outcome, search_.beam_of(outcome, now.breadth.parents), chance_of(outcome.score)});
    for (const Round& round : thinking_.rounds) {
        const Chance least = lowered(candidates.front().chance, round.margin);
        std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.chance < least; });
        if (candidates.size() == 1) break;
        for (Candidate& candidate : candidates) candidate.chance = lookahead_.outlook(candidate.beam, round.plies).mean;
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::chance);
    }
    return std::move(candidates.front());
}

Outlook Player::appraise(const Situation& situation) {
    if (situation.is_hopeless) return {};
    if (situation.position.residue_size() == 0) return {{}, certainty};
    if (situation.beam.empty()) return appraise(situation_at(situation.position));
    lookahead_.forget_exchanges();
    return lookahead_.outlook(situation.beam, std::array{appraisal});
}

PlayedGame play_out(Player& player, Situation situation, std::span<const Rank> stock) {
    PlayedGame game;
    for (auto card = stock.begin(); card != stock.end() && !situation.is_hopeless; ++card) {
        Choice choice = player.choose(situation, *card);
        game.moves.insert(game.moves.end(), choice.moves.begin(), choice.moves.end());
        situation = std::move(choice.next);
        game.cards_placed += situation.is_hopeless ? 0 : 1;
    }
    game.is_won = situation.position.is_won();
    return game;
}

}  // namespace patience::four_kings::player
