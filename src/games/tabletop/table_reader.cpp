#include "games/tabletop/table_reader.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "games/tabletop/json_table.hpp"
#include "games/tabletop/other_readings.hpp"
#include "games/tabletop/spread_tables.hpp"
#include "games/tabletop/text_tables.hpp"
#include "job/deal_lines.hpp"
#include "job/json_input.hpp"

namespace patience::tabletop {
namespace {

DealShape shape_in_comments(const TableShape& shape, const Layout& layout, const TableSink& sink) {
    const auto resembles = [&](std::string_view text) {
        const auto cards = static_cast<int>(cards_seen_in(text));
        const auto piles = std::max(std::ranges::count(text, '/'), std::ranges::count(text, '|')) + 1;
        const bool has_moves = std::ranges::count(text, '-') > std::max<std::ptrdiff_t>(std::ssize(shape.dealt), 12);
        return (cards > 0 && piles >= std::max<std::ptrdiff_t>(std::ssize(shape.dealt) - 1, 6)) ||
               (2 * cards > shape.most_cards && !has_moves);
    };
    const auto is_whole = [&](std::string_view text) {
        int deals = 0;
        const auto count = [&](const Table& table) { sink.check(table), ++deals; };
        try {
            if (text.find('#') == std::string_view::npos && !trim(text).starts_with("//"))
                read_tables({"", std::string(text)}, shape, layout, {sink.check, count});
        } catch (const InputError&) {
            return false;
        }
        return deals == 1;
    };
    return {resembles, is_whole};
}

/// `solve` prints its verdict and its moves after the table.
void drop_solutions(std::vector<Document::Line>& lines, const Remarks& remarks) {
    // After a table in rows, all that follows the verdict is indented. After one in columns, it runs up to the next
    // printout, which starts with a game's name.
    enum class Within { table, indented_solution, solution } within = Within::table;
    bool has_columns = false;
    std::erase_if(lines, [&](const Document::Line& line) {
        const std::string_view text = line.text;
        const auto starts_with = [&](std::string_view start) { return trim(text).starts_with(start); };
        const Within before = within;
        if (within == Within::indented_solution && !text.starts_with("  ") && !trim(text).empty())
            within = Within::table;
        if (within == Within::solution && !text.empty() && std::islower(static_cast<unsigned char>(text[0])) != 0)
            within = Within::table;
        has_columns |= starts_with("P1 ");
        if (text.starts_with("Verdict: ") || text.starts_with("Won in ") || text.starts_with("Proof: ") ||
            text.starts_with("Advice: ") || text.starts_with("Review: "))
            within = Within::indented_solution;
        if (has_columns && (std::ranges::any_of(std::array{"Won with", "Lost: ", "Unknown: "}, starts_with) ||
                            trim(text).ends_with("between piles:")))
            within = Within::solution;
        if (before == Within::table && within != Within::table)
            remarks.add(line.place, "passed over the verdict and the moves");
        return within != Within::table;
    });
}

}  // namespace

void read_tables(const Document& document, const TableShape& shape, const Layout& layout, const TableSink& sink) {
    refuse_stated_order(document, shape, layout);
    std::vector<Document::Line> lines = lines_of_deals(document, shape_in_comments(shape, layout, sink));
    drop_solutions(lines, document.remarks);
    const std::size_t json = start_of_json(lines);
    if (layout != Layout() && json < lines.size())
        throw InputError(lines[json].place, "JSON has one layout; leave out --layout");
    if (layout != Layout() && layout != Layout{Layout::Lines::deck} && !shape.spread.rows.empty())
        throw InputError({document.origin}, "this game has rows and no piles; leave out --layout");
    if (shape.spread.rows.empty()) {
        read_text_tables(std::span(lines).first(json), shape, layout, sink, document.remarks);
    } else {
        read_spread_tables(std::span(lines).first(json), shape.spread, sink, document.remarks);
    }
    bool has_told_of_json = false;
    read_json_objects(std::span(lines).subspan(json), [&](const Json& object, const Place& place) {
        if (!std::exchange(has_told_of_json, true))
            document.remarks.add({place.origin}, object.contains("foundation") ? "read as lonelybot's JSON"
                                                                               : "read as Solvitaire's JSON");
        sink.take(json_table(object, place, shape, document.remarks));
    });
}

}  // namespace patience::tabletop
