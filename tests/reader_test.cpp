// Random boards of marks, weights and regions, printed in every form and with every decoration, read back as
// themselves or are refused.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <numeric>

#include "question/drawings.hpp"
#include "support.hpp"
#include "syntax/text.hpp"

namespace truce::test {
namespace {

using Words = std::vector<std::string>;
using Cells = std::vector<Words>;

std::string joined(const Words& words, const std::string& between, const std::string& before = "",
                   const std::string& after = "") {
  return fmt::format("{}{}{}", before, fmt::join(words, between), after);
}

// A board in truce's own marks, and the way in which this file spells them.
struct Subject {
  Words rows;
  std::map<char, std::string> spelling;
  bool is_matrix = false;
  bool has_values = false;

  [[nodiscard]] Cells cells() const {
    Cells all;
    for (const std::string& row : rows) {
      all.emplace_back();
      for (const char mark : row)
        all.back().push_back(spelling.contains(mark) ? spelling.at(mark) : std::string{mark});
    }
    return all;
  }
  [[nodiscard]] Words lines(const std::string& between, const std::string& before = "",
                            const std::string& after = "") const {
    Words all;
    for (const Words& row : cells()) all.push_back(joined(row, between, before, after));
    return all;
  }
};

Words any_rows(const std::string& marks) {
  Words rows(pick(1, 6), std::string(pick(1, 6), '.'));
  const int density = pick(0, 10);
  for (std::string& row : rows) {
    for (char& mark : row)
      mark = pick(0, 9) < density ? marks[pick(0, static_cast<int>(marks.size()) - 1)] : '.';
  }
  return rows;
}

struct Labels {
  int rows = pick(0, 3);     // none, as in chess, from 0 or from 1
  int columns = pick(0, 3);  // none, letters, from 0 or from 1

  // A matrix with numbers down its side and nothing above is itself a matrix, as is one under a row of 0
  // and 1.
  explicit Labels(const Subject& subject) {
    if (columns == 0 && subject.is_matrix) rows = 0;
    if (columns > 1 && subject.rows[0].size() < (rows == 0 ? 3 : 2)) columns = 1;
    if (subject.has_values && std::min(subject.rows.size(), subject.rows[0].size()) < 4) rows = columns = 0;
  }

