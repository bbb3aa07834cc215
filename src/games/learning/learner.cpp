#include "games/learning/learner.hpp"

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"

namespace patience::learning {

namespace {

#ifdef __x86_64__
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

using Run = Learner::Run;

constexpr std::size_t run_size = Network::width_step;
constexpr std::size_t second_width = Network::second_width;
constexpr float first_unit = 1 << Network::first_bits;

/// A row's own part learns more slowly than its traits' parts, as it is met less often.
constexpr float own_pace = 0.4F;

/// The rows, among its `trait_rows`, of the values that make up one of the table's rows.
[[gnu::always_inline]] inline void for_each_trait_row(const Table& table, int row, const auto& visit) {
    for (int index = table.trait_count - 1, first = 0; index >= 0; --index) {
        const int values = table.values[index];
        visit(first + row % values);
        first += values;
        row /= values;
    }
}

[[gnu::always_inline]] inline void add_run(float* __restrict sums, const float* __restrict values) {
    for (std::size_t unit = 0; unit < run_size; ++unit) sums[unit] += values[unit];
}

/// Works an example's error back to the first units, whose runs lie `stride` apart.
FOR_EACH_PROCESSOR Learner::Trace propagate(std::span<const std::int16_t> sums, const float* __restrict second_weights,
                                            const float* __restrict last_weights, float error, Run* __restrict outputs,
                                            Run* __restrict errors, std::size_t stride) {
    for (std::size_t run = 0; run < sums.size() / run_size; ++run) {
        for (std::size_t unit = 0; unit < run_size; ++unit)
            outputs[run * stride][unit] =
                static_cast<float>(std::clamp<int>(sums[run * run_size + unit], 0, Network::largest_output)) /
                first_unit;
        errors[run * stride] = {};
    }
    std::array<std::uint16_t, Network::widest> firing;
    std::size_t firing_count = 0;
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
        firing[firing_count] = unit;
        firing_count += sums[unit] > 0 ? 1 : 0;
    }

    std::array<float, second_width> second;
    std::copy_n(last_weights, second_width, second.begin());
    for (const std::size_t from : std::span(firing).first(firing_count)) {
        const float output = outputs[from / run_size * stride][from % run_size];
        for (std::size_t to = 0; to < second_width; ++to)
            second[to] += output * second_weights[from * second_width + to];
    }
    Learner::Trace trace{{}, {}, error};
    for (std::size_t unit = 0; unit < second_width; ++unit) {
        trace.second_outputs[unit] = std::max(second[unit], 0.0F);
        trace.second_errors[unit] = second[unit] > 0 ? error * last_weights[second_width + unit] : 0;
    }
    for (const std::size_t from : std::span(firing).first(firing_count)) {
        std::array<float, second_width> shares;
        for (std::size_t to = 0; to < second_width; ++to)
            shares[to] = trace.second_errors[to] * second_weights[from * second_width + to];
#pragma GCC unroll 5
        for (std::size_t half = second_width / 2; half > 0; half /= 2) {
            for (std::size_t to = 0; to < half; ++to) shares[to] += shares[to + half];
        }
        errors[from / run_size * stride][from % run_size] = sums[from] < Network::largest_output ? shares[0] : 0;
    }
    return trace;
}

/// Adds each example's errors to the slopes of its rows in the facet, which start at `slopes[1]`.
FOR_EACH_PROCESSOR void add_errors(std::span<const Example> examples, const Run* errors, const Facet& facet,
                                   Run* __restrict slopes) {
    const int row_before = facet.table.first_row - 1;
    for (const Example& example : examples) {
        const Run own = *errors++;
        for (int group = facet.first_group; group < facet.first_group + facet.groups; ++group) {
            const std::uint16_t* rows = &example.rows[group * lane_count];
            unsigned lanes = 0;
            for (int lane = 0; lane < lane_count; ++lane) lanes |= rows[lane] != 0 ? 1U << lane : 0;
            for (; lanes != 0; lanes &= lanes - 1)
                add_run(slopes[rows[std::countr_zero(lanes)] - row_before].data(), own.data());
        }
    }
}

FOR_EACH_PROCESSOR void step_table(const Table& table, const Run* slopes, Parameters& own, Parameters& by_trait,
                                   std::size_t start, float rate) {
    alignas(64) std::array<float, most_trait_rows * run_size> trait_slopes{};
    for (int row = 0; row < table.rows; ++row) {
        for_each_trait_row(table, row,
                           [&](int trait_row) { add_run(&trait_slopes[trait_row * run_size], slopes[row].data()); });
        own.step(start + row * run_size, slopes[row], rate * own_pace);
    }
    by_trait.step(start, std::span(trait_slopes).first(table.trait_rows() * run_size), rate);
}

FOR_EACH_PROCESSOR void round_table(const Table& table, const float* own, const float* by_trait,
                                    std::uint8_t* __restrict weights, std::size_t width) {
    for (int row = 0; row < table.rows; ++row, weights += width) {
        Run sums;
        std::copy_n(own + row * run_size, run_size, sums.begin());
        for_each_trait_row(table, row, [&](int trait_row) { add_run(sums.data(), by_trait + trait_row * run_size); });
        const auto byte_of = [](float weight) {
            return static_cast<std::uint8_t>(
                std::clamp(static_cast<int>(weight * first_unit + (Network::first_offset + 0.5F)), 0, 0xFF));
        };
        for (std::size_t pair = 0; pair < run_size / 2; ++pair) {
            weights[2 * pair] = byte_of(sums[pair]);
            weights[2 * pair + 1] = byte_of(sums[run_size / 2 + pair]);
        }
    }
}

FOR_EACH_PROCESSOR void step_second_layer(std::span<const Learner::Trace> traces, const Run* outputs,
                                          Parameters& weights, std::size_t start, float rate) {
    alignas(64) std::array<float, run_size * second_width> slopes{};
    for (const Learner::Trace& trace : traces) {
        const auto errors = trace.second_errors;
        for (std::size_t from = 0; from < run_size; ++from) {
            for (std::size_t to = 0; to < second_width; ++to)
                slopes[from * second_width + to] += (*outputs)[from] * errors[to];
        }
        ++outputs;
    }
    weights.step(start, slopes, rate);
}

std::int16_t rounded(float weight) {
    return static_cast<std::int16_t>(std::lround(weight * (1 << Network::weight_bits)));
}

}  // namespace

