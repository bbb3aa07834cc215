#include "games/described/text/solvitaire_rules.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "games/described/rules/rules.hpp"
#include "job/json_input.hpp"

namespace patience::described {

namespace {

/// Its keys, with "/" between a table and a member, and their defaults.
const std::map<std::string, std::string> defaults{
    {"max rank", "13"},
    {"two decks", "false"},
    {"tableau piles/count", "8"},
    {"tableau piles/build policy", "any-suit"},
    {"tableau piles/spaces policy", "any"},
    {"tableau piles/diagonal deal", "false"},
    {"tableau piles/move built group", "no"},
    {"tableau piles/move built group policy", "same-as-build"},
    {"tableau piles/face up cards", "all"},
    {"foundations/present", "true"},
    {"foundations/initial cards", "none"},
    {"foundations/base card", "A"},
    {"foundations/removable", "false"},
    {"foundations/only complete pile moves", "false"},
    {"hole/present", "false"},
    {"hole/base card", "AS"},
    {"hole/build loops", "true"},
    {"cells/count", "0"},
    {"cells/pre-filled", "0"},
    {"stock/size", "0"},
    {"stock/deal type", "waste"},
    {"stock/deal count", "1"},
    {"stock/redeal", "false"},
    {"reserve/size", "0"},
    {"reserve/stacked", "false"},
    {"accordion/size", "0"},
    {"accordion/moves", ""},
    {"accordion/build policies", ""},
    {"sequences/count", "0"},
    {"sequences/direction", "L"},
    {"sequences/build policy", "same-suit"},
    {"sequences/fixed suit", "false"},
};

class Translator {
public:
    Translator(const Document& document, const Json& object) : document_(document) {
        for (const auto& [name, value] : defaults)
            fields_[name] = Field(Field::Kind::scalar, name, {document.origin}, value);
        for (const auto& [name, value] : object.items()) {
            const std::size_t at = find_key(name, 0);
            if (!value.is_object()) take(name, value, at);
            for (const auto& [member, inner] : value.is_object() ? value.items() : no_members_.items())
                take(fmt::format("{}/{}", name, member), inner, find_key(member, at));
        }
    }

    Job job() {
        copy_number("ranks", "max rank", 1, rank_count);
        set_if("two decks", "decks", "2");
        if (fields_["accordion/size"].integer() > 0 || fields_["sequences/count"].integer() > 0) {
            translate_rows();
            return job_;
        }
        translate_goal();
        translate_other_cards();
        translate_building();
        translate_spaces();
        return job_;
    }

private:
    /// The parser keeps no positions, so a key is looked for in the text.
    std::size_t find_key(const std::string& name, std::size_t from) const {
        const std::size_t at = document_.text.find('"' + name + '"', from);
        return at == std::string::npos ? from : at;
    }

