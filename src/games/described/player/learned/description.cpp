#include "games/described/player/learned/description.hpp"

#include <cstring>
#include <utility>

namespace patience::described::player {
namespace {

using GroupTraits = TraitLanes<Trait>;
using BySuit = std::array<ByteLanes, suit_count>;
using ByCard = std::array<std::uint8_t, 4 * runs::lane>;

/// All ones in the lanes of the suit's cards.
ByteLanes lanes_of(Cards cards, int suit) {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    constexpr ByteLanes halves{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    constexpr ByteLanes bits{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const ByteLanes bytes = look_up(reinterpret_cast<ByteLanes>(Words{cards, 0}), halves + in_each_lane(2 * suit));
    return reinterpret_cast<ByteLanes>((bytes & bits) == bits);
}

/// Each lane gets the value of the one that is `steps` higher, or 0.
template <int steps>
ByteLanes from_above(ByteLanes lanes) {
    const ByteLanes source = lane_numbers + in_each_lane(steps);
    return look_up(lanes, source < lane_count ? source : in_each_lane(128));
}

/// In each lane, how many of the lower ones are set.
ByteLanes count_below(ByteLanes mask) {
    ByteLanes sums = from_above<-1>(mask & 1);
    sums += from_above<-1>(sums);
    sums += from_above<-2>(sums);
    sums += from_above<-4>(sums);
    return sums + from_above<-8>(sums);
}

ByteLanes up_to(int most_value, ByteLanes lanes) {
    return least(lanes, in_each_lane(most_value));
}

ByteLanes unless(ByteLanes mask, int value, ByteLanes otherwise) {
    return (mask & in_each_lane(value)) | (otherwise & ~mask);
}

ByteLanes lanes_at(const std::uint8_t* bytes) {
    ByteLanes lanes;
    std::memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/// A relative's state. They rise with how much it could do for a card that needs a parent.
enum CardState : std::uint8_t {
    is_off,
    covered,
    covered_top,
    out_of_reach,
    is_unseen,
    idle,
    ready_later,
    ready,
    bare_top,
    bare
};
static_assert(bare + 1 == card_states);

/// For two states, the higher first.
ByteLanes pair_of(ByteLanes one, ByteLanes other) {
    constexpr ByteLanes triangles{0, 1, 3, 6, 10, 15, 21, 28, 36, 45};
    return look_up(triangles, most(one, other)) + least(one, other);
}

class Description {
public:
    Description(const Outline& outline, const Scene& scene, Features& features)
        : outline_(outline), scene_(scene), prospects_(outline, scene), features_(features) {}

    void write() {
        find_uses();
        find_phases();
        find_relatives();
        for (int suit = 0; suit < suit_count; ++suit) write_cards(suit);
        write_stock();
        write_table();
    }

private:
    using enum Trait;

    template <int first, int... offsets>
    void write_facets(std::integer_sequence<int, offsets...> /*each*/, const GroupTraits& traits, ByteLanes applies,
                      int group) {
        (write_facet<first + offsets>(traits, applies, group), ...);
    }

    template <int facet>
    void write_facet(const GroupTraits& traits, ByteLanes applies, int group) {
        RowLanes rows{};
        add_rows(facets[facet].table, traits, applies, rows);
        rows_of(facet, group) = rows;
    }

    RowLanes& rows_of(int facet, int group) {
        return reinterpret_cast<RowLanes*>(features_.rows.data())[facets[facet].first_group + group];
    }

    void find_uses() {
        const runs::Kinds kinds(outline_.suiting);
        const Cards stuck = (scene_.tops | scene_.reserve_top) & ~prospects_.moves.now;
        frees_[0] = kinds.parents_of(stuck);
        frees_[1] = kinds.parents_of(frees_[0] & prospects_.stock);
        frees_[2] = kinds.parents_of(frees_[1] & prospects_.stock);
        frees_[2] |= kinds.parents_of(frees_[2] & prospects_.stock);
        const Cards near = stuck >> 1 & outline_.deck;
        leads_off_ = (near | near >> 1 | near >> 2) & outline_.deck;
    }

    void find_phases() {
        for (const int at : each_of(outline_.ends_of_packets >> 1 & (only(prospects_.size) - 1)))
            next_to_end_ |= only(prospects_.order[at]);
    }

    /// Of the cards of a suit's kinds, in the other suits.
    ByteLanes of_twins(const BySuit& values, int suit, const auto& join) const {
        if (outline_.suiting == Suiting::same_suit) return ByteLanes{};
        if (outline_.suiting != Suiting::any_suit) return values[suit ^ 2];
        return join(join(values[suit ^ 1], values[suit ^ 2]), values[suit ^ 3]);
    }

    /// The suit of a parent or a child.
    int across(int suit) const { return outline_.suiting == Suiting::alternate_colours ? suit ^ 1 : suit; }

    void find_relatives() {
        BySuit unseen;
        BySuit in_stock;
        for (int suit = 0; suit < suit_count; ++suit) {
            const auto of = [&](Cards cards) { return lanes_of(cards, suit); };
            unseen[suit] = of(scene_.unseen) & 1;
            in_stock[suit] = of(prospects_.stock | scene_.reserve_top);
            const ByteLanes is_open = of(prospects_.open);
            // Each mask is -1 where it holds.
            const ByteLanes of_stock =
                unless(of(prospects_.reached.later | scene_.reserve_top), idle, in_each_lane(out_of_reach)) -
                of(prospects_.moves.later) - of(prospects_.moves.now);
            states_[suit] = (of_stock & in_stock[suit]) | (of(scene_.unseen) & in_each_lane(is_unseen)) |
                            (of(scene_.tops) & unless(is_open, bare_top, in_each_lane(covered_top))) |
                            (of(prospects_.built) & unless(is_open, bare, in_each_lane(covered)));
        }
        BySuit in_kind;
        BySuit passes_on;
        for (int suit = 0; suit < suit_count; ++suit) {
            twins_[suit] = of_twins(states_, suit, most);
            pairs_[suit] = pair_of(states_[suit], twins_[suit]);
            in_kind[suit] = unseen[suit] + of_twins(unseen, suit, std::plus());
            passes_on[suit] = in_stock[suit] | of_twins(in_stock, suit, std::bit_or());
        }
        if (outline_.suiting == Suiting::any_suit) pairs_.fill(most(pairs_[0], of_twins(pairs_, 0, most)));
        outs_ = {};
        for (int step = 0; step < 3; ++step) {
            const BySuit before = outs_;
            for (int suit = 0; suit < suit_count; ++suit)
                outs_[across(suit)] = from_above<1>(in_kind[suit] + (passes_on[suit] & before[suit]));
        }
    }

    void write_cards(int suit) {
        const auto of = [&](Cards cards) { return lanes_of(cards, suit); };
        const Cards tops = scene_.tops | scene_.reserve_top;
        const ByteLanes is_top = of(tops);
        const ByteLanes is_built = of(prospects_.built);
        const ByteLanes is_stock = of(prospects_.stock);
        const ByteLanes is_hidden = of(scene_.unseen);
        const ByteLanes height = lanes_at(&scene_.heights[suit * runs::lane]);
        const ByteLanes in_stock = unless(of(prospects_.reached.now), 0, in_each_lane(2) + of(next_to_end_));
        const ByteLanes as_built = in_each_lane(2) + of(prospects_.open);

        GroupTraits traits;
        traits[level] = lane_numbers;
        traits[side] = (is_built & 1) | (is_top & 2) | (is_stock & 3);
        traits[role] = (is_built & as_built) | (is_top & (up_to(1, height) + 3)) | (is_stock & (in_stock + 5));
        traits[place] = (is_built & as_built) | (is_top & (height + 3)) | (is_stock & (in_stock + 11)) |
                        (is_hidden & in_each_lane(scene_.turning > 0 ? 14 : 0));
        traits[gap] = up_to(6, count_below(~of(scene_.off)));
        traits[unseen_below] = up_to(3, count_below(is_hidden));
        traits[stuck_below] =
            up_to(3, count_below(of((tops & ~prospects_.moves.later) | (prospects_.built & ~prospects_.open) |
                                    (prospects_.stock & ~prospects_.reached.later))));
        const ByteLanes goes_off_now = of(prospects_.goes_off.now);
        traits[way_off] = unless(goes_off_now, 0, unless(of(prospects_.goes_off.later), 1, traits[unseen_below] + 2));
        traits[outs] = up_to(5, outs_[suit]);
        const ByteLanes chances = outs_[suit] + one_where(traits[unseen_below] == 1 && traits[gap] <= 3);
        const ByteLanes remote = in_each_lane(6) - one_where(chances > 0) - one_where(chances > 2);
        const ByteLanes soonest = in_each_lane(3) + of(prospects_.fits.soon) + of(prospects_.fits.now) + goes_off_now;
        const ByteLanes fits_later = of(prospects_.fits.later);
        traits[hope] = (fits_later & soonest) | (~fits_later & remote);
        traits[use] = unless(of(frees_[0]), 3, unless(of(frees_[1]), 2, of(frees_[2]) & 1)) | (of(leads_off_) & 4);
        traits[parents] = from_above<1>(pairs_[across(suit)]);
        traits[children] = from_above<-1>(pairs_[across(suit)]);
        traits[twin] = twins_[suit];
        traits[successor] = from_above<1>(states_[suit]);
        write_facets<0>(std::make_integer_sequence<int, card_facets>(), traits, of(outline_.deck & ~scene_.off) & 1,
                        suit);

        const ByteLanes when =
            in_each_lane(3) + of(prospects_.reached.later) + of(prospects_.reached.soon) + of(prospects_.reached.now);
        const ByteLanes packed = traits[hope] + traits[use] * 8 + when * 64;
        std::memcpy(&packed_[suit * runs::lane], &packed, sizeof packed);
    }

    void write_stock() {
        constexpr int no_card = 7;
        const int size = prospects_.size;
        std::array<std::uint8_t, Scene::largest_stock + lane_count> by_place;
        by_place.fill(no_card);
        for (int at = 0; at < size; ++at) by_place[at] = packed_[prospects_.order[at]];
        for (int group = 0; group < stock_groups; ++group) {
            const int first = group * lane_count;
            if (first >= size) {
                for (int facet = card_facets; facet < card_facets + stock_facets; ++facet)
                    rows_of(facet, group) = RowLanes{};
                continue;
            }
            const ByteLanes own = lanes_at(&by_place[first]);
            const ByteLanes at = lane_numbers + in_each_lane(first);
            const ByteLanes is_end = lanes_of(outline_.ends_of_packets, group);
            const auto ends_before = std::popcount(outline_.ends_of_packets & (only(first) - 1));
            const auto movers = std::popcount(prospects_.places_moving & (only(first) - 1));
            GroupTraits traits;
            traits[hope] = own & 7;
            traits[use] = own >> 3 & 7;
            traits[reach] = own >> 6;
            traits[next_hope] = lanes_at(&by_place[first + 1]) & 7;
            traits[hope_after_next] = lanes_at(&by_place[first + 2]) & 7;
            traits[packet] = up_to(8, count_below(is_end) + in_each_lane(ends_before));
            traits[movers_before] =
                up_to(3, count_below(lanes_of(prospects_.places_moving, group)) + in_each_lane(movers));
            const ByteLanes inside =
                in_each_lane(2) + lanes_of(outline_.ends_of_packets >> 1, group) + 2 * one_where(traits[reach] == 0);
            traits[phase] = unless(reinterpret_cast<ByteLanes>(at == in_each_lane(size - 1)), 5, inside & ~is_end);
            write_facets<card_facets>(std::make_integer_sequence<int, stock_facets>(), traits,
                                      one_where(at < in_each_lane(size)), group);
        }
    }

    void write_table() {
        const Cards tops = scene_.tops | scene_.reserve_top;
        const Cards unseen = scene_.unseen;
        const Cards helpers = frees_[0] | frees_[1];
        int under_movers = 0;
        for (const int card : each_of(tops & prospects_.moves.later)) under_movers += scene_.heights[card];
        const auto size = [](Cards cards) { return static_cast<std::uint8_t>(std::popcount(cards)); };
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        const ByteLanes counts{size(unseen),
                               size(unseen & prospects_.fits.now),
                               size(unseen & prospects_.fits.later),
                               size(unseen & ~prospects_.fits.later & ~helpers),
                               size(tops & prospects_.moves.now),
                               size(tops & prospects_.moves.later),
                               size(tops & ~prospects_.moves.later),
                               byte(under_movers),
                               size(prospects_.stock),
                               size(prospects_.stock & prospects_.moves.now),
                               size(prospects_.stock & prospects_.moves.later),
                               size(prospects_.stock & ~prospects_.reached.later),
                               scene_.turning,
                               byte(std::min<int>(scene_.spaces, 3) + 4 * std::min(prospects_.free_spaces, 2)),
                               scene_.reserve,
                               size(scene_.off)};
        constexpr std::array<std::uint8_t, 18> stages{0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6};
        GroupTraits traits;
        traits[lane] = lane_numbers;
        traits[total] = up_to(values_of(total) - 1, counts);
        traits[rough_total] = up_to(values_of(rough_total) - 1, counts);
        traits[stage] = in_each_lane(size(unseen) < stages.size() ? stages[size(unseen)] : 7);
        write_facets<card_facets + stock_facets>(std::make_integer_sequence<int, 2>(), traits, in_each_lane(1), 0);
    }

    const Outline& outline_;
    const Scene& scene_;
    const Prospects prospects_;
    Features& features_;
    /// The parents of the tops that cannot move now; theirs, if they are in the stock; and so on.
    std::array<Cards, 3> frees_{};
    Cards leads_off_ = 0;    ///< The three cards before each such top in its suit.
    Cards next_to_end_ = 0;  ///< Of a packet.
    BySuit states_;
    BySuit twins_;
    BySuit pairs_;
    BySuit outs_;
    ByCard packed_;  ///< The traits that the stock's facets need, in a byte.
};

[[gnu::flatten]] void describe(const Outline& outline, const Scene& scene, Features& features) {
    Description(outline, scene, features).write();
}

PATIENCE_AVX2 void describe_with_avx2(const Outline& outline, const Scene& scene, Features& features) {
    describe(outline, scene, features);
}

PATIENCE_AVX512 void describe_with_avx512(const Outline& outline, const Scene& scene, Features& features) {
    describe(outline, scene, features);
}

}  // namespace

Describe describer_for(Instructions instructions) {
    return std::array{describe, describe_with_avx2, describe_with_avx512}[static_cast<int>(instructions)];
}

}  // namespace patience::described::player
