#include "games/tabletop/row_text.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/text.hpp"
#include "games/tabletop/table_reader.hpp"

namespace patience::tabletop {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

Label label_named(std::string_view typed) {
    static const std::map<std::string, std::string> other_names{
        {"founds", "foundations"}, {"foundation", "foundations"},
        {"freecells", "cells"},    {"free cells", "cells"},
        {"fc", "cells"},           {"talon", "stock"}};
    // A spreadsheet may put a row in quotes, or after an empty cell.
    const std::string text = to_lower(trim(typed.substr(std::min(typed.find_first_not_of(" \t,;\""), typed.size()))));
    const std::string name = other_names.contains(text) ? other_names.at(text) : text;
    if (std::ranges::count(place_names(), name) > 0) return {Label::Kind::place, name};

    const std::size_t end = text.find_last_not_of(decimal_digits) + 1;
    const std::string_view digits = std::string_view(text).substr(end);
    Label label{Label::Kind::other, std::string(trim(std::string_view(text).substr(0, end)))};
    if (label.word.ends_with('#')) label.word = trim(label.word.substr(0, label.word.size() - 1));
    constexpr std::size_t most_digits = 9;
    if (!digits.empty()) label.number = std::stoi(std::string(digits.substr(0, most_digits)));
    label.is_run_together = label.word.size() == end;
    constexpr std::array pile_words{"p", "pile", "column", "col", "t", "tableau", "cascade", "fan", "stack"};
    if (text.empty() || (label.number && std::ranges::count(pile_words, label.word) > 0))
        label.kind = Label::Kind::pile;
    if (label.word.empty() && label.number && digits.size() <= 2) label.kind = Label::Kind::number;
    return label;
}

std::string without_brackets(std::string_view text) {
    return blanked(text, "()<>");
}

/// "H-A C-2 D-0" as Freecell Solver writes them, or plain cards.
std::vector<Card> parse_foundations(std::string_view text) {
    std::vector<Card> cards;
    if (text.find('?') != std::string_view::npos) throw InputError("name the top card of each foundation");
    for (const std::string_view word : split_words(text, " \t,;/|")) {
        std::string joined(word);
        std::erase(joined, '-');
        if (!word.ends_with("-0")) std::ranges::copy(parse_pile(joined), std::back_inserter(cards));
    }
    return cards;
}

/// With `??` among them.
std::vector<Card> parse_seen_or_not(std::string_view text) {
    std::vector<Card> cards;
    for (std::size_t mark = text.find('?'); mark != std::string_view::npos; mark = text.find('?')) {
        if (text.substr(mark, 2) != "??") throw InputError("write ?? for each card that has not been seen");
        std::ranges::copy(parse_cards(text.substr(0, mark)), std::back_inserter(cards));
        cards.push_back(Card::unseen());
        text.remove_prefix(mark + 2);
    }
    std::ranges::copy(parse_cards(text), std::back_inserter(cards));
    return cards;
}

int parse_small_number(std::string_view text) {
    if (!is_digits(text) || text.size() > 3) throw InputError(in_quotes(text) + " is not a small number");
    return std::stoi(std::string(text));
}

/// "7", or "pysolfc 7 +51" once 51 random numbers have been used.
RedealSeed parse_redeal_seed(std::string_view text) {
    const std::string lower = to_lower(text);
    std::vector<std::string_view> words = split_words(lower, " \t");
    RedealSeed seed{.is_pysolfc = !words.empty() && words.front() == "pysolfc"};
    if (seed.is_pysolfc) words.erase(words.begin());
    if (words.size() != 1 && (words.size() != 2 || !words.back().starts_with('+')))
        throw InputError("write the seed as 'patience solve' prints it, as in 7 or pysolfc 7 +51");
    seed.seed = parse_seed(words.front());
    if (seed.seed % microsoft_prefix > last_seed_of(Shuffle::pysolfc) ||
        (!seed.is_pysolfc && seed.seed > last_seed_of(Shuffle::splitmix_v1)))
        throw InputError(in_quotes(words.front()) + " is no seed of that shuffle");
    if (words.size() == 2) seed.drawn = parse_small_number(words.back().substr(1));
    return seed;
}

}  // namespace

