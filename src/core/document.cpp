#include "core/document.hpp"

#include <fmt/format.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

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

icu::UnicodeString decoded(std::string_view bytes, const std::string& origin) {
    const auto length = static_cast<std::int32_t>(bytes.size());
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), length, &status);
    const char* encoding = ucsdet_getName(ucsdet_detect(detector.getAlias(), &status), &status);
    if (U_FAILURE(status) != 0) throw InputError({origin}, "its encoding cannot be told: save it as UTF-8");
    return {bytes.data(), length, encoding};
}

/// Text that was pasted from a chat or a forum comes between Markdown's fences, which become blank lines.
void blank_fences(std::string& text) {
    for (std::size_t fence = text.find("```"); fence != std::string::npos; fence = text.find("```", fence + 1)) {
        if (fence > 0 && text[fence - 1] != '\n') continue;
        for (std::size_t at = fence; at < text.size() && text[at] != '\n'; ++at) text[at] = ' ';
    }
}

}  // namespace

std::vector<Document::Line> Document::all_lines() const {
    std::vector<Line> found;
    for (const std::string_view line : split(text, '\n')) found.push_back({{origin, found.size() + 1}, line});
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
    icu::UnicodeString lines;
    const icu::UnicodeString saved = decoded(bytes, origin);
    for (std::int32_t at = 0; at < saved.length(); ++at) {
        const bool ends_crlf = saved[at] == '\n' && at > 0 && saved[at - 1] == '\r';
        if (!ends_crlf) lines.append(ends_line(saved[at]) ? u'\n' : saved[at]);
    }
    std::string typed;
    std::string text = plain_text(lines.toUTF8String(typed));
    if (typed == text) typed = std::string();
    if (const auto zero = std::ranges::find(text, '\0'); zero != text.end()) {
        const auto line = static_cast<std::size_t>(std::count(text.begin(), zero, '\n')) + 1;
        throw InputError({origin, line}, "this is not a text file: it holds a zero byte");
    }
    blank_fences(text);
    return {std::move(origin), std::move(text), std::move(typed)};
}

Document read_document(const std::filesystem::path& path, const Remarks& remarks, std::size_t largest) {
    const bool is_stdin = path == "-";
    const Place place{is_stdin ? "standard input" : path.string()};
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> opened(is_stdin ? nullptr : std::fopen(path.c_str(), "rb"));
    std::FILE* file = is_stdin ? stdin : opened.get();
    if (file == nullptr) throw InputError(place, fmt::format("cannot be read: {}", std::strerror(errno)));

    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        bytes.append(block.data(), count);
        if (bytes.size() > largest)
            throw InputError(place, fmt::format("larger than the limit of {} MB", largest >> 20));
    }
    if (std::ferror(file) != 0) throw InputError(place, fmt::format("cannot be read: {}", std::strerror(errno)));
    Document document = decode_document(bytes, place.origin);
    document.remarks = remarks;
    return document;
}

}  // namespace patience
