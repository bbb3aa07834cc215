#include "games/described/language/position_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <set>

#include "core/deal_lines.hpp"
#include "core/text.hpp"
#include "games/described/language/solvitaire_deal.hpp"
#include "games/described/language/written_position.hpp"
#include "job/json_input.hpp"

namespace patience::described {

namespace {

std::string cards_text(std::span<const Card> cards) {
    return cards.empty() ? "-" : to_text(cards);
}

std::string pile_text(const Pile& pile) {
    const std::span cards(pile.cards);
    return (pile.hidden > 0 ? fmt::format("({}) ", to_text(cards.first(pile.hidden))) : "") +
           cards_text(cards.subspan(pile.hidden));
}

const std::vector<std::string> row_names{"base",  "foundations", "hole", "cards off",    "cells",    "reserve",
                                         "stock", "waste",       "pass", "redeals left", "face down"};

/// The row's name in `row_names`, if it has one.
std::string row_name(std::string_view label) {
    const std::string name = to_lower(trim(label));
    if (name == "founds" || name == "foundation") return "foundations";
    if (name == "freecells" || name == "free cells" || name == "fc") return "cells";
    if (name == "talon") return "stock";
    return std::ranges::count(row_names, name) > 0 ? name : "";
}

/// Rows that are cut from lines, and gathered into deals.
class TextReader {
public:
    TextReader(const Rules& rules, const Remarks& remarks, const std::function<void(const Position&)>& take)
        : rules_(rules), remarks_(remarks), take_(take) {}

    void add_line(const Document::Line& line) {
        const std::string_view text = trim(line.text);
        if (text.empty()) {
            if (has_all_piles() && is_whole()) finish();
            return;
        }
        const std::size_t colon = text.find(':');
        const bool has_name = colon != std::string_view::npos && !row_name(text.substr(0, colon)).empty();
        const std::string_view content = trim(text.substr(colon + 1));
        if (!has_name && cards_seen_in(text) == 0 && content != "-" && content != "[]" && text != ":" &&
            !(content.empty() && is_pile_label(text.substr(0, colon)))) {
            if (has_all_piles()) finish();
            if (written_ && !written_->piles.empty()) throw InputError(line.place, in_quotes(text) + " is not a pile");
            return remarks_.pass_over(line.place, text);
        }
        const bool is_one_deal =
            text.find_first_of("/|") != std::string_view::npos &&
            std::ranges::count_if(text, [](char letter) { return letter == '/' || letter == '|'; }) + 1 >= rules_.piles;
        if (is_one_deal) finish();
        for (const std::string_view row : split_words(text, "/|"))
            reading_at(line.place, [&] { add_row(trim(row), line.place); });
        if (is_one_deal) finish();
    }

    void finish() {
        if (!written_) return;
        if (!marks_hidden_) written_->hidden.clear();
        take_(written_->position(rules_));
        written_.reset();
        names_.clear();
        marks_hidden_ = false;
    }

private:
    static bool is_pile_label(std::string_view label) {
        const std::string name = to_lower(label);
        return is_digits(trim(std::string_view(name).substr(name.starts_with("pile") ? 4
                                                            : name.starts_with('p')  ? 1
                                                                                     : 0)));
    }

    bool has_all_piles() const { return written_ && std::ssize(written_->piles) == rules_.piles; }

    bool is_whole() const {
        try {
            WrittenPosition copy = written_.value_or(WrittenPosition{});
            if (!marks_hidden_) copy.hidden.clear();
            copy.position(rules_);
            return true;
        } catch (const InputError&) {
            return false;
        }
    }

    void add_row(std::string_view row, const Place& place) {
        const std::size_t colon = row.rfind(':');
        std::string_view label = colon == std::string_view::npos ? "" : row.substr(0, colon);
        if (row_name(label).empty() && cards_seen_in(label.substr(0, label.find(':'))) > 1)
            throw InputError("there are cards before the colon; put # before a note");
        // A deal's own label may come before that of its first row.
        label = label.substr(label.rfind(':') + 1);
        const std::string name = row_name(label);
        const std::string_view content = trim(row.substr(colon + 1));
        if (name.empty() && !trim(label).empty() &&
            !std::ranges::any_of(label, [](char letter) { return letter >= '0' && letter <= '9'; }))
            throw InputError(
                fmt::format("{} is not a row{}", in_quotes(label), suggestion(to_lower(label), row_names)));
        if (has_all_piles() && (name.empty() || names_.contains(name))) finish();
        WrittenPosition& written = written_ ? *written_ : written_.emplace(WrittenPosition{place});
        if (name.empty()) return add_pile(written, content, place);
        if (!names_.insert(name).second) throw InputError(fmt::format("the deal has two rows for '{}'", name));
        add_named_row(written, name, content, place);
    }

    /// "(7H 2S) 9D", or Freecell Solver's "<7H> <2S> 9D".
    void add_pile(WrittenPosition& written, std::string_view content, const Place& place) {
        const std::size_t end = content.find_last_of(")>") + 1;
        std::string hidden(content.substr(0, end));
        if (end > 0 && content.find_first_of("(<") != 0)
            throw InputError("face-down cards come first in a pile, which runs from its buried card");
        std::ranges::replace_if(
            hidden, [](char letter) { return std::string_view("()<>").find(letter) != std::string_view::npos; }, ' ');
        written.hidden.push_back(static_cast<int>(parse_cards(hidden).size()));
        written.piles.push_back({place, parse_cards(hidden + ' ' + std::string(content.substr(end)))});
        marks_hidden_ |= end > 0;
    }

