#include "games/tabletop/other_readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace patience::tabletop {
namespace {

constexpr std::string_view own_order = "write each pile from its buried card to its top card";

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The word for --layout that the clause seems to mean; null if it says nothing of the order.
const char* order_stated_in(std::string_view clause) {
    constexpr std::array in_every_phrase{"top", "first", "last", "reverse", "left", "end"};
    if (std::ranges::none_of(in_every_phrase, std::bind_front(has, clause))) return nullptr;
    std::string words = " ";
    for (const std::string_view word : split_words(clause, " \t-_:()[]'\"#/=>")) {
        if (word != "the" && word != "card" && word != "cards" && word != "is" && word != "comes")
            words += fmt::format("{} ", word);
    }
    constexpr std::array of_piles{" top first ",     " topmost first ", " exposed first ", " from top ",
                                  " top to bottom ", " top down ",      " first top ",     " top on left ",
                                  " top at left ",   " bottom last ",   " buried last ",   " reversed ",
                                  " reverse order ", " right to left "};
    constexpr std::array of_stock{" top last ",         " next last ",     " drawn last ",   " last first ",
                                  " last drawn first ", " last next ",     " last top ",     " from end ",
                                  " bottom first ",     " bottom to top ", " top on right ", " reversed ",
                                  " reverse order ",    " right to left "};
    const bool is_of_stock = (has(words, "stock") || has(words, "talon")) && !has(words, " piles ");
    if (std::ranges::none_of(is_of_stock ? of_stock : of_piles, std::bind_front(has, words))) return nullptr;
    return is_of_stock ? "stock-last" : "top-first";
}

/// The text before, between and after the cards, with no round or pointed brackets.
std::vector<std::string> gaps_in(std::string_view text) {
    std::vector<std::string> gaps(1);
    bool is_in_card = false;
    for (const char letter : text) {
        const bool is_gap = has(" \t,;-\"'[]()<>", {&letter, 1});
        if (is_gap && is_in_card) gaps.emplace_back();
        if (is_gap && !has("()<>", {&letter, 1})) gaps.back() += letter;
        is_in_card = !is_gap;
    }
    if (is_in_card) gaps.emplace_back();
    return gaps;
}

[[noreturn]] void refuse_mark(char mark) {
    throw InputError(
        fmt::format("a '{}' sets some cards apart. Other programs mark face-down cards or gaps so, and some write the "
                    "top card first. If the marks are on face-down cards, which come last, give --layout top-first. "
                    "Otherwise remove them, {}, and put face-down cards in round brackets, as in (7H 2S) 9D",
                    mark, own_order));
}

/// Those that stand between all its cards, and so mean nothing. Any other is refused.
std::string marks_between(std::string_view text) {
    const std::size_t cards = text.find_first_of("-;[]") == std::string_view::npos ? 0 : cards_spelt(text);
    if (cards == 0) return {};
    const std::vector<std::string> gaps = gaps_in(text);
    const auto clings = [](const std::string& gap) {
        return gap.ends_with(" -") || gap.starts_with("- ") || gap.starts_with("-\t");
    };
    const std::span between = std::span(gaps).subspan(1, gaps.size() - 2);
    if (gaps.front().ends_with('-') || has(gaps.back(), "-") || std::ranges::any_of(between, clings)) refuse_mark('-');
    std::string marks;
    for (const char mark : std::string_view("-;[]")) {
        const std::size_t count = std::ranges::count_if(between, [&](const std::string& gap) {
            return has(gap, {&mark, 1});
        });
        if (count > 0 && count + 1 < cards) refuse_mark(mark);
        if (count > 0) marks += mark;
    }
    return marks;
}

void refuse_uneven_marks(const Table& table, std::span<const TypedPile> typed) {
    std::optional<std::string> usual;
    for (std::size_t pile = 0; pile < typed.size(); ++pile) {
        if (table.piles[pile].cards.size() < 2) continue;
        reading_at(table.piles[pile].place, [&] {
            const std::string marks = marks_between(typed[pile].text);
            if (usual && *usual != marks) refuse_mark((marks + *usual).front());
            usual = marks;
        });
    }
}

void refuse_disorder(const Table& table, std::span<const TypedPile> typed) {
    for (std::size_t pile = 1; pile < typed.size(); ++pile) {
        const std::optional<int> before = typed[pile - 1].label.number;
        const std::optional<int> number = typed[pile].label.number;
        const bool is_of_pile = typed[pile - 1].has_own_line || typed[pile - 1].label.kind == Label::Kind::pile;
        // Markdown lets every item of a list be "1.".
        if (!before || !number || typed[pile - 1].label.word != typed[pile].label.word || *number == *before + 1 ||
            (*number == 1 && *before == 1) || !is_of_pile)
            continue;
        throw InputError(
            table.piles[pile].place,
            fmt::format("pile {} follows pile {}; give the piles in order, with - for an empty one", *number, *before));
    }
}

/// Solvitaire marks a face-down card by a suit in lower case.
void refuse_telling_case(const Table& table, std::span<const TypedPile> typed, const TableShape& shape) {
    std::string suits;
    std::string expected;
    for (std::size_t pile = 0; pile < typed.size() && pile < shape.piles(); ++pile) {
        const Row& row = table.piles[pile];
        if (row.cards.empty()) continue;
        suits += cases_of_suits(typed[pile].text);
        const std::size_t hidden =
            std::min<std::size_t>(table.marks_hidden ? row.hidden : shape.dealt_hidden[pile], row.cards.size());
        expected += std::string(hidden, 'l') + std::string(row.cards.size() - hidden, 'U');
    }
    if (!has(suits, "l") || !has(suits, "U") || suits == expected) return;
    throw InputError(table.piles.front().place,
                     fmt::format("some suits are in lower case, which other programs use for face-down cards, but here "
                                 "those are not the buried cards of a fresh deal, or those in brackets. If each pile "
                                 "starts with its top card, give --layout top-first. Otherwise write all the "
                                 "suits in one case, {}, and put face-down cards in brackets, as in (7H 2S) 9D",
                                 own_order));
}

/// In play, runs grow at the tops of the piles.
void refuse_runs_at_the_start(const Table& table, const TableShape& shape) {
    const auto size_of = [](const Row& pile) { return std::ssize(pile.cards); };
    if (std::ranges::is_permutation(table.piles, shape.dealt, {}, size_of)) return;
    const auto built_at = [&](auto top, auto end) {
        return std::adjacent_find(top, end, std::not_fn(shape.fits)) - top;
    };
    std::ptrdiff_t surplus = 0;
    bool is_impossible = false;
    for (const Row& pile : table.piles) {
        const std::ptrdiff_t most = size_of(pile) - 1;
        const std::ptrdiff_t at_end = std::min(built_at(pile.cards.rbegin(), pile.cards.rend()), most);
        const std::ptrdiff_t at_start = std::min(built_at(pile.cards.begin(), pile.cards.end()), most);
        surplus += at_start - at_end;
        is_impossible |=
            shape.grows_by_building && size_of(pile) > shape.tallest_dealt() && at_end == 0 && at_start > 0;
    }
    constexpr int beyond_chance = 3;
    if (!is_impossible && surplus < beyond_chance) return;
    throw InputError(table.piles.front().place,
                     "the runs lie at the starts of these lines, as if each pile began with its top card. If so, give "
                     "--layout top-first; if not, --layout piles");
}

}  // namespace

