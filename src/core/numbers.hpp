#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace patience {

// The parsers throw an InputError with no place.

/// A whole number below 2^64: 1000000, 1_000_000, 1,000,000, 1e6 or 2.5e6.
std::uint64_t parse_count(std::string_view text);

/// A size such as "512M", "1.5 GB" or "2GiB". As in SLURM, the units are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);

/// A time of up to a year, in seconds: "10", "0.5" or "2s".
double parse_seconds(std::string_view text);

/// "0.05%", from above 0 to 50%, as a share of 1. The sign is needed, as 0.05 could mean either.
double parse_percentage(std::string_view text);

/// "1.5 GB", for people.
std::string bytes_text(std::uint64_t bytes);

/// "0.25 s", "3 min 20 s", "2 h 5 min".
std::string duration_text(double seconds);

/// A percentage, with enough digits that only exactly 0 or 1 reads as 0% or 100%.
std::string percent_text(double fraction);

}  // namespace patience
