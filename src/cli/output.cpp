#include "cli/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/error.hpp"

namespace patience::cli {

void write_out(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
    if (errno == EPIPE) std::_Exit(0);
    throw Failure(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

void write_err(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void tell(std::string_view message) {
    write_err(fmt::format("patience: {}\n", message));
}

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_answer(const std::string& kind, const Json& body) {
    constexpr int schema_version = 1;
    Json answer{{"kind", kind}, {"schema_version", schema_version}};
    answer.update(body);
    return answer;
}

void print_views(const Views& views, const std::string& kind, bool as_json) {
    for (const std::string& warning : views.warnings) tell(warning);
    write_out(as_json ? json_text(json_answer(kind, views.json)) + '\n' : views.text);
}

}  // namespace patience::cli
