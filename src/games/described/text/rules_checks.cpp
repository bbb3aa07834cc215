// The part of `RulesReader` that refuses rules which contradict themselves.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/text.hpp"
#include "games/described/text/rule_keys.hpp"
#include "games/described/text/rules_reader.hpp"

namespace patience::described {

auto RulesReader::last_given(std::initializer_list<const char*> keys) const -> const GivenKey* {
    const auto last = std::find_if(given_.rbegin(), given_.rend(),
                                   [&](const GivenKey& key) { return std::ranges::count(keys, key.name) > 0; });
    return last == given_.rend() ? nullptr : &*last;
}

void RulesReader::require(bool holds, std::initializer_list<const char*> keys, const std::string& cause) const {
    if (holds) return;
    if (const GivenKey* key = last_given(keys)) key->field.refuse(cause);
    throw InputError(cause);
}

void RulesReader::check_cards() const {
    const Rules& rules = rules_;
    const int elsewhere = rules.cards() - rules.cards_in_piles();
    const std::initializer_list<const char*> counts{"decks", "ranks",   "piles",        "layout",
                                                    "stock", "reserve", "cells_filled", "foundations_start",
                                                    "goal",  "shape",   "row"};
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
    require(!has_sizes || dealt == rules.cards(), counts,
            fmt::format("this deals {} cards, but the deck has {}: give the rest to {}", dealt, rules.cards(),
                        rules.has_spread() ? "the shape or the stock" : "the piles, the stock or the reserve"));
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
    require(is_in_deck(rules.sinks.value_or(Rank::ace)), {"sinks", "ranks"},
            "the deck has no card of the rank that sinks");
    require(rules.row_length <= rules.cards(), {"row", "ranks"},
            fmt::format("the deck has only {} cards", rules.cards()));
    require(rules.build_step == 1 || rules.build_step < rules.ranks, {"build_step", "ranks"},
            "the deck has no ranks so far apart");
    require(std::gcd(rules.foundations_step, rules.ranks) == 1, {"foundations_step", "ranks"},
            fmt::format("steps of {} do not come to all of the {} ranks", rules.foundations_step, rules.ranks));
    require(rules.spaces != Spaces::kings || is_in_deck(Rank::king), {"spaces", "ranks"},
            "only Kings fill spaces, but the deck has none; say spaces = \"none\"");
}

/// A key that could have no effect is most likely a slip, unless it only came with a preset. Then it is dropped.
void RulesReader::settle_unused_keys() {
    const Rules& rules = rules_;
    const Json usual = json_of(Rules{});
    const auto only_if = [&](bool applies, std::initializer_list<const char*> names, const char* other,
                             const char* need) {
        for (const char* name : names) {
            const RuleKey& key = *std::ranges::find(rule_keys(), name, &RuleKey::name);
            if (applies || key.write(rules) == usual[name]) continue;
            require(last_given({name})->is_from_preset, {name, other},
                    fmt::format("{} = {} needs {}", name, key.write(rules).dump(), need));
            key.read(Field(Field::Kind::scalar, name, {},
                           usual[name].is_string() ? usual[name].get<std::string>() : usual[name].dump()),
                     rules_);
        }
    };
    const bool can_have_shape = rules.goal == Goal::pairs || rules.goal == Goal::hole;
    only_if(can_have_shape, {"shape"}, "goal", R"(goal = "pairs" or "hole")");
    require(rules.goal != Goal::pairs || rules.has_spread(), {"goal", "shape"}, R"(goal = "pairs" needs a shape)");
    const bool has_shape = rules.shape.size() > 0;
    const char* const family = has_shape ? "shape" : "goal";
    if (rules.has_spread()) {
        const GivenKey* piles = last_given({"piles"});
        require(rules.piles == 0 || piles == nullptr || piles->is_from_preset, {"piles", family},
                "this game has no piles");
        rules_.piles = 0;
    }
    const bool builds_piles = !rules.has_spread() && rules.goal != Goal::discards;
    only_if(!rules.has_spread(), {"layout", "sinks"}, family, "piles");
    only_if(builds_piles,
            {"decks", "build_step", "build_wraps", "move", "spaces", "refill", "cells", "cells_filled", "reserve",
             "redeal_packet", "deal_over_spaces"},
            family, "piles, and foundations or a hole");
    only_if(builds_piles || rules.goal == Goal::sequences, {"build", "build_by", "redeals"}, family,
            "piles that are built on, or rows with gaps");
    only_if(builds_piles || has_shape, {"face_down"}, family, "piles that are built on, or a shape");
    only_if(has_shape || !rules.has_spread(), {"stock"}, "goal", "piles or a shape");
    only_if(rules.goal == Goal::whole_suits, {"suits"}, "goal", R"(goal = "whole-suits")");
    only_if(rules.goal == Goal::pairs || rules.goal == Goal::one_pile, {"match"}, "goal",
            R"(goal = "pairs" or "one-pile")");
    only_if(rules.goal == Goal::pairs && rules.stock > 0, {"stock_top_plays"}, "goal",
            R"(goal = "pairs", and a stock)");
    only_if(has_shape && rules.stock > 0, {"leftovers"}, "stock", "a shape and a stock");
    only_if(rules.goal == Goal::discards && rules.stock > 0, {"must_discard"}, "goal",
            R"(goal = "discards", and a stock)");
    only_if(rules.goal == Goal::sequences, {"fixed_suits"}, "goal", R"(goal = "sequences")");
    only_if(rules.build == Build::up, {"fixed_suits"}, "build", R"(build = "up")");
    only_if(rules.goal == Goal::one_pile, {"row", "jumps_left", "jumps_right"}, "goal", R"(goal = "one-pile")");
    only_if(rules.redeals > 0, {"redeal_order"}, "redeals", "redeals");
    only_if(rules.build == Build::down || rules.build == Build::up || rules.build == Build::both,
            {"build_step", "build_wraps"}, "build", R"(build = "down", "up" or "both")");
    only_if(rules.goal == Goal::foundations,
            {"base", "foundations_build", "foundations_by", "foundations_step", "foundations_start", "take_back"},
            "goal", R"(goal = "foundations")");
    only_if(rules.goal == Goal::hole, {"hole_starts", "hole_wraps"}, "goal", R"(goal = "hole")");
    only_if(rules.stock > 0, {"stock_goes_to", "draw", "passes"}, "stock", "a stock");
    only_if(rules.deals_to == DealsTo::waste, {"draw", "passes"}, "stock_goes_to", "a stock that goes to the waste");
    only_if(rules.deals_to == DealsTo::piles, {"deal_over_spaces"}, "stock_goes_to", "a stock that goes to the piles");
    only_if(rules.reserve > 0, {"reserve_plays"}, "reserve", "a reserve");
    only_if(rules.reserve > 0 || rules.refill != Refill::reserve, {"refill"}, "reserve", "a reserve");
    only_if(rules.has_waste() || rules.refill != Refill::waste, {"refill"}, "stock", "a stock that goes to the waste");
    only_if(rules.build != Build::none, {"build_by"}, "build", "piles that are built on");
    only_if(rules.move != Movable::one_card && rules.move != Movable::any_cards, {"runs_by"}, "move", "runs that move");
    only_if(rules.move != Movable::one_card, {"runs_land_by"}, "move", "runs that move");
}

void RulesReader::check_goal() const {
    const Rules& rules = rules_;
    const bool needs_match = rules.goal == Goal::pairs || rules.goal == Goal::one_pile;
    require(!needs_match || rules.match != Match(), {"goal", "match"},
            R"(say which cards go together, as in match = 13 or match = ["same-suit", "same-rank"])");
    require(rules.goal != Goal::one_pile || !rules.jumps_left.empty() || !rules.jumps_right.empty(),
            {"goal", "jumps_left", "jumps_right"}, "say how far a pile can jump, as in jumps_left = [1, 3]");
    if (rules.stock > 0 && (rules.has_spread() || rules.goal == Goal::discards)) {
        const char* place = rules.goal == Goal::pairs ? "waste" : rules.goal == Goal::hole ? "hole" : "piles";
        require(json_of(rules)["stock_goes_to"] == place, {"stock_goes_to", "stock", "goal", "shape"},
                fmt::format(R"(this game needs stock_goes_to = "{}")", place));
    }
    constexpr int most_passes_with_pairs = 30;
    require(rules.goal != Goal::pairs || rules.passes <= most_passes_with_pairs, {"passes", "goal"},
            fmt::format(R"(a game of pairs has at most {} passes, or "unlimited")", most_passes_with_pairs));
    if (rules.goal == Goal::sequences) {
        require(rules.ranks >= 3, {"ranks", "goal"}, "rows with gaps need three ranks or more");
        require(rules.build == Build::up || rules.build == Build::down || rules.build == Build::both, {"build", "goal"},
                R"(rows with gaps need build = "up", "down" or "both")");
        require(rules.redeals == 0 || rules.shuffles_redeals(), {"redeals", "redeal_order", "goal"},
                R"(rows with gaps need redeal_order = "shuffled")");
    }
    for (const Suiting suiting : {rules.build_by, rules.runs_by, rules.runs_land_by}) {
        require(rules.suits == suit_count || rules.resolved(suiting) == Suiting::any_suit ||
                    rules.resolved(suiting) == Suiting::same_suit,
                {"suits", "build_by", "runs_by", "runs_land_by"},
                R"(with fewer than four suits, cards are built by "any-suit" or "same-suit")");
    }
}

Rules RulesReader::rules() {
    settle_unused_keys();
    check_goal();
    check_cards();
    require(!rules_.shuffles_redeals() || rules_.redeals != Rules::endless, {"redeals", "redeal_order"},
            "shuffled redeals need a limit, as no search could finish without one");
    require(rules_.goal == Goal::hole || rules_.deals_to != DealsTo::hole, {"stock_goes_to", "goal"},
            R"(stock_goes_to = "hole" needs goal = "hole")");
    require(rules_.piles > 0 || rules_.deals_to != DealsTo::piles, {"stock_goes_to", "piles"},
            R"(stock_goes_to = "piles" needs some piles)");
    require(rules_.redeals == 0 || !rules_.hides_cards(), {"redeals", "face_down"},
            fmt::format("redeals = {} needs every card to be face up", json_of(rules_)["redeals"].dump()));
    require(!rules_.take_back || rules_.foundations_by == Suiting::same_suit, {"take_back", "foundations_by"},
            R"(take_back = true needs foundations_by = "same-suit")");
    return rules_;
}

}  // namespace patience::described
