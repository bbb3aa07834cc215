#include "games/four_kings/player/weights.hpp"

#include <fmt/format.h>

#include "core/hash.hpp"

namespace patience::four_kings::player {

namespace {

constexpr std::string_view magic = "patience weights";

std::uint64_t checksum_of(ByteView bytes) {
    return fingerprint_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void for_each_layer(auto& network, const auto& visit) {
    visit(network.first);
    visit(network.second);
    visit(network.second_biases);
    visit(network.last);
}

}  // namespace

std::string Weights::fingerprint() const {
    ByteWriter writer;
    for_each_layer(network, [&](const auto& layer) { writer.put_raw(bytes_of(layer)); });
    return fmt::format("{:016x}", checksum_of(writer.take()));
}

Bytes Weights::encode() const {
    ByteWriter writer;
    writer.put_raw(bytes_of(magic)).put(features_version).put<std::uint16_t>(piles).put<std::uint16_t>(network.width);
    writer.put(games).put(seed).put(quick).put(normal);
    for_each_layer(network, [&](const auto& layer) { writer.put_raw(bytes_of(layer)); });
    const Bytes body = writer.take();
    return ByteWriter().put_raw(body).put(checksum_of(body)).take();
}

Weights Weights::decode(ByteView bytes, const std::string& origin) {
    const auto refusal = [&](std::string_view cause) {
        return Failure(
            fmt::format("{} {}; install patience again, or make weights with 'patience train'", origin, cause));
    };
    if (!std::ranges::equal(bytes.first(std::min(bytes.size(), magic.size())), bytes_of(magic)))
        throw refusal("does not hold a player's weights");
    const ByteView body = bytes.first(bytes.size() - sizeof(std::uint64_t));
    if (ByteReader(bytes.subspan(body.size())).get<std::uint64_t>() != checksum_of(body))
        throw refusal("is damaged: its checksum does not match");

    ByteReader reader(body);
    reader.get_raw(magic.size());
    if (reader.get<std::uint32_t>() != features_version)
        throw refusal("was made by another release, whose player differs");
    const int piles = reader.get<std::uint16_t>();
    const int width = reader.get<std::uint16_t>();
    if (piles != piles_of_weights(piles) || width == 0 || width > Network::widest || width % Network::width_step != 0)
        throw refusal("is damaged: no network has its shape");
    Weights weights{piles,          reader.get<std::uint64_t>(), reader.get<std::uint64_t>(),
                    Network(width), reader.get<Calibration>(),   reader.get<Calibration>()};
    for_each_layer(weights.network, [&](auto& layer) {
        const ByteView values = reader.get_raw(bytes_of(layer).size());
        std::memcpy(layer.data(), values.data(), values.size());
    });
    const auto is_too_large = [](int weight) { return std::abs(weight) > Network::largest_weight; };
    const Network& network = weights.network;
    const bool is_sound = reader.at_end() && std::ranges::none_of(network.second, is_too_large) &&
                          std::ranges::none_of(network.last, is_too_large);
    if (!is_sound) throw refusal("is damaged: no network has its values");
    return weights;
}

}  // namespace patience::four_kings::player
