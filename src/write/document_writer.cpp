// Writes formulas and derivations as documents with headings, paragraphs, equations, tables and boards.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/statement.hpp"
#include "request/indices.hpp"
#include "syntax/text.hpp"
#include "write/markup.hpp"
#include "write/picture/boards.hpp"
#include "write/picture/formats.hpp"
#include "write/prose.hpp"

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

class DocumentWriter final : public Writer {
 public:
  DocumentWriter(Markup markup, std::ostream& out, bool greyscale)
      : markup_(markup), out_(out), greyscale_(greyscale) {}

  bool add(const Result& result) override {
    if (const auto* derivation = std::get_if<Derivation>(&result.answer)) {
      out_ << (std::exchange(started_, true) ? "\n" : "");
      write_heading(derivation->title, true);
    }
    for (const Derivation::Block& block : blocks_in(result)) {
      const bool is_equation = std::holds_alternative<Derivation::Equation>(block);
      // In LaTeX, an empty line before a display would start an empty paragraph.
      const bool runs_on =
          is_equation && (markup_ == Markup::latex || (markup_ == Markup::text && after_equation_));
      if (started_ && !runs_on) out_ << '\n';
      std::visit([&](const auto& part) { write(part); }, block);
      started_ = true;
      after_equation_ = is_equation;
    }
    return true;
  }

 private:
  void write_heading(const std::string& words, bool is_title) {
    const std::string text = typeset(markup_, words);
    if (markup_ == Markup::text)
      out_ << text << '\n' << std::string(text.size(), is_title ? '=' : '-') << '\n';
    if (markup_ == Markup::markdown) out_ << (is_title ? "# " : "## ") << text << '\n';
    if (markup_ == Markup::latex) out_ << (is_title ? "\\section*{" : "\\subsection*{") << text << "}\n";
  }

  void write(const Derivation::Heading& heading) { write_heading(heading.text, false); }

  // Lines of long numbers cannot be justified.
  void write(const Derivation::Paragraph& paragraph) {
    constexpr std::size_t longest_justified = 18;
    const std::string text = typeset(markup_, paragraph.text);
    const bool is_ragged =
        markup_ == Markup::latex &&
        std::ranges::max(split(paragraph.text, " "), {}, &std::string::size).size() > longest_justified;
    out_ << (is_ragged ? "{\\raggedright " : "") << (markup_ == Markup::markdown ? text : wrapped(text))
         << (is_ragged ? "\\par}\n" : "\n");
  }

  void write(const Derivation::Equation& equation) {
    out_ << (markup_ == Markup::text ? equation.left + " = " + equation.right.text
                                     : displayed(markup_, equation))
         << '\n';
  }

  void write(const Derivation::Table& table) { write_table(markup_, out_, table.cells); }

  void write(const Derivation::Boards& boards) {
    if (markup_ == Markup::latex) {
      std::vector<picture::Drawing> drawings = picture::draw(boards);
      if (greyscale_) std::ranges::for_each(drawings, picture::make_grey);
      if (!drawings.empty())
        picture::write_tikz(out_, drawings, drawings.size() > 3 ? 34 : drawings.size() > 1 ? 68 : 110, 6);
      return;
    }
    std::vector<Row> blocks;
    for (std::size_t i = 0; i < boards.boards.size(); ++i) {
      blocks.push_back(board_lines(boards.boards[i]));
      blocks.back().insert(blocks.back().begin(), boards.captions[i]);
    }
    const bool is_fenced = markup_ == Markup::markdown;
    out_ << (is_fenced ? "```text\n" : "") << side_by_side(blocks, page_width) << (is_fenced ? "```\n" : "");
  }

  Markup markup_;
  std::ostream& out_;
  bool greyscale_;
  bool started_ = false;
  bool after_equation_ = false;
};

}  // namespace

std::vector<Derivation::Block> blocks_in(const Result& result) {
  if (const auto* formula = std::get_if<Formula>(&result.answer)) {
    std::vector<Derivation::Block> blocks = statement_of(*formula);
    if (const Variables indices = indices_in(*result.setting); !indices.empty())
      blocks.insert(blocks.begin(), Derivation::Heading{words_of_indices(indices)});
    return blocks;
  }
  const auto* derivation = std::get_if<Derivation>(&result.answer);
  return derivation != nullptr ? derivation->blocks : std::vector<Derivation::Block>();
}

std::unique_ptr<Writer> make_document_writer(Markup markup, std::ostream& out, bool greyscale) {
  return std::make_unique<DocumentWriter>(markup, out, greyscale);
}

}  // namespace truce
