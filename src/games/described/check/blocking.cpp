#include "games/described/check/blocking.hpp"

#include <algorithm>

namespace patience::described::check {

Outlook::Outlook(const Deck& deck, const Position& position) : deck_(deck), rules_(deck.rules), position_(position) {
    under.fill(0);
    for (const Pile& pile : position.piles) survey(pile.cards, pile.hidden, true);
    if (rules_.reserve_is_stacked) survey(position.reserve, 0, false);
    const Cards reserve = deck.set_of(position.reserve);
    bare_now_ |= rules_.reserve_is_stacked ? 0 : reserve;
    in_talon = deck.set_of(position.stock) | deck.set_of(position.waste);
    off_now = deck.all & ~in_piles & ~reserve & ~in_talon;
}

void Outlook::survey(const std::vector<Card>& cards, int hidden, bool is_pile) {
    Cards later = deck_.set_of(cards);
    in_piles |= is_pile ? later : 0;
    has_space_ |= is_pile && cards.empty();
    Cards beneath = 0;
    Cards run = 0;
    for (int height = 0; height < std::ssize(cards); ++height) {
        const int card = deck_.number_of(cards[height]);
        under[card] = std::exchange(beneath, only(card));
        above[card] = later ^= only(card);
        if (!is_pile) continue;
        const bool joins =
            rules_.move != Movable::one_card && height > hidden && (deck_.parents_in_run[card] & under[card]) != 0;
        run_beneath_[card] = run = (joins ? run : 0) | only(card);
        at_bottom_ |= height == 0 ? only(card) : 0;
        carriers_ |= rules_.move == Movable::any_cards && height >= hidden ? only(card) : 0;
        built_on |= deck_.parents[card] & under[card];
        built_ |= (deck_.parents[card] & under[card]) != 0 ? only(card) : 0;
    }
    bare_now_ |= beneath;
}

/// A card comes to the top of the waste when the one after it has been played, or when it ends a packet. Packets are
/// counted from the start of a pass, from the waste as it is now, or from a card that was played.
Cards Outlook::reached_in_talon(Cards played) const {
    const int waste = static_cast<int>(position_.waste.size());
    const int size = waste + static_cast<int>(position_.stock.size());
    const int draw = std::min(rules_.draw, deck_size + 1);
    Cards reached = 0;
    Cards last = 0;
    std::uint64_t into_packet = 1;  // Bit n is set if n cards of a packet may have been drawn.
    for (int place = 0; place < size; ++place) {
        const Cards card =
            only(deck_.number_of(place < waste ? position_.waste[place] : position_.stock[size - 1 - place]));
        const bool ends_packet = holds(into_packet, draw - 1) || place + 1 == waste;
        const bool may_be_gone = (played & card) != 0;
        into_packet =
            (into_packet << 1 & (only(draw) - 1)) | (may_be_gone ? into_packet | 1 : 0) | (ends_packet ? 1 : 0);
        reached |= (ends_packet ? card : 0) | (may_be_gone ? last : 0);
        last = card;
    }
    return reached | last;
}

Cards Outlook::bare(const Facts& facts) const {
    Cards cards = bare_now_ | reached_in_talon(facts.moved);
    for (const int card : each_of(facts.moved & ~off_now)) cards |= under[card];
    return cards;
}

Cards Outlook::liftable(Cards bare) const {
    Cards cards = bare | carriers_;
    for (const int card : each_of(rules_.move == Movable::one_card ? 0 : bare & in_piles)) cards |= run_beneath_[card];
    return cards;
}

Cards Outlook::rivals_of(int card) const {
    const bool has_kinds = rules_.build != Build::both && deck_.parents[card] != 0 &&
                           rules_.resolved(rules_.runs_land_by) == rules_.build_by;
    const Cards gone_first = holds(in_piles, card) && rules_.move != Movable::any_cards ? above[card] : 0;
    Cards rivals = 0;
    for (const int other : each_of(has_kinds ? all_at(level_of(card)) & (built_ | gone_first) : 0))
        rivals |= deck_.parents[other] == deck_.parents[card] ? only(other) : 0;
    return rivals;
}

/// A parent holds one card.
bool Outlook::has_room(int card, Cards holders, Cards off) const {
    const Cards rivals = rivals_of(card) & ~off;
    return rivals == 0 ? ((deck_.parents[card] | deck_.parents_of_run[card]) & holders) != 0
                       : std::popcount(deck_.parents[card] & (holders | built_on)) > std::popcount(rivals);
}

Cards Outlook::still_waiting(Cards late, Cards off) const {
    Cards waiting = 0;
    for (const Cards own : deck_.belonging) {
        if ((own & ~all_at(rules_.ranks - 1) & ~off) != 0) waiting |= own & late;
    }
    return waiting;
}

Facts Outlook::possible(Facts given, Cards late) const {
    Facts facts = given;
    facts.off |= off_now;
    Cards holders = 0;
    Cards fitting = 0;                     // The holders' children.
    Cards wanted = deck_.all & all_at(0);  // By a foundation.
    for (Cards followed = 0;;) {
        const Facts before = facts;
        const Cards free = bare(facts);
        for (const int card : each_of(((free & in_piles) | facts.laid) & ~holders)) fitting |= deck_.children[card];
        holders |= (free & in_piles) | facts.laid;
        do {
            for (const int card : each_of(facts.off & ~std::exchange(followed, facts.off)))
                wanted |= deck_.followers[card];
            facts.off |= wanted & free & ~(late != 0 ? still_waiting(late, facts.off) : 0);
        } while (facts.off != followed);

        const bool has_space = has_space_ || (facts.moved & at_bottom_) != 0;
        const bool takes_any = rules_.spaces != Spaces::none && rules_.spaces != Spaces::kings;
        if (has_space && (takes_any || rules_.refill != Refill::none)) return {deck_.all, deck_.all, deck_.all};
        const Cards for_spaces = has_space && rules_.spaces == Spaces::kings ? deck_.kings : 0;
        const Cards movers = liftable(free) | (rules_.take_back ? off_now : 0);
        const Cards undone = (in_piles & ~facts.moved) | (~in_piles & ~facts.laid);
        facts.moved |= facts.off;
        for (const int card : each_of(movers & undone & (fitting | for_spaces))) {
            if (!holds(for_spaces, card) && !has_room(card, holders, facts.off)) continue;
            facts.moved |= only(card);
            facts.laid |= only(card) & ~in_piles;
        }
        if (facts == before) return facts;
    }
}

bool Outlook::is_dead_end(Cards unreached) const {
    const auto is_blocked = [&](Cards late) {
        const Cards off = possible({}, late).off;
        Cards wanted = all_at(0);
        for (const int card : each_of(unreached != 0 ? off : 0)) wanted |= deck_.followers[card];
        return off != deck_.all && (wanted & unreached) == 0;
    };
    if (rules_.foundations_by == Suiting::same_suit || unreached != 0) return is_blocked(0);
    // Of the foundations that take the same cards, one is finished last. Each card that could end it is tried.
    const Cards ends = all_at(rules_.ranks - 1) & ~off_now;
    const Cards of_first = rules_.ranks == 1 ? 0 : ends & deck_.belonging[0];
    const auto choices = [](Cards cards) { return each_of(cards != 0 ? cards : only(deck_size)); };
    for (const int one : choices(of_first)) {
        for (const int other : choices(ends & ~of_first)) {
            if (!is_blocked(only(one) | only(other))) return false;
        }
    }
    return true;
}

}  // namespace patience::described::check
