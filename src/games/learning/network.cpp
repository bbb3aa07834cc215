#include "games/learning/network.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>

#ifdef __x86_64__
#include <immintrin.h>
#include <bit>
#endif

namespace patience::learning {
namespace {

// Each set of instructions gives its vectors, and `add_pair`: sums[i] += weights[2i] * pair[0] + weights[2i+1] *
// pair[1].

struct Plain {
    using Shorts = std::uint16_t __attribute__((vector_size(16), may_alias));
    using Sums = std::array<std::int32_t, Network::second_width>;

    static void add_pair(Sums& sums, const std::int16_t* weights, const std::int16_t* pair) {
        for (std::size_t unit = 0; unit < sums.size(); ++unit)
            sums[unit] += weights[2 * unit] * pair[0] + weights[2 * unit + 1] * pair[1];
    }
};

/// Where the row that a place has lost, and the one that it has gained, start in the weights.
using Change = std::array<std::uint32_t, 2>;

std::size_t list_changes(const std::uint16_t* base, FeatureRows rows, int width, Change* changes) {
    using Halves = std::uint16_t __attribute__((vector_size(16), may_alias));
    constexpr int groups_in_mask = 64 / lane_count;
    const auto* before = reinterpret_cast<const Halves*>(base);
    const auto* after = reinterpret_cast<const Halves*>(rows.data());
    const int groups = static_cast<int>(rows.size()) / lane_count;
    std::size_t count = 0;
    for (int first = 0; first < groups; first += groups_in_mask) {
        std::uint64_t places = 0;
        for (int group = first; group < std::min(first + groups_in_mask, groups); ++group) {
            const auto low = reinterpret_cast<ByteLanes>(before[2 * group] != after[2 * group]);
            const auto high = reinterpret_cast<ByteLanes>(before[2 * group + 1] != after[2 * group + 1]);
            const ByteLanes both =
                __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            places |= lanes_where(both) << (group - first) * lane_count;
        }
        for (; places != 0; places &= places - 1) {
            const int place = first * lane_count + std::countr_zero(places);
            changes[count++] = {static_cast<std::uint32_t>(base[place] * width),
                                static_cast<std::uint32_t>(rows[place] * width)};
        }
    }
    return count;
}

/// The first layer, for `runs` runs of units. Two weights are added at once, as a 16-bit number, and the odd units'
/// are also added alone, which lets the two be parted at the end. Sums wrap round, so they do not depend on the base.
template <typename Shorts, int runs>
void change_rows(const std::uint8_t* weights, std::span<const Change> changes, const std::int16_t* from,
                 std::int16_t* to) {
    constexpr int parts_in_run = Network::width_step / sizeof(Shorts);
    Shorts pairs[runs * parts_in_run]{};
    Shorts odds[runs * parts_in_run]{};
    for (const auto [gone, come] : changes) {
#pragma GCC unroll 8
        for (int part = 0; part < runs * parts_in_run; ++part) {
            const Shorts lost = reinterpret_cast<const Shorts*>(weights + gone)[part];
            const Shorts gained = reinterpret_cast<const Shorts*>(weights + come)[part];
            pairs[part] += gained - lost;
            odds[part] += (gained >> 8) - (lost >> 8);
        }
    }
#pragma GCC unroll 8
    for (int part = 0; part < runs * parts_in_run; ++part) {
        const int even = part + part / parts_in_run * parts_in_run;
        const int odd = even + parts_in_run;
        reinterpret_cast<Shorts*>(to)[even] =
            reinterpret_cast<const Shorts*>(from)[even] + pairs[part] - (odds[part] << 8);
        reinterpret_cast<Shorts*>(to)[odd] = reinterpret_cast<const Shorts*>(from)[odd] + odds[part];
    }
}

template <typename Set>
Score run_layers(const Network& network, const std::uint16_t* base, FeatureRows rows, const std::int16_t* base_sums,
                 std::int16_t* sums) {
    const int width = network.width;
    std::array<Change, most_groups * lane_count> room;
    const std::span changes(room.data(), list_changes(base, rows, width, room.data()));
    int done = 0;
    for (; done + 2 * Network::width_step <= width; done += 2 * Network::width_step)
        change_rows<typename Set::Shorts, 2>(&network.first[done], changes, base_sums + done, sums + done);
    if (done < width)
        change_rows<typename Set::Shorts, 1>(&network.first[done], changes, base_sums + done, sums + done);

    alignas(64) FirstSums outputs;
    for (int unit = 0; unit < width; ++unit)
        outputs[unit] = std::clamp<std::int16_t>(sums[unit], 0, Network::largest_output);
    typename Set::Sums second{};
    for (int unit = 0; unit < width; unit += 2)
        Set::add_pair(second, &network.second[static_cast<std::size_t>(unit) * Network::second_width], &outputs[unit]);

    std::array<std::int32_t, Network::second_width> inputs;
    std::memcpy(inputs.data(), &second, sizeof inputs);
    std::int32_t sum = 0;
    for (int unit = 0; unit < Network::second_width; ++unit) {
        const std::int32_t input = (inputs[unit] >> Network::first_bits) + network.second_biases[unit];
        sum += std::clamp(input, 0, 16 << Network::weight_bits) * network.last[unit];
    }
    return std::clamp(sum >> Network::weight_bits, 1 - sure_win, sure_win - 1);
}

#ifdef __x86_64__
std::int32_t both_of(const std::int16_t* pair) {
    std::int32_t both = 0;
    std::memcpy(&both, pair, sizeof both);
    return both;
}

struct Avx2 {
    using Shorts = std::uint16_t __attribute__((vector_size(32), may_alias));
    struct Sums {
        __m256i parts[4];
    };

