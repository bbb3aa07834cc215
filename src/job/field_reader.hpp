#pragma once

#include <string>
#include <string_view>

#include "job/job.hpp"

namespace patience {

/// Turns TOML into Fields. It also takes the slips whose meaning is plain: a title line, text without quotes,
/// backslashes in a path, and keys in capitals or with hyphens.
class FieldReader {
public:
    /// The most tables and arrays that may lie inside one another.
    static constexpr std::size_t deepest = 8;

    static Field read_file(const Document& document);
    /// One value from the command line.
    static Field read_value(const std::string& key, std::string_view text, const Place& place);
    /// The dotted key of a table's member, in its canonical spelling.
    static std::string member_key(const std::string& table, std::string_view name);

private:
    /// The text that was parsed.
    struct Source {
        std::string origin;
        std::vector<std::string> lines;
        bool is_file;
    };

    template <typename Node>
    static Field convert(const Node& node, const std::string& key, const Source& source, std::size_t depth);
};

}  // namespace patience
