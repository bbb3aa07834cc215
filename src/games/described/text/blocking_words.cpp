#include "games/described/text/blocking_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "games/described/check/blocking.hpp"

namespace patience::described {
namespace {

using check::all_at;
using check::Cards;
using check::Facts;
using check::holds;
using check::level_of;
using check::only;

/// Grants every fact that does not free the card, so that few are left to explain. The stock's cards come first, as
/// they are the hardest to follow by eye.
Facts most_that_leaves_stuck(int stuck, const check::Deck& deck, const check::Outlook& outlook) {
    Facts facts = outlook.possible();
    const auto grant = [&](Cards moved, Cards laid, Cards off) {
        const Facts more =
            outlook.possible({facts.moved | moved, facts.laid | (laid & ~outlook.in_piles), facts.off | off});
        if (!holds(more.moved, stuck)) facts = more;
    };
    for (const Cards cards : {outlook.in_talon, deck.all & ~outlook.in_talon}) {
        for (const int card : each_of(cards)) grant(only(card), only(card), only(card));
        for (const int card : each_of(cards)) grant(only(card), only(card), 0);
        for (const int card : each_of(cards)) grant(0, 0, only(card));
        for (const int card : each_of(cards)) grant(only(card), 0, 0);
    }
    return facts;
}

/// Each sentence says why a card stays, and those that it blames get sentences of their own.
class Telling {
public:
    Telling(const Position& position, const check::Deck& deck, const check::Outlook& outlook, int stuck)
        : position_(position),
          deck_(deck),
          outlook_(outlook),
          facts_(most_that_leaves_stuck(stuck, deck, outlook)),
          bare_(outlook.bare(facts_)),
          liftable_(outlook.liftable(bare_)),
          blamed_{stuck} {}

    Blocking told() {
        const Rules& rules = deck_.rules;
        needs_space_ = rules.refill != Refill::none || (rules.spaces != Spaces::none && rules.spaces != Spaces::kings);
        std::vector<std::string> sentences;
        for (std::size_t told = 0;;) {
            if (told < blamed_.size()) {
                sentences.push_back(why_it_stays(blamed_[told], told == 0));
                ++told;
            } else if (needs_space_ && !std::exchange(has_told_of_spaces_, true)) {
                sentences.push_back(why_there_is_no_space());
            } else if (needs_stock_ && !std::exchange(has_told_of_stock_, true)) {
                sentences.push_back(why_stock_hides_cards());
            } else {
                break;
            }
        }
        Blocking blocking{fmt::format("{}", fmt::join(sentences, " ")), {}};
        for (const int card : blamed_) blocking.cards.push_back(to_text(deck_.cards[card]));
        for (const int card : covered_) {
            if (std::ranges::count(blamed_, card) == 0) blocking.cards.push_back(to_text(deck_.cards[card]));
        }
        return blocking;
    }

private:
    std::string name(int card) const { return "the " + to_text(deck_.cards[card]); }

    std::string blame(int card) {
        if (std::ranges::count(blamed_, card) == 0) blamed_.push_back(card);
        return name(card);
    }

    /// The first card above it that could be picked up, but has nowhere to go.
    int cover_of(int card) const {
        int nearest = -1;
        for (const int other : each_of(outlook_.above[card] & liftable_)) {
            if (nearest < 0 || holds(outlook_.above[other], nearest)) nearest = other;
        }
        return nearest;
    }

    /// Of a card that is never bare.
    std::string where(int card) {
        covered_.insert(card);
        if (!holds(outlook_.in_talon, card)) return "under " + blame(cover_of(card));
        needs_stock_ = true;
        return "never shown by the stock";
    }

    /// The covered cards, of which one must go off before this one can.
    Cards wanted_first(int card) const {
        Cards wanted = 0;
        for (const int earlier : each_of(all_at(level_of(card) - 1))) {
            if (holds(deck_.followers[earlier], card))
                wanted |= holds(bare_, earlier) ? wanted_first(earlier) : only(earlier);
        }
        return wanted;
    }

