#include "store/training_progress.hpp"

#include <fmt/format.h>

#include "core/packing.hpp"

namespace patience::store {
namespace {

constexpr std::string_view training_magic = "patience training";

}  // namespace

Bytes TrainingProgress::take_up(const std::string& course) {
    course_ = course;
    const std::unique_ptr<File> file = File::open_if_there(path_);
    if (!file) return {};
    std::string cause = "is not the whole progress of a training";
    try {
        const Bytes bytes = file->read(0, file->size());
        ByteReader reader(bytes);
        if (reader.get_text() == training_magic) {
            const std::string other = reader.get_text();
            const auto checksum = reader.get<std::uint32_t>();
            Bytes progress = reader.get_list<std::uint8_t>();
            if (other == course_ && checksum == checksum_of(progress)) return progress;
            if (other != course_) cause = "is the progress of another training: " + other;
        }
    } catch (const Failure& failure) {
        cause += fmt::format(" ({})", failure.what());
    }
    if (!may_replace_) throw InputError({path_.string()}, cause + "; --force replaces it");
    return {};
}

void TrainingProgress::save(ByteView progress) {
    const Bytes bytes =
        ByteWriter().put_list(training_magic).put_list(course_).put(checksum_of(progress)).put_list(progress).take();
    write_whole_file(path_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    since_saving_ = Stopwatch();
}

void TrainingProgress::remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

}  // namespace patience::store