  [[nodiscard]] Cells around(Cells cells, const std::string& corner) const {
    Words header;
    for (std::size_t i = 0; i < cells[0].size(); ++i)
      header.push_back(columns == 1 ? file_name(i) : std::to_string(i + columns - 2));
    for (std::size_t i = 0; i < cells.size() && rows > 0; ++i)
      cells[i].insert(cells[i].begin(), std::to_string(rows == 1 ? cells.size() - i : i + rows - 2));
    if (rows > 0) header.insert(header.begin(), corner);
    if (columns > 0) cells.insert(cells.begin(), header);
    return cells;
  }
};

Words table_lines(const Cells& cells, const std::string& between, const std::string& before = "",
                  const std::string& after = "") {
  Words lines;
  for (const Words& row : cells) lines.push_back(joined(row, between, before, after));
  return lines;
}

struct Form {
  std::string name;
  bool takes_blanks;
  bool takes_words;  // such as 1.0 and TRUE
  std::function<Words(const Subject&)> print;
};

Words spaced(const Subject& subject) {
  const Labels labels(subject);
  Words lines = table_lines(labels.around(subject.cells(), " "), " ");
  if (labels.columns > 0 && one_in(3)) lines.push_back(lines[0]);
  if (labels.columns > 0 && one_in(3))
    std::rotate(lines.begin(), lines.begin() + (lines[0] == lines.back() ? 0 : 1), lines.end());
  return lines;
}

Words framed(const Subject& subject) {
  const bool is_spaced = one_in(2);
  Words lines = is_spaced ? subject.lines(" ", "| ", " |") : subject.lines("", "|", "|");
  const std::string border = one_of({"+", "-", " "});
  const std::string rule =
      border + std::string(count_characters(lines[0]) - 2, border == " " ? '_' : '-') + border;
  const bool has_ranks = one_in(2);
  for (std::size_t i = 0; i < lines.size() && has_ranks; ++i)
    lines[i] = fmt::format("{} {}", lines.size() - i, lines[i]);
  lines.insert(lines.begin(), (has_ranks ? "  " : "") + rule);
  lines.push_back(lines[0]);
  return lines;
}

Words boxed(const Subject& subject) {
  const std::string rule = joined(Words(subject.rows[0].size(), "---"), "+", "+", "+");
  Words lines{rule};
  for (const std::string& line : subject.lines(" | ", "| ", " |")) lines.insert(lines.end(), {line, rule});
  return lines;
}

Words markdown(const Subject& subject) {
  Labels labels(subject);
  if (labels.columns == 0) labels.rows = 0;
  Cells cells = labels.around(subject.cells(), " ");
  if (labels.columns == 0) cells.insert(cells.begin(), Words(cells[0].size(), " "));
  Words lines = table_lines(cells, " | ", "| ", " |");
  lines.insert(lines.begin() + 1,
               joined(Words(cells[0].size(), one_of({"---", ":-:", "-", " -- "})), "|", "|", "|"));
  return lines;
}

Words separated(const Subject& subject) {
  return table_lines(Labels(subject).around(subject.cells(), ""), one_of({",", ";", "\t", ", "}));
}

Words nested(const Subject& subject) {
  const std::string brackets = one_of({"[]", "{}"});
  const std::string quote = subject.is_matrix ? "" : one_of({"\"", "'"});
  const Words rows = subject.lines(quote + ", " + quote, brackets[0] + quote, quote + brackets[1]);
  const std::string list = joined(rows, one_of({", ", ",\n ", ","}), {brackets[0]}, {brackets[1]});
  return {fmt::format(fmt::runtime(one_of({"{}", "A = {};", "Out[3]= {}", "np.array({}, dtype=int)",
                                           "Matrix({})", "int a[][] = {};", "{{\"board\": {}}}"})),
                      list)};
}

Words flat(const Subject& subject) {
  const std::string quote = subject.is_matrix ? "" : "'";
  const Cells cells = subject.cells();
  Words by_rows;
  Words by_columns;
  for (std::size_t i = 0; i < cells.size() * cells[0].size(); ++i) {
    by_rows.push_back(quote + cells[i / cells[0].size()][i % cells[0].size()] + quote);
    by_columns.push_back(quote + cells[i % cells.size()][i / cells.size()] + quote);
  }
  const std::string pattern =
      one_of({"matrix({0}, {1}, [{2}])", "matrix(ZZ, {0}, [{2}])", "matrix(c({3}), nrow={0})",
              "m <- matrix(c({2}), ncol={1}, byrow=TRUE)", "np.array([{2}]).reshape({0}, {1})",
              "reshape([{3}], {0}, {1})", "int a[{0}][{1}] = {{{2}}};"});
  return {fmt::format(fmt::runtime(pattern), cells.size(), cells[0].size(), joined(by_rows, ","),
                      joined(by_columns, ","))};
}

Words latex(const Subject& subject) {
  Subject escaped = subject;
  escaped.spelling['#'] = "\\#";
  if (!subject.spelling.contains('.')) escaped.spelling['.'] = "\\cdot";
  const std::string name = one_of({"pmatrix", "array", "tabular"});
  Words lines = escaped.lines(" & ", "", one_of({" \\\\", " \\\\ \\hline"}));
  lines.insert(lines.begin(), "\\[ A = \\begin{" + name + (name == "pmatrix" ? "}" : "}{|c|c|}"));
  lines.push_back("\\end{" + name + "} \\]");
  return lines;
}

const std::vector<Form>& forms() {
  static const std::vector<Form> all{
      {"tight", false, false, [](const Subject& subject) { return subject.lines(""); }},
      {"spaced", false, true, spaced},
      {"framed", true, false, framed},
      {"boxed", true, true, boxed},
      {"boxes", true, false, [](const Subject& subject) { return subject.lines("][", "[", "]"); }},
      {"Markdown", true, true, markdown},
      {"separated", true, true, separated},
      {"nested", true, true, nested},
      {"printed", false, true, [](const Subject& subject) { return subject.lines(" ", "[", "]"); }},
      {"MATLAB", false, true,
       [](const Subject& subject) { return Words{joined(subject.lines(" "), "; ", "[", "]")}; }},
      {"strings", true, false,
       [](const Subject& subject) { return Words{joined(subject.lines("", "\"", "\""), ", ", "[", "]")}; }},
      {"flat", true, true, flat},
      {"LaTeX", true, true, latex}};
  return all;
}

Subject spelt_for(const Form& form) {
  Subject subject{.is_matrix = one_in(3)};
  if (subject.is_matrix) {
    const int style = form.takes_words ? pick(0, 3) : 0;
    subject.spelling = {{'.', Words{"1", "1.0", "TRUE", "1.000e+00"}[style]},
                        {'*', Words{"0", "0.0", "FALSE", "0.000e+00"}[style]}};
  } else if (one_in(2)) {
    subject.spelling['.'] = form.takes_blanks && one_in(2) ? " " : one_of({"-", "_", "·"});
  }
  return subject;
}

// A file of one board or more, with any titles, sizes, notes, fence and line ends.
std::string file_of(const Form& form, Subject& subject, const std::vector<Words>& boards) {
  const bool has_titles = one_in(3);
  const bool has_sizes = form.name != "LaTeX" && one_in(4);
  const std::string indent = one_of({"", "", "  "});
  Words lines;
  for (const Words& rows : boards) {
    subject.rows = rows;
    // These print just as another board does: a column of blanks, and single rows with blank lines between.
    const bool has_blanks = subject.spelling.contains('.') && subject.spelling['.'] == " ";
    RC_PRE(rows[0].size() > 1 || (!has_blanks && form.name != "separated") || form.name == "nested");
    RC_PRE(boards.size() == 1 || (rows.size() > 1 && (rows[0].size() > 1 || form.name != "strings")));
    RC_PRE(!has_sizes || rows.size() > 1);
    if (!lines.empty()) lines.emplace_back();
    if (has_titles)
      lines.push_back(one_of({"Table two (draft 1)", "# forbidden seats", "Case #1:", "Board number one"}));
    if (has_sizes) lines.push_back(fmt::format("{} {}", rows.size(), rows[0].size()));
    for (const std::string& line : form.print(subject)) lines.push_back(indent + line);
  }
  if (one_in(5)) lines.insert(lines.end(), {"", "Drawn on Monday."});
  const std::string end = one_of({"\n", "\n", "\r\n"});
  std::string text = one_in(6) ? joined(lines, end, "```" + end, end + "```")
                               : joined(lines, end, one_of({"", "\xEF\xBB\xBF"}), end);
  RC_LOG() << form.name << '\n' << text << '\n';
  return text;
}

// For each form, how often it was read and refused.
class SizedCounts {
 public:
  void add(const std::string& form, bool is_read) { ++counts_[form][is_read ? 0 : 1]; }
  void expect_read_more_often(int ratio) const {
    for (const auto& [form, counts] : counts_)
      EXPECT_GT(counts[0], ratio * counts[1]) << form << " is refused too often";
  }

