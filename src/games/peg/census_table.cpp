#include "games/peg/census_table.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/multiprecision/cpp_int.hpp>

#include "core/text.hpp"
#include "games/peg/rules/symmetry.hpp"

namespace patience::peg {
namespace {

using Row = CensusTable::Row;
using Games = boost::multiprecision::uint512_t;

struct CensusColumn {
    const char* name;
    const char* heading;
    std::uint64_t Row::*value;
    bool is_on_winning = false;
};

constexpr std::array census_columns{
    CensusColumn{"jumps", "jumps", &Row::jumps},
    CensusColumn{"pegs", "pegs", &Row::pegs},
    CensusColumn{"reachable", "reachable", &Row::reachable},
    CensusColumn{"reachable_up_to_symmetry", "up to symmetry", &Row::reachable_up_to_symmetry},
    CensusColumn{"winning", "winning", &Row::winning, true},
    CensusColumn{"winning_up_to_symmetry", "up to symmetry", &Row::winning_up_to_symmetry, true},
    CensusColumn{"dead_ends", "dead ends", &Row::dead_ends},
};
/// The columns from here on have totals.
constexpr std::size_t first_count_column = 2;

std::string path_of(const CensusColumn& column) {
    return std::string("census/") + column.name;
}

constexpr std::size_t most_digits = 100;

}  // namespace

CensusTable::CensusTable(const Problem& problem, const std::vector<LevelFigures>& figures, const PathCount& solutions,
                         bool has_games)
    : has_games_(has_games), solutions_(solutions.decimal()) {
    for (const auto& [reachable, winning] : figures) {
        rows_.push_back({rows_.size(), std::popcount(problem.pegs) - rows_.size(), reachable.positions,
                         reachable.up_to_symmetry, winning.positions, winning.up_to_symmetry, reachable.dead_ends,
                         has_games ? reachable.games.decimal() : ""});
    }
    games_ = total_games();
}

CensusTable::CensusTable(const Tables& tables, bool has_games)
    : has_games_(has_games),
      rows_(std::max<std::size_t>(dataset<std::uint64_t>(tables, "census/jumps").size(), 1)),
      solutions_(decimal_dataset(tables, "census_totals/solutions", 1, most_digits).front()) {
    for (const CensusColumn& column : census_columns) {
        const auto& values = dataset<std::uint64_t>(tables, path_of(column), levels());
        for (std::size_t level = 0; level < levels(); ++level) rows_[level].*column.value = values[level];
    }
    if (!has_games) return;
    games_ = decimal_dataset(tables, "census_totals/games", 1, most_digits).front();
    const auto& games = decimal_dataset(tables, "census/games", levels(), most_digits);
    for (std::size_t level = 0; level < levels(); ++level) rows_[level].games = games[level];
}

std::uint64_t CensusTable::total(std::uint64_t Row::*column) const {
    std::uint64_t sum = 0;
    for (const Row& row : rows_) sum += row.*column;
    return sum;
}

std::string CensusTable::total_games() const {
    if (!has_games_) return "";
    Games sum = 0;
    for (const Row& row : rows_) sum += Games(row.games);
    return sum.str();
}

Tables CensusTable::datasets() const {
    Tables tables;
    for (const CensusColumn& column : census_columns) {
        std::vector<std::uint64_t> values(levels());
        std::ranges::transform(rows_, values.begin(), column.value);
        tables[path_of(column)] = values;
    }
    tables["census_totals/solutions"] = std::vector{solutions_};
    if (has_games_) {
        std::vector<std::string> games(levels());
        std::ranges::transform(rows_, games.begin(), &Row::games);
        tables["census/games"] = games;
        tables["census_totals/games"] = std::vector{games_};
    }
    return tables;
}

Listing CensusTable::listing() const {
    Listing listing;
    for (const CensusColumn& column : census_columns) listing.header.emplace_back(column.name);
    if (has_games_) listing.header.emplace_back("games");
    for (const Row& row : rows_) {
        std::vector<Json>& cells = listing.rows.emplace_back();
        for (const CensusColumn& column : census_columns) cells.push_back(json_count(row.*column.value));
        if (has_games_) cells.push_back(json_count(row.games));
    }
    return listing;
}

Json CensusTable::json() const {
    Json json{{"total", json_count(total(&Row::reachable))},
              {"won", json_count(total(&Row::winning))},
              {"lost", json_count(total(&Row::reachable) - total(&Row::winning))},
              {"unknown", 0}};
    for (const CensusColumn& column : std::span(census_columns).subspan(first_count_column))
        json[column.name] = json_count(total(column.value));
    json["solutions"] = json_count(solutions_);
    json["games"] = has_games_ ? json_count(games_) : Json();
    const Listing table = listing();
    for (const std::vector<Json>& row : table.rows) {
        Json& level = json["levels"].emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) level[table.header[column]] = row[column];
    }

