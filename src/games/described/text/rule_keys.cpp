#include "games/described/text/rule_keys.hpp"

#include <array>
#include <set>

#include "core/text.hpp"
#include "games/described/text/shape_text.hpp"
#include "job/keys.hpp"

namespace patience::described {

namespace {

template <typename Value>
RuleKey key(const char* name, Value Rules::*member, KeyType<Value> type) {
    return {name, [=](const Field& field, Rules& rules) { rules.*member = type.read(field); },
            [=](const Rules& rules) { return type.write(rules.*member); }};
}

RuleKey optional(RuleKey key) {
    key.is_optional = true;
    return key;
}

bool says(const Field& field, std::string_view word) {
    return to_lower(trim(field.text())) == word;
}

std::vector<int> number_for_each_pile(const Field& field) {
    std::vector<int> numbers;
    for (const Field& word : field.words()) numbers.push_back(static_cast<int>(word.integer(0, most_cards)));
    return numbers;
}

bool is_numbers(const Field& field) {
    return is_digits(trim(field.text()).substr(0, 1));
}

KeyType<bool> either(const char* no, const char* yes) {
    return one_of<bool>({no, yes});
}

constexpr std::array suiting_names{"any-suit",  "alternate-colours", "same-colour",
                                   "same-suit", "other-suit",        "as-built"};

KeyType<Suiting> suiting(Suiting last) {
    KeyType<Suiting> type =
        one_of<Suiting>({suiting_names.begin(), suiting_names.begin() + static_cast<int>(last) + 1});
    type.read = [read = type.read](const Field& field) {
        return says(field, "alternate-colors") ? Suiting::alternate_colours
               : says(field, "same-color")     ? Suiting::same_colour
                                               : read(field);
    };
    return type;
}

/// `word` stands for no value.
template <typename Value>
KeyType<std::optional<Value>> or_word(Value (*parse)(std::string_view), const char* word) {
    return {
        [=](const Field& field) { return says(field, word) ? std::nullopt : std::optional(field.parse_with(parse)); },
        [=](const std::optional<Value>& value) { return value ? to_text(*value) : word; }};
}

KeyType<int> number_or_word(int lowest, int highest, const char* word, int of_word) {
    return {[=](const Field& field) {
                if (is_numbers(field)) return static_cast<int>(field.integer(lowest, highest));
                field.choice({word});
                return of_word;
            },
            [=](int count) { return count == of_word ? Json(word) : Json(count); }};
}

KeyType<int> suits() {
    return {[](const Field& field) {
                if (field.integer(1, suit_count) == 3) field.refuse("a pack has 1, 2 or 4 suits");
                return static_cast<int>(field.integer());
            },
            [](int count) { return count; }};
}

KeyType<std::vector<int>> distances() {
    return {[](const Field& field) {
                std::set<int> all;
                for (const Field& word : says(field, "none") ? std::vector<Field>() : field.words())
                    all.insert(static_cast<int>(word.integer(1, deck_size - 1)));
                return std::vector(all.begin(), all.end());
            },
            [](const std::vector<int>& all) { return all.empty() ? Json("none") : Json(all); }};
}

Match read_match(const Field& field) {
    Match match;
    std::set<Suiting> suitings;
    for (const Field& word : says(field, "none") ? std::vector<Field>() : field.words()) {
        if (is_numbers(word) && match.total != 0) field.refuse("give one total at most");
        if (is_numbers(word)) {
            match.total = static_cast<int>(word.integer(2, 2 * rank_count));
        } else if (edit_distance(to_lower(word.text()), "same-rank") <= 2) {
            match.same_rank = word.choice({"same-rank"}) == 0;
        } else {
            suitings.insert(suiting(Suiting::other_suit).read(word));
        }
    }
    match.suits.assign(suitings.begin(), suitings.end());
    return match;
}

Json write_match(const Match& match) {
    Json tests = Json::array();
    for (const Suiting test : match.suits) tests.push_back(suiting_names[static_cast<int>(test)]);
    if (match.same_rank) tests.push_back("same-rank");
    if (match.total != 0) tests.push_back(std::to_string(match.total));
    if (tests.size() > 1) return tests;
    return tests.empty() ? Json("none") : match.total != 0 ? Json(match.total) : tests.front();
}

RuleKey layout() {
    const KeyType<Layout> named = one_of<Layout>({"rows", "triangle", "fans"});
    return {"layout",
            [=](const Field& field, Rules& rules) {
                rules.pile_sizes = is_numbers(field) ? number_for_each_pile(field) : std::vector<int>();
                rules.layout = is_numbers(field) ? Layout::rows : named.read(field);
            },
            [=](const Rules& rules) {
                return rules.pile_sizes.empty() ? named.write(rules.layout) : Json(rules.pile_sizes);
            }};
}

RuleKey face_down() {
    const KeyType<bool> named = either("none", "all-but-top");
    return {"face_down",
            [=](const Field& field, Rules& rules) {
                rules.face_down = is_numbers(field) ? number_for_each_pile(field) : std::vector<int>();
                rules.hides_all_but_top = !is_numbers(field) && named.read(field);
            },
            [=](const Rules& rules) {
                return rules.face_down.empty() ? named.write(rules.hides_all_but_top) : Json(rules.face_down);
            }};
}

}  // namespace

const std::vector<RuleKey>& rule_keys() {
    constexpr int most_redeals = 9;
    constexpr int most_passes = 99;
    static const std::vector<RuleKey> keys{
        key("decks", &Rules::decks, whole_number(1, 2)),
        optional(key("suits", &Rules::suits, suits())),
        key("ranks", &Rules::ranks, whole_number(1, rank_count)),
        key("goal", &Rules::goal,
            one_of<Goal>({"foundations", "whole-suits", "hole", "pairs", "discards", "sequences", "one-pile"})),
        key("piles", &Rules::piles, whole_number(0, most_piles)),
        layout(),
        face_down(),
        key("build", &Rules::build, one_of<Build>({"down", "up", "both", "none", "same-rank", "any-rank"})),
        key("build_by", &Rules::build_by, suiting(Suiting::other_suit)),
        optional(key("build_step", &Rules::build_step, whole_number(1, rank_count - 1))),
        optional(key("build_wraps", &Rules::build_wraps, yes_or_no())),
        key("move", &Rules::move,
            one_of<Movable>({"one-card", "runs", "whole-runs", "whole-piles", "any-cards", "top-or-whole-pile"})),
        key("runs_by", &Rules::runs_by, suiting(Suiting::as_built)),
        key("runs_land_by", &Rules::runs_land_by, suiting(Suiting::as_built)),
        key("spaces", &Rules::spaces, one_of<Spaces>({"any-card", "one-card", "kings", "none", "waste-first"})),
        key("refill", &Rules::refill, one_of<Refill>({"none", "reserve", "waste"})),
        optional(key("sinks", &Rules::sinks, or_word(parse_rank, "none"))),
        key("base", &Rules::base, or_word(parse_rank, "random")),
        key("foundations_build", &Rules::foundations_go_down, either("up", "down")),
        optional(key("foundations_by", &Rules::foundations_by, suiting(Suiting::same_suit))),
        optional(key("foundations_step", &Rules::foundations_step, whole_number(1, rank_count - 1))),
        key("foundations_start", &Rules::first_cards, one_of<FirstCards>({"empty", "one-card", "all-bases"})),
        key("take_back", &Rules::take_back, yes_or_no()),
        key("hole_starts", &Rules::hole_card, or_word(parse_card, "random")),
        key("hole_wraps", &Rules::hole_wraps, yes_or_no()),
        key("cells", &Rules::cells, whole_number(0, most_cells)),
        key("cells_filled", &Rules::cells_filled, whole_number(0, most_cells)),
        key("reserve", &Rules::reserve, whole_number(0, most_cards)),
        key("reserve_plays", &Rules::reserve_is_stacked, either("any-card", "top-card")),
        key("stock", &Rules::stock, whole_number(0, most_cards)),
        key("stock_goes_to", &Rules::deals_to, one_of<DealsTo>({"waste", "piles", "hole"})),
        key("draw", &Rules::draw, whole_number(1, most_cards)),
        key("passes", &Rules::passes, number_or_word(1, most_passes, "unlimited", Rules::unlimited)),
        key("deal_over_spaces", &Rules::deals_over_spaces, yes_or_no()),
        key("redeals", &Rules::redeals, number_or_word(0, most_redeals, "unlimited", Rules::endless)),
        key("redeal_packet", &Rules::redeal_packet, whole_number(1, most_cards)),
        optional(
            key("redeal_order", &Rules::redeal_order, one_of<RedealOrder>({"buried-first", "top-first", "shuffled"}))),
        optional(key("shape", &Rules::shape, KeyType<Shape>{read_shape, picture_of})),
        optional(key("match", &Rules::match, KeyType<Match>{read_match, write_match})),
        optional(key("stock_top_plays", &Rules::stock_top_plays, yes_or_no())),
        optional(key("leftovers", &Rules::allows_leftovers, yes_or_no())),
        optional(key("must_discard", &Rules::must_discard, yes_or_no())),
        optional(key("fixed_suits", &Rules::has_fixed_suits, yes_or_no())),
        optional(key("row", &Rules::row_length, number_or_word(2, deck_size, "all", 0))),
        optional(key("jumps_left", &Rules::jumps_left, distances())),
        optional(key("jumps_right", &Rules::jumps_right, distances())),
    };
    return keys;
}

Json json_of(const Rules& rules) {
    Json json;
    for (const RuleKey& entry : rule_keys()) json[entry.name] = entry.write(rules);
    return json;
}

}  // namespace patience::described