    [[gnu::target("avx2")]] static void add_pair(Sums& sums, const std::int16_t* weights, const std::int16_t* pair) {
        const __m256i inputs = _mm256_set1_epi32(both_of(pair));
        const auto* next = reinterpret_cast<const __m256i*>(weights);
        for (__m256i& part : sums.parts) part = _mm256_add_epi32(part, _mm256_madd_epi16(inputs, *next++));
    }
};

struct Avx512 {
    using Shorts = std::uint16_t __attribute__((vector_size(64), may_alias));
    struct Sums {
        __m512i parts[2];
    };

    [[gnu::target("avx512bw")]] static void add_pair(Sums& sums, const std::int16_t* weights,
                                                     const std::int16_t* pair) {
        const __m512i inputs = _mm512_set1_epi32(both_of(pair));
        const auto* next = reinterpret_cast<const __m512i*>(weights);
        for (__m512i& part : sums.parts) part = _mm512_add_epi32(part, _mm512_madd_epi16(inputs, *next++));
    }
};

PATIENCE_AVX2 Score run_avx2(const Network& network, const std::uint16_t* base, FeatureRows rows,
                             const std::int16_t* base_sums, std::int16_t* sums) {
    return run_layers<Avx2>(network, base, rows, base_sums, sums);
}

PATIENCE_AVX512 Score run_avx512(const Network& network, const std::uint16_t* base, FeatureRows rows,
                                 const std::int16_t* base_sums, std::int16_t* sums) {
    return run_layers<Avx512>(network, base, rows, base_sums, sums);
}
#endif

}  // namespace

Chance chance_of(Score score) {
    // exp(-score) by repeated multiplication, as a library's would differ in the last place between systems.
    static const auto losing_chances = [] {
        constexpr std::uint64_t one = std::uint64_t{1} << 32;
        constexpr std::uint64_t step = 4'290'775'039;  // exp(-1 / 1,024), in 2^32nds.
        std::vector<std::int32_t> chances;
        for (std::uint64_t odds = one; chances.size() <= sure_win; odds = (odds * step + one / 2) >> 32) {
            chances.push_back(static_cast<std::int32_t>(odds * certainty / (one + odds)));
        }
        return chances;
    }();
    const Chance worse = std::abs(score) >= sure_win ? 0 : losing_chances[std::abs(score)];
    return score < 0 ? worse : certainty - worse;
}

Score score_of(Chance chance) {
    Score low = -sure_win;
    for (Score step = sure_win; step > 0; step /= 2) low += chance_of(low + step - 1) < chance ? step : 0;
    return chance == certainty ? sure_win : low;
}

Evaluator::Evaluator(const Network& network, [[maybe_unused]] Instructions instructions)
    : network_(&network), kernel_(run_layers<Plain>) {
#ifdef __x86_64__
    if (instructions == Instructions::avx2) kernel_ = run_avx2;
    if (instructions == Instructions::avx512) kernel_ = run_avx512;
#endif
}

}  // namespace patience::learning