    return json;
}

std::string CensusTable::text() const {
    std::vector<std::vector<std::string>> cells(levels() + 2);
    for (std::size_t index = 0; index < census_columns.size(); ++index) {
        const CensusColumn& column = census_columns[index];
        cells.front().emplace_back(column.heading);
        for (std::size_t level = 0; level < levels(); ++level)
            cells[level + 1].push_back(with_commas(rows_[level].*column.value));
        cells.back().push_back(index < first_count_column ? "" : with_commas(total(column.value)));
    }
    std::string text = aligned_table(cells) + '\n';
    text += fmt::format("Reachable positions: {} ({} up to symmetry)\n", with_commas(total(&Row::reachable)),
                        with_commas(total(&Row::reachable_up_to_symmetry)));
    text += fmt::format("Winning positions:   {} ({} up to symmetry)\n", with_commas(total(&Row::winning)),
                        with_commas(total(&Row::winning_up_to_symmetry)));
    text += fmt::format("Solutions:           {}\n", with_commas(solutions_));
    if (has_games_) text += fmt::format("Complete games:      {}\n", with_commas(games_));
    return text;
}

std::vector<std::string> CensusTable::inconsistencies(const Problem& problem) const {
    std::vector<std::string> faults;
    const bool is_winnable = solutions_ != "0";
    const auto level_of_wins = static_cast<std::size_t>(std::max(problem.jumps_to_win(), 0));
    const std::uint64_t symmetries = symmetries_of(problem.board, {problem.pegs}).size();
    const auto fits_orbits = [&](std::uint64_t all, std::uint64_t orbits) {
        return orbits <= all && all <= orbits * symmetries;
    };
    for (std::size_t level = 0; level < levels(); ++level) {
        const Row& row = rows_[level];
        const auto require = [&](bool holds, std::string_view fault) {
            if (!holds) faults.push_back(fmt::format("level {}: {}", level, fault));
        };
        require(row.jumps == level && row.pegs + level == static_cast<std::size_t>(std::popcount(problem.pegs)),
                "the numbers of jumps and pegs are wrong");
        require(fits_orbits(row.reachable, row.reachable_up_to_symmetry) &&
                    fits_orbits(row.winning, row.winning_up_to_symmetry),
                "the counts with and without symmetry do not agree");
        require(row.dead_ends <= row.reachable &&
                    row.winning <= row.reachable - (level < level_of_wins ? row.dead_ends : 0),
                "there are more winning positions and dead ends than positions");
        require((row.dead_ends == row.reachable) == (level + 1 == levels()), "only the last level is all dead ends");
        require((row.winning > 0) == (is_winnable && level <= level_of_wins),
                "the winning positions do not agree with the number of solutions");
        require(!has_games_ || (Games(row.games) >= row.dead_ends && (row.games == "0") == (row.dead_ends == 0)),
                "the games do not agree with the dead ends");
    }
    if (games_ != total_games()) faults.emplace_back("the total of games is not the sum of the levels'");
    if (has_games_ && !problem.is_pattern) {
        // The games were counted forwards and the solutions backwards, so this is a real check on both.
        const Row& last = rows_.back();
        const Games to_one_peg(last.pegs == 1 ? last.games : "0");
        if (last.winning == last.reachable ? Games(solutions_) != to_one_peg : Games(solutions_) > to_one_peg) {
            faults.emplace_back("the solutions do not agree with the games that end with one peg");
        }
    }
    return faults;
}

std::vector<std::string> CensusTable::differences_from(const CensusTable& truth, bool is_complete) const {
    if (is_complete ? levels() != truth.levels() : levels() <= truth.levels()) return {"the number of levels is wrong"};
    std::vector<std::string> faults;
    const auto compare = [&](const std::string& what, const auto& stored, const auto& counted_again) {
        if (stored != counted_again)
            faults.push_back(fmt::format("{} is {}, but should be {}", what, stored, counted_again));
    };
    for (std::size_t level = 0; level < truth.levels(); ++level) {
        for (const CensusColumn& column : census_columns) {
            if (column.is_on_winning && !is_complete) continue;
            compare(fmt::format("level {}: {}", level, column.name), rows_[level].*column.value,
                    truth.rows_[level].*column.value);
        }
        compare(fmt::format("level {}: games", level), rows_[level].games, truth.rows_[level].games);
    }
    if (is_complete) compare("the number of solutions", solutions_, truth.solutions_);
    return faults;
}

}  // namespace patience::peg
