#include "games/tabletop/text_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "games/tabletop/columns.hpp"
#include "games/tabletop/line_text.hpp"
#include "games/tabletop/look_ahead.hpp"
#include "games/tabletop/other_readings.hpp"
#include "games/tabletop/table_printer.hpp"

namespace patience::tabletop {
namespace {

class TextReader {
public:
    TextReader(const TableShape& shape, const Layout& layout, const TableSink& sink, const Remarks& remarks,
               bool foundations_follow)
        : shape_(shape), layout_(layout), sink_(sink), remarks_(remarks), foundations_follow_(foundations_follow) {}

    /// Reads from the first of the lines, and returns how many it took.
    std::size_t read(Lines lines) {
        const Document::Line line{lines.front().place, trim(lines.front().text)};
        if (line.text.size() > longest_line)
            throw InputError(fmt::format("a line may have at most {} characters", with_commas(longest_line)));
        const bool is_blank = is_empty_row(line.text);
        const std::size_t blanks_before = std::exchange(blanks_, is_blank ? blanks_ + 1 : 0);
        if (is_blank && blanks_are_piles_ && !has_all_piles()) add_pile({}, line.place, true);
        const std::string section = section_named_by(line.text);
        if (is_ruling(line.text) || section == "tableau piles") return 1;
        if (section == "foundations" && lines.size() > 1) {
            add_place_row({{Label::Kind::place, section}, lines[1].text}, line.place, blanks_before > 0);
            return 2;
        }
        if (table_.piles.empty() || has_all_piles()) {
            if (const std::size_t taken = read_other_format(lines); taken > 0) return taken;
        }
        if (is_title(line.text)) return pass_over(line), 1;
        const std::size_t stock_lines = lines_of_stock(lines, shape_, has_all_piles());
        if (stock_lines == 0) return add_rows(lines, rows_in(line.text, shape_), blanks_before), 1;
        std::string stock(split_label(line.text).rest);
        for (const Document::Line& more : lines.subspan(1, stock_lines - 1)) stock += fmt::format(" {}", more.text);
        add_place_row({{Label::Kind::place, "stock"}, stock}, line.place, blanks_before > 0);
        return stock_lines;
    }

    /// Hands over the table in progress, whole or not.
    void finish() {
        if (!table_.piles.empty() || (!names_.empty() && !shape_.is_written_bare)) {
            refuse_signs_in_piles(table_, typed_, shape_, layout_);
            if (were_piles_turned_ && open_row_) {
                throw InputError(*open_row_,
                                 "the piles start with their top cards, so this row may do so too. If it does, give "
                                 "--layout top-first; if not, turn the piles round");
            }
            sink_.take(table_);
        }
        table_ = {};
        typed_.clear();
        names_.clear();
        blanks_are_piles_ = were_piles_turned_ = false;
        open_row_.reset();
    }

private:
    void tell_format(const Place& place, const std::string& format) {
        if (formats_told_.insert(format).second) remarks_.add({place.origin}, "read as " + format);
    }

    /// The lines that it took; 0 if they are in our own rows.
    std::size_t read_other_format(Lines lines) {
        const bool may_be_columns = layout_.lines == Layout::Lines::unsaid || layout_.lines == Layout::Lines::columns;
        const bool is_settled = layout_.lines == Layout::Lines::columns && shape_.is_written_bare;
        const std::optional<Columns> columns =
            may_be_columns ? columns_at(lines, shape_, is_settled ? Heading::not_needed : Heading::needed)
                           : std::nullopt;
        if (columns) {
            if (has_all_piles()) finish();
            begin(lines.front().place).piles = columns->piles;
            table_.marks_hidden |= columns->marks_hidden;
            typed_.assign(shape_.piles(), {{Label::Kind::pile}, {}, false});
            for (std::size_t pile = 0; pile < typed_.size(); ++pile) typed_[pile].text = columns->texts[pile];
            return columns->lines;
        }
        const std::optional<Translation> translation = translation_at(lines, shape_, layout_);
        if (!translation) return 0;
        if (has_all_piles()) finish();
        tell_format(lines.front().place, translation->format);
        for (const auto& row : translation->rows)
            reading_at(row.first, [&] { add_own_row(split_label(row.second), row.first); });
        were_piles_turned_ = translation->was_top_first;
        return translation->lines;
    }

