#include "core/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace patience {
namespace {

/// "Game 3" numbers what follows, and "range,deal" heads the columns of a spreadsheet.
bool is_label(std::string_view word, std::string_view rest) {
    if (rest.find_first_of(",;") == 0) return true;
    return (word == "game" || word == "board") && rest.find_first_not_of("0123456789 :#.") == std::string_view::npos;
}

}  // namespace

void Remarks::add(const Place& place, const std::string& text) const {
    if (listener) listener(fmt::format("{}: {}", place.text(), text));
}

void Remarks::pass_over(const Place& place, std::string_view title) const {
    title = trim(title);
    const std::string_view start = title.substr(title.starts_with("--") ? 2 : 0);
    const std::size_t end = std::min(start.find_first_of(" \t:=,;"), start.size());
    std::string word = to_lower(start.substr(0, end));
    std::ranges::replace(word, '-', '_');
    const std::string_view rest = trim(start.substr(end));
    const bool assigns = rest.find_first_of(":=") == 0;
    for (const std::string& key : job_keys) {
        const std::string_view name = std::string_view(key).substr(key.rfind('.') + 1);
        const bool is_slip =
            assigns && name.size() > 5 && word.size() < 2 * name.size() && edit_distance(word, name) <= 2;
        if ((word != key && word != name && !is_slip) || is_label(word, rest)) continue;
        throw InputError(place, fmt::format("{} starts with the job key '{}', so it is not taken for a title. If it is "
                                            "one, put # before it; if not, remove it and give --set {}=VALUE",
                                            in_quotes(title), name, key));
    }
    add(place, fmt::format("passed over {} as a title", in_quotes(title)));
}

}  // namespace patience
