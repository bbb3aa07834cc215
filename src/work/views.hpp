#pragma once

#include <string>
#include <vector>

#include "job/json.hpp"

namespace patience {

/// The two views of one result. The command line prints either, and adds `kind` and `schema_version` to the JSON.
struct Views {
    Json json = Json::object();
    std::string text;                     ///< Whole lines.
    std::vector<std::string> warnings{};  ///< For stderr.
    std::string page{};                   ///< For the file of --html.
};

/// A result is plain data, with a `json_of` and a `text_of` that need nothing else.
template <typename Result>
Views views_of(const Result& result) {
    return {json_of(result), text_of(result)};
}

}  // namespace patience
