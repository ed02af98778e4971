// Formulas and derivations, as a run of headings, paragraphs, equations, tables and boards.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/statement.hpp"
#include "read/text.hpp"
#include "write/markup.hpp"

namespace truce {
namespace {

constexpr std::size_t page_width = 100;

std::string wrapped(const std::string& text) {
  std::string result;
  std::size_t column = 0;
  for (const std::string& word : split(text, " ")) {
    if (column > 0) result += column + word.size() >= page_width ? '\n' : ' ';
    column = (result.empty() || result.back() == '\n' ? 0 : column + 1) + word.size();
    result += word;
  }
  return result;
}

// As many boards on a line as fit the page.
std::string side_by_side(const Derivation::Boards& boards) {
  std::string text;
  Row lines;
  const auto flush = [&] {
    text += text.empty() ? "" : "\n";
    for (const std::string& line : std::exchange(lines, {}))
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  };
  for (std::size_t i = 0; i < boards.boards.size(); ++i) {
    Row board = board_lines(boards.boards[i]);
    board.insert(board.begin(), boards.captions[i]);
    const std::size_t width = std::ranges::max(board, {}, &std::string::size).size() + 4;
    if (!lines.empty() && lines[0].size() + width > page_width) flush();
    lines.resize(std::max(lines.size(), board.size()), std::string(lines.empty() ? 0 : lines[0].size(), ' '));
    board.resize(lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line)
      lines[line] += fmt::format("{:<{}}", board[line], width);
  }
  flush();
  return text;
}

class DocumentWriter final : public Writer {
 public:
  DocumentWriter(Markup markup, std::ostream& out) : markup_(markup), out_(out) {}

  bool add(const Result& result) override {
    for (const Derivation::Block& block : blocks_in(result)) {
      const bool is_equation = std::holds_alternative<Derivation::Equation>(block);
      if (started_ && !(markup_ == Markup::text && is_equation && after_equation_)) out_ << '\n';
      std::visit([&](const auto& part) { write(part); }, block);
      started_ = true;
      after_equation_ = is_equation;
    }
    return true;
  }

 private:
  void write(const Derivation::Heading& heading) {
    const std::string text = escaped(markup_, heading.text);
    if (markup_ == Markup::text) out_ << text << '\n' << std::string(text.size(), '=') << '\n';
    if (markup_ == Markup::markdown) out_ << "## " << text << '\n';
    if (markup_ == Markup::latex) out_ << "\\subsection*{" << text << "}\n";
  }

  void write(const Derivation::Paragraph& paragraph) {
    std::string text = escaped(markup_, paragraph.text);
    for (std::size_t at = 0; (at = text.find("$>$=", at)) != std::string::npos;)
      text.replace(at, 4, "$\\ge$");
    out_ << (markup_ == Markup::markdown ? text : wrapped(text)) << '\n';
  }

  void write(const Derivation::Equation& equation) {
    if (markup_ == Markup::text) out_ << equation.left << " = " << equation.right.text << '\n';
    if (markup_ == Markup::markdown) out_ << "$$" << equation.left << " = " << equation.right.latex << "$$\n";
    if (markup_ == Markup::latex)
      out_ << "\\[ " << equation.left << " = " << equation.right.latex << " \\]\n";
  }

  void write(const Derivation::Table& table) {
    std::vector<std::size_t> widths(table.cells[0].size());
    for (const Row& row : table.cells) {
      for (std::size_t i = 0; i < row.size(); ++i)
        widths[i] = std::max(widths[i], std::min(row[i].size(), page_width / 2));
    }
    TableStream stream(markup_, out_, table.cells[0], widths);
    std::for_each(table.cells.begin() + 1, table.cells.end(), [&](const Row& row) { stream.add(row); });
    stream.finish();
  }

  void write(const Derivation::Boards& boards) {
    constexpr std::pair<const char*, const char*> fences[] = {
        {"", ""}, {"", ""}, {"```text\n", "```\n"}, {"\\begin{verbatim}\n", "\\end{verbatim}\n"}};
    const auto& [open, close] = fences[static_cast<int>(markup_)];
    out_ << open << side_by_side(boards) << close;
  }

  Markup markup_;
  std::ostream& out_;
  bool started_ = false;
  bool after_equation_ = false;
};

}  // namespace

std::vector<Derivation::Block> blocks_in(const Result& result) {
  if (const auto* formula = std::get_if<Formula>(&result.answer)) return statement_of(*formula);
  const auto* derivation = std::get_if<Derivation>(&result.answer);
  return derivation != nullptr ? derivation->blocks : std::vector<Derivation::Block>();
}

std::unique_ptr<Writer> make_document_writer(Markup markup, std::ostream& out) {
  return std::make_unique<DocumentWriter>(markup, out);
}

}  // namespace truce
