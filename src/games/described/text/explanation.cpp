#include "games/described/text/explanation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "core/text.hpp"

namespace patience::described {

namespace {

template <typename Choice>
std::string pick(Choice choice, std::initializer_list<std::string> words) {
    return words.begin()[static_cast<std::size_t>(choice)];
}

std::string words_for(Suiting suiting) {
    return pick(suiting,
                {"whatever the suit", "in alternate colours", "in the same colour", "in suit", "in any other suit"});
}

std::string words_for(const Match& match) {
    std::vector<std::string> tests;
    tests.reserve(match.suits.size());
    for (const Suiting suiting : match.suits)
        tests.push_back(pick(suiting, {"are any two", "differ in colour", "have the same colour", "have the same suit",
                                       "differ in suit"}));
    if (match.same_rank) tests.emplace_back("have the same rank");
    if (match.total != 0) tests.push_back(fmt::format("have ranks that add up to {}", match.total));
    return fmt::format("{}", fmt::join(tests, " or "));
}

std::string pairs_of(const Rules& rules) {
    const bool has_lone_cards = rules.match.total >= 1 && rules.match.total <= rules.ranks;
    return fmt::format(
        "Two free cards come off together if they {}.{}{}", words_for(rules.match),
        has_lone_cards ? fmt::format(" Each {} comes off alone.", name_of(rank_of_value(rules.match.total))) : "",
        rules.allows_leftovers ? "" : " The aim is to take off every card.");
}

std::string gaps_of(const Rules& rules) {
    const std::string highest(name_of(rank_of_value(rules.ranks)));
    const std::string after = fmt::format(
        "the card that comes next after its left neighbour, or at the left end {}",
        rules.has_fixed_suits ? "its row's own Two (clubs, hearts, spades and diamonds, from the top)" : "any Two");
    const std::string before =
        "the card that comes just before its right neighbour, or at the right end any " + highest;
    return fmt::format(
        "The cards are dealt in four rows, and the Aces are taken out to leave gaps. The aim is four rows that each "
        "rise "
        "{} from a Two at the left end to a {}. A gap takes {}.",
        words_for(rules.build_by), highest, pick(rules.build, {before, after, after + "; or " + before}));
}

std::string jumps_of(const Rules& rules) {
    std::vector<std::string> jumps;
    for (const auto& [distances, side] : {std::pair(rules.jumps_left, "left"), std::pair(rules.jumps_right, "right")}) {
        if (!distances.empty()) jumps.push_back(fmt::format("{} to its {}", fmt::join(distances, " or "), side));
    }
    return fmt::format(
        "A row of {} is dealt face up, and the aim is to make them one pile. A pile goes onto the one that is {} if "
        "their top cards {}, and the row closes up.",
        counted(rules.cards_in_spread(), "card"), fmt::join(jumps, ", or "), words_for(rules.match));
}

std::string goal_of(const Rules& rules) {
    if (rules.goal == Goal::pairs) return pairs_of(rules);
    if (rules.goal == Goal::sequences) return gaps_of(rules);
    if (rules.goal == Goal::one_pile) return jumps_of(rules);
    if (rules.goal == Goal::discards)
        return "A pile's top card may be discarded if a higher one of its suit is on top of another; Aces are high. "
               "Any top card may move to an empty pile. The aim is to leave only the Aces.";
    if (rules.goal == Goal::whole_suits)
        return "A whole suit comes off once it lies in order on top of a pile. The game is won when all have.";
    if (rules.goal == Goal::hole) {
        return fmt::format(
            "The aim is to get {} into the hole, which starts with {}. It takes a card of any suit one rank "
            "higher or lower than its top card; the highest rank and the Ace {} neighbours.",
            rules.allows_leftovers ? "the shape's cards" : "every card",
            rules.hole_card ? to_text(*rules.hole_card) : "a random card", rules.hole_wraps ? "are" : "are not");
    }
    return fmt::format(
        "The aim is to get every card onto the foundations, which build {}{} {} from {}.{}{}",
        rules.foundations_go_down ? "down" : "up",
        rules.foundations_step > 1 ? fmt::format(" by {} ranks, round the corner,", rules.foundations_step) : "",
        words_for(rules.foundations_by),
        rules.base ? fmt::format("the {}", name_of(*rules.base)) : "a rank that the deal chooses, round the corner",
        pick(rules.first_cards, {"", " One of them starts with its first card.", " Each starts with its first card."}),
        rules.take_back ? " A card may be taken back from them." : "");
}

std::string piles_of(const Rules& rules) {
    const std::vector<int> sizes = rules.dealt_sizes();
    const bool are_equal = !sizes.empty() && std::ranges::count(sizes, sizes.front()) == std::ssize(sizes);
    return fmt::format("There {} {}, of {}, {}.", rules.piles == 1 ? "is" : "are", counted(rules.piles, "pile"),
                       are_equal ? counted(sizes.front(), "card") : fmt::format("{} cards", fmt::join(sizes, ", ")),
                       rules.hides_all_but_top ? "with only the top cards face up"
                       : rules.face_down.empty()
                           ? "all face up"
                           : fmt::format("with {} of them face down", fmt::join(rules.face_down, ", ")));
}

std::string places_of(const Rules& rules) {
    return fmt::format(
        "The shape has {}, in rows of {}. A card is free once those of the next row that overlap it have gone{}.{}",
        counted(rules.shape.size(), "card"), fmt::join(rules.rows_of_spread(), ", "),
        rules.hides_cards() ? ", and lies face down until then" : "",
        rules.allows_leftovers ? " The game is won once the shape is clear." : "");
}

std::string building_of(const Rules& rules) {
    if (rules.build == Build::none) return "The piles are not built on.";
    const std::string run = fmt::format("a run that is built {}", words_for(rules.resolved(rules.runs_by)));
    const std::string landing = rules.resolved(rules.runs_land_by) == rules.build_by
                                    ? ""
                                    : fmt::format(" A run lands {}.", words_for(rules.runs_land_by));
    return fmt::format("They build {}{}{}, {}. {}{}",
                       pick(rules.build, {"down", "up", "up or down", "", "on the same rank", "on any rank"}),
                       rules.build_step > 1 ? fmt::format(" by {} ranks", rules.build_step) : "",
                       rules.build_wraps ? ", round the corner" : "", words_for(rules.build_by),
                       pick(rules.move, {"One card moves at a time.", "Any part of " + run + " moves as one.",
                                         "Only the whole of " + run + " moves to another pile.",
                                         "Only a pile that is all " + run + " moves to another.",
                                         "Any face-up card moves, with all that lie on it.",
                                         "A top card moves, and so does a pile that is all " + run + "."}),
                       landing);
}

std::string spaces_of(const Rules& rules) {
    return pick(rules.refill,
                {"An empty pile ", "An empty pile is filled at once from the reserve. When that is gone, it ",
                 "An empty pile is filled at once from the waste, or else the stock. When they are gone, it "}) +
           pick(rules.spaces, {"takes anything that can move.", "takes any single card.", "takes only a King.",
                               "stays empty.", "is filled from the waste, before any other card goes to a pile."});
}

std::string stock_of(const Rules& rules) {
    const std::string passes = rules.passes == Rules::unlimited ? "as often as you like"
                               : rules.passes == 1              ? "once"
                                                                : fmt::format("{} times", rules.passes);
    return fmt::format(
        "The stock has {}. {}", counted(rules.stock, "card"),
        pick(
            rules.deals_to,
            {fmt::format(
                 "They are turned {} at a time onto the waste, whose top card plays. {}You may go through it {}.",
                 rules.draw, rules.stock_top_plays ? "The stock's top card lies face up, and plays too. " : "", passes),
             fmt::format("It deals one to each pile{}.", rules.must_discard        ? ", once no card can be discarded"
                                                         : rules.deals_over_spaces ? ", at any time"
                                                                                   : ", if none is empty"),
             "It deals one to the hole at any time."}));
}

std::string redeals_of(const Rules& rules) {
    const std::string count =
        rules.redeals == Rules::endless ? "as many redeals as you like" : counted(rules.redeals, "redeal");
    if (rules.goal == Goal::sequences)
        return fmt::format(
            "You have {}: all but the rows' finished starts are shuffled and dealt again, with a gap after each start.",
            count);
    return fmt::format(
        fmt::runtime(pick(rules.redeal_order,
                          {"You have {}: the piles are gathered from the left, each from its buried card, and dealt "
                           "again {} at a time, without shuffling.",
                           "You have {}: the piles are gathered from the left, each from its top card, and cut into "
                           "packets of {}, without shuffling. The first card of each packet goes on top.",
                           "You have {}: the piles are gathered, shuffled and dealt again in piles of {}."})),
        count, rules.redeal_packet);
}

}  // namespace

std::vector<std::string> explanation_of(const Rules& rules) {
    std::vector<std::string> sentences{
        fmt::format(
            "It is played with {}{}{}.", rules.decks == 1 ? "one deck" : "two decks",
            rules.suits == suit_count ? ""
                                      : fmt::format(" in {}, with {} of each card",
                                                    rules.suits == 1 ? "one suit" : "two suits", rules.copies()),
            rules.ranks < rank_count ? fmt::format(", from the Ace to the {}", name_of(rank_of_value(rules.ranks)))
                                     : ""),
        goal_of(rules)};
    if (rules.shape.size() > 0) sentences.push_back(places_of(rules));
    if (rules.piles > 0) sentences.push_back(piles_of(rules));
    if (rules.sinks)
        sentences.push_back(
            fmt::format("In the deal, each {} changes places with the lowest card of another rank beneath it.",
                        name_of(*rules.sinks)));
    if (rules.piles > 0 && rules.goal != Goal::discards)
        sentences.insert(sentences.end(), {building_of(rules), spaces_of(rules)});
    if (rules.cells > 0) {
        sentences.push_back(fmt::format(
            "There {} {}, for one card each{}.", rules.cells == 1 ? "is" : "are", counted(rules.cells, "cell"),
            rules.cells_filled > 0 ? fmt::format("; the deal fills {}", rules.cells_filled) : ""));
    }
    if (rules.reserve > 0) {
        sentences.push_back(fmt::format("The reserve has {}, and {} plays.", counted(rules.reserve, "card"),
                                        rules.reserve_is_stacked ? "only the top one" : "any of them"));
    }
    if (rules.stock > 0) sentences.push_back(stock_of(rules));
    if (rules.redeals > 0) sentences.push_back(redeals_of(rules));
    return sentences;
}

std::string family_of(const Rules& rules) {
    if (rules.goal != Goal::foundations) {
        const char* whole_suits = rules.move == Movable::any_cards ? "Scorpion" : "Spider";
        return pick(rules.goal, {"", whole_suits, "Golf and TriPeaks", "Pyramid", "Aces Up", "Gaps", "Accordion"});
    }
    if (rules.move == Movable::any_cards) return "Yukon";
    if (rules.cells > 0) return "FreeCell";
    if (rules.reserve_is_stacked) return "Canfield";
    if (rules.redeals > 0) return "Cruel and La Belle Lucie";
    if (rules.deals_to_piles()) return "Gypsy";
    if (!rules.has_waste()) return "Castles and fans";
    return rules.decks == 2 && rules.layout != Layout::triangle ? "Forty Thieves" : "Klondike";
}

}  // namespace patience::described