    void take(const std::string& name, const Json& value, std::size_t at) {
        const std::string_view before = std::string_view(document_.text).substr(0, at);
        const Place place{document_.origin, 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'))};
        if (!defaults.contains(name)) {
            std::vector<std::string> known;
            known.reserve(defaults.size());
            for (const auto& entry : defaults) known.push_back(entry.first);
            throw InputError(place, fmt::format("unknown key {}{}", in_quotes(name), suggestion(name, known)));
        }
        fields_[name] =
            Field(Field::Kind::scalar, name, place, value.is_string() ? value.get<std::string>() : value.dump());
    }

    void set(const char* key, const std::string& value, const char* from) {
        // Solvitaire's defaults are ours, and have no line to blame.
        if (fields_[from].place().line > 0) job_.set(key, value, fields_[from].place());
    }

    bool set_if(const char* from, const char* key, const char* value) {
        if (fields_[from].boolean()) set(key, value, from);
        return fields_[from].boolean();
    }

    std::uint64_t copy_number(const char* key, const char* from, int lowest, int highest) {
        set(key, std::to_string(fields_[from].integer(lowest, highest)), from);
        return fields_[from].integer();
    }

    /// `words` pairs Solvitaire's with ours.
    std::string word_for(const char* from, const std::map<std::string, std::string>& words) {
        std::vector<std::string> theirs;
        theirs.reserve(words.size());
        for (const auto& entry : words) theirs.push_back(entry.first);
        return words.at(theirs[fields_[from].choice(theirs)]);
    }

    void translate_rows() {
        const bool is_gaps = fields_["sequences/count"].integer() > 0;
        const char* const cause = is_gaps ? "sequences/count" : "accordion/size";
        const auto has = [&](const char* count) { return fields_[count].integer() > 0; };
        if (fields_["foundations/present"].boolean() || fields_["hole/present"].boolean() ||
            (is_gaps && has("accordion/size")) ||
            std::ranges::any_of(std::array{"tableau piles/count", "cells/count", "stock/size", "reserve/size"}, has))
            fields_[cause].refuse(
                "this goal goes with no other, and with no foundations, tableau piles, cells, stock or reserve");
        set("goal", is_gaps ? "sequences" : "one-pile", cause);
        is_gaps ? translate_gaps() : translate_accordion();
    }

    void translate_gaps() {
        fields_["sequences/count"].integer(suit_count, suit_count);
        // Its defaults for these two are not ours.
        const auto translate = [&](const char* key, const char* from, const std::map<std::string, std::string>& words) {
            set(key, word_for(from, words), fields_[from].place().line > 0 ? from : "sequences/count");
        };
        translate("build", "sequences/direction", {{"l", "up"}, {"r", "down"}, {"lr", "both"}});
        translate("build_by", "sequences/build policy",
                  {{"any-suit", "any-suit"}, {"red-black", "alternate-colours"}, {"same-suit", "same-suit"}});
        set_if("sequences/fixed suit", "fixed_suits", "true");
    }

    void translate_accordion() {
        copy_number("row", "accordion/size", 2, deck_size);
        constexpr std::string_view of_lists = "[], \"";
        std::map<char, std::string> jumps;
        const std::string moves = to_lower(fields_["accordion/moves"].text());
        for (const std::string_view move : split_words(moves, of_lists)) {
            if (move.front() != 'l' && move.front() != 'r')
                fields_["accordion/moves"].refuse(in_quotes(move) + " is not a move such as L1 or R3");
            jumps[move.front()] += fmt::format("{} ", move.substr(1));
        }
        for (const auto& [side, distances] : jumps)
            set(side == 'l' ? "jumps_left" : "jumps_right", distances, "accordion/moves");
        std::string tests;
        const std::string policies = fields_["accordion/build policies"].text();
        for (const std::string_view policy : split_words(policies, of_lists))
            tests += fmt::format("{} ", policy == "red-black" ? "alternate-colours" : policy);
        set("match", tests, "accordion/build policies");
    }

    void translate_goal() {
        const bool has_hole = set_if("hole/present", "goal", "hole");
        if (has_hole == fields_["foundations/present"].boolean())
            fields_[has_hole ? "hole/present" : "foundations/present"].refuse(
                "a game needs either foundations or a hole, and not both");
        if (has_hole) {
            set("hole_starts", fields_["hole/base card"].text(), "hole/base card");
            return set("hole_wraps", fields_["hole/build loops"].text(), "hole/build loops");
        }
        set_if("foundations/only complete pile moves", "goal", "whole-suits");
        set_if("foundations/removable", "take_back", "true");
        set("base", fields_["foundations/base card"].text(), "foundations/base card");
        set("foundations_start",
            word_for("foundations/initial cards", {{"none", "empty"}, {"one", "one-card"}, {"all", "all-bases"}}),
            "foundations/initial cards");
    }

    void translate_other_cards() {
        copy_number("piles", "tableau piles/count", 0, most_piles);
        set_if("tableau piles/diagonal deal", "layout", "triangle");
        set("face_down", word_for("tableau piles/face up cards", {{"all", "none"}, {"top", "all-but-top"}}),
            "tableau piles/face up cards");
        copy_number("cells", "cells/count", 0, most_cells);
        copy_number("cells_filled", "cells/pre-filled", 0, most_cells);
        has_reserve_ = copy_number("reserve", "reserve/size", 0, most_cards) > 0;
        if (has_reserve_) set_if("reserve/stacked", "reserve_plays", "top-card");
        const std::string target =
            word_for("stock/deal type", {{"waste", "waste"}, {"tableau-piles", "piles"}, {"hole", "hole"}});
        if (copy_number("stock", "stock/size", 0, most_cards) == 0) return;
        set("stock_goes_to", target, "stock/deal type");
        has_waste_ = target == "waste";
        if (!has_waste_) return;
        copy_number("draw", "stock/deal count", 1, most_cards);
        set_if("stock/redeal", "passes", "unlimited");
    }

    void translate_building() {
        constexpr const char* policy = "tableau piles/build policy";
        constexpr const char* groups = "tableau piles/move built group";
        constexpr const char* group_policy = "tableau piles/move built group policy";
        std::map<std::string, std::string> suitings{{"any-suit", "any-suit"},
                                                    {"red-black", "alternate-colours"},
                                                    {"same-suit", "same-suit"},
                                                    {"no-build", "none"}};
        const std::string build_by = word_for(policy, suitings);
        // The last of these is a hint for pruning: the game is the one with "yes".
        const std::string move = word_for(groups, {{"no", "one-card"},
                                                   {"yes", "runs"},
                                                   {"whole-pile", "whole-piles"},
                                                   {"maximal-group", "whole-runs"},
                                                   {"partial-if-card-above-buildable", "runs"}});
        suitings["no-build"] = "any-suit";
        suitings["same-as-build"] = "as-built";
        const std::string runs_by = word_for(group_policy, suitings);
        builds_ = build_by != "none";
        if (!builds_) return set("build", "none", policy);
        set("build_by", build_by, policy);
        set("move", move, groups);
        if (move == "one-card") return;
        set("runs_by", runs_by, group_policy);
        // In the Spider family, as people play it, a run lands wherever its first card would.
        if (!fields_["foundations/only complete pile moves"].boolean()) set("runs_land_by", runs_by, group_policy);
    }

    void translate_spaces() {
        constexpr const char* policy = "tableau piles/spaces policy";
        std::string spaces = word_for(policy, {{"any", "any-card"},
                                               {"no-build", "none"},
                                               {"kings", "kings"},
                                               {"auto-reserve-then-any", "any-card"},
                                               {"auto-reserve-then-waste", "waste-first"},
                                               {"auto-waste-then-stock", "one-card"}});
        if (has_reserve_ && to_lower(fields_[policy].text()).find("reserve") != std::string::npos)
            set("refill", "reserve", policy);
        if (has_waste_ && spaces == "one-card") set("refill", "waste", policy);
        if (!builds_ || (spaces == "kings" && fields_["max rank"].integer() < rank_count)) spaces = "none";
        set("spaces", spaces, builds_ ? policy : "tableau piles/build policy");
    }

    const Document& document_;
    const Json no_members_ = Json::object();
    std::map<std::string, Field> fields_;
    Job job_;
    bool has_reserve_ = false;
    bool has_waste_ = false;
    bool builds_ = true;
};

}  // namespace

Job solvitaire_rules(const Document& document) {
    const std::vector<Document::Line> lines = document.lines();
    const std::size_t start = start_of_json(lines);
    for (const Document::Line& title : std::span(lines).first(start))
        document.remarks.pass_over(title.place, title.text);
    std::optional<Job> job;
    read_json_objects(std::span(lines).subspan(start), [&](const Json& object, const Place& place) {
        if (job) throw InputError(place, "a second set of rules starts here; give one at a time");
        job = Translator(document, object).job();
    });
    return job.value_or(Job());
}

}  // namespace patience::described