 private:
  std::map<std::string, std::array<int, 2>> counts_;
};

std::optional<std::vector<Words>> boards_in(const std::string& text, Command command,
                                            const std::string& piece) try {
  std::vector<Words> boards;
  for (const DrawnBoard& drawing : read_drawings(
           {.command = command, .pieces = piece, .board = "file", .board_text = decode_file(text, "file")})) {
    const Board& board = drawing.board;
    Words& rows = boards.emplace_back(board.rows);
    for (int square = 0; square < board.size(); ++square)
      rows[board.square(square).row] += ".*#"[static_cast<int>(board.at(square))];
    for (const FixedPiece& placed : board.fixed)
      rows[placed.square.row][placed.square.column] = letter_of(placed.piece);
  }
  return boards;
} catch (const InputError& error) {
  RC_LOG() << error.what() << '\n';
  return std::nullopt;
}

TEST(Reader, GivesTheBoardThatWasPrintedOrRefuses) {
  SizedCounts tally;
  for_all(20'000, [&] {
    const Form form = one_of(forms());
    Subject subject = spelt_for(form);
    std::vector<Words> boards(one_in(4) ? pick(2, 3) : 1);
    for (Words& rows : boards) rows = any_rows(subject.is_matrix ? "*" : one_of({"*", "*#", "*#QN", "Q"}));
    const auto read = boards_in(file_of(form, subject, boards), Command::count, "rook");
    tally.add(form.name, read.has_value());
    if (read) RC_ASSERT(*read == boards);
  });
  tally.expect_read_more_often(3);
}

// Letters that mostly repeat a neighbour, as regions do.
Words any_letters() {
  Words rows(pick(2, 7), std::string(pick(2, 7), 'A'));
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < rows[r].size(); ++c)
      rows[r][c] = r > 0 && one_in(2)   ? rows[r - 1][c]
                   : c > 0 && one_in(2) ? rows[r][c - 1]
                                        : static_cast<char>('A' + pick(0, 5));
  }
  if (one_in(4)) rows[pick(0, static_cast<int>(rows.size()) - 1)].back() = '*';
  return rows;
}

