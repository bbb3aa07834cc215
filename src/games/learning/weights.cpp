#include "games/learning/weights.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/hash.hpp"

namespace patience::learning {

namespace {

constexpr std::string_view magic = "patience weights";

std::uint64_t hash_of(ByteView bytes) {
    return fingerprint_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

std::string Weights::fingerprint() const {
    ByteWriter writer;
    for_each_layer(network, [&](const auto& layer) { writer.put_raw(bytes_of(layer)); });
    return fmt::format("{:016x}", hash_of(writer.take()));
}

Bytes Weights::encode(const Inputs& inputs) const {
    ByteWriter writer;
    writer.put_raw(bytes_of(magic))
        .put(inputs.version)
        .put(inputs.player)
        .put(variant)
        .put<std::uint16_t>(network.width);
    writer.put(games).put(seed).put(quick).put(normal);
    for_each_layer(network, [&](const auto& layer) { writer.put_raw(bytes_of(layer)); });
    const Bytes body = writer.take();
    return ByteWriter().put_raw(body).put(hash_of(body)).take();
}

Weights Weights::decode(ByteView bytes, const Inputs& inputs, const std::string& origin) {
    const auto refusal = [&](std::string_view cause) {
        return Failure(
            fmt::format("{} {}; install patience again, or make weights with 'patience train'", origin, cause));
    };
    if (!std::ranges::equal(bytes.first(std::min(bytes.size(), magic.size())), bytes_of(magic)))
        throw refusal("does not hold a player's weights");
    const ByteView body = bytes.first(bytes.size() - sizeof(std::uint64_t));
    if (ByteReader(bytes.subspan(body.size())).get<std::uint64_t>() != hash_of(body))
        throw refusal("is damaged: its checksum does not match");

    ByteReader reader(body);
    reader.get_raw(magic.size());
    const auto version = reader.get<std::uint16_t>();
    if (reader.get<std::uint16_t>() != inputs.player)
        throw Failure(origin + " holds the weights of another game's player");
    if (version != inputs.version) throw refusal("was made by another release, whose player differs");
    const auto variant = reader.get<std::uint16_t>();
    const int width = reader.get<std::uint16_t>();
    if (width == 0 || width > Network::widest || width % Network::width_step != 0)
        throw refusal("is damaged: no network has its shape");
    Weights weights{variant,
                    reader.get<std::uint64_t>(),
                    reader.get<std::uint64_t>(),
                    Network(inputs.rows, width),
                    reader.get<Calibration>(),
                    reader.get<Calibration>()};
    for_each_layer(weights.network, [&](auto& layer) { reader.fill(layer); });
    const auto is_too_large = [](int weight) { return std::abs(weight) > Network::largest_weight; };
    const Network& network = weights.network;
    const bool is_sound = reader.at_end() && std::ranges::none_of(network.second, is_too_large) &&
                          std::ranges::none_of(network.last, is_too_large);
    if (!is_sound) throw refusal("is damaged: no network has its values");
    return weights;
}

}  // namespace patience::learning
