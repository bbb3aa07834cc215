#include "games/tabletop/move_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/document.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace patience::tabletop {

std::vector<std::string> words_of_moves(std::string_view text) {
    std::string plain = plain_text(text);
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

TypedMove TypedMove::of(std::string_view spelling) {
    const std::size_t hyphen = spelling.find('-');
    return {to_lower(spelling.substr(0, hyphen)),
            hyphen == std::string_view::npos ? "" : to_lower(spelling.substr(hyphen + 1))};
}

InputError refusal_of_move(std::size_t number, std::string_view typed, std::string_view cause) {
    return InputError(fmt::format("move {}, {}, cannot be made: {}", number, in_quotes(typed), cause));
}

std::vector<GivenMove> play_typed_moves(std::string_view text,
                                        const std::function<OpenGame::Moves(const TypedMove&)>& play) {
    constexpr std::array<std::string_view, 6> whole_moves{"draw", "deal", "d", "redeal", "r", finish_word};
    const std::vector<std::string> words = words_of_moves(text);
    std::vector<GivenMove> made;
    for (std::size_t at = 0; at < words.size();) {
        const std::string& from = words[at++];
        const std::string to =
            std::ranges::count(whole_moves, to_lower(from)) == 0 && !from.starts_with('=') && at < words.size()
                ? words[at++]
                : "";
        const std::string typed = to.empty() ? from : fmt::format("{}-{}", from, to);
        try {
            const OpenGame::Moves plain = play({to_lower(from), to_lower(to)});
            made.push_back({made.size() + 1, plain.size() == 1 ? plain.front() : typed, plain});
        } catch (const InputError& error) {
            throw refusal_of_move(made.size() + 1, typed, error.what());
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