const std::vector<std::string>& place_names() {
    static const std::vector<std::string> names{"base",      "foundations", "hole",       "cards off", "cells",
                                                "reserve",   "stock",       "waste",      "pass",      "redeals left",
                                                "face down", "discards",    "redeal seed"};
    return names;
}

LabelledText split_label(std::string_view text) {
    text = trim(text);
    if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
        const std::string_view before = text.substr(0, colon);
        if (const std::size_t seen = cards_seen_in(before); seen > 2 || (seen > 0 && cards_spelt(before) > 0))
            throw InputError("there are cards before the colon; put # before a note");
        return {label_named(before.substr(before.rfind(':') + 1)), trim(text.substr(colon + 1))};
    }
    // A mistyped first card must not pass for a label: were it a Two, it could seem to be on its foundation.
    const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
    const std::string_view rest = trim(text.substr(std::min(word.size() + 1, text.size())));
    const bool is_numbering =
        word.size() > 1 && (word.back() == '.' || word.back() == ')') && is_digits(word.substr(0, word.size() - 1));
    if (word.empty() || (!is_numbering && std::string_view("pPfF").find(word[0]) == std::string_view::npos))
        return {{}, text};
    const Label label = label_named(word.substr(0, word.size() - (is_numbering ? 1 : 0)));
    const bool is_label = is_numbering || (label.kind == Label::Kind::pile && label.word == "p") ||
                          label.word == "foundations" || label.word == "cells";
    return is_label ? LabelledText{label, rest} : LabelledText{{}, text};
}

std::size_t cards_spelt(std::string_view text) {
    // Most words of a title fail on their letters alone, which is far quicker than an exception.
    const auto is_foreign = [](unsigned char letter) {
        return std::isalpha(letter) != 0 &&
               std::string_view("atjqkshcd").find(std::tolower(letter)) == std::string_view::npos;
    };
    if (std::ranges::any_of(text, is_foreign) || is_made_of(text, "0123456789 ") ||
        (cards_seen_in(without_brackets(text)) == 0 && text.find("??") == std::string_view::npos))
        return 0;
    try {
        return parse_seen_or_not(without_brackets(text)).size();
    } catch (const InputError&) {
        return 0;
    }
}

bool says_empty(std::string_view text) {
    const std::string word = to_lower(trim(text));
    return is_made_of(word, "-[]_. \t,;\"") || word == "empty" || word == "(empty)" || word == "none";
}

std::vector<Card> parse_pile(std::string_view text) {
    return says_empty(text) ? std::vector<Card>() : parse_seen_or_not(text);
}

Row parse_marked_pile(std::string_view text, const Place& place) {
    if (says_empty(text)) return {place};
    const std::string_view marked = text.substr(0, text.find_last_of(")>") + 1);
    Row pile{place, parse_pile(without_brackets(marked))};
    pile.hidden = static_cast<int>(pile.cards.size());
    int depth = 0;
    for (const char letter : marked) {
        depth += letter == '(' || letter == '<' ? 1 : letter == ')' || letter == '>' ? -1 : 0;
        if (depth <= 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0)
            throw InputError(
                "a face-up card comes before a face-down one, as if the pile ran from its top card. If so, give "
                "--layout top-first; or write each pile from its buried card, as in (7H 2S) 9D");
    }
    std::ranges::copy(parse_pile(text.substr(marked.size())), std::back_inserter(pile.cards));
    return pile;
}

std::string cases_of_suits(std::string_view text) {
    std::string cases;
    for (const char letter : text)
        cases += is_made_of({&letter, 1}, "shcd") ? "l" : is_made_of({&letter, 1}, "SHCD") ? "U" : "";
    return cases;
}

