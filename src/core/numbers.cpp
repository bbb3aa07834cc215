#include "core/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace patience {
namespace {

bool has_thousands_commas(std::string_view text) {
    const auto groups = split(text, ',');
    return groups.front().size() <= 3 && is_digits(groups.front()) &&
           std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; });
}

}  // namespace

std::uint64_t parse_count(std::string_view text) {
    const auto refusal = [&](std::string_view cause) {
        return InputError(fmt::format("{} {}", in_quotes(text), cause));
    };
    std::string plain = to_lower(trim(text));
    if (plain.starts_with('-')) throw refusal("is negative");
    std::erase(plain, '_');
    if (has_thousands_commas(plain)) std::erase(plain, ',');

    // Worked on as digits, because a double would round a large seed.
    const auto parts = split(plain, 'e');
    const auto mantissa = split(parts.front(), '.');
    std::string_view exponent = parts.size() > 1 ? parts[1] : "0";
    if (exponent.starts_with('+')) exponent.remove_prefix(1);
    std::string fraction(mantissa.size() > 1 ? mantissa[1] : "0");
    if (parts.size() > 2 || mantissa.size() > 2 || !is_digits(mantissa[0]) || !is_digits(fraction) ||
        !is_digits(exponent)) {
        throw refusal("is not a whole number");
    }
    if (parts.size() == 1 && fraction.size() == 3) throw refusal("is ambiguous: write it without the point");
    constexpr std::string_view too_large = "is too large: the limit is 2^64 - 1";
    if (exponent.size() > 2) throw refusal(too_large);
    const std::size_t shift = std::stoul(std::string(exponent));
    if (fraction.find_first_not_of('0', shift) != std::string::npos) throw refusal("is not a whole number");
    constexpr std::size_t digits_that_a_double_holds = 15;
    if (mantissa[0].size() + shift > digits_that_a_double_holds && fraction.size() > 2) {
        throw refusal("may have been rounded, as spreadsheets do: write out all its digits");
    }
    fraction.resize(shift, '0');

    const std::string digits = std::string(mantissa[0]) + fraction;
    std::uint64_t count = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), count).ec != std::errc{})
        throw refusal(too_large);
    return count;
}

std::uint64_t parse_bytes(std::string_view text) {
    std::string plain = to_lower(trim(text));
    std::erase(plain, '_');
    double number = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
    std::string_view unit = trim(end);
    if (unit.ends_with('b')) unit.remove_suffix(unit.size() == 3 && unit[1] == 'i' ? 2 : 1);
    const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit) + 1;
    const double bytes = std::ldexp(number, 10 * static_cast<int>(power));
    if (error != std::errc{} || unit.size() > 1 || (!unit.empty() && power == 0) || !(bytes >= 0 && bytes < 0x1p62)) {
        throw InputError(fmt::format("{} is not a size, such as \"512M\" or \"2G\"", in_quotes(text)));
    }
    return static_cast<std::uint64_t>(bytes);
}

double parse_seconds(std::string_view text) {
    constexpr double year = 366 * 24 * 3600;
    const std::string_view number = trim(text.ends_with('s') ? text.substr(0, text.size() - 1) : text);
    double seconds = 0;
    const char* end = std::from_chars(number.data(), number.data() + number.size(), seconds).ptr;
    if (end == number.data() + number.size() && seconds > 0 && seconds <= year) return seconds;
    throw InputError(fmt::format("{} is not a number of seconds, such as 10 or 0.5", in_quotes(text)));
}

double parse_percentage(std::string_view text) {
    text = trim(text);
    const std::string_view number = trim(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    double percent = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), percent);
    if (error != std::errc() || end != number.data() + number.size())
        throw InputError(fmt::format("{} is not a percentage, such as \"0.05%\"", in_quotes(text)));
    if (!text.ends_with('%')) {
        throw InputError(
            fmt::format("{0} could mean {0}% or {1:g}%: write it with the sign, in quotes", number, percent * 100));
    }
    constexpr double smallest = 1e-6;
    if (!(percent >= smallest && percent <= 50))
        throw InputError(fmt::format("must be from 0.000001% to 50%, not {}", in_quotes(text)));
    // Rounded as a job's text is, so that the job reads back as itself.
    return std::stod(fmt::format("{:.12g}", percent)) / 100;
}

std::string bytes_text(std::uint64_t bytes) {
    constexpr std::array units{"bytes", "KB", "MB", "GB", "TB", "PB", "EB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024; size /= 1024) ++unit;
    return fmt::format("{:.{}f} {}", size, unit > 0 && size < 10 ? 1 : 0, units[unit]);
}

std::string duration_text(double seconds) {
    if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 2 : seconds < 10 ? 1 : 0);
    if (seconds >= 100 * 3600) return fmt::format("{:.0f} days", seconds / 86400);
    const long whole = std::lround(seconds);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string percent_text(double fraction) {
    const double to_nearest_end = 100 * std::min(fraction, 1 - fraction);
    if (!(to_nearest_end > 0)) return fraction >= 1 ? "100%" : "0%";
    const int digits = std::clamp(2 - static_cast<int>(std::floor(std::log10(to_nearest_end))), 3, 14);
    return fmt::format("{:.{}f}%", 100 * fraction, digits);
}

}  // namespace patience
