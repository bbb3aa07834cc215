#include "games/indefatigable/rules/deal_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cctype>
#include <optional>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "games/indefatigable/rules/deal_table.hpp"
#include "games/indefatigable/rules/notation.hpp"

namespace patience::indefatigable {
namespace {

constexpr std::size_t longest_deal_line = 10'000;
constexpr std::size_t cards_per_pile = cards_in_play / pile_count;
constexpr std::string_view decimal_digits = "0123456789";
constexpr auto nowhere = std::string_view::npos;

constexpr std::string_view redeals_label = "redeals left:";

/// The number of cards that the text spells; 0 if it is something else.
std::size_t cards_spelt(std::string_view text) {
    // Most words of a title fail on their letters alone, which is far quicker than an exception.
    const auto is_foreign = [](unsigned char letter) {
        return std::isalpha(letter) != 0 && std::string_view("atjqkshcd").find(std::tolower(letter)) == nowhere;
    };
    if (std::ranges::any_of(text, is_foreign) || is_made_of(text, decimal_digits)) return 0;
    try {
        return parse_cards(text).size();
    } catch (const InputError&) {
        return 0;
    }
}

/// In a row of a spreadsheet, the cell that holds a whole deal; otherwise the line itself.
std::string_view deal_cell(std::string_view line) {
    for (const char separator : {'\t', ',', ';'}) {
        const std::vector<std::string_view> cells = split(line, separator);
        const auto deal =
            std::ranges::find_if(cells, [](auto cell) { return std::ranges::count(cell, '/') >= pile_count - 1; });
        const auto has_cards = [](std::string_view cell) {
            return cell.find('/') != nowhere ? std::ranges::count(cell, '/') > 2 : cards_spelt(cell) > 0;
        };
        if (cells.size() > 1 && deal != cells.end() && std::ranges::count_if(cells, has_cards) == 1) return trim(*deal);
    }
    return line;
}

/// A line's label ("Pile 3:", "3.", "P3"), if it has one, and the rest.
struct Labelled {
    std::optional<std::string> label;  ///< In lower case.
    std::string_view rest;
};

Labelled split_label(std::string_view line) {
    const auto split_at = [&](std::size_t end) {
        return Labelled{to_lower(trim(line.substr(0, end))), trim(line.substr(std::min(end + 1, line.size())))};
    };
    if (const std::size_t colon = line.find(':');
        colon != nowhere && cards_spelt(line.substr(0, colon)) == 0 && cards_seen_in(line.substr(0, colon)) < 3) {
        return split_at(colon);
    }
    // A mistyped first card must not pass for a label: were it a Two, it would seem to be on its foundation.
    const std::size_t end = std::min(line.find_first_of(" \t,;"), line.size());
    const std::string word = to_lower(line.substr(0, end));
    const bool is_number = word.size() > 1 && std::isdigit(static_cast<unsigned char>(word[0])) != 0 &&
                           word.find_first_not_of(decimal_digits) == word.size() - 1 &&
                           (word.back() == '.' || word.back() == ')');
    const bool is_pile_name = word.size() > 1 && word[0] == 'p' && is_made_of(word.substr(1), decimal_digits);
    const bool is_heading = word.starts_with("found") || word.starts_with("freecells");
    return is_number || is_pile_name || is_heading ? split_at(end) : Labelled{std::nullopt, line};
}

bool lists_foundations(const Labelled& line) {
    return line.label == "foundations" || line.label == "foundation" || line.label == "founds";
}

/// "", "3", "p3", "pile 3" or "column 3", as against "deal 3".
bool names_a_pile(std::string_view label) {
    const std::size_t digits = std::min(label.find_first_of(decimal_digits), label.size());
    const std::string_view word = trim(label.substr(0, digits));
    return label.size() - digits <= 2 && (word.empty() || word == "p" || word == "pile" || word == "column");
}

/// A line of words rather than cards. One with a deal's shape is a deal gone wrong: to skip it would renumber the rest.
bool is_title(const Labelled& line) {
    if (line.rest.empty()) return line.label && !names_a_pile(*line.label);
    const std::vector<std::string_view> words = split_words(line.rest, " \t,;/|-\"'[]");
    const auto short_words = std::ranges::count_if(words, [](std::string_view word) { return word.size() <= 3; });
    if (words.empty() || says_empty(line.rest) || cards_seen_in(line.rest) >= 2 * cards_per_pile ||
        short_words > cards_in_play / 2 || std::ranges::count(line.rest, '/') > pile_count / 2)
        return false;
    return 2 * std::ranges::count_if(words, [](std::string_view word) { return cards_spelt(word) > 0; }) <=
           std::ssize(words);
}

/// A rule under a title, or a spreadsheet's empty row.
bool is_ruling(std::string_view line) {
    return is_made_of(line, ",; \t") || (line.size() > 2 && is_made_of(line, "-=_*~")) ||
           (line.find("---") != nowhere && is_made_of(line, "-|+: "));
}

/// "H-A C-2 D-A S-A" as Freecell Solver writes them, or plain cards.
std::vector<Card> parse_foundations(std::string_view text) {
    std::vector<Card> cards;
    for (const std::string_view word : split_words(text, " \t,;/|")) {
        std::string joined(word);
        std::erase(joined, '-');
        if (word.ends_with("-0")) throw InputError(in_quotes(word) + ": in this game no foundation starts empty");
        for (const Card card : parse_cards(joined)) cards.push_back(card);
    }
    return cards;
}

Piles parse_each_pile(std::span<const std::string_view> pieces) {
    Piles piles;
    for (const std::string_view piece : pieces) piles.push_back(parse_pile(piece));
    return piles;
}

/// The piles on one line: usually all twelve, or one. Sets `is_fresh` if they make sense only with no card off.
Piles parse_line_of_piles(std::string_view text, bool& is_fresh) {
    if (const std::size_t mark = text.find_first_of("/|"); mark != nowhere) {
        std::vector<std::string_view> pieces = split(text, text[mark]);
        // A blank at either end is an empty pile only if the deal needs it to make twelve.
        const auto is_blank = [](std::string_view piece) { return is_made_of(piece, " \t,;\"'"); };
        if (pieces.size() != pile_count && is_blank(pieces.back())) pieces.pop_back();
        if (pieces.size() != pile_count && is_blank(pieces.front())) pieces.erase(pieces.begin());
        return parse_each_pile(pieces);
    }
    for (const std::string_view separator : {";", "\t", ",", " \t"}) {
        const std::vector<std::string_view> pieces = split_words(text, separator);
        if (pieces.size() != pile_count) continue;
        Piles piles = parse_each_pile(pieces);
        if (std::ranges::any_of(piles, [](const auto& pile) { return pile.size() != 1; })) return piles;
    }
    const std::vector<Card> cards = parse_pile(text);
    if (cards.size() <= cards_in_play - cards_per_pile) return {cards};
    // A whole deal with no marks between its piles, perhaps with a card too few or too many.
    Piles piles(pile_count);
    for (std::size_t at = 0; at < cards.size(); ++at) {
        piles[std::min<std::size_t>(at / cards_per_pile, pile_count - 1)].push_back(cards[at]);
    }
    is_fresh = true;
    return piles;
}

/// The name in a heading such as "--- Tableau Piles ---", with which Solvitaire prints a deal.
std::string section_named_by(std::string_view line) {
    const std::vector<std::string_view> words = split_words(line, "-");
    return line.starts_with("---") && words.size() == 1 ? to_lower(trim(words.front())) : "";
}

/// The one pile that a line gives; nothing for any other line.
std::optional<std::vector<Card>> lone_pile_in(std::string_view line) {
    const Labelled labelled = split_label(line);
    if (is_ruling(line) || (labelled.label && !names_a_pile(*labelled.label)) || line.size() > longest_deal_line)
        return std::nullopt;
    const bool is_empty = is_made_of(labelled.rest, "- ") || says_empty(labelled.rest);
    const std::size_t cards = cards_spelt(labelled.rest);
    return is_empty || (cards > 0 && cards <= rank_count + cards_per_pile) ? std::optional(parse_pile(labelled.rest))
                                                                           : std::nullopt;
}

/// A deal with a pile on each line, where those are fewer than 12, and blank lines make up the number in just one way.
std::optional<DealTable> piles_with_blanks_at(std::span<const Document::Line> lines, std::size_t blanks_before) {
    Piles piles;
    std::size_t written = 0;
    std::size_t blanks_after = 0;
    std::bitset<deck_size> seen;
    for (const Document::Line& line : lines) {
        const std::string_view text = trim(line.text);
        const auto pile = text.empty() ? std::vector<Card>() : lone_pile_in(text);
        if (!pile || std::ranges::any_of(*pile, [&](Card card) { return seen[card.index()]; })) break;
        for (const Card card : *pile) seen.set(card.index());
        piles.push_back(*pile);
        blanks_after = text.empty() ? blanks_after + 1 : 0;
        if (!text.empty() && ++written == pile_count) return std::nullopt;
    }
    piles.resize(piles.size() - blanks_after);
    if (written < 2 || piles.size() > pile_count) return std::nullopt;
    const std::size_t missing = pile_count - piles.size();
    const std::size_t fewest_before = missing - std::min(missing, blanks_after);
    if (fewest_before != std::min(missing, blanks_before)) return std::nullopt;
    const std::size_t taken = pile_count - fewest_before;
    piles.insert(piles.begin(), fewest_before, {});
    piles.resize(pile_count);
    return DealTable{piles, taken};
}

class TextDealReader {
public:
    /// `foundations_follow`: whether a line of foundations comes after its deal's piles, not before them.
    TextDealReader(const DealSink& take, const Remarks& remarks, bool foundations_follow)
        : take_(take), remarks_(remarks), foundations_follow_(foundations_follow) {}