std::size_t dash_of_face_down(std::string_view text) {
    const std::size_t dash = text.find('-');
    if (dash == std::string_view::npos || dash == 0 || dash + 1 == text.size()) return std::string_view::npos;
    const bool clings =
        is_made_of(text.substr(dash - 1, 1), " \t,;\"") && !is_made_of(text.substr(dash + 1, 1), " \t,;\"-");
    return clings && cards_spelt(text.substr(0, dash)) > 0 ? dash : std::string_view::npos;
}

bool could_be_from_top(std::string_view text) {
    if (says_empty(text)) return true;
    const std::string cases = cases_of_suits(text);
    return text.find_first_of("(<-") == std::string_view::npos && parse_pile(text).front().is_seen() &&
           !cases.starts_with('l') && cases.find("lU") == std::string::npos;
}

Row parse_pile_from_top(std::string_view text, const Place& place) {
    if (says_empty(text)) return {place};
    Row pile{place, parse_pile(without_brackets(text))};
    std::ranges::reverse(pile.cards);
    const std::size_t dash = dash_of_face_down(text);
    const std::size_t mark = std::min(dash, text.find_first_of("(<?"));
    const std::string cases = cases_of_suits(text);
    if (mark != std::string_view::npos) {
        pile.hidden = static_cast<int>(cards_spelt(text.substr(mark)));
    } else if (cases.find('U') != std::string::npos) {
        pile.hidden = static_cast<int>(std::ranges::count(cases, 'l'));
    }
    const std::size_t last_bracket = text.find_last_of(")>");
    if (pile.hidden == std::ssize(pile.cards) ||
        (mark == std::string_view::npos && cases.find("lU") != std::string::npos) ||
        (dash != std::string_view::npos && std::ranges::count(text, '-') != pile.hidden) ||
        (last_bracket != std::string_view::npos && cards_spelt(text.substr(last_bracket)) > 0) ||
        text.substr(std::min(text.find_first_not_of(" \t,;\""), text.size())).starts_with('-'))
        throw InputError(
            "a card that is marked as face down comes before one that is face up, so this pile does not start with its "
            "top card");
    return pile;
}

void add_place(Table& table, const std::string& name, std::string_view text, const Place& place) {
    if (name == "base") table.base = parse_rank(text);
    if (name == "cards off") table.cards_off = parse_small_number(text);
    if (name == "pass") table.pass = parse_small_number(text);
    if (name == "redeals left") table.redeals = parse_small_number(text);
    if (name == "redeal seed") table.redeal_seed = parse_redeal_seed(text);
    if (name == "discards") table.discards = {place, parse_pile(text)};
    if (name == "foundations") table.foundations = {place, parse_foundations(text)};
    if (name == "hole") table.hole = {place, parse_pile(text)};
    if (name == "reserve") table.reserve = {place, parse_pile(text)};
    if (name == "waste") table.waste = {place, parse_pile(text)};
    if (name == "stock") std::ranges::reverse(table.stock.emplace(Row{place, parse_pile(text)}).cards);
    if (name == "face down" && to_lower(text) != "none")
        throw InputError("put face-down cards in brackets, as in (7H 2S) 9D");
    table.marks_hidden |= name == "face down";
    if (name != "cells") return;
    auto& cells = table.cells.emplace();
    for (const std::string_view word : split_words(text, " \t\n,;\""))
        cells.push_back(says_empty(word) ? std::nullopt : std::optional(parse_card(word)));
}

std::optional<int> redeals_stated_in(std::string_view line) {
    constexpr std::string_view label = "redeals left:";
    const std::size_t start = to_lower(line).find(label);
    if (start == std::string_view::npos) return std::nullopt;
    line.remove_prefix(start + label.size());
    return parse_small_number(trim(line.substr(0, line.find_first_of("/|"))));
}

}  // namespace patience::tabletop
