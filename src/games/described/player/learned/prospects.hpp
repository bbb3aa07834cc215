#pragma once

#include <algorithm>
#include <bit>

#include "core/bits.hpp"
#include "games/described/player/learned/scene.hpp"

namespace patience::described::player {

/// What the network's inputs need of the rules.
struct Outline {
    explicit Outline(const Rules& rules)
        : suiting(rules.build_by),
          deck(runs::lowest_cards * (only(rules.ranks) - 1)),
          space_takers(rules.spaces == Spaces::none    ? 0
                       : rules.spaces == Spaces::kings ? deck & runs::lowest_cards << (rank_count - 1)
                                                       : deck),
          draw(rules.draw),
          takes_back(rules.take_back) {
        for (int place = draw - 1; place < Scene::largest_stock; place += draw) ends_of_packets |= only(place);
    }

    Suiting suiting;
    Cards deck;
    Cards space_takers;
    int draw;
    bool takes_back;
    std::uint64_t ends_of_packets = 0;
};

/// How soon each card could move in an easier game, in which no card is turned and no parent or space is used up. In
/// each of its rounds, every card that can move does so.
struct Prospects {
    /// Some cards, as they are now, after one round, and at the end.
    struct Growth {
        Cards now;
        Cards soon;
        Cards later;

        void set(int round, Cards cards) {
            later = cards;
            if (round <= 1) soon = cards;
            if (round == 0) now = cards;
        }
    };

    Prospects(const Outline& outline, const Scene& scene) : built(scene.moved & ~scene.off), stock(scene.hand) {
        const runs::Kinds kinds(outline.suiting);
        for (const int place : each_of(scene.talon)) {
            place_of_[order[size] = scene.stock[place]] = size;
            stock |= only(order[size++]);
        }
        const Cards wanted = kinds.tally_of(built) << 1;
        const Cards standing = kinds.tally_of(built | scene.tops);
        open = kinds.cards_of(standing & ~wanted);
        free_spaces = scene.spaces - std::popcount(wanted & ~standing);
        for (const int card : each_of(scene.tops)) buried_ |= scene.heights[card] == 0 ? only(card) : 0;
        play_rounds(outline, scene, kinds);
    }

    Cards built;
    Cards stock;  ///< And the hand.
    Cards open;   ///< Every card of a kind of which one stands bare.
    int free_spaces;
    int size = 0;
    std::array<std::uint8_t, Scene::largest_stock> order;  ///< Of the stock.

    Growth fits{};                    ///< It would have somewhere to go, wherever it is now.
    Growth goes_off{};                ///< Its foundation would take it.
    Growth reached{};                 ///< Of the stock.
    Growth moves{};                   ///< Of the tops and the stock.
    std::uint64_t places_moving = 0;  ///< Those in `order` of `moves.later`.

private:
    void play_rounds(const Outline& outline, const Scene& scene, const runs::Kinds& kinds) {
        constexpr int most_rounds = 7;
        const Cards tops = scene.tops | scene.reserve_top;
        const Cards last_off = outline.takes_back ? runs::next_after(scene.off) >> 1 & scene.off : 0;
        Cards parents = open;
        Cards off = scene.off;
        Cards gone = 0;
        Cards at_hand = scene.hand;
        bool has_space = free_spaces > 0;
        std::uint64_t places = 0;
        std::uint64_t fresh_places = first_places(outline, scene.waste);
        for (int round = 0; round < most_rounds; ++round) {
            for (const int place : each_of(fresh_places)) at_hand |= only(order[place]);
            places |= fresh_places;
            const Cards in_spaces = has_space ? outline.space_takers : 0;
            parents |= kinds.all_like(last_off & (kinds.children_of(parents) | in_spaces));
            const Cards can_build = kinds.children_of(parents) | in_spaces;
            const Cards can_be_bare = parents | ~(built | scene.tops) | kinds.parents_of(in_spaces);
            const Cards next = runs::next_after(off) & can_be_bare & outline.deck;
            const Cards going = (at_hand | tops) & ~gone & (can_build | next);
            const Cards going_off = next & (gone | going | built);
            gone |= going;
            fits.set(round, can_build | next | (off & ~scene.off));
            goes_off.set(round, next | (off & ~scene.off));
            reached.set(round, at_hand);
            moves.set(round, gone);
            if ((going | going_off) == 0) break;
            off |= going_off;
            parents |= kinds.all_like(going & can_build & ~scene.tops) | kinds.parents_of(going_off & built);
            has_space |= (going & buried_) != 0 || (going_off & built & ~kinds.children_of(outline.deck)) != 0;
            fresh_places = places_after(outline, going & stock & ~scene.hand) & ~places;
        }
    }

    std::uint64_t all_places() const { return only(size) - 1; }

    std::uint64_t first_places(const Outline& outline, int waste) const {
        const std::uint64_t packets = outline.ends_of_packets;
        return (packets | packets << waste | only(waste) >> 1 | only(size) >> 1) & all_places();
    }

    /// A card that goes shows the one beneath it, and each moves the later ones along in their packets.
    std::uint64_t places_after(const Outline& outline, Cards going) {
        std::uint64_t places = 0;
        for (const int card : each_of(going)) {
            places_moving |= only(place_of_[card]);
            places |= outline.ends_of_packets << place_of_[card] << 1;
        }
        std::uint64_t rest = places_moving;
        for (int shift = 1; shift < outline.draw && rest != 0; ++shift, rest &= rest - 1)
            places |= outline.ends_of_packets << shift & -(rest & -rest);
        return (places | places_moving >> 1) & all_places();
    }

    std::array<std::uint8_t, 4 * runs::lane> place_of_;
    Cards buried_ = 0;  ///< The tops with no card beneath them.
};

}  // namespace patience::described::player