    /// Reads from the first of the lines, and returns how many it took.
    std::size_t read(std::span<const Document::Line> lines) {
        const Document::Line line{lines.front().place, trim(lines.front().text)};
        if (line.text.size() > longest_deal_line) {
            throw InputError(fmt::format("a line may have at most {} characters", with_commas(longest_deal_line)));
        }
        const std::size_t blanks_before = std::exchange(blanks_, line.text.empty() ? blanks_ + 1 : 0);
        const std::string section = section_named_by(line.text);
        if (is_ruling(line.text) || section == "tableau piles") return 1;
        const bool heads_foundations = section == "foundations" && lines.size() > 1;
        const Labelled labelled =
            heads_foundations ? Labelled{section, lines[1].text} : split_label(deal_cell(line.text));
        const bool is_foundations = lists_foundations(labelled);
        if (deal_.piles.size() == pile_count && !(is_foundations && foundations_follow_)) finish();
        if (const auto redeals = redeals_stated_in(line.text)) deal_.redeals = redeals;

        if (is_foundations) {
            if (std::exchange(deal_.has_foundations, true)) throw InputError("the deal's foundations are listed twice");
            deal_.foundations = parse_foundations(labelled.rest.substr(0, to_lower(labelled.rest).find(redeals_label)));
            return heads_foundations ? 2 : 1;
        }
        if (to_lower(line.text).starts_with(redeals_label)) return 1;
        if (const std::size_t taken = deal_.piles.empty() ? read_whole_deal(lines, blanks_before) : 0) return taken;
        if (labelled.label == "freecells" || labelled.label == "fc") {
            if (!parse_cards(labelled.rest).empty()) throw InputError("this game has no free cells");
        } else if (is_title(labelled)) {
            if (!deal_.piles.empty()) refuse_inside_deal(line.text);
            remarks_.pass_over(line.place, line.text);
        } else {
            bool is_fresh = false;
            const Piles piles = parse_line_of_piles(labelled.rest, is_fresh);
            if (!deal_.piles.empty() && deal_.piles.size() + piles.size() > pile_count) finish();
            for (const std::vector<Card>& pile : piles) deal_.add(pile, line.place);
            if (is_fresh) deal_.has_foundations = true;
            if (deal_.piles.size() > pile_count) finish();
        }
        return 1;
    }