TEST(Reader, GivesTheWeightsOrRegionsThatWerePrintedOrRefuses) {
  SizedCounts tally;
  for_all(20'000, [&] {
    const Form form = one_of(forms());
    const bool are_weights = one_in(2);
    RC_PRE(form.takes_words || !are_weights || form.name == "boxes");
    Subject subject{.is_matrix = are_weights, .has_values = true};
    const int style = pick(0, form.takes_words ? 3 : 1);
    std::map<char, std::string> values{{'*', "*"}};
    for (char letter = 'A'; letter <= 'F'; ++letter) {
      const int i = letter - 'A';
      values[letter] = std::to_string(style == 0 ? i : pick(-20, 200));
      subject.spelling[letter] = are_weights
                                     ? values[letter] + (style == 2 ? ".0" : "")
                                     : Words{{letter},
                                             std::to_string(i + 1),
                                             std::to_string(3 * i + 7),
                                             Words{"red", "blue", "green", "tan", "pink", "grey"}[i]}[style];
    }
    std::vector<Words> boards(one_in(4) ? pick(2, 3) : 1);
    std::vector<Cells> expected;
    for (Words& rows : boards) {
      std::map<char, std::size_t> regions;
      Cells& cells = expected.emplace_back();
      for (const std::string& row : rows = any_letters()) {
        cells.emplace_back();
        for (const char letter : row)
          cells.back().push_back(
              are_weights || letter == '*'
                  ? values[letter]
                  : std::to_string(regions.try_emplace(letter, regions.size()).first->second));
      }
    }
    const std::string text = decode_file(file_of(form, subject, boards), "file");
    std::vector<Cells> read;
    try {
      for (const DrawnBoard& drawn : read_drawings({.pieces = "rook",
                                     .board = "file",
                                     .board_text = text,
                                     .regions = !are_weights,
                                     .weights = are_weights})) {
        Cells& cells = read.emplace_back(drawn.board.rows);
        for (int square = 0; square < drawn.board.size(); ++square)
          cells[drawn.board.square(square).row].push_back(
              drawn.board.at(square) == Terrain::hole ? "*"
              : are_weights                           ? drawn.weights[square].get_str()
                                                      : std::to_string(drawn.regions.region_at[square]));
      }
    } catch (const InputError& error) {
      RC_LOG() << error.what() << '\n';
    }
    tally.add(form.name + (are_weights ? " weights" : " regions"), !read.empty());
    if (!read.empty()) RC_ASSERT(read == expected);
  });
  tally.expect_read_more_often(1);  // labels beside values often need --shape
}

TEST(Reader, GivesThePositionThatWasListed) {
  for_all(3000, [] {
    const int side = pick(3, 9);
    std::vector<int> columns(side);
    std::iota(columns.begin(), columns.end(), 0);
    for (int i = 1; i < side; ++i) std::swap(columns[i], columns[pick(0, i)]);
    const int origin = pick(0, 1);
    const int form = pick(0, 6);
    Words rows(side, std::string(side, '.'));
    Words items;
    for (int row = 0; row < side; ++row) {
      const int column = columns[row];
      rows[row][column] = 'Q';
      const auto run = [](int length) { return length > 0 ? std::to_string(length) : ""; };
      Words bits(side, "0");
      bits[column] = "1";
      items.push_back(Words{square_name({row, column}, side), "Q" + square_name({row, column}, side),
                            std::to_string(column + origin),
                            fmt::format("({}, {})", row + origin, column + origin),
                            fmt::format("[{},{}]", row + origin, column + origin),
                            run(column) + "Q" + run(side - 1 - column), joined(bits, " ")}[form]);
    }
    const std::string text = form == 5   ? joined(items, one_of({"/", " / "}), one_of({"", "fen: "}),
                                                  one_of({"", " w - - 0 1", "[Pp] b"}))
                             : form == 6 ? joined(items, "\n", one_in(2) ? "" : std::to_string(side) + "\n")
                             : one_in(2) ? joined(items, ", ", one_of({"[", "queens = ["}), "]")
                                         : joined(items, one_of({" ", "\n", ", "}));
    RC_LOG() << text << '\n';
    RC_ASSERT(boards_in(text, Command::check, "queen") == std::vector<Words>{rows});
  });
}

}  // namespace
}  // namespace truce::test
