#pragma once

#include <span>

#include "core/bytes.hpp"
#include "core/thread_pool.hpp"
#include "games/learning/adam.hpp"

namespace patience::learning {

/// A position, and what its chance of winning turned out to be.
struct Example {
    FeatureRows rows;
    float chance;
};

/// Fits a Network to examples, with the cross-entropy as its loss.
///
/// No sum depends on how the tasks are shared out, or is reordered or fused, so the weights are the same for any
/// number of threads and any set of instructions.
class Learner {
public:
    Learner(Facets facets, int width, std::uint64_t seed, ThreadPool& threads);

    /// One step, on all the examples together.
    void learn(std::span<const Example> examples, float rate);

    const Network& network() const { return network_; }

    /// All that it has learnt, for a learner of the same shape.
    void save(ByteWriter& writer) const;
    void load(ByteReader& reader);

    /// What one example leaves in the layers above the first.
    struct Trace {
        std::array<float, Network::second_width> second_outputs;
        std::array<float, Network::second_width> second_errors;
        float error;
    };

    /// A value for each of the first units that one task fits.
    using Run = std::array<float, Network::width_step>;

private:
    void fit_facet(std::span<const Example> examples, const Facet& facet, std::size_t run, float rate,
                   std::span<Run> slopes);
    void fit_second_layer(std::size_t run, float rate);
    void fit_last_layer(float rate);
    static void for_each_list(auto& learner, const auto& visit);

    Facets facets_;
    ThreadPool& threads_;
    Network network_;
    std::size_t runs_;
    /// A first weight is the sum of a part of its own and a part for the value of each of its traits, so that a rare
    /// row starts from what is known of those like it. Both are by run of units, and then by row.
    Parameters own_;
    Parameters by_trait_;
    Parameters second_;          ///< By first unit, then second unit.
    Parameters last_;            ///< The second units' biases, then their weights.
    float variance_weight_ = 0;  ///< What Adam's running mean of a constant 1 would be.

    AlignedVector<Run> first_outputs_;  ///< By run, then example.
    AlignedVector<Run> first_errors_;
    std::vector<Trace> traces_;
    std::vector<AlignedVector<Run>> slopes_;  ///< Room for each thread.
};

}  // namespace patience::learning
