#pragma once

#include <vector>

#include "core/random.hpp"
#include "work/sweep.hpp"

namespace patience {

/// Looks for the patterns, as `query --contains` takes them, that set the lost orderings apart from the others.
/// It works on a sample of each, so whoever shows a pattern must count it again on all.
class LossPatterns {
public:
    explicit LossPatterns(const Units& units) : units_(units) {}

    void add(std::uint64_t id, bool is_lost);
    /// A few at most. Each is the best for the losses that those before it leave.
    std::vector<std::vector<Rank>> find() const;

private:
    struct Sample {
        std::size_t room;
        std::uint64_t seen = 0;
        std::vector<std::uint64_t> ids{};
    };

    const Units& units_;
    Sample lost_{4'000};
    Sample others_{12'000};
    Random random_{0};
};

}  // namespace patience
