// Builds the page of a derivation, with its answers or as a worksheet.
#pragma once

#include <string>

#include "geometry/piece.hpp"
#include "truce/result.hpp"

namespace truce::explanation {

class Page {
 public:
  Page(std::string title, bool hides_answers);

  const bool is_worksheet;

  void heading(std::string text) { add(Derivation::Heading{std::move(text)}); }
  void say(std::string text) { add(Derivation::Paragraph{std::move(text)}); }
  /// Adds a paragraph that gives an answer away. A worksheet has `task` in its place, unless that is empty.
  void tell(std::string answer, std::string task = "");
  void show(Derivation::Boards boards) { add(std::move(boards)); }
  /// A worksheet shows only the header and the first `given` columns.
  void table(Derivation::Table table, std::size_t given);
  /// A worksheet leaves the right side blank.
  void result(std::string left, Math right);
  /// Adds a step of the working, which a worksheet leaves out.
  void working(Derivation::Block block);
  /// Adds a section that shows how the piece attacks.
  void introduce(const Piece& piece);

  /// The arguments are the answers in a form for programs to read. A worksheet leaves them out.
  Derivation finish(std::optional<Math> expression, long valid_from, std::optional<Integer> count) &&;

 private:
  void add(Derivation::Block block) { derivation_.blocks.push_back(std::move(block)); }

  Derivation derivation_;
};

}  // namespace truce::explanation
