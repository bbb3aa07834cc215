#include "cli/printing/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace patience::cli {
namespace {

std::string latex_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const char* command = letter == '\\'  ? "textbackslash"
                              : letter == '~' ? "textasciitilde"
                              : letter == '^' ? "textasciicircum"
                              : letter == '<' ? "textless"
                              : letter == '>' ? "textgreater"
                              : letter == '|' ? "textbar"
                                              : nullptr;
        if (command != nullptr) {
            escaped += fmt::format("\\{}{{}}", command);
        } else if (std::string_view("[]*").find(letter) != std::string_view::npos) {
            // Bare, at the start of a row, these would be read as part of the \\ before it.
            escaped += {'{', letter, '}'};
        } else {
            if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) escaped += '\\';
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return escaped;
}

std::string latex_figure(std::string_view text) {
    std::string shown = latex_text(text);
    for (const auto& [sign, math] : {std::pair<std::string_view, std::string_view>{"-", "$-$"}, {"±", "$\\pm$"}}) {
        for (std::size_t at = 0; (at = shown.find(sign, at)) != std::string::npos; at += math.size())
            shown.replace(at, sign.size(), math);
    }
    return shown;
}

}  // namespace

std::string latex_of(const Table& table, const std::vector<std::string>& notes) {
    std::string text = fmt::format("\\begin{{tabular}}{{{}{}}}\n\\hline\n", std::string(table.label_columns, 'l'),
                                   std::string(table.rows.front().size() - table.label_columns, 'r'));
    for (const Table::Row& row : table.rows) {
        Table::Row cells;
        for (const std::string& cell : row)
            cells.push_back(cells.size() < table.label_columns ? latex_text(cell) : latex_figure(cell));
        text += fmt::format("{} \\\\\n{}", fmt::join(cells, " & "), &row == &table.rows.front() ? "\\hline\n" : "");
    }
    text += "\\hline\n";
    for (const std::string& note : notes) {
        text += fmt::format("\\multicolumn{{{}}}{{p{{0.9\\linewidth}}}}{{\\footnotesize {}}} \\\\\n",
                            table.rows.front().size(), latex_text(note));
    }
    return text + "\\end{tabular}\n";
}

}  // namespace patience::cli