    /// Hands over the deal in progress, whole or not.
    void finish() {
        if (!deal_.piles.empty()) take_(deal_);
        deal_ = {};
    }

private:
    /// Tries the forms that must be seen as a whole, and returns the lines that one took.
    std::size_t read_whole_deal(std::span<const Document::Line> lines, std::size_t blanks_before) {
        std::optional<DealTable> table = table_at(lines);
        if (!table) {
            table = piles_with_blanks_at(lines, blanks_before);
            if (!table) return 0;
            remarks_.add(lines.front().place, "taking the blank lines of this deal as empty piles");
        }
        for (const std::vector<Card>& pile : table->piles) deal_.add(pile, lines.front().place);
        return table->lines;
    }

    [[noreturn]] void refuse_inside_deal(std::string_view line) const {
        throw InputError(fmt::format("{} is not a pile of cards, and the deal from line {} has only {} of its {} piles",
                                     in_quotes(line), deal_.places.front().line, deal_.piles.size(), pile_count));
    }

    const DealSink& take_;
    const Remarks& remarks_;
    bool foundations_follow_;
    std::size_t blanks_ = 0;  ///< The blank lines just read.

    WrittenDeal deal_;
};

/// The first pile that has a base card, or a card seen before; or the first pile, if the fault is not in any one.
std::size_t pile_at_fault(const Piles& piles, const Rules& rules) {
    std::array<bool, deck_size> seen{};
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
        for (const Card card : piles[pile]) {
            if (card.rank() == rules.base || std::exchange(seen[card.index()], true)) return pile;
        }
    }
    return 0;
}

void check_foundations(const std::vector<Card>& listed, const Position& position) {
    const Rules& rules = position.rules();
    for (int suit = 0; suit < suit_count; ++suit) {
        const Card top = position.foundation_top(static_cast<Suit>(suit));
        int listed_height = 0;
        for (const Card card : listed) {
            if (position.pile_of(card))
                throw InputError(to_text(card) + " is repeated: it is on its foundation and in a pile");
            if (card.suit() == top.suit()) listed_height = std::max(listed_height, rules.height_of(card));
        }
        if (listed_height < rules.height_of(top)) {
            throw InputError(to_text(top) + " is missing: it is neither in a pile nor on its foundation");
        }
    }
}

}  // namespace

