#include "games/described/rules/witness.hpp"

#include <array>

namespace patience::described {

namespace {

/// The byte for the first spot of each zone, in the order of the enum, and how many it has.
struct Codes {
    int first;
    int count;
};
constexpr std::array<Codes, 10> zone_codes{{{0, most_piles},
                                            {32, most_cells},
                                            {128, most_cards},
                                            {72, 1},
                                            {64, 8},
                                            {73, 1},
                                            {74, 1},
                                            {75, 1},
                                            {76, deck_size},
                                            {232, 1}}};
/// Added to the byte for where cards go, if their number follows.
constexpr int several = 128;

int code_of(Spot where) {
    return zone_codes[static_cast<std::size_t>(where.zone)].first + where.index;
}

std::optional<Spot> spot_of(int code) {
    for (std::size_t zone = 0; zone < zone_codes.size(); ++zone) {
        const int index = code - zone_codes[zone].first;
        if (index >= 0 && index < zone_codes[zone].count) return spot(static_cast<Zone>(zone), index);
    }
    return std::nullopt;
}

bool is_one_byte(Spot from) {
    return from.zone == Zone::stock || from.zone == Zone::redeal;
}

}  // namespace

Bytes encode_witness(std::span<const Move> moves) {
    Bytes bytes;
    for (const Move move : moves) {
        bytes.push_back(code_of(move.from));
        if (!is_one_byte(move.from)) bytes.push_back(code_of(move.to) + (move.count > 1 ? several : 0));
        if (move.count > 1) bytes.push_back(move.count);
    }
    return bytes;
}

std::optional<std::vector<Move>> replay_witness(Position position, ByteView witness) {
    std::vector<Move> moves;
    for (std::size_t at = 0; at < witness.size();) {
        const auto next = [&] { return at < witness.size() ? witness[at++] : 0xFF; };
        const std::optional<Spot> from = spot_of(next());
        if (!from) return std::nullopt;
        const int code = is_one_byte(*from) ? code_of(*from) : next();
        const std::optional<Spot> to = spot_of(code % several);
        if (!to) return std::nullopt;
        const Move move{*from, *to, static_cast<std::uint8_t>(code >= several ? next() : 1)};
        if (position.obstacle(move) != nullptr) return std::nullopt;
        position.play(moves.emplace_back(move));
    }
    return position.is_won() ? std::optional(moves) : std::nullopt;
}

}  // namespace patience::described
