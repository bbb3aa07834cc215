#include "job/field_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "core/text.hpp"

namespace patience {
namespace {

const std::string too_deep = fmt::format("tables and arrays nest more than {} deep", FieldReader::deepest);

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

/// The TOML library recurses on each bracket and each dot of a key, so absurd depths are refused before it sees them.
void refuse_absurd_nesting(std::string_view text, Place place) {
    int brackets = 0;
    for (const std::string_view line : split(text, '\n')) {
        place.line += place.origin.starts_with("--") ? 0 : 1;
        if (trim(line).starts_with('#')) continue;
        for (const char letter : line) {
            brackets += letter == '[' || letter == '{' ? 1 : (letter == ']' || letter == '}') && brackets > 0 ? -1 : 0;
            if (brackets > 32) throw InputError(place, too_deep);
        }
        if (std::ranges::count(line, '.') > 500) throw InputError(place, too_deep);
    }
}

/// An array, or one line of it, with quotes round each bare item.
std::string with_items_quoted(std::string_view rest) {
    std::string mended;
    while (!rest.empty() && rest.front() != '#') {
        const bool is_string = rest.front() == '"' || rest.front() == '\'';
        const std::size_t end = is_string ? rest.find(rest.front(), 1) : rest.find_first_of(",[]\"'#");
        const std::string_view piece = rest.substr(0, end == 0 || (is_string && end < rest.size()) ? end + 1 : end);
        const bool is_bare = !is_string && end != 0 && !trim(piece).empty();
        mended += is_bare ? toml_string(trim(piece)) : std::string(piece);
        rest.remove_prefix(piece.size());
    }
    return mended;
}

/// A line that is not TOML, rewritten as what its writer plainly meant.
std::optional<std::string> mended_line(std::string_view line, bool is_first) {
    line = trim(line);
    if (line.starts_with("//") || line.starts_with(';')) return "";
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) {
        if (is_first && !line.starts_with('[')) return "";
        return line.ends_with(',') ? std::optional(with_items_quoted(line)) : std::nullopt;
    }
    const std::string assignment(line.substr(0, equals + 1));
    const std::string_view value = trim(line.substr(equals + 1));
    if (value.empty() || value.starts_with('{') || value.starts_with('#')) return std::nullopt;
    if (value.starts_with('[')) return assignment + with_items_quoted(value);
    if (value.front() != '"' && value.front() != '\'') {
        return assignment + toml_string(trim(value.substr(0, value.find('#'))));
    }
    const std::size_t close = value.rfind(value.front());
    const std::string_view after = trim(value.substr(close + 1));
    if (close == 0 || !(after.empty() || after.starts_with('#'))) return std::nullopt;
    return assignment + toml_string(value.substr(1, close - 1));
}

toml::table parse_forgivingly(const Document& document) {
    constexpr int most_mended_lines = 100;
    std::vector<std::string> lines;
    for (const std::string_view line : split(document.text, '\n')) lines.emplace_back(line);
    const auto says_something = [](const std::string& line) { return !trim(line.substr(0, line.find('#'))).empty(); };

    std::optional<InputError> refusal;
    for (std::size_t last_mended = 0, mends = 0;; ++mends) {
        try {
            return toml::parse(fmt::format("{}\n", fmt::join(lines, "\n")));
        } catch (const toml::parse_error& error) {
            const std::size_t number = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
            // If mending did not help, the complaint is about what the user wrote.
            if (number <= last_mended) throw InputError(*refusal);
            refusal.emplace(Place{document.origin, number}, fmt::format("not valid TOML: {}", error.description()));
            const auto line = lines.begin() + static_cast<std::ptrdiff_t>(number - 1);
            const bool could_be_title =
                std::none_of(lines.begin(), line, says_something) &&
                std::any_of(line + 1, lines.end(), [](auto& later) { return later.find('=') != std::string::npos; });
            const auto mended = mended_line(*line, could_be_title);
            if (!mended || mends == most_mended_lines) throw InputError(*refusal);
            *line = *mended;
            last_mended = number;
        }
    }
}

std::string scalar_text(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
    std::ostringstream text;
    if (const auto* date = node.as_date()) text << date->get();
    if (const auto* time = node.as_time()) text << time->get();
    if (const auto* moment = node.as_date_time()) text << moment->get();
    return text.str();
}

}  // namespace

std::string FieldReader::member_key(const std::string& table, std::string_view name) {
    std::string plain = to_lower(name);
    std::ranges::replace_if(
        plain, [](char letter) { return letter == '-' || letter == '.'; }, '_');
    return table.empty() ? plain : table + "." + plain;
}

template <typename Node>
Field FieldReader::convert(const Node& node, const std::string& key, const Place& place, bool has_lines,
                           std::size_t depth) {
    const Place here{place.origin, has_lines && depth > 0 ? node.source().begin.line : 0};
    if (depth > deepest) throw InputError(here, too_deep);
    if (const toml::array* array = node.as_array()) {
        Field list(Field::Kind::list, key, here);
        for (const toml::node& item : *array) list.children_.push_back(convert(item, key, here, has_lines, depth + 1));
        return list;
    }
    const toml::table* members = node.as_table();
    if (members == nullptr) return {Field::Kind::scalar, key, here, scalar_text(node)};

    Field table(Field::Kind::table, key, here);
    for (const auto& [name, member] : *members) {
        table.children_.push_back(convert<toml::node>(member, member_key(key, name.str()), here, has_lines, depth + 1));
    }
    std::ranges::sort(table.children_, {}, &Field::key_);
    const auto twin = std::ranges::adjacent_find(table.children_, {}, &Field::key_);
    if (twin != table.children_.end()) twin->refuse("is given twice");
    std::ranges::stable_sort(table.children_, {}, [](const Field& member) { return member.place_.line; });
    return table;
}

Field FieldReader::read_file(const Document& document) {
    refuse_absurd_nesting(document.text, {document.origin});
    return convert<toml::node>(parse_forgivingly(document), "", {document.origin}, true, 0);
}

Field FieldReader::read_value(const std::string& key, std::string_view text, const Place& place) {
    if (!text.empty() && std::string_view("[{\"'").find(text.front()) != std::string_view::npos) {
        refuse_absurd_nesting(text, place);
        // The second form is what is left of an array after a shell has taken its quotes.
        for (const std::string& value : {std::string(text), with_items_quoted(text)}) {
            try {
                const toml::table parsed = toml::parse("value = " + value);
                if (parsed.size() == 1) return convert(*parsed.get("value"), key, place, false, 1);
            } catch (const toml::parse_error&) {
                continue;
            }
        }
    }
    return {Field::Kind::scalar, key, place, std::string(text)};
}

}  // namespace patience