    std::string why_not_off(int card) {
        if (!holds(bare_, card)) return "cannot go off from " + where(card);
        std::vector<std::string> cards;
        for (const int first : each_of(wanted_first(card)))
            cards.push_back(fmt::format("{} ({})", name(first), where(first)));
        return "cannot go off before " + joined_with(cards, "or");
    }

    std::string why_not_built(int card) {
        const Cards holders = (bare_ & outlook_.in_piles) | facts_.laid;
        const Cards parents = deck_.parents[card] | deck_.parents_of_run[card];
        const Cards rivals = (parents & holders) != 0 ? outlook_.rivals_of(card) & ~facts_.off : 0;
        std::vector<std::string> places;
        for (const int parent : each_of(parents)) {
            const bool is_shared = holds(holders | (rivals != 0 ? outlook_.built_on : 0), parent);
            const bool stays_off = holds(outlook_.off_now, parent) && !deck_.rules.take_back;
            places.push_back(is_shared   ? name(parent)
                             : stays_off ? name(parent) + " (off)"
                             : holds(bare_ | outlook_.off_now, parent)
                                 ? blame(parent) + " (which cannot be built)"
                                 : fmt::format("{} ({})", name(parent), where(parent)));
        }
        const bool fills_spaces = deck_.rules.spaces == Spaces::kings && holds(deck_.kings, card);
        needs_space_ |= fills_spaces;
        if (places.empty()) return "fits on no card";
        std::string text = "fits only on " + joined_with(places, "and");
        for (const int rival : each_of(rivals))
            text += rival == card
                        ? ", and lies on one already"
                        : fmt::format("; {} takes a place there first, as it {}", name(rival), why_not_off(rival));
        return text;
    }

    std::string why_it_stays(int card, bool is_first) {
        std::string subject = name(card);
        subject.front() = 'T';
        if (holds(facts_.moved, card)) return fmt::format("{} {}.", subject, why_not_built(card));
        const std::string off = why_not_off(card);
        return fmt::format("{}{} {}, and it {}.", subject, is_first ? " can never move: it" : "", off,
                           why_not_built(card));
    }

    std::string why_there_is_no_space() {
        std::vector<std::string> cards;
        for (const Pile& pile : position_.piles) {
            const int bottom = deck_.number_of(pile.cards.front());
            cards.push_back(blame(holds(liftable_, bottom) ? bottom : cover_of(bottom)));
        }
        return cards.empty() ? "There are no piles."
                             : fmt::format("No pile can be emptied, because of {}.", joined_with(cards, "and"));
    }

    std::string why_stock_hides_cards() {
        std::vector<std::string> cards;
        for (const Card card : position_.waste) blame_if_unplayed(card, cards);
        std::for_each(position_.stock.rbegin(), position_.stock.rend(),
                      [&](Card card) { blame_if_unplayed(card, cards); });
        return fmt::format("The stock shows too few cards, because {} cannot be played from it.",
                           joined_with(cards, "and"));
    }

    void blame_if_unplayed(Card card, std::vector<std::string>& cards) {
        if (holds(bare_ & ~facts_.moved, deck_.number_of(card))) cards.push_back(blame(deck_.number_of(card)));
    }

    const Position& position_;
    const check::Deck& deck_;
    const check::Outlook& outlook_;
    Facts facts_;
    Cards bare_;
    Cards liftable_;
    std::vector<int> blamed_;
    std::set<int> covered_;
    bool needs_space_ = false;
    bool needs_stock_ = false;
    bool has_told_of_spaces_ = false;
    bool has_told_of_stock_ = false;
};

}  // namespace

Blocking blocking_set_in_words(const Position& position) {
    const check::Deck deck(position);
    const check::Outlook outlook(deck, position);
    const Facts facts = outlook.possible();
    Blocking shortest;
    for (const int stuck : each_of(outlook.bare(facts) & ~facts.moved)) {
        Blocking own = Telling(position, deck, outlook, stuck).told();
        if (shortest.words.empty() || own.words.size() < shortest.words.size()) shortest = std::move(own);
    }
    return shortest;
}

}  // namespace patience::described
