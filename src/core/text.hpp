#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace patience {

std::string_view trim(std::string_view text);
inline constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";
std::string to_lower(std::string_view text);
/// Whether it is one digit or more, and nothing else.
bool is_digits(std::string_view text);
bool is_made_of(std::string_view text, std::string_view letters);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

inline constexpr std::string_view word_separators = " \t\n,;";
/// The pieces between runs of any of `separators`, none of them empty.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = word_separators);

/// With a space in place of each of `letters`.
std::string blanked(std::string_view text, std::string_view letters);
/// "a, b and c".
std::string joined_with(std::vector<std::string> items, std::string_view last_word);

/// The UTF-8 character that `text` starts with, whole.
std::string_view first_character(std::string_view text);
std::vector<std::string_view> characters_in(std::string_view text);

std::size_t edit_distance(std::string_view from, std::string_view to);

/// A user's text for an error message: in quotes, cut if it is long, with control characters made visible.
std::string in_quotes(std::string_view text);

/// The text as one word of a bash script, whatever it holds.
std::string shell_word(std::string_view text);

/// "; did you mean 'x'?" with the known word nearest to `word`, or the list of known words if none is near.
std::string suggestion(std::string_view word, std::span<const std::string> known);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
std::string with_commas(std::string_view digits);

/// "1 card", "1,200 cards".
std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// A paragraph as whole lines that fit a terminal. All but the first are indented.
std::string wrapped(std::string_view paragraph);

/// Rows of cells in aligned columns, one line each. Columns of numbers go to the right.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace patience
