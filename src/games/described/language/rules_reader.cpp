#include "games/described/language/rules_reader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "games/described/language/presets.hpp"
#include "games/described/language/rule_keys.hpp"
#include "games/described/language/solvitaire_rules.hpp"
#include "job/json_input.hpp"

namespace patience::described {

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) names.emplace_back(preset.name);
    std::ranges::sort(names);
    return names;
}

void RulesReader::add_preset(const std::string& name) {
    add_file({"rules/" + name + ".toml", std::string(std::ranges::find(presets(), name, &Preset::name)->text)});
}

void RulesReader::add_file(const Document& document) {
    const std::vector<Document::Line> lines = document.lines();
    if (lines.empty()) throw InputError({document.origin}, "it holds no rules");
    if (lines.front().text.starts_with('{') ||
        (start_of_json(lines) < lines.size() && document.text.find('=') == std::string::npos))
        return add_keys(solvitaire_rules(document), "");

    Document with_keys = document;
    std::vector<std::string> names{"like", "shuffle"};
    for (const RuleKey& key : rule_keys()) names.push_back(key.name);
    with_keys.remarks.job_keys.clear();
    for (const std::string& name : names) with_keys.remarks.job_keys.push_back("rules." + name);
    const Job file(with_keys);
    file.check_keys(names);
    if (const Field* like = file.find("like")) add_preset(preset_names()[like->choice(preset_names())]);
    if (const Field* shuffle = file.find("shuffle")) shuffle_ = static_cast<Shuffle>(shuffle->choice(shuffle_names()));
    add_keys(file, "");
}

void RulesReader::add_keys(const Job& job, const std::string& prefix) {
    const auto first = std::ssize(given_);
    for (const RuleKey& key : rule_keys()) {
        const Field* field = job.find(prefix + key.name);
        if (field == nullptr) continue;
        key.read(*field, rules_);
        given_.emplace_back(key.name, *field);
    }
    // Those from flags have no line, and come after those of the file.
    std::stable_sort(given_.begin() + first, given_.end(), [](const auto& one, const auto& other) {
        return one.second.place().line - 1 < other.second.place().line - 1;
    });
}

void RulesReader::require(bool holds, std::initializer_list<const char*> keys, const std::string& cause) const {
    if (holds) return;
    for (std::size_t left = given_.size(); left > 0; --left) {
        const auto& [name, field] = given_[left - 1];
        if (std::ranges::count(keys, name) > 0) field.refuse(cause);
    }
    throw InputError(cause);
}

void RulesReader::check_cards() const {
    const Rules& rules = rules_;
    const int elsewhere = rules.cards() - rules.cards_in_piles();
    const std::initializer_list<const char*> counts{
        "decks", "ranks", "piles", "layout", "stock", "reserve", "cells_filled", "foundations_start", "goal"};
    require(rules.cells_filled <= rules.cells, {"cells", "cells_filled"},
            fmt::format("{} cells are to be filled, but there are only {}", rules.cells_filled, rules.cells));
    for (const auto& [name, list] : {std::pair{"layout", rules.pile_sizes}, std::pair{"face_down", rules.face_down}}) {
        require(list.empty() || std::ssize(list) == rules.piles, {name, "piles"},
                fmt::format("there are {}, but {} has {}", counted(rules.piles, "pile"), name,
                            counted(list.size(), "number")));
    }
    const bool has_sizes = !rules.pile_sizes.empty() || rules.piles == 0;
    const int dealt = elsewhere + std::accumulate(rules.pile_sizes.begin(), rules.pile_sizes.end(), 0);
    require(dealt <= rules.cards(), counts,
            fmt::format("this deals {} cards, but the deck has only {}", dealt, rules.cards()));
    require(
        !has_sizes || dealt == rules.cards(), counts,
        fmt::format("this deals {} cards, but the deck has {}: give the rest to the piles, the stock or the reserve",
                    dealt, rules.cards()));
    const std::vector<int> sizes = rules.dealt_sizes();
    for (std::size_t pile = 0; pile < rules.face_down.size(); ++pile) {
        require(
            rules.face_down[pile] < std::max(sizes[pile], 1), {"face_down", "layout", "stock"},
            fmt::format("pile {} gets {}, and its top card must be face up", pile + 1, counted(sizes[pile], "card")));
    }
    const auto is_in_deck = [&](Rank rank) { return value_of(rank) <= rules.ranks; };
    require(is_in_deck(rules.base.value_or(Rank::ace)), {"base", "ranks"}, "the deck has no card of the base's rank");
    require(is_in_deck(rules.hole_card.value_or(Card()).rank()), {"hole_starts", "ranks"},
            "the deck lacks the card that starts the hole");
    require(rules.spaces != Spaces::kings || is_in_deck(Rank::king), {"spaces", "ranks"},
            "only Kings fill spaces, but the deck has none; say spaces = \"none\"");
}

/// A key that could have no effect is most likely a slip.
void RulesReader::check_unused_keys() const {
    const Rules& rules = rules_;
    const Json values = json_of(rules);
    const Json usual = json_of(Rules{});
    const auto only_if = [&](bool applies, std::initializer_list<const char*> names, const char* other,
                             const char* need) {
        for (const char* name : names) {
            require(applies || values[name] == usual[name], {name, other},
                    fmt::format("{} = {} needs {}", name, values[name].dump(), need));
        }
    };
    only_if(rules.goal == Goal::foundations, {"base", "foundations_build", "foundations_start", "take_back"}, "goal",
            R"(goal = "foundations")");
    only_if(rules.goal == Goal::hole, {"hole_starts", "hole_wraps"}, "goal", R"(goal = "hole")");
    only_if(rules.goal == Goal::hole || rules.deals_to != DealsTo::hole, {"stock_goes_to"}, "goal", R"(goal = "hole")");
    only_if(rules.stock > 0, {"stock_goes_to", "draw", "passes"}, "stock", "a stock");
    only_if(rules.deals_to == DealsTo::waste, {"draw", "passes"}, "stock_goes_to", "a stock that goes to the waste");
    only_if(rules.deals_to == DealsTo::piles, {"deal_over_spaces"}, "stock_goes_to", "a stock that goes to the piles");
    only_if(rules.piles > 0 || rules.deals_to != DealsTo::piles, {"stock_goes_to"}, "piles", "some piles");
    only_if(rules.reserve > 0, {"reserve_plays"}, "reserve", "a reserve");
    only_if(rules.reserve > 0 || rules.refill != Refill::reserve, {"refill"}, "reserve", "a reserve");
    only_if(rules.has_waste() || rules.refill != Refill::waste, {"refill"}, "stock", "a stock that goes to the waste");
    only_if(rules.build != Build::none, {"build_by"}, "build", "piles that are built on");
    only_if(rules.move != Movable::one_card && rules.move != Movable::any_cards, {"runs_by"}, "move", "runs that move");
    only_if(rules.move != Movable::one_card, {"runs_land_by"}, "move", "runs that move");

    only_if(!rules.hides_cards(), {"redeals"}, "face_down", "every card to be face up");
}

Rules RulesReader::rules() const {
    check_cards();
    check_unused_keys();
    return rules_;
}

}  // namespace patience::described
