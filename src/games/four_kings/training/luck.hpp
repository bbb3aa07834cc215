#pragma once

#include <vector>

#include "core/bytes.hpp"
#include "games/four_kings/player/features.hpp"

namespace patience::four_kings::player {

/// Learns how much the next card changes the chance of winning, from the traits of its rank.
///
/// Whatever it has learnt, the luck that it finds averages to 0 over the cards that might have come. Taking that out of
/// a game's result therefore leaves the mean alone, and removes much of the noise.
class LuckModel {
public:
    /// A table, just before a card is turned.
    struct Moment {
        const Features& features;
        const std::array<std::uint8_t, rank_count>& unseen;  ///< By rank.
        float chance;
    };

    /// The luck of `turned`, as judged before learning that the chance changed by `change`.
    float judge_and_learn(const Moment& moment, Rank turned, float change);

    void save(ByteWriter& writer) const { writer.put_raw(bytes_of(effects_)); }
    void load(ByteReader& reader) { reader.fill(effects_); }

private:
    static constexpr int stages = 4;

    /// By stage and feature row. Some luck is in proportion to the chance, and some to the doubt.
    std::vector<std::array<float, 2>> effects_ = std::vector<std::array<float, 2>>(std::size_t{stages} * feature_rows);
};

}  // namespace patience::four_kings::player
