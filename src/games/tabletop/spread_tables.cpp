#include "games/tabletop/spread_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "games/tabletop/line_text.hpp"
#include "games/tabletop/other_readings.hpp"

namespace patience::tabletop {
namespace {

using Places = std::vector<std::optional<Card>>;

Places parse_places(std::string_view text) {
    Places places;
    for (const std::string_view word : split_words(text, " \t,;\"'")) {
        if (says_empty(word)) {
            // A bracket alone is the end of a list.
            if (word != "[" && word != "]") places.emplace_back();
        } else {
            std::ranges::copy(parse_pile(word), std::back_inserter(places));
        }
    }
    return places;
}

class SpreadReader {
public:
    SpreadReader(const SpreadShape& shape, const TableSink& sink, const Remarks& remarks)
        : shape_(shape), sink_(sink), remarks_(remarks) {
        for (const std::vector<int>& row : shape.rows) size_ += row.size();
    }

    void read(const Document::Line& line) {
        const std::string_view text = trim(line.text);
        if (text.size() > longest_line)
            throw InputError(fmt::format("a line may have at most {} characters", with_commas(longest_line)));
        const bool follows_blank = std::exchange(is_blank_, text.empty());
        if (is_ruling(text)) return;
        if (is_title(text)) {
            refuse_content_in_title(text);
            if (is_complete_) finish();
            if (!table_.places.empty())
                throw InputError(fmt::format("{} is not a row of cards, and the deal from line {} is not whole",
                                             in_quotes(text), table_.place.line));
            return remarks_.pass_over(line.place, text);
        }
        const std::vector<std::string_view> parts = split_words(deck_among_cells(text), "/|");
        if (is_complete_ && (parts.size() > 1 || follows_blank) && is_whole()) finish();
        for (const std::string_view part : parts) {
            if (!trim(part).empty()) add(split_label(part), line.place);
        }
    }

    void finish() {
        if (!is_complete_ && (!table_.places.empty() || !names_.empty())) {
            throw InputError(
                table_.place,
                shape_.closes_up
                    ? fmt::format("the row has {} of its {} cards. In mid-game, write it on one line after 'Row:'",
                                  table_.places.size(), size_)
                    : fmt::format("the deal has {} of its {} rows", rows_, shape_.rows.size()));
        }
        if (is_complete_) sink_.take(table_);
        table_ = {};
        names_.clear();
        rows_ = 0;
        is_complete_ = false;
    }

private:
    std::size_t size_of_deck() const { return size_ + shape_.for_hole + shape_.for_stock; }

    /// In a row of a spreadsheet, the cell that holds a whole deck; otherwise the line itself.
    std::string_view deck_among_cells(std::string_view line) const {
        for (const char separator : {'\t', ',', ';'}) {
            std::vector<std::string_view> cells = split(line, separator);
            std::erase_if(cells, [](std::string_view cell) { return cards_seen_in(cell) == 0; });
            if (cells.size() == 1 && 2 * cards_seen_in(cells.front()) > size_of_deck()) return cells.front();
        }
        return line;
    }

    bool is_whole() const try {
        sink_.check(table_);
        return true;
    } catch (const InputError&) {
        return false;
    }

    void add(const LabelledText& row, const Place& place) {
        const bool is_place = row.label.kind == Label::Kind::place;
        if (is_complete_ && (!is_place || names_.contains(row.label.word))) finish();
        if (table_.places.empty() && names_.empty()) table_.place = place;
        if (!is_place) return add_places(row.label, parse_places(row.rest), place);
        if (!names_.insert(row.label.word).second)
            throw InputError(fmt::format("the deal has two rows for '{}'", row.label.word));
        add_place(table_, row.label.word, row.rest, place);
    }

    void add_places(const Label& label, const Places& places, const Place& place) {
        if (label.kind == Label::Kind::pile)
            throw InputError("this game has rows and no piles; write them from the top, as in 'Row 1: 7H'");
        const bool is_row = label.word == "row" || label.word == "r";
        const bool is_all =
            table_.places.empty() && (places.size() == size_ || (shape_.closes_up && is_row && !label.number));
        if (table_.places.empty() && names_.empty() && places.size() == size_of_deck() && !is_all)
            return add_deck(places, place);
        if (label.kind == Label::Kind::other && !is_row && !is_all && !(label.number && rows_ == 0))
            throw InputError(
                fmt::format("{} is not a row{}", in_quotes(label.word), suggestion(label.word, place_names())));
        if (!is_all)
            check_row(is_row || label.kind == Label::Kind::number ? label.number : std::nullopt, places.size());
        table_.places.insert(table_.places.end(), places.begin(), places.end());
        ++rows_;
        is_complete_ = is_all || table_.places.size() == size_;
    }

    void check_row(std::optional<int> number, std::size_t places) const {
        if (shape_.closes_up ? table_.places.size() + places > size_ : places != shape_.rows[rows_].size()) {
            if (shape_.closes_up)
                throw InputError(fmt::format("this makes a row of {} cards, and this game's has {}",
                                             table_.places.size() + places, size_));
            if (rows_ == 0 && places > size_)
                throw InputError(fmt::format("this deck has {} cards, and this game deals {}", places, size_of_deck()));
            throw InputError(
                fmt::format("row {} has {} in this game, and this has {}. Write the rows from the top, with -- where "
                            "there is no card",
                            rows_ + 1, counted(shape_.rows[rows_].size(), "place"), places));
        }
        if (number && std::cmp_not_equal(*number, rows_ + 1))
            throw InputError(fmt::format("row {} should come here", rows_ + 1));
    }

    void add_deck(const Places& deck, const Place& place) {
        table_.places.assign(deck.begin(), deck.begin() + static_cast<std::ptrdiff_t>(size_));
        std::vector<Card> rest;
        for (auto card = deck.rbegin(); rest.size() < deck.size() - size_; ++card) {
            if (!card->has_value()) throw InputError("a whole deck has a card in every place");
            rest.push_back(card->value_or(Card()));
        }
        if (shape_.for_hole > 0) table_.hole = {place, {rest.back()}};
        rest.resize(shape_.for_stock);
        table_.stock = {place, rest};
        is_complete_ = true;
        finish();
    }

    const SpreadShape& shape_;
    const TableSink& sink_;
    const Remarks& remarks_;
    std::size_t size_ = 0;
    bool is_blank_ = false;  ///< The last line.

    // Of the table in progress.
    Table table_;
    std::set<std::string> names_;
    std::size_t rows_ = 0;
    bool is_complete_ = false;  ///< It has all its places.
};

}  // namespace

void read_spread_tables(std::span<const Document::Line> lines, const SpreadShape& shape, const TableSink& sink,
                        const Remarks& remarks) {
    SpreadReader reader(shape, sink, remarks);
    for (const Document::Line& line : lines) reading_at(line.place, [&] { reader.read(line); });
    reader.finish();
}

}  // namespace patience::tabletop
