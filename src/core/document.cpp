#include "core/document.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include "core/text.hpp"

namespace patience {
namespace {

/// Byte order marks, zero-width spaces, direction marks, the selectors after a suit symbol, and DOS's end of file.
bool is_invisible(char16_t code) {
    return code == 0xFEFF || code == 0x200B || code == 0x200E || code == 0x200F || code == 0xFE0E || code == 0xFE0F ||
           code == 0x1A;
}

bool ends_line(char16_t code) {
    return code == '\r' || code == '\f' || code == 0x2028 || code == 0x2029;
}

char16_t plain_form(char16_t code) {
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000) return ' ';
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) return '-';
    if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';  // Full-width letters.
    if (code == 0x2018 || code == 0x2019) return '\'';
    if (code >= 0x201C && code <= 0x201E) return '"';
    return code;
}

/// Text that was pasted from a chat or a forum comes between Markdown's fences, which become blank lines.
void blank_fences(std::string& text) {
    for (std::size_t fence = text.find("```"); fence != std::string::npos; fence = text.find("```", fence + 1)) {
        if (fence > 0 && text[fence - 1] != '\n') continue;
        for (std::size_t at = fence; at < text.size() && text[at] != '\n'; ++at) text[at] = ' ';
    }
}

/// Turns a file's bytes into lines, a block at a time.
class Decoder {
public:
    explicit Decoder(std::string origin) : origin_(std::move(origin)) {}

    /// The lines that these bytes complete.
    Document lines_ending_in(std::string_view bytes, bool is_last) {
        const icu::UnicodeString saved = decoded(bytes, is_last);
        for (std::int32_t at = 0; at < saved.length(); ++at) {
            if (saved[at] != '\n' || previous_ != '\r') pending_.append(ends_line(saved[at]) ? u'\n' : saved[at]);
            previous_ = saved[at];
        }
        const std::int32_t length = is_last ? pending_.length() : pending_.lastIndexOf(u'\n') + 1;
        std::string typed;
        std::string text = plain_text(pending_.tempSubString(0, length).toUTF8String(typed));
        pending_.remove(0, length);
        if (typed == text) typed = std::string();
        const auto zero = std::ranges::find(text, '\0');
        const std::size_t lines_before = std::exchange(lines_, lines_ + std::count(text.begin(), zero, '\n'));
        if (zero != text.end())
            throw InputError({origin_, lines_ + 1}, "this is not a text file: it holds a zero byte");
        blank_fences(text);
        return {origin_, std::move(text), std::move(typed), {}, lines_before};
    }

private:
    icu::UnicodeString decoded(std::string_view bytes, bool is_last) {
        const auto length = static_cast<std::int32_t>(bytes.size());
        UErrorCode status = U_ZERO_ERROR;
        if (!knows_encoding_ && (converter_.isNull() != 0 || !bytes.empty())) {
            const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
            ucsdet_setText(detector.getAlias(), bytes.data(), length, &status);
            converter_.adoptInstead(
                ucnv_open(ucsdet_getName(ucsdet_detect(detector.getAlias(), &status), &status), &status));
            // A block of ASCII says nothing about the next.
            knows_encoding_ = std::ranges::any_of(bytes, [](unsigned char byte) { return byte == 0 || byte >= 0x80; });
        }
        std::u16string text(2 * bytes.size() + 8, u'\0');
        char16_t* end = text.data();
        const char* next = bytes.data();
        ucnv_toUnicode(converter_.getAlias(), &end, end + text.size(), &next, next + length, nullptr,
                       static_cast<UBool>(is_last), &status);
        if (U_FAILURE(status) != 0) throw InputError({origin_}, "its encoding cannot be told: save it as UTF-8");
        return {text.data(), static_cast<std::int32_t>(end - text.data())};
    }

    std::string origin_;
    icu::LocalUConverterPointer converter_;
    bool knows_encoding_ = false;
    char16_t previous_ = 0;
    icu::UnicodeString pending_;
    std::size_t lines_ = 0;
};

std::string origin_of(const std::filesystem::path& path) {
    return path == "-" ? "standard input" : path.string();
}

/// Every block but the last is full.
void read_blocks(const std::filesystem::path& path, std::size_t largest,
                 const std::function<void(std::string_view block, bool is_last)>& take) {
    const bool is_stdin = path == "-";
    const Place place{origin_of(path)};
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> opened(is_stdin ? nullptr : std::fopen(path.c_str(), "rb"));
    std::FILE* file = is_stdin ? stdin : opened.get();
    if (file == nullptr) throw InputError(place, fmt::format("cannot be read: {}", std::strerror(errno)));

    const auto check_size = [&](std::uintmax_t size) {
        if (size > largest) throw InputError(place, fmt::format("larger than the limit of {} MB", largest >> 20));
    };
    std::error_code has_no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) check_size(size);
    std::string block(1 << 18, '\0');
    for (std::size_t total = 0, count = block.size(); count == block.size();) {
        count = std::fread(block.data(), 1, block.size(), file);
        if (std::ferror(file) != 0) throw InputError(place, fmt::format("cannot be read: {}", std::strerror(errno)));
        check_size(total += count);
        take(std::string_view(block).substr(0, count), count < block.size());
    }
}

}  // namespace

std::vector<Document::Line> Document::all_lines() const {
    std::vector<Line> found;
    for (const std::string_view line : split(text, '\n'))
        found.push_back({{origin, lines_before + found.size() + 1}, line});
    if (found.back().text.empty()) found.pop_back();
    return found;
}

std::vector<Document::Line> Document::lines() const {
    std::vector<Line> found = all_lines();
    for (Line& line : found) line.text = trim(line.text.substr(0, line.text.find('#')));
    std::erase_if(found, [](const Line& line) { return line.text.empty() || line.text.starts_with("//"); });
    return found;
}

std::string plain_text(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80 && !is_invisible(byte); }))
        return std::string(text);
    const auto typed = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    icu::UnicodeString plain;
    for (std::int32_t at = 0; at < typed.length(); ++at) {
        if (!is_invisible(typed[at])) plain.append(plain_form(typed[at]));
    }
    std::string bytes;
    return plain.toUTF8String(bytes);
}

Document decode_document(std::string_view bytes, std::string origin) {
    return Decoder(std::move(origin)).lines_ending_in(bytes, true);
}

Document read_document(const std::filesystem::path& path, const Remarks& remarks, std::size_t largest) {
    std::string bytes;
    read_blocks(path, largest, [&](std::string_view block, bool /*is_last*/) { bytes += block; });
    Document document = decode_document(bytes, origin_of(path));
    document.remarks = remarks;
    return document;
}

void read_in_parts(const std::filesystem::path& path, const std::function<void(const Document&)>& take) {
    Decoder decoder(origin_of(path));
    read_blocks(path, largest_document,
                [&](std::string_view block, bool is_last) { take(decoder.lines_ending_in(block, is_last)); });
}

}  // namespace patience