    void add_own_row(const LabelledText& row, const Place& place) {
        if (row.label.kind == Label::Kind::place) {
            // The user's own row may have said this too.
            if (row.label.word != "face down") claim_name(row.label.word);
            return add_place(begin(place), row.label.word, row.rest, place);
        }
        table_.marks_hidden |= begin(place).piles.emplace_back(parse_marked_pile(row.rest, place)).hidden > 0;
        typed_.push_back({row.label, std::string(row.rest), false});
    }

    void claim_name(const std::string& name) {
        if (!names_.insert(name).second) throw InputError(fmt::format("the deal has two rows for '{}'", name));
    }

    bool has_all_piles() const {
        return table_.piles.size() >= shape_.piles() && !(table_.piles.empty() && names_.empty());
    }

    bool is_whole() const try {
        sink_.check(table_);
        return true;
    } catch (const InputError&) {
        return false;
    }

    Table& begin(const Place& place) {
        if (table_.piles.empty() && names_.empty()) table_.place = place;
        return table_;
    }

    void pass_over(const Document::Line& title) {
        refuse_content_in_title(title.text);
        if (has_all_piles()) finish();
        if (!table_.piles.empty()) {
            throw InputError(
                fmt::format("{} is not a pile of cards, and the deal from line {} has only {} of its {} piles",
                            in_quotes(title.text), table_.place.line, table_.piles.size(), shape_.piles()));
        }
        remarks_.pass_over(title.place, title.text);
    }

    void add_rows(Lines lines, const LineRows& line, std::size_t blanks_before) {
        const Place& place = lines.front().place;
        const auto is_place = [](const LabelledText& row) { return row.label.kind == Label::Kind::place; };
        const std::size_t piles =
            line.is_fresh ? shape_.piles() : line.rows.size() - std::ranges::count_if(line.rows, is_place);
        if (piles == 1 && has_all_piles()) refuse_extra_row(line.rows.front());
        if (piles > 0 && !table_.piles.empty() && table_.piles.size() + piles > shape_.piles()) finish();
        if (piles > 0 && table_.piles.empty()) begin_piles(lines, piles, blanks_before);
        if (line.is_fresh) return add_fresh_piles(line.rows.front().rest, place);
        for (const LabelledText& row : line.rows) {
            if (is_place(row)) {
                add_place_row(row, place, blanks_before > 0, piles == 0);
            } else {
                add_pile(row, place, piles == 1);
            }
        }
        if (table_.piles.size() > shape_.piles() || (piles > 1 && has_all_piles() && line.rows.size() > piles))
            finish();
    }

    void begin_piles(Lines lines, std::size_t piles_on_line, std::size_t blanks_before) {
        const auto empty_piles = piles_on_line == 1 ? empty_piles_before(lines, blanks_before, shape_) : std::nullopt;
        blanks_are_piles_ = empty_piles.has_value();
        if (blanks_are_piles_) remarks_.add(lines.front().place, "taking the blank lines of this deal as empty piles");
        for (std::size_t pile = 0; pile < empty_piles.value_or(0); ++pile) add_pile({}, lines.front().place, true);
    }

    /// A row after all the piles begins the next deal, unless its cards are those that this one lacks.
    void refuse_extra_row(const LabelledText& row) const {
        if (cards_spelt(row.rest) == 0 || is_whole()) return;
        CardsSeen seen(shape_.copies);
        for (const Row& pile : table_.piles) seen.add(pile.cards);
        for (const std::optional<Row>& other : {table_.stock, table_.waste, table_.reserve})
            seen.add(other.value_or(Row()).cards);
        if (!seen.add(parse_marked_pile(row.rest, {}).cards)) return;
        refuse_signs_in_piles(table_, typed_, shape_, layout_);
        throw InputError(
            fmt::format("with this line the deal has {} rows of cards with no name, and this game has {}. Put each "
                        "pile, and the stock, on one line, and 'Stock:' or another name before any row that is no pile",
                        shape_.piles() + 1, counted(shape_.piles(), "pile")));
    }

