#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"
#include "work/views.hpp"

namespace patience {

/// One dataset. A count that can pass 64 bits goes in as a decimal string.
using Values =
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint64_t>, std::vector<double>, std::vector<std::string>>;

/// Datasets by path, such as "census/reachable". Those of one group have the same length, and make a table.
using Tables = std::map<std::string, Values>;

inline Failure bad_dataset(std::string_view path, const std::string& fault) {
    return Failure("the dataset /" + std::string(path) + " " + fault);
}

/// Throws a Failure if the dataset is missing or has another type or length.
template <typename Value>
const std::vector<Value>& dataset(const Tables& tables, std::string_view path, std::optional<std::size_t> rows = {}) {
    const auto found = tables.find(std::string(path));
    const auto* values = found == tables.end() ? nullptr : std::get_if<std::vector<Value>>(&found->second);
    if (values == nullptr) throw bad_dataset(path, "is missing or has the wrong type");
    if (rows && values->size() != *rows) throw bad_dataset(path, "has the wrong length");
    return *values;
}

/// The same for counts in decimal.
inline const std::vector<std::string>& decimal_dataset(const Tables& tables, std::string_view path, std::size_t rows,
                                                       std::size_t most_digits) {
    const auto& values = dataset<std::string>(tables, path, rows);
    for (const std::string& value : values) {
        if (value.size() > most_digits || !is_digits(value) || (value.size() > 1 && value.front() == '0')) {
            throw bad_dataset(path, "holds " + in_quotes(value) + ", which is not a count");
        }
    }
    return values;
}

/// What `verify` found in a study's tables.
struct Audit {
    std::vector<std::string> faults;
    std::uint64_t checked = 0;    ///< Table rows that were confirmed.
    std::uint64_t unchecked = 0;  ///< Table rows that only solving again could confirm.
    std::string text;             ///< Whole lines that say what was checked.
};

/// Adds a fault for each dataset that is not just as it would be written.
inline void compare_tables(const Tables& stored, const Tables& rewritten, Audit& audit) {
    for (const auto& [path, values] : stored) {
        const auto found = rewritten.find(path);
        if (found == rewritten.end()) {
            audit.faults.push_back("/" + path + " does not belong in the file");
        } else if (found->second != values) {
            audit.faults.push_back("/" + path + " does not agree with the other datasets");
        }
    }
    for (const auto& entry : rewritten) {
        if (!stored.contains(entry.first)) audit.faults.push_back("/" + entry.first + " is missing");
    }
}

struct AuditRequest {
    bool strict;
    int threads;
    std::stop_token stop;
};

/// Rows for `query` to print as a table, CSV or JSON.
struct Listing {
    std::vector<std::string> header;
    std::vector<std::vector<Json>> rows;
};

/// A question with one answer, which is small enough to hold in memory as tables: exact odds, or a census.
class Study {
public:
    virtual ~Study() = default;

    /// The summary that `run`, `query` and `status` print for a finished job.
    virtual Views summarise(const Tables& tables) const = 0;
    /// The main table; or, for `query --after`, the part of it that follows those cards or moves.
    virtual Listing list(const Tables& tables, const std::optional<std::string>& after) const = 0;
    /// The values that every correct run of the job must give. The digest is of these.
    virtual Tables exact_values(Tables tables) const = 0;
    /// Checks the tables, which may hold anything, against each other and the plain rules; if `strict`, solves again.
    virtual Audit audit(const Tables& tables, const AuditRequest& request) const = 0;
    /// Whether a note that the stored job does not give could have come from the way in which the job was written.
    virtual bool could_note(const std::string& /*sentence*/) const { return false; }
};

}  // namespace patience
