#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/query/pairing.hpp"
#include "run/query/summary.hpp"

namespace patience::run {

/// Several results files side by side.
struct Comparison {
    struct File {
        std::string path;
        Json summary;  ///< As `query` gives it.
        Settings keys;
        std::string units;  ///< What its ids stand for; empty for a study.
        std::string name{};
        bool is_played = false;
        Interval rate{};  ///< Without the unknown units, and with them.
        std::optional<Interval> interval{};
    };
    struct Pair {
        std::size_t first;
        std::size_t second;
        Pairing pairing;
        std::optional<Interval> interval{};
    };
    enum class Pairs { none, with_the_first, all };

    std::vector<File> files;
    std::vector<std::string> keys;  ///< Those that tell the files apart.
    std::vector<Pair> pairs;        ///< Only of files that have units in common.

    /// A grid's folder stands for all its files.
    static std::vector<std::string> files_in(const std::vector<std::string>& paths, Games games);
    static Comparison of(const std::vector<std::string>& files, Games games, Pairs wanted, Digest digest);

    /// Null if they have no units in common.
    const Pair* pair_with_the_first(std::size_t file) const;
    /// The file's value for each of `keys`; null where it has none.
    std::vector<Json> values_of(std::size_t file) const;
    /// "redeals = 1, build = up"; or its path, if the keys do not tell it from another.
    std::string label_of(std::size_t file) const;
    /// "redeals" for "rules.redeals", unless another of the keys ends so.
    std::string short_name(const std::string& key) const;
    bool keys_tell_all_apart() const { return keys_tell_all_apart_; }
    /// The notes of the chosen files, or else of all; each once.
    std::vector<std::string> notes(const std::vector<std::size_t>& chosen = {}) const;

private:
    bool keys_tell_all_apart_ = false;
};

Json json_of(const Comparison& comparison);

}  // namespace patience::run
