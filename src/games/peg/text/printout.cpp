#include "games/peg/text/printout.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "games/peg/text/diagram.hpp"
#include "games/peg/text/keys.hpp"
#include "games/peg/text/notation.hpp"

namespace patience::peg {
namespace {

constexpr std::string_view finish_words = ", to finish ";

bool is_caption(const Document::Line& line) {
    return (line.text.starts_with("The ") || line.text.starts_with("A board of ")) &&
           line.text.find(finish_words) != std::string_view::npos;
}

/// "in d4 or d1, after 3 moves:" as `position.finish` takes it.
std::string finish_in(std::string_view caption) {
    const std::string_view rest = caption.substr(caption.find(finish_words) + finish_words.size());
    std::string holes;
    for (const std::string_view word : split_words(rest.substr(0, rest.find_first_of(",:")))) {
        if (word != "with" && word != "pegs" && word != "in") holes += std::string(word) + ' ';
    }
    return holes;
}

/// The position that `draw` would draw just so, if there is one.
std::optional<Diagram> drawn_as(const std::vector<std::string>& picture, Lattice lattice, int half_step) {
    std::vector<Point> points;
    HoleSet pegs = 0;
    for (int row = 0; row < std::ssize(picture); ++row) {
        for (int at = 0; at < std::ssize(picture[row]); ++at) {
            if (picture[row][at] != '*' && picture[row][at] != '.') continue;
            if (points.size() == Board::most_holes) return std::nullopt;
            if (picture[row][at] == '*') pegs |= only(static_cast<Hole>(points.size()));
            points.push_back({row, (at / half_step + (lattice == Lattice::triangular ? row : 0)) / 2});
        }
    }
    if (points.empty() || std::ranges::adjacent_find(points) != points.end()) return std::nullopt;
    const Board board(lattice, points);
    return draw(board, pegs) == picture ? std::optional<Diagram>({board, pegs, {}}) : std::nullopt;
}

}  // namespace

void read_printout(Job& job, std::optional<Document>& file) {
    if (!file) return;
    const std::vector<Document::Line> lines = file->all_lines();
    const auto caption = std::ranges::find_if(lines, is_caption);
    if (caption == lines.end() || std::count_if(caption, lines.end(), is_caption) > 1) return;
    if (keys().finish.field(job) == nullptr) job.set(keys().finish.name, finish_in(caption->text), caption->place);

    const auto is_blank = [](const Document::Line& line) { return trim(line.text).empty(); };
    const auto first = std::find_if_not(caption + 1, lines.end(), is_blank);
    const auto last = std::find_if(first, lines.end(),
                                   [&](const auto& line) { return !line.text.starts_with(' ') && !is_blank(line); });
    if (first == last) return;
    if (last != lines.end()) file->remarks.add(last->place, "passed over what follows the board");

    std::string only_board(first->place.line - 1, '\n');
    std::vector<std::string> picture;
    for (const Document::Line& line : std::span(first, last)) {
        only_board += std::string(line.text) + '\n';
        constexpr std::size_t indent = 2;
        if (!is_blank(line) && line.text.size() > indent)
            picture.emplace_back(line.text.substr(indent, line.text.find_last_not_of(' ') + 1 - indent));
    }
    file->text = only_board;
    if (keys().legend.field(job) != nullptr || keys().lattice.field(job) != nullptr) return;
    for (const Lattice lattice : {Lattice::square, Lattice::triangular}) {
        for (const int half_step : {1, 2}) {
            const std::optional<Diagram> drawn = drawn_as(picture, lattice, half_step);
            if (!drawn) continue;
            file->text = diagram_text(drawn->board, drawn->pegs);
            job.set(keys().legend.name, "*._", {file->origin});
            job.set(keys().lattice.name, lattice == Lattice::square ? "square" : "triangular", {file->origin});
            return;
        }
    }
}

}  // namespace patience::peg