Learner::Learner(Facets facets, int width, std::uint64_t seed, ThreadPool& threads)
    : facets_(facets),
      threads_(threads),
      network_(rows_in(facets), width),
      runs_(width / run_size),
      own_(rows_in(facets) * runs_ * run_size),
      by_trait_(own_),
      second_(width * second_width),
      last_(2 * second_width),
      slopes_(threads.size(), AlignedVector<Run>(std::ranges::max(facets, {}, &Facet::rows).rows() + 1)) {
    std::uint64_t counter = mix_bits(seed);
    const auto scatter = [&](Parameters& parameters, float spread) {
        for (float& value : parameters.values)
            value = spread * static_cast<float>(static_cast<std::int16_t>(mix_bits(++counter))) / 32768;
    };
    scatter(by_trait_, 0.012F);
    scatter(second_, 2 / std::sqrt(static_cast<float>(width)));
    scatter(last_, 0.3F);
    learn({}, 0);
}

void Learner::learn(std::span<const Example> examples, float rate) {
    first_outputs_.resize(examples.size() * runs_);
    first_errors_.resize(first_outputs_.size());
    traces_.resize(examples.size());
    constexpr std::size_t examples_in_task = 32;
    threads_.run((examples.size() + examples_in_task - 1) / examples_in_task, [&](std::size_t task, int) {
        Evaluator evaluator(network_);
        for (std::size_t index = task * examples_in_task;
             index < std::min(examples.size(), (task + 1) * examples_in_task); ++index) {
            const float error = probability(evaluator.rebase(examples[index].rows)) - examples[index].chance;
            traces_[index] =
                propagate(std::span(evaluator.first_sums()).first(network_.width), second_.values.data(),
                          last_.values.data(), error, &first_outputs_[index], &first_errors_[index], examples.size());
        }
    });

    variance_weight_ += (1 - variance_weight_) * Parameters::variance_pace;
    rate *= std::sqrt(variance_weight_);
    threads_.run((facets_.size() + 1) * runs_, [&](std::size_t task, int thread) {
        if (task / runs_ == facets_.size()) return fit_second_layer(task % runs_, rate);
        fit_facet(examples, facets_[task / runs_], task % runs_, rate, slopes_[thread]);
    });
    fit_last_layer(rate);
}

void Learner::for_each_list(auto& learner, const auto& visit) {
    for (auto* parameters : {&learner.own_, &learner.by_trait_, &learner.second_, &learner.last_}) {
        for (auto* list : {&parameters->values, &parameters->momentum, &parameters->variance}) visit(*list);
    }
    for_each_layer(learner.network_, visit);
}

void Learner::save(ByteWriter& writer) const {
    writer.put(variance_weight_);
    for_each_list(*this, [&](const auto& list) { writer.put_raw(bytes_of(list)); });
}

void Learner::load(ByteReader& reader) {
    variance_weight_ = reader.get<float>();
    for_each_list(*this, [&](auto& list) { reader.fill(list); });
}

void Learner::fit_facet(std::span<const Example> examples, const Facet& facet, std::size_t run, float rate,
                        std::span<Run> slopes) {
    std::fill_n(slopes.begin(), facet.rows() + 1, Run{});
    add_errors(examples, first_errors_.data() + run * examples.size(), facet, slopes.data());
    for (const Table& table : {facet.table, facet.other}) {
        if (table.rows == 0) continue;
        const std::size_t start = (run * rows_in(facets_) + table.first_row) * run_size;
        step_table(table, &slopes[1 + table.first_row - facet.table.first_row], own_, by_trait_, start, rate);
        round_table(table, &own_.values[start], &by_trait_.values[start],
                    &network_.first[(table.first_row * runs_ + run) * run_size], network_.width);
    }
}

void Learner::fit_second_layer(std::size_t run, float rate) {
    step_second_layer(traces_, first_outputs_.data() + run * traces_.size(), second_, run * run_size * second_width,
                      rate);
    for (std::size_t from = run * run_size; from < (run + 1) * run_size; ++from) {
        for (std::size_t to = 0; to < second_width; ++to)
            network_.second[(from / 2 * second_width + to) * 2 + from % 2] =
                rounded(second_.values[from * second_width + to]);
    }
}

void Learner::fit_last_layer(float rate) {
    std::array<float, 2 * second_width> slopes{};
    for (const Trace& trace : traces_) {
        for (std::size_t unit = 0; unit < second_width; ++unit) {
            slopes[unit] += trace.second_errors[unit];
            slopes[second_width + unit] += trace.error * trace.second_outputs[unit];
        }
    }
    last_.step(0, slopes, rate);
    for (std::size_t unit = 0; unit < second_width; ++unit) {
        network_.second_biases[unit] = rounded(last_.values[unit]);
        network_.last[unit] = rounded(last_.values[second_width + unit]);
    }
}

}  // namespace patience::learning
