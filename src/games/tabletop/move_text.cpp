#include "games/tabletop/move_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace patience::tabletop {
namespace {

/// The cards and places, without what joins or numbers them.
std::vector<std::string> words_of_moves(std::string_view text) {
    std::string plain(text);
    for (const std::string_view joint : {"→", "–"}) {
        for (auto at = plain.find(joint); at != std::string::npos; at = plain.find(joint, at))
            plain.replace(at, joint.size(), " ");
    }
    std::vector<std::string> words;
    for (const std::string_view word : split_words(plain, " \t\r\n,;+->\"'[]")) {
        const bool is_numbering = word.ends_with('.') && is_made_of(word, "0123456789.");
        const std::string lower = to_lower(word);
        if (!is_numbering && lower != "to" && lower != "on" && lower != "onto") words.emplace_back(word);
    }
    return words;
}

}  // namespace

std::vector<std::string> play_typed_moves(std::string_view text,
                                          const std::function<std::string(const TypedMove&)>& play) {
    constexpr std::array whole_moves{"draw", "deal", "d", "redeal", "r"};
    const std::vector<std::string> words = words_of_moves(text);
    std::vector<std::string> made;
    for (std::size_t at = 0; at < words.size();) {
        const std::string& from = words[at++];
        const std::string to =
            std::ranges::count(whole_moves, to_lower(from)) == 0 && !from.starts_with('=') && at < words.size()
                ? words[at++]
                : "";
        try {
            made.push_back(play({to_lower(from), to_lower(to)}));
        } catch (const InputError& error) {
            throw InputError(fmt::format("move {}, {}, cannot be made: {}", made.size() + 1,
                                         in_quotes(to.empty() ? from : fmt::format("{}-{}", from, to)), error.what()));
        }
    }
    return made;
}

std::string wrapped_moves(std::span<const PrintedMove> moves) {
    constexpr std::size_t line_width = 72;
    std::string text;
    std::string line;
    for (const PrintedMove& move : moves) {
        line += (line.empty() ? "  " : " ") + move.text;
        if (&move != &moves.back() && !move.ends_line && move.diagram.empty() && line.size() < line_width) continue;
        text += std::exchange(line, "") + '\n';
        if (!move.diagram.empty()) text += fmt::format("\n{}\n", move.diagram);
    }
    return text;
}

}  // namespace patience::tabletop
