#include "store/snapshot.hpp"

#include <fmt/format.h>

#include "store/results_writer.hpp"
#include "store/saved_results.hpp"
#include "sweep/slice.hpp"

namespace patience::store {
namespace {

std::unique_ptr<ResultsFile> snapshot_of(const Path& output, const Heading& heading, const CheckedJob& job) {
    const ProgressFolder folder(output);
    std::vector<ResultsPart> parts = results_parts(folder);
    std::erase_if(parts, [&](const ResultsPart& part) {
        const PartStamp stamp = PartReader(part.path_in(folder)).stamp();
        return stamp.job_fingerprint != heading.fingerprint || !job.trusts(stamp.solver_version);
    });
    const Sweep& sweep = job.sweep();
    IdSet whole;
    std::map<std::uint64_t, Piece> pieces;
    std::map<std::uint64_t, Slice> slices;  // Both by their first units.
    merge_records(folder, parts, [&](std::uint64_t key, const Bytes& record) {
        if (!Slice::is_key(key)) {
            whole.insert({key, key});
            pieces.emplace(heading.chunking.piece(key).first_unit, heading.chunking.piece(key));
            return;
        }
        Slice slice = Slice::decode(sweep, ByteView(record).subspan(sizeof(Timing)));
        const auto [chunk, first, end] = slice.stretch;
        // A slice that refines a file of exceptions does not know its own wins.
        if (whole.contains(chunk) || slice.answers.summary.tally.units() != end - first) return;
        const std::uint64_t first_unit = heading.chunking.piece(chunk).first_unit + first;
        pieces.emplace(first_unit, Piece{first_unit, end - first, end - first});
        slices.emplace(first_unit, std::move(slice));
    });
    Chunking chunking{heading.chunking.job_units, heading.chunking.units_per_chunk, {}};
    for (const auto& [first_unit, piece] : pieces) append_piece(chunking.pieces, piece);
    if (chunking.pieces.empty()) return nullptr;

    std::string name = (std::filesystem::temp_directory_path() / "patience-XXXXXX").string();
    const int descriptor = ::mkstemp(name.data());
    if (descriptor < 0) fail_to("create", name);
    ::close(descriptor);
    const Draft never_published(name, name);
    SweepWriter writer(name, job, chunking, heading.library);
    const auto add_slices_before = [&](std::uint64_t unit) {
        for (auto slice = slices.begin(); slice != slices.end() && slice->first < unit; slice = slices.erase(slice)) {
            writer.add_timing(slice->second.timing);
            writer.add(
                sealed(std::move(slice->second.answers), writer.next_chunk(), *sweep.units, pieces.at(slice->first)));
        }
    };
    merge_records(folder, parts, [&](std::uint64_t key, const Bytes& record) {
        if (Slice::is_key(key)) return;
        add_slices_before(heading.chunking.piece(key).first_unit);
        writer.add_timing(ByteReader(record).get<Timing>());
        PackedChunk chunk = PackedChunk::decode(ByteView(record).subspan(sizeof(Timing)));
        if (!chunk.renumber(writer.next_chunk())) throw DamagedPart(folder.path());
        writer.add(chunk);
    });
    add_slices_before(chunking.job_units);
    writer.close();
    return std::make_unique<ResultsFile>(name, job.games(), output);
}

}  // namespace

std::unique_ptr<ResultsFile> open_results_so_far(const Path& output, Games games) {
    // A run that is going on can merge its parts, or finish, while they are read.
    constexpr int most_tries = 3;
    for (int tries = 1; !output.empty() && !std::filesystem::exists(output); ++tries) {
        try {
            const std::optional<Heading> heading = ProgressFolder(output).heading();
            if (!heading || heading->chunking.job_units == 0) break;
            if (auto file = snapshot_of(output, *heading, CheckedJob(heading->job, output.string(), games)))
                return file;
            break;
        } catch (const Failure& failure) {
            if (tries < most_tries) continue;
            throw Failure(fmt::format("{}. {} is not finished: repeat its 'patience run' to resume", failure.what(),
                                      output.string()));
        }
    }
    return std::make_unique<ResultsFile>(output, games);
}

}  // namespace patience::store
