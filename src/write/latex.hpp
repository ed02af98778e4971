// Wraps LaTeX output in a document or a fragment, and lays out tables to fit the page.
#pragma once

#include "write/markup.hpp"

namespace truce {

/// Lays out a table, whose first row is its header, for a line of 345 points or more.
void write_latex_table(std::ostream& out, const std::vector<Row>& rows);

/// Puts what `body` writes to `out` in a whole document, or in a fragment for `\input`. A document starts
/// with the title, unless that is empty.
std::unique_ptr<Writer> make_latex_file(std::unique_ptr<Writer> body, std::ostream& out, bool is_document,
                                        std::string title);

}  // namespace truce