void WrittenDeal::add(std::vector<Card> pile, const Place& place) {
    piles.push_back(std::move(pile));
    places.push_back(place);
}

Position WrittenDeal::position(const Rules& rules) const {
    const auto read = [&] {
        if (piles.size() != pile_count) {
            throw InputError(
                fmt::format("the deal has {}, not {}: put / or a line end between piles, and - for an empty one",
                            counted(piles.size(), "pile"), pile_count));
        }
        const Position found(rules, piles);
        if (has_foundations) check_foundations(foundations, found);
        return found;
    };
    return places.empty() ? read()
                          : reading_at(places[piles.size() == pile_count ? pile_at_fault(piles, rules) : 0], read);
}

std::optional<int> redeals_stated_in(std::string_view line) {
    const std::size_t label = to_lower(line).find(redeals_label);
    if (label == nowhere) return std::nullopt;
    const std::string_view number = trim(line.substr(label + redeals_label.size()));
    if (number.size() != 1 || !is_digits(number)) throw InputError("the redeals left must be a number from 0 to 9");
    return number.front() - '0';
}

void read_text_deals(std::span<const Document::Line> lines, const Remarks& remarks, const DealSink& take) {
    const auto last =
        std::find_if(lines.rbegin(), lines.rend(), [](const Document::Line& line) { return !trim(line.text).empty(); });
    TextDealReader reader(take, remarks, last != lines.rend() && lists_foundations(split_label(trim(last->text))));
    while (!lines.empty()) lines = lines.subspan(reading_at(lines.front().place, [&] { return reader.read(lines); }));
    reader.finish();
}

}  // namespace patience::indefatigable
