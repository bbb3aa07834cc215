#include "games/peg/text/legend.hpp"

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
constexpr std::array<std::string_view, 3> role_names{"peg", "empty", "off"};
constexpr int never = 100;

/// How unusual it is for some symbols to be a peg, an empty hole, or off the board.
struct Custom {
    std::string_view symbols;
    std::array<int, 3> oddness;
};

constexpr std::array customs{
    Custom{"* ● • ⚫ ⬤ @ P +", {0, 4, never}},
    Custom{"x X", {0, 1, 2}},
    Custom{"o O", {1, 0, never}},
    Custom{"○ ◯ ⚪", {1, 0, never}},
    Custom{"H", {never, 0, never}},
    Custom{". - _", {2, 0, 2}},
    Custom{"·", {1, 0, 2}},
    Custom{"#", {1, never, 0}},
    Custom{"0", {3, 0, 2}},
    Custom{"1", {0, 1, 3}},
    Custom{"2", {1, 1, 0}},
    Custom{"-1", {never, 3, 0}},
};

/// Of a peg and an empty hole together: nobody draws them in an odder way,
constexpr int oddest = 5;
/// and up to here people often do.
constexpr int oddest_usual = 2;

struct Reading {
    Legend legend;
    int oddness = 0;
    int oddness_on_board = 0;
    std::ptrdiff_t pegs = 0;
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
                if (roles[role] != &Legend::off) reading.oddness_on_board += custom.oddness[role];
            }
        }
    }
    std::erase_if(readings, [](const Reading& reading) { return reading.oddness_on_board > oddest; });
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

[[noreturn]] void refuse_either(const Legend& one, const Legend& other) {
    throw InputError(fmt::format("the legend is ambiguous: either {} (--legend '{}'), or {} (--legend '{}')",
                                 one.description(), one.spelling(), other.description(), other.spelling()));
}

/// Programs number a peg 1 and a hole 2, or the other way round.
bool swaps_numbers(const Reading& reading) {
    return reading.legend.peg == "2" && reading.legend.empty == "1";
}

/// One peg is a finish like any other, so here custom alone tells pegs from empty holes.
Legend settle_pegs_of_finish(const std::vector<Reading>& readings) {
    const Reading& usual = readings.front();
    for (const Reading& rival : std::span(readings).subspan(1)) {
        if (rival.oddness == usual.oddness || (swaps_numbers(rival) && rival.pegs < usual.pegs))
            refuse_either(usual.legend, rival.legend);
    }
    return usual.legend;
}

/// Custom tells pegs from empty holes, unless it leaves nothing to play. The readings have the same holes.
Legend settle_pegs(const std::vector<Reading>& readings) {
    const Reading& usual = readings.front();
    const auto playable = std::ranges::find_if(readings, [](const Reading& reading) { return reading.pegs > 1; });
    if (playable == readings.end()) return usual.legend;
    if (playable->oddness_on_board > oddest_usual && playable != readings.begin())
        refuse_either(usual.legend, playable->legend);
    for (const Reading& rival : std::span(playable + 1, readings.end())) {
        const bool is_swap_of_numbers = swaps_numbers(rival) && rival.pegs > playable->pegs;
        if (rival.pegs > 1 && (rival.oddness == playable->oddness || is_swap_of_numbers))
            refuse_either(playable->legend, rival.legend);
    }
    return playable->legend;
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
    return joined_with(parts, "and");
}

std::string Legend::spelling() const {
    const bool is_plain = !peg.empty() && !empty.empty() && peg != "-" && empty != "-1" && off != "-1";
    if (is_plain) return peg + empty + off;
    std::vector<std::string> parts;
    for (std::size_t role = 0; role < roles.size(); ++role) {
        if (!(this->*roles[role]).empty()) parts.push_back(fmt::format("{}={}", role_names[role], this->*roles[role]));
    }
    return fmt::format("{}", fmt::join(parts, " "));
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

    Legend legend;
    std::size_t next = 0;
    bool is_named = false;
    for (std::string_view word : split_words(text)) {
        if (const std::size_t sign = word.find('='); sign != std::string_view::npos && sign > 1) {
            next = std::ranges::find(role_names, to_lower(word.substr(0, sign))) - role_names.begin();
            word.remove_prefix(sign + 1);
            if (to_lower(word) == "space") continue;
            is_named = true;
            if (word != first_character(word) && word != "-1") refuse();
        }
        if (word == "-1" && next < roles.size()) legend.*roles[next++] = std::exchange(word, "");
        for (; !word.empty(); word.remove_prefix(first_character(word).size())) {
            if (next >= roles.size() || punctuation.find(word.front()) != std::string_view::npos) refuse();
            legend.*roles[next++] = first_character(word);
        }
    }
    std::multiset symbols{legend.peg, legend.empty, legend.off};
    symbols.erase("");
    const bool has_both = !legend.peg.empty() && !legend.empty.empty();
    if (std::ranges::adjacent_find(symbols) != symbols.end() || !(has_both || (is_named && symbols.size() == 2)))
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

Legend infer_legend(const CellGrid& grid, bool is_finish) {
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

    // An odd reading does not win on its shape: a few pegs on a square board are not a full board of another shape.
    prefer(readings, [](const Reading& reading) { return reading.oddness <= oddest; });
    prefer(readings, [&](const Reading& reading) { return is_named_shape(reading.legend.holes_of(grid)); });
    if (symbols.size() == 3) {
        prefer(readings, [&](const Reading& reading) { return is_solid_shape(reading.legend.holes_of(grid)); });
    }
    // Custom decides what a symbol on the board means, but only the shape can tell which of three is off it.
    const Reading best = readings.front();
    for (Reading& reading : readings) {
        reading.pegs = std::ranges::count(grid.cells, reading.legend.peg, &CellGrid::Cell::symbol);
        if (reading.legend.off != best.legend.off && (symbols.size() == 3 || reading.oddness == best.oddness))
            refuse_either(best.legend, reading.legend);
    }
    std::erase_if(readings, [&](const Reading& reading) { return reading.legend.off != best.legend.off; });
    return is_finish ? settle_pegs_of_finish(readings) : settle_pegs(readings);
}

}  // namespace patience::peg
