#include "store/progress_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "core/hash.hpp"

namespace patience::store {

Heading Heading::of(const CheckedJob& job, const Chunking& chunking, bool may_replace) {
    std::string cut = fmt::format("{} {}", chunking.units_per_chunk, chunking.shard.text());
    for (const Piece& piece : chunking.pieces) cut += fmt::format(" {}/{}", piece.units, piece.units_per_chunk);
    const std::string library =
        job.visit([](const Sweep& sweep) { return sweep.library; }, [](const Study&) { return std::string(); });
    return {job.stored(), chunking, fingerprint_of(cut, job.fingerprint()), may_replace, library};
}

Bytes Heading::encode(ByteWriter writer) const {
    job.encode(writer);
    writer.put(chunking.job_units).put(chunking.units_per_chunk).put(chunking.shard);
    return writer.put(fingerprint).put(may_replace).put_list(library).put_list(chunking.pieces).take();
}

Heading Heading::decode(ByteReader& reader) {
    Heading heading{StoredJob::decode(reader),
                    {reader.get<std::uint64_t>(), reader.get<std::uint64_t>(), reader.get<Shard>()},
                    reader.get<std::uint64_t>(),
                    reader.get<bool>()};
    // Earlier releases wrote less.
    if (!reader.at_end()) heading.library = reader.get_text();
    if (!reader.at_end()) heading.chunking.pieces = reader.get_list<Piece>();
    return heading;
}

std::vector<Path> ProgressFolder::files(std::string_view prefix, std::string_view suffix) const {
    std::vector<Path> found;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(path_, absent)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(prefix) && name.ends_with(suffix)) found.push_back(entry.path());
    }
    std::ranges::sort(found);
    return found;
}

std::vector<Path> ProgressFolder::parts(std::string_view prefix) const {
    return files(prefix, ".part");
}

std::optional<Heading> ProgressFolder::heading() const {
    std::error_code absent;
    if (!std::filesystem::exists(path_ / "job", absent)) return std::nullopt;
    try {
        const Bytes bytes = PartReader(path_ / "job").payload();
        ByteReader reader(bytes);
        return Heading::decode(reader);
    } catch (const DamagedPart&) {
        return std::nullopt;
    }
}

void ProgressFolder::write_heading(const Heading& heading) const {
    write_small_part(path_ / "job", {heading.fingerprint, 0}, heading.encode());
}

std::optional<Json> ProgressFolder::status() const {
    try {
        const File file(path_ / "status.json", O_RDONLY);
        Json status = Json::parse(file.read(0, file.size()), nullptr, /*allow_exceptions=*/false);
        if (status.is_object()) return status;
    } catch (const Failure&) {
        return std::nullopt;
    }
    return std::nullopt;
}

void ProgressFolder::write_status(const Json& status) const {
    replace_file(path_ / "status.json", json_text(status) + '\n');
}

void ProgressFolder::remove_drafts() const {
    for (const char* prefix : {".patience-", "results-", "step-", "job.", "status.json.", "paused."}) {
        for (const Path& draft : files(prefix, ".tmp")) std::filesystem::remove(draft);
    }
}

void ProgressFolder::clear() const {
    remove_drafts();
    std::filesystem::remove(paused_path());
    for (const char* prefix : {"results-", "step-", "paused"}) {
        for (const Path& part : parts(prefix)) std::filesystem::remove(part);
    }
    // Last, so that a kill in the middle leaves no part without its heading.
    for (const char* name : {"status.json", "job"}) std::filesystem::remove(path_ / name);
}

std::vector<Path> array_shards(const Path& output) {
    const std::string prefix = (output.extension() == ".h5" ? output.stem() : output.filename()).string() + ".shard-";
    std::set<Path> shards;
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(output).parent_path(), absent)) {
        Path path = entry.path();
        if (!path.filename().string().starts_with(prefix)) continue;
        if (path.extension() == ".parts" && std::filesystem::exists(path / "job", absent)) path.replace_extension();
        if (path.extension() == ".h5") shards.insert(path);
    }
    return {shards.begin(), shards.end()};
}

void check_writable(const Path& output) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError({output.string()}, "cannot be written: " + cause);
    };
    if (output.empty()) throw InputError("the name of the output is empty");
    std::error_code absent;
    const auto kind = std::filesystem::status(output, absent).type();
    if (kind == std::filesystem::file_type::directory || !output.has_filename()) refuse("it is a folder");
    const Path folder = output.has_parent_path() ? output.parent_path() : ".";
    if (!std::filesystem::is_directory(folder, absent)) refuse("there is no folder " + folder.string());
    if (::access(folder.c_str(), W_OK | X_OK) != 0) refuse(std::generic_category().message(errno));
    // The finished file takes its place by a rename, which must not replace a device or a pipe.
    if (kind != std::filesystem::file_type::not_found && kind != std::filesystem::file_type::regular) {
        refuse("it is not a plain file");
    }
}

OutputClaim::OutputClaim(const Path& output, const std::stop_token& stop) : output_(output), folder_(output) {
    check_writable(output);
    std::error_code error;
    std::filesystem::create_directory(folder_.path(), error);
    if (error) {
        const std::string cause =
            fmt::format("cannot create the folder {}: {}", folder_.path().string(), error.message());
        if (error == std::errc::no_space_on_device || error.value() == EDQUOT) throw Failure(cause);
        throw InputError({output.string()}, cause);
    }
    lock_ = std::make_unique<RunLock>(folder_.lock_path(), output, stop);
    folder_.remove_drafts();
}

OutputClaim::~OutputClaim() {
    lock_.reset();
    ::rmdir(folder_.path().c_str());
}

}  // namespace patience::store
