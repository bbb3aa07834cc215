#pragma once

#include "core/numbers.hpp"
#include "games/four_kings/text/notation.hpp"
#include "games/learning/text/player_choice.hpp"
#include "job/keys.hpp"
#include "work/deal_units.hpp"

namespace patience::four_kings {

struct Keys : KeyTable {
    static constexpr std::uint64_t most_listed_orderings = 1'000'000;

    Keys() : KeyTable{&common_keys(), &deal_keys()} { include(learning::player_keys()); }

    Key<int> work_piles{
        this, "rules.work_piles", whole_number(1, most_work_piles),
        with_flag("--work-piles", "the number of work piles, from 1 to 12; weights are trained for 2, 3 or 4")
            .also_in("train")};
    Key<bool> seeded{this, "rules.seeded", yes_or_no()};
    Key<bool> hold_turned_card{this, "rules.hold_turned_card", yes_or_no()};

    Key<Json> goals{this, "position.goals", in_context(),
                    with_flag("--goals", R"(each goal's top card, with - for an empty one: "4 8 9 8")")
                        .such_as(R"(["4", "8", "9", "8"])")};
    Key<Json> work{this, "position.work", in_context(),
                   with_flag("--work", "a work pile from its buried card; repeat the flag, or put / between the piles")
                       .repeatable()
                       .such_as(R"(["K K Q", "J T 7", "-"])")};
    Key<std::vector<Rank>> residue{
        this, "position.residue", ranks(),
        with_flag("--residue", "the cards still to come, in any order, as a check on the position")};
    Key<std::vector<Rank>> stock{
        this, "position.stock", ranks(),
        with_flag("--stock", "the cards still to come, the next one first").in({"solve", "play"})};
    Key<std::vector<Move>> play{this, "position.play", parsed<std::vector<Move>>(parse_moves, [](const auto& moves) {
                                    return to_text(moves);
                                })};
    Key<Json> stipulate{this, "stipulate", in_context(), {.members = {"turned", "card", "goes_to"}}};

    Key<IdSet> range{this, "orderings.range", id_ranges()};
    Key<std::vector<Rank>> starts{this, "orderings.starts", ranks()};
    Key<std::vector<Rank>> ends{this, "orderings.ends", ranks()};
    Key<Json> contains{this, "orderings.contains", in_context()};
    Key<int> depth{this, "output.depth", whole_number(1, deck_size)};
    Key<double> tolerance{
        this, "limits.tolerance", percentage(),
        with_flag("--tolerance", "stop once the proved bounds on the chance are this close: 0.1%").in({"odds"})};

    Key<Json> ordering{
        this, "desk.ordering", in_context(),
        with_flag("--ordering", "the stock, by its number among the orderings of the residue").in({"solve"})};
    Key<bool> diagrams{this, "desk.diagrams", yes_or_no(),
                       with_flag("--diagrams", "show the table after each turned card").in({"solve"})};
    Key<Rank> turned{
        this, "desk.turned", parsed<Rank>(parse_rank),
        with_flag("--turned", "the card that has just been turned, and is still to be placed").in({"odds"})};
    Key<bool> alternatives{this, "desk.alternatives", yes_or_no(),
                           with_flag("--alternatives", "also give the cost of every other move").in({"odds"})};
    Key<bool> lost{this, "desk.lost", yes_or_no(),
                   with_flag("--lost", "also list the orderings that the advised moves lose").in({"odds"})};
    Key<std::uint64_t> most_lost{
        this, "desk.most_lost", whole_number<std::uint64_t>(1, most_listed_orderings),
        with_flag("--most-lost", "how many of them to list (10,000 unless given)").in({"odds"})};

    Key<double> seconds{this, "desk.seconds", parsed<double>(parse_seconds),
                        with_flag("--seconds", "stop after about this long, with what is known by then").in({"odds"})};

private:
    static KeyType<std::vector<Rank>> ranks() {
        return parsed<std::vector<Rank>>(parse_ranks, [](const auto& cards) { return to_text(cards); });
    }
};

inline const Keys& keys() {
    static const Keys table;
    return table;
}

}  // namespace patience::four_kings