void refuse_stated_order(const Document& document, const TableShape& shape, const Layout& layout) {
    for (const Document::Line& line : document.all_lines()) {
        // Each of the phrases has one of these letters, which no card has.
        if (line.text.find_first_of("oerOER") == std::string_view::npos) continue;
        const std::string text = to_lower(line.text);
        const bool is_stock_row = trim(text).starts_with("stock") || trim(text).starts_with("talon");
        for (const std::string_view clause : split_words(text, is_stock_row ? "" : ",;.")) {
            // "redeal_order = top-first", in a heading, is a rule.
            const char* order = has(clause, "redeal_order") ? nullptr : order_stated_in(clause);
            if (order == nullptr || (has(order, "stock") ? layout.is_stock_last : layout.is_top_first)) continue;
            const std::string remedy =
                shape.spread.rows.empty() ? fmt::format("give --layout {}. If not,", order) : "put them in ours. Then";
            throw InputError(line.place,
                             fmt::format("{} says that the cards run in another order than ours. If they do, {} remove "
                                         "those words: a pile starts with its buried card, and a stock with its next",
                                         in_quotes(trim(clause)), remedy));
        }
    }
}

void refuse_content_in_title(std::string_view title) {
    constexpr std::ptrdiff_t digits_of_a_deck = 2 * deck_size;
    if (std::ranges::count_if(title, [](unsigned char letter) { return std::isdigit(letter) != 0; }) >=
        digits_of_a_deck)
        throw InputError(
            "this looks like a deck in digits, but is none that can be read here; deal it out, and write its cards "
            "as 7H");
    const LabelledText text = split_label(title);
    if (text.label.kind == Label::Kind::other && is_digits(text.rest) &&
        (has(text.label.word, "draw") || has(text.label.word, "turn"))) {
        throw InputError(fmt::format(
            "{} is a rule, from a program that writes the stock's next card last. Remove it, and give --set "
            "rules.draw={} and, if the stock is written so, --layout stock-last",
            in_quotes(title), text.rest));
    }
}

