#include "store/grid_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <algorithm>

#include "store/results_file.hpp"

namespace patience::store {
namespace {

constexpr const char* list_name = "grid.json";

}  // namespace

bool GridFolder::is_at(const Path& path) {
    std::error_code absent;
    return !path.empty() && std::filesystem::exists(path / list_name, absent);
}

GridFolder GridFolder::read(const Path& path) {
    const File file(path / list_name, O_RDONLY);
    const auto fail = [&] {
        throw Failure(file.path().string() + " is damaged: repeat the grid's 'patience run', which writes it again");
    };
    GridFolder folder{path};
    try {
        const auto is_shallow = [](int depth, auto /*event*/, auto& /*value*/) { return depth < 4; };
        const Json list = Json::parse(file.read(0, file.size()), is_shallow);
        folder.may_replace = list.value("may_replace", false);
        for (const Json& cell : list.at("cells"))
            folder.cells.push_back({cell.at("file"), cell.at("label"), cell.at("job")});
    } catch (const Json::exception&) {
        fail();
    }
    const auto is_inside = [](const Cell& cell) {
        return cell.file.ends_with(".h5") && !Path(cell.file).has_parent_path();
    };
    if (folder.cells.empty() || !std::ranges::all_of(folder.cells, is_inside)) fail();
    return folder;
}

std::string GridFolder::fingerprint_of(const CheckedJob& job) {
    return fmt::format("{:016x}", job.fingerprint());
}

void GridFolder::write() const {
    std::error_code error;
    std::filesystem::create_directory(path, error);
    if (error) throw InputError({path.string()}, "cannot be made a folder for the grid's files: " + error.message());
    Json list{{"kind", "grid"}, {"cells", Json::array()}};
    for (const Cell& cell : cells)
        list["cells"].push_back({{"file", cell.file}, {"label", cell.label}, {"job", cell.job}});
    if (may_replace) list["may_replace"] = true;
    write_whole_file(path / list_name, list.dump(1) + '\n');
}

void GridFolder::refuse_foreign_list() const {
    const std::unique_ptr<File> file =
        std::filesystem::is_directory(path) ? File::open_if_there(path / list_name) : nullptr;
    if (!file) return;
    // One that was cut short is still ours.
    constexpr std::string_view own_start = R"({"kind":"grid","cells":)";
    const Bytes bytes = file->read(0, 4 * own_start.size());
    std::string start(bytes.begin(), bytes.end());
    std::erase_if(start, [](unsigned char letter) { return std::isspace(letter) != 0; });
    if (own_start.starts_with(start.substr(0, own_start.size()))) return;
    throw InputError({file->path().string()},
                     "is not the list of a grid; choose another output, or replace it with --force");
}

bool GridFolder::is_finished(const Cell& cell, Games games) const {
    return std::filesystem::exists(path_of(cell)) &&
           fingerprint_of(ResultsFile(path_of(cell), games).job()) == cell.job;
}

std::vector<Path> GridFolder::finished_files(Games games) const {
    std::vector<Path> files;
    for (const Cell& cell : cells) {
        if (!is_finished(cell, games)) {
            throw Failure(
                fmt::format("{} is not finished, from the cell {} on: see 'patience status', or repeat its "
                            "'patience run' to resume",
                            path.string(), cell.label));
        }
        files.push_back(path_of(cell));
    }
    return files;
}

Path without_trailing_slash(const Path& path) {
    return path.has_filename() ? path : path.parent_path();
}

}  // namespace patience::store
