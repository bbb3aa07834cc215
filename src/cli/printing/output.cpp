#include "cli/printing/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <set>

#include "cli/games.hpp"
#include "cli/printing/comparison_tables.hpp"
#include "core/error.hpp"
#include "store/grid_folder.hpp"

namespace patience::cli {

void write_out(std::string_view text, int exit_code_if_unread) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
    if (errno == EPIPE) std::_Exit(exit_code_if_unread);
    throw Failure(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

void write_err(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void tell(std::string_view message) {
    write_err(fmt::format("patience: {}\n", message));
}

Json json_answer(const std::string& kind, const Json& body) {
    constexpr int schema_version = 1;
    Json answer{{"kind", kind}, {"schema_version", schema_version}};
    answer.update(body);
    return answer;
}

void print_views(const Views& views, const std::string& kind, bool as_json, int exit_code_if_unread) {
    for (const std::string& warning : views.warnings) tell(warning);
    write_out(as_json ? json_text(json_answer(kind, views.json)) + '\n' : views.text, exit_code_if_unread);
}

void print_summary(const std::string& path, const std::string& kind, bool as_json) {
    Views views;
    if (store::GridFolder::is_at(path)) {
        const auto cells = run::Comparison::of(run::Comparison::files_in({path}, all_games()), all_games(),
                                               run::Comparison::Pairs::none, run::Digest::given);
        views = {json_of(cells), text_of(cells)};
    } else {
        views = run::summary_of(store::ResultsFile(path, all_games()));
    }
    views.json["file"] = path;
    print_views(views, kind, as_json);
}

Remarks remarks_on_stderr() {
    static constexpr std::size_t most_remarks = 10;
    Remarks remarks{[told = std::make_shared<std::set<std::string>>()](const std::string& remark) {
        if (told->size() > most_remarks || !told->insert(remark).second) return;
        tell(told->size() > most_remarks ? "there are more such lines, which are not listed" : remark);
    }};
    for (const Game& game : all_games()) {
        for (const KeyEntry& key : game.keys->entries()) {
            if (key.name != common_keys().name.name && !key.name.starts_with("desk."))
                remarks.job_keys.push_back(key.name);
        }
    }
    return remarks;
}

}  // namespace patience::cli