void refuse_foreign_label(const Label& label, const TableShape& shape, const Layout& layout) {
    if (label.word == "row" || label.word == "line" || label.word == "r" || label.word == "level") {
        if (layout.lines == Layout::Lines::piles) return;
        throw InputError(
            fmt::format("a {} may be one pile, or a card of each. For piles, give --layout piles; for a pile in each "
                        "column, remove the labels and give --layout columns",
                        label.word == "r" ? "row" : label.word));
    }
    if (label.word == "tableau" && label.number && label.is_run_together && shape.stock > 0 && layout == Layout()) {
        throw InputError(
            "a program that labels its piles Tableau1 and so on writes the stock's next card last. If that is so here, "
            "give --layout stock-last; if it is first, --layout piles");
    }
    if (label.kind != Label::Kind::other || shape.is_written_bare) return;
    constexpr std::array places{"foundation", "f",     "cell",  "freecell", "free cell",
                                "reserve",    "stock", "talon", "waste",    "hole"};
    const bool has_digit = label.number || label.word.find_first_of("0123456789") != std::string::npos;
    if (has_digit && std::ranges::count(places, label.word) == 0) return;
    throw InputError(fmt::format("{} is not a row{}",
                                 in_quotes(label.number ? fmt::format("{} {}", label.word, *label.number) : label.word),
                                 suggestion(label.word, place_names())));
}

void refuse_marks(std::string_view cards) {
    marks_between(cards);
}

void refuse_signs_in_piles(const Table& table, std::span<const TypedPile> typed, const TableShape& shape,
                           const Layout& layout) {
    if (typed.size() != table.piles.size() || typed.empty()) return;
    refuse_uneven_marks(table, typed);
    refuse_disorder(table, typed);
    if (shape.hides_cards) refuse_telling_case(table, typed, shape);
    const auto is_plain_line = [](const TypedPile& pile) {
        return pile.has_own_line && pile.label.kind != Label::Kind::pile;
    };
    if (layout.lines == Layout::Lines::unsaid && typed.size() == shape.piles() &&
        std::ranges::all_of(typed, is_plain_line))
        refuse_runs_at_the_start(table, shape);
}

}  // namespace patience::tabletop
