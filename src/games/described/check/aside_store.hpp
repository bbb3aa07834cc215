#pragma once

#include "games/described/check/faces.hpp"
#include "games/described/check/key_list.hpp"

namespace patience::described::check {

/// All of a position but its piles, its cells and its turning.
struct Aside {
    /// A bit for each card that is still in the reserve, and then for each in the talon, by the places that they had at
    /// the start.
    using Places = __uint128_t;

    Places places = 0;
    /// The height of each foundation; or, with a hole, how many cards of each rank are not yet there.
    std::array<std::uint8_t, rank_count + 1> counts{};
    std::uint8_t hole = 0;  ///< Its rank, from 0.
    std::uint8_t redeals = 0;
    /// For shuffled redeals since the start, while another is to come. It is so wide only to leave no padding.
    Places numbers_drawn = 0;
};

/// Gives each `Aside` that is met a number, and works out once what follows from it.
class AsideStore {
public:
    struct Entry : Aside {
        Cards next = 0;  ///< They can go off.
        Cards safe = 0;  ///< By the lemma "safe moves", they can do so at once.
        Cards off = 0;   ///< Where foundations are built in suit; of two decks, either copy.
        bool is_dead_end = false;
    };

    AsideStore(const Deck& deck, const Position& position, const Faces& faces, Lemmas lemmas, Allowance& memory);

    const Entry& operator[](std::uint32_t number) const { return entries_[number]; }
    /// The start's number is 0.
    std::uint32_t changed(std::uint32_t number, const auto& change) {
        Aside aside = entries_[number];
        change(aside);
        return number_of(aside);
    }
    /// A card that is `next` goes off; or, with a hole, any card is dealt to it.
    std::uint32_t after_going_off(std::uint32_t number, int card);

    std::vector<Face> dealt;  ///< By place.
    Aside::Places reserve_places;

private:
    std::uint32_t number_of(const Aside& aside);
    bool is_safe(int card, const Entry& entry) const;
    void look_at_hole(Entry& entry) const;

    const Deck& deck_;
    const Rules& rules_;
    const Faces& faces_;
    Lemmas lemmas_;
    KeyList keys_;
    std::vector<Entry> entries_;
};

}  // namespace patience::described::check
