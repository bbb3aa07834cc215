#include "games/four_kings/text/printout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "games/four_kings/text/keys.hpp"
#include "games/four_kings/text/notation.hpp"
#include "games/four_kings/text/setup.hpp"

namespace patience::four_kings {
namespace {

using LinesLeft = std::span<const Document::Line>;

/// What follows the word that the next line starts with, which is then taken.
std::optional<std::string> take_row(LinesLeft& lines, const std::string& name) {
    if (lines.empty()) return std::nullopt;
    const std::string_view text = lines.front().text;
    const std::size_t end = std::min(text.find_first_of(" \t:"), text.size());
    if (to_lower(text.substr(0, end)) != to_lower(name)) return std::nullopt;
    lines = lines.subspan(1);
    return std::string(trim(text.substr(std::min(end + 1, text.size()))));
}

/// "G1   4   needs 5 6 7 8 9 T J Q K". The cards that it needs must be those that follow its top card.
std::string take_goal(LinesLeft& lines, Goal goal, const Place& table) {
    const Place place = lines.empty() ? table : lines.front().place;
    const std::string row = take_row(lines, to_text(goal)).value_or("");
    const std::vector<std::string_view> words = split_words(row);
    if (words.empty())
        throw InputError(place, fmt::format("the table has no row for {} with its top card, or -", to_text(goal)));
    if (words.size() > 2 && words[1] == "needs") {
        reading_at(place, [&] {
            const int height = words[0] == "-" ? 0 : height_wanting(goal, parse_rank(words[0])) + 1;
            if (height + std::ssize(words) - 2 == rank_count) return;
            throw InputError(fmt::format(
                "the cards that {} needs do not follow its top card; correct them, or leave them out", to_text(goal)));
        });
    }
    return std::string(words[0]);
}

/// "a turned Nine goes to W1" or "the Queen (number 2 from the top) in W1 goes to G1", as a TOML table. The topmost
/// Queen has no number.
std::string stipulation_in(std::string_view sentence) {
    const std::vector<std::string_view> words = split_words(sentence, " .");
    for (int value = 1; value <= rank_count; ++value) {
        const Rank rank = rank_of_value(value);
        if (words.size() == 6 && words[1] == "turned" && words[2] == name_of(rank))
            return fmt::format(R"({{turned = "{}", goes_to = "{}"}})", to_text(rank), words[5]);
        if (words.size() == 7 && words[1] == name_of(rank))
            return fmt::format(R"({{card = "{}:{}", goes_to = "{}"}})", words[3], to_text(rank), words[6]);
        if (words.size() == 12 && words[1] == name_of(rank) && words[2] == "(number")
            return fmt::format(R"({{card = "{}:{}:{}", goes_to = "{}"}})", words[8], to_text(rank), words[3],
                               words[11]);
    }
    throw InputError(in_quotes(sentence) + " is not a stipulation");
}

/// The lines round the table: those that bear on the position are obeyed.
void read_surroundings(Job& job, const Document& file, LinesLeft lines) {
    std::vector<std::string> stipulations;
    for (const auto& [place, text] : lines) {
        if (text.starts_with("Stipulated:")) {
            for (const std::string_view sentence : split(text.substr(text.find(':') + 1), ';'))
                stipulations.push_back(reading_at(place, [&] { return stipulation_in(sentence); }));
            job.set(keys().stipulate.name, fmt::format("[{}]", fmt::join(stipulations, ", ")), {file.origin});
        }
        const bool is_seeded = text.starts_with("Calculation with ");
        if ((is_seeded || text.starts_with("Four Kings with ")) && is_seeded != read_rules(job).seeded)
            throw InputError(place, fmt::format("this table is of another game: give --game {}",
                                                is_seeded ? "calculation" : "four-kings"));
    }
}

}  // namespace

void read_printout(Job& job, std::optional<Document>& file) {
    if (!file) return;
    const std::vector<Document::Line> all = file->lines();
    const auto starts_table = [](const Document::Line& line) {
        LinesLeft one(&line, 1);
        return take_row(one, to_text(all_goals[0])).has_value();
    };
    const auto first = std::ranges::find_if(all, starts_table);
    if (first == all.end()) return;
    const Place place = first->place;
    for (const KeyEntry* key : std::initializer_list<const KeyEntry*>{&keys().goals, &keys().work, &deal_keys().seed}) {
        if (const Field* field = key->field(job)) field->refuse("there is also a table in " + file->origin);
    }
    const bool is_one_solution = std::any_of(first, all.end(), [](const auto& line) {
        return line.text.starts_with("Won in ") || line.text.starts_with("Review: ");
    });
    if (const auto tables = std::ranges::count_if(all, starts_table); tables > 1 && !is_one_solution)
        throw InputError(place, fmt::format("the file holds {} tables; keep only one", tables));

    LinesLeft rest(first, all.end());
    std::vector<std::string> tops;
    tops.reserve(goal_count);
    for (const Goal goal : all_goals) tops.push_back(take_goal(rest, goal, place));
    job.set(keys().goals.name, fmt::format("{}", fmt::join(tops, " ")), place);
    std::vector<std::string> piles;
    while (const auto pile = take_row(rest, fmt::format("W{}", piles.size() + 1))) piles.push_back(*pile);
    job.set(keys().work.name, fmt::format("{}", fmt::join(piles, " / ")), place);
    if (keys().work_piles.field(job) == nullptr) job.set(keys().work_piles.name, std::to_string(piles.size()), place);
    for (const auto& [name, key] : {std::pair{"Stock", &keys().stock}, std::pair{"Residue", &keys().residue}}) {
        const Place here = rest.empty() ? place : rest.front().place;
        const auto cards = take_row(rest, name);
        if (cards && key->field(job) == nullptr) job.set(key->name, *cards, here);
    }

    read_surroundings(job, *file, all);
    for (const Document::Line& line : LinesLeft(all.begin(), first)) {
        if (!line.text.starts_with("Stipulated:")) file->remarks.pass_over(line.place, line.text);
    }
    if (!rest.empty())
        file->remarks.add(rest.front().place, "passed over what follows the table, but for any stipulations");
    file.reset();
}

}  // namespace patience::four_kings
