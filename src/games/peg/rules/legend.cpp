#include "games/peg/rules/legend.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/text.hpp"

namespace patience::peg {
namespace {

constexpr std::array roles{&Legend::peg, &Legend::empty, &Legend::off};
constexpr int never = 100;

/// How unusual it is for some symbols to be a peg, an empty hole, or off the board.
struct Custom {
    std::string_view symbols;
    std::array<int, 3> oddness;
};

constexpr std::array customs{
    Custom{"* ● • ⚫ ⬤ @ 1 P", {0, never, never}},
    Custom{"x X", {0, never, 2}},
    Custom{"o O", {1, 0, never}},
    Custom{"○ ◯ ⚪", {never, 0, never}},
    Custom{"0", {never, 0, 2}},
    Custom{". · - _", {never, 0, 2}},
    Custom{"#", {1, never, 0}},
    Custom{"2", {never, 1, 0}},
};

struct Reading {
    Legend legend;
    int oddness = 0;
};

/// Every way to give the symbols different roles that some custom allows.
std::vector<Reading> readings_of(const std::set<std::string>& symbols) {
    std::vector<Reading> readings(1);
    for (const std::string& symbol : symbols) {
        const auto& custom = *std::ranges::find_if(
            customs, [&](const Custom& known) { return std::ranges::count(split_words(known.symbols), symbol) > 0; });
        for (const Reading& partial : std::exchange(readings, {})) {
            for (std::size_t role = 0; role < roles.size(); ++role) {
                if (custom.oddness[role] == never || !(partial.legend.*roles[role]).empty()) continue;
                Reading& reading = readings.emplace_back(partial);
                reading.legend.*roles[role] = symbol;
                reading.oddness += custom.oddness[role];
            }
        }
    }
    std::ranges::stable_sort(readings, {}, &Reading::oddness);
    return readings;
}

bool is_named_shape(const std::vector<Point>& holes) {
    const std::vector<Point> points = at_origin(holes);
    return std::ranges::any_of(named_boards(), [&](const NamedBoard& named) { return named.board.points() == points; });
}

/// Whether the holes are all in one piece, and the places off the board are at the ends of their rows.
bool is_solid_shape(const std::vector<Point>& holes) {
    for (std::size_t index = 1; index < holes.size(); ++index) {
        const Point step{holes[index].row - holes[index - 1].row, holes[index].column - holes[index - 1].column};
        if (step.row > 1 || (step.row == 0 && step.column > 1)) return false;
    }
    return !holes.empty();
}

/// Whether the symbol for "off the board" pads the rows, as it is meant to: they all start in the same column.
bool has_straight_edge(const CellGrid& grid) {
    const Point* previous = nullptr;
    for (const CellGrid::Cell& cell : grid.cells) {
        const bool starts_row = previous == nullptr || previous->row != cell.point.row;
        if (starts_row && cell.point.column != grid.cells.front().point.column) return grid.is_staggered;
        previous = &cell.point;
    }
    return true;
}

/// Keeps the readings that pass a test, if any do.
template <typename Test>
void prefer(std::vector<Reading>& readings, Test test) {
    if (std::ranges::any_of(readings, test))
        std::erase_if(readings, [&](const Reading& reading) { return !test(reading); });
}

}  // namespace

std::string Legend::description() const {
    std::vector<std::string> parts;
    if (!peg.empty()) parts.push_back(in_quotes(peg) + " is a peg");
    if (!empty.empty()) parts.push_back(in_quotes(empty) + " is an empty hole");
    if (!off.empty()) parts.push_back(in_quotes(off) + " is off the board");
    if (parts.size() < 2) return fmt::format("{}", fmt::join(parts, ""));
    return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

std::vector<Point> Legend::holes_of(const CellGrid& grid) const {
    std::vector<Point> holes;
    for (const CellGrid::Cell& cell : grid.cells) {
        if (cell.symbol != off) holes.push_back(cell.point);
    }
    return holes;
}

Legend parse_legend(std::string_view text) {
    const auto refuse = [&] {
        throw InputError(in_quotes(text) +
                         " is not a legend: give different symbols for a peg, an empty hole and, if there is one, a "
                         "place off the board, as in '*o.' or 'peg=* empty=o off=.'");
    };
    static const std::vector<std::string> names{"peg", "empty", "off"};
    Legend legend;
    std::size_t next = 0;
    for (std::string_view word : split_words(text)) {
        if (const std::size_t sign = word.find('='); sign != std::string_view::npos && sign > 1) {
            next = std::ranges::find(names, to_lower(word.substr(0, sign))) - names.begin();
            word.remove_prefix(sign + 1);
            if (to_lower(word) == "space") continue;
            if (word != first_character(word)) refuse();
        }
        for (; !word.empty(); word.remove_prefix(first_character(word).size())) {
            if (next >= roles.size() || punctuation.find(word.front()) != std::string_view::npos) refuse();
            legend.*roles[next++] = first_character(word);
        }
    }
    if (legend.peg.empty() || legend.empty.empty() || std::set{legend.peg, legend.empty, legend.off}.size() < 3)
        refuse();
    return legend;
}

std::vector<std::string> usual_symbols() {
    std::vector<std::string> symbols;
    for (const Custom& custom : customs) {
        for (const std::string_view symbol : split_words(custom.symbols)) symbols.emplace_back(symbol);
    }
    return symbols;
}

Legend infer_legend(const CellGrid& grid) {
    std::set<std::string> symbols;
    for (const CellGrid::Cell& cell : grid.cells) symbols.insert(cell.symbol);
    std::vector<Reading> readings = readings_of(symbols);
    if (!has_straight_edge(grid))
        std::erase_if(readings, [](const Reading& reading) { return !reading.legend.off.empty(); });
    if (readings.empty()) {
        throw InputError(
            fmt::format("the legend cannot be told: no usual one has the symbols {} in this shape; give "
                        "--legend with those for a peg, an empty hole and a place off the board",
                        fmt::join(symbols, " ")));
    }

    prefer(readings, [&](const Reading& reading) { return is_named_shape(reading.legend.holes_of(grid)); });
    if (symbols.size() == 3) {
        prefer(readings, [&](const Reading& reading) { return is_solid_shape(reading.legend.holes_of(grid)); });
    }
    // Custom decides what a symbol on the board means, but only the shape can tell which of three is off it.
    const Reading& best = readings.front();
    const auto rival = std::find_if(readings.begin() + 1, readings.end(), [&](const Reading& other) {
        return other.oddness == best.oddness || (symbols.size() == 3 && other.legend.off != best.legend.off);
    });
    if (rival != readings.end()) {
        const auto flag = [](const Legend& legend) { return legend.peg + legend.empty + legend.off; };
        throw InputError(fmt::format("the legend is ambiguous: either {} (--legend '{}'), or {} (--legend '{}')",
                                     best.legend.description(), flag(best.legend), rival->legend.description(),
                                     flag(rival->legend)));
    }
    return best.legend;
}

}  // namespace patience::peg
