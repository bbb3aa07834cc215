#pragma once

#include <functional>
#include <string>
#include <vector>

#include "job/job.hpp"

namespace patience {

/// A job with a `[grid]`: one ordinary job, a cell, for every combination of the values of some keys. The
/// values of its key `cells` are tables, each with a `name` and any keys of its own.
class Grid {
public:
    static constexpr std::size_t most_cells = 10'000;

    static bool is_in(const Job& job) { return job.find("grid") != nullptr; }
    using NamesFile = std::function<bool(const Field&, const Job&)>;
    Grid(Job job, NamesFile names_file);
    /// A flag or --set holds for every cell, so this takes its key out of the listed ones.
    static Job without_overridden_keys(Job job);

    /// The cells are numbered from 0, with the last key changing fastest.
    std::size_t size() const { return size_; }
    Job cell(std::size_t index) const;
    void use_former_defaults() { base_.has_former_defaults = true; }
    /// "rules.build = both, rules.redeals = 0"
    std::string label(std::size_t index) const;
    /// "build-both_redeals-0.h5". It depends on the cell's own values alone, so a grid can be given more later.
    std::string file_name(std::size_t index) const;

private:
    void add_axes(const Field& table);
    void check(const Field& axis) const;
    static void check_listed(const Field& cell);
    static void set_listed(const Field& member, Job& job);
    static void drop_from_keys(Field& field, std::size_t letters);
    std::vector<Field> values_of(std::size_t index) const;
    std::string value_text(const Field& value) const;

    Job base_;
    NamesFile names_file_;
    std::vector<Field> axes_;  ///< Each under the key that it sets.
    std::size_t size_ = 1;
};

}  // namespace patience
