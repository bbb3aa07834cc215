#include "games/described/check/prover.hpp"

#include "games/described/check/blocking.hpp"
#include "games/described/check/conditions.hpp"
#include "games/described/check/games.hpp"

namespace patience::described::check {
namespace {

void check_blocking_set(const Deck& deck, const Position& position, const Proof& proof) {
    if (!can_have_blocking_set(position)) throw Refuted{"a blocking set proves nothing under these rules"};
    const Cards never_moved = deck.all & ~Outlook(deck, position).possible().moved;
    const auto is_stuck = [&](Card card) {
        return value_of(card.rank()) <= deck.rules.ranks && holds(never_moved, deck.number_of(card));
    };
    if (proof.stuck.empty() || !std::ranges::all_of(proof.stuck, is_stuck))
        throw Refuted{"a card of its blocking set may be able to move"};
}

Lemmas among(Lemmas wanted, std::initializer_list<Lemma> offered) {
    Lemmas lemmas;
    for (const Lemma lemma : offered) lemmas.add(lemma, wanted.has(lemma));
    return lemmas;
}

/// Returns only if the position is lost, and leaves in the proof the lemmas that it used.
void go_through(const Deck& deck, const Position& position, Proof& proof, Effort& effort) {
    using enum Lemma;
    if (position.lacks_redeal_seed()) throw Refuted{"its redeals are not known"};
    if (proof.kind == Proof::Kind::blocking_set) {
        proof.lemmas = Lemmas();
        return check_blocking_set(deck, position, proof);
    }
    const bool is_easier = proof.kind == Proof::Kind::easier_game;
    if (is_easier && !can_be_played_loosely(position))
        throw Refuted{"its easier game proves nothing under these rules"};
    if (is_easier || (proof.lemmas.has(loose_cards) && runs_move_freely(position))) {
        proof.lemmas =
            among(proof.lemmas, {safe_moves}).add(loose_cards).add(stock_in_one_move, deck.rules.has_waste());
        return exhaust_loose_game(deck, position, proof, effort);
    }
    if (deck.rules.goal == Goal::pairs) {
        proof.lemmas = among(proof.lemmas, {safe_moves, dead_ends}).add(stock_in_one_move, deck.rules.stock > 0);
        return exhaust_pair_game(deck, position, proof, effort);
    }
    if (deck.rules.goal == Goal::discards) {
        proof.lemmas = among(proof.lemmas, {safe_moves});
        return exhaust_discard_game(position, proof, effort);
    }
    if (deck.rules.goal == Goal::sequences) {
        proof.lemmas = gaps_take_one_card(position) ? among(proof.lemmas, {safe_moves}) : Lemmas();
        return exhaust_gap_game(position, proof, effort);
    }
    if (deck.rules.goal == Goal::one_pile) {
        proof.lemmas = among(proof.lemmas, {dead_ends});
        return exhaust_jump_game(position, proof, effort);
    }
    if ((proof.lemmas.has(alike_cards) || deck.rules.has_spread()) && cards_only_go_to_hole(position)) {
        proof.lemmas = among(proof.lemmas, {dead_ends}).add(alike_cards).add(stock_in_one_move, deck.rules.stock > 0);
        return exhaust_hole_game(deck, position, proof, effort);
    }
    proof.lemmas = holding_for_piles(proof.lemmas, position);
    exhaust_pile_game(deck, position, proof, effort);
}

}  // namespace

const Deck& Prover::deck_for(const Position& position) {
    const bool serves = deck_ && deck_->base == position.base && deck_->suits_of_pack == position.suits &&
                        deck_->rules == *position.rules;
    return serves ? *deck_ : deck_.emplace(position);
}

Finding Prover::check(const Position& position, const Proof& proof, std::uint64_t memory,
                      const std::function<void(std::uint64_t)>& on_progress) {
    Effort effort{{memory}, stop_, on_progress};
    Proof used = proof;
    try {
        go_through(deck_for(position), position, used, effort);
        return {Finding::Result::proved, {}, used.lemmas, effort.positions};
    } catch (const Refuted& refuted) {
        return {Finding::Result::refuted, refuted.cause, used.lemmas, effort.positions};
    } catch (const OutOfRoom&) {
        return {Finding::Result::unfinished, {}, used.lemmas, effort.positions};
    }
}

std::optional<Proof> Prover::blocking_set(const Position& position) {
    if (!can_have_blocking_set(position)) return std::nullopt;
    const Deck& deck = deck_for(position);
    const Outlook outlook(deck, position);
    const Facts facts = outlook.possible();
    const Cards stuck = outlook.bare(facts) & ~facts.moved;
    if (stuck == 0) return std::nullopt;
    Proof proof{Proof::Kind::blocking_set};
    for (const int card : each_of((stuck & outlook.in_piles) != 0 ? stuck & outlook.in_piles : stuck & -stuck))
        proof.stuck.push_back(deck.cards[card]);
    return proof;
}

}  // namespace patience::described::check