    void add_named_row(WrittenPosition& written, const std::string& name, std::string_view content,
                       const Place& place) {
        const auto number = [&] {
            if (!is_digits(content) || content.size() > 3)
                throw InputError(in_quotes(content) + " is not a small number");
            return std::stoi(std::string(content));
        };
        if (name == "base") written.base = parse_rank(content);
        if (name == "cards off") written.cards_off = number();
        if (name == "pass") written.pass = number();
        if (name == "redeals left") written.redeals = number();
        if (name == "hole") written.hole = {place, parse_cards(content)};
        if (name == "reserve") written.reserve = {place, parse_cards(content)};
        if (name == "waste") written.waste = {place, parse_cards(content)};
        if (name == "stock")
            std::ranges::reverse(written.stock.emplace(WrittenPosition::Row{place, parse_cards(content)}).cards);
        if (name == "face down" && to_lower(content) != "none")
            throw InputError("put face-down cards in brackets, as in (7H 2S) 9D");
        marks_hidden_ |= name == "face down";
        if (name == "cells") {
            auto& cells = written.cells.emplace();
            for (const std::string_view word : split_words(content))
                cells.push_back(is_made_of(word, "-[]") ? std::nullopt : std::optional(parse_card(word)));
        }
        if (name != "foundations") return;
        std::vector<Card>& tops = written.foundations.emplace(WrittenPosition::Row{place}).cards;
        for (const std::string_view word : split_words(content)) {
            // Freecell Solver writes H-5, and H-0 for an empty one.
            std::string card(word);
            std::erase(card, '-');
            if (!card.empty() && !word.ends_with("-0")) tops.push_back(parse_card(card));
        }
    }

    const Rules& rules_;
    const Remarks& remarks_;
    const std::function<void(const Position&)>& take_;
    std::optional<WrittenPosition> written_;
    std::set<std::string> names_;
    bool marks_hidden_ = false;
};

/// What `solve` prints after the position.
bool starts_verdict(std::string_view line) {
    return line.starts_with("Verdict: ") || line.starts_with("Won in ");
}

}  // namespace

std::vector<std::string> rows_of(const Position& position) {
    const Rules& rules = *position.rules;
    std::vector<std::string> rows;
    const auto add = [&](bool applies, std::string_view name, const auto& content) {
        if (applies) rows.push_back(fmt::format("{}: {}", name, content));
    };
    std::vector<Card> tops;
    for (std::size_t index = 0; index < position.foundations.size(); ++index) {
        if (const auto top = position.card_moved({spot(Zone::foundation, index), {}})) tops.push_back(*top);
    }
    std::vector<std::string> cells;
    for (const std::optional<Card>& cell : position.cells) cells.push_back(cell ? to_text(*cell) : "-");
    const bool has_hole = rules.goal == Goal::hole;
    add(!rules.base, "Base", to_text(position.base));
    add(!has_hole, "Foundations", cards_text(tops));
    add(has_hole, "Hole", to_text(position.hole));
    add(has_hole, "Cards off", position.cards_off);
    add(rules.cells > 0, "Cells", fmt::format("{}", fmt::join(cells, " ")));
    add(rules.reserve > 0, "Reserve", cards_text(position.reserve));
    add(rules.stock > 0, "Stock", cards_text(std::vector(position.stock.rbegin(), position.stock.rend())));
    add(rules.has_waste(), "Waste", cards_text(position.waste));
    add(rules.passes > 1, "Pass", position.pass);
    add(rules.redeals > 0, "Redeals left", position.redeals_left);
    add(rules.hides_cards() && std::ranges::count(position.piles, 0, &Pile::hidden) == rules.piles, "Face down",
        "none");
    for (int pile = 0; pile < rules.piles; ++pile)
        add(true, fmt::format("P{}", pile + 1), pile_text(position.piles[pile]));
    return rows;
}

std::string diagram(const Position& position) {
    return fmt::format("{}\n", fmt::join(rows_of(position), "\n"));
}

std::string to_text(const Position& position) {
    return fmt::format("{}", fmt::join(rows_of(position), " / "));
}

void read_positions(const Document& document, const Rules& rules, const std::function<void(const Position&)>& take) {
    const DealShape shape{[&](std::string_view text) {
                              return 2 * static_cast<int>(cards_seen_in(text)) > rules.cards() &&
                                     std::ranges::count(text, '-') < rules.cards() / 2;
                          },
                          [&](std::string_view text) {
                              int deals = 0;
                              try {
                                  if (text.find('#') == std::string_view::npos && !trim(text).starts_with("//"))
                                      read_positions({"", std::string(text)}, rules, [&](const Position&) { ++deals; });
                              } catch (const InputError&) {
                                  return false;
                              }
                              return deals == 1;
                          }};
    const std::vector<Document::Line> lines = lines_of_deals(document, shape);
    const std::size_t json = start_of_json(lines);
    TextReader reader(rules, document.remarks, take);
    bool is_in_verdict = false;
    for (const Document::Line& line : std::span(lines).first(json)) {
        if (starts_verdict(line.text)) document.remarks.add(line.place, "passed over the verdict and the moves");
        // Its moves are indented.
        is_in_verdict =
            starts_verdict(line.text) || (is_in_verdict && (line.text.starts_with("  ") || trim(line.text).empty()));
        if (!is_in_verdict) reader.add_line(line);
    }
    reader.finish();
    read_json_objects(std::span(lines).subspan(json), [&](const Json& object, const Place& place) {
        take(solvitaire_deal(object, place, rules, document.remarks).position(rules));
    });
}

}  // namespace patience::described