    void add_pile(const LabelledText& row, const Place& place, bool has_own_line) {
        if (layout_.lines == Layout::Lines::columns || layout_.lines == Layout::Lines::deck)
            throw InputError(
                fmt::format("this is a pile, and --layout says {}; remove its label, or leave --layout out",
                            layout_.lines == Layout::Lines::deck ? "deck" : "columns"));
        if (has_own_line || !table_.piles.empty() || row.label.kind != Label::Kind::other)
            refuse_foreign_label(row.label, shape_, layout_);
        if (has_own_line && row.label.kind != Label::Kind::pile)
            tell_format(place,
                        fmt::format("a pile on each line, from its {} card", layout_.is_top_first ? "top" : "buried"));
        std::string text(row.rest);
        if (layout_.is_top_first) {
            const Row pile = parse_pile_from_top(row.rest, place);
            text = piles_line({.piles = {pile}});
        }
        refuse_marks(text);
        add_own_row({row.label, text}, place);
        typed_.back().has_own_line = has_own_line;
    }

    /// There may be a card too few or too many, which the game will name.
    void add_fresh_piles(std::string_view text, const Place& place) {
        if (layout_.is_top_first || layout_.lines == Layout::Lines::columns || !shape_.is_written_bare)
            throw InputError("this is a whole deal with nothing between its piles; put each on a line of its own");
        const std::vector<Card> cards = parse_pile(text);
        begin(place).piles.assign(shape_.piles(), {place});
        for (std::size_t at = 0; at < cards.size(); ++at)
            table_.piles[std::min(at / shape_.dealt.front(), shape_.piles() - 1)].cards.push_back(cards[at]);
        table_.must_be_fresh = true;
    }

    void add_place_row(const LabelledText& row, const Place& place, bool follows_blank, bool may_begin_deal = true) {
        const std::string& name = row.label.word;
        const bool leads = name == "foundations" ? !foundations_follow_ : follows_blank;
        if (may_begin_deal && has_all_piles() && (names_.contains(name) || (leads && is_whole()))) finish();
        begin(place);
        claim_name(name);
        if (name == "stock" || name == "waste" || name == "reserve") refuse_marks(row.rest);
        add_place(table_, name, row.rest, place);
        std::optional<Row>& cards = name == "stock" ? table_.stock : name == "waste" ? table_.waste : table_.reserve;
        if (!cards || (name != "stock" && name != "waste" && name != "reserve")) return;
        if (name == "stock" ? layout_.is_stock_last : layout_.is_top_first) {
            std::ranges::reverse(cards->cards);
        } else if (name != "stock" && cards->cards.size() > 1) {
            open_row_ = place;
        }
    }

    const TableShape& shape_;
    const Layout& layout_;
    const TableSink& sink_;
    const Remarks& remarks_;
    bool foundations_follow_;
    std::size_t blanks_ = 0;  ///< The blank lines just read.
    std::set<std::string> formats_told_;

    // Of the table in progress.
    Table table_;
    std::vector<TypedPile> typed_;
    std::set<std::string> names_;
    bool blanks_are_piles_ = false;
    bool were_piles_turned_ = false;
    std::optional<Place> open_row_;  ///< A waste or a reserve, which could start at either end.
};

}  // namespace

void read_text_tables(Lines lines, const TableShape& shape, const Layout& layout, const TableSink& sink,
                      const Remarks& remarks) {
    TextReader reader(shape, layout, sink, remarks, do_foundations_follow(lines));
    while (!lines.empty()) lines = lines.subspan(reading_at(lines.front().place, [&] { return reader.read(lines); }));
    reader.finish();
}

}  // namespace patience::tabletop
