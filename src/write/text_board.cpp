#include "write/text_board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/integer.hpp"
#include "base/text_stream.hpp"
#include "model/board.hpp"
#include "write/markup.hpp"

namespace truce {
namespace {

// Colours that most terminals show well on both dark and light.
std::string in_army_color(const std::string& cell) {
  constexpr int palette[] = {33, 208, 35, 170, 178, 39, 160, 99, 106, 173, 31, 205};
  const std::size_t army = army_letters.find(cell.substr(0, 1));
  return army == std::string_view::npos
             ? "\x1b[2m" + cell + "\x1b[0m"
             : fmt::format("\x1b[1;38;5;{}m{}\x1b[0m", palette[army % std::size(palette)], cell);
}

// A letter for each group. Groups of one kind, or of two kinds with one letter, take other letters.
std::string distinct_letters(std::string letters) {
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const auto is_unused = [&](char letter) { return letters.find(letter) == std::string::npos; };
    const auto small = static_cast<char>(letters[i] + 'a' - 'A');
    if (letters.find(letters[i]) < i)
      letters[i] = letters[i] <= 'Z' && is_unused(small)
                       ? small
                       : *std::ranges::find_if(army_letters.substr(26), is_unused);
  }
  return letters;
}

// What each square shows. The pieces are kept by row, so that a huge board can be written a row at a time.
class TextCells {
 public:
  TextCells(const Placement& placement, const Result& result) : setting_(*result.setting) {
    const bool is_armies = result.question->command == Command::armies;
    const std::string letters = is_armies ? std::string(army_letters) : distinct_letters(setting_.letters);
    for (std::size_t group = 0; group < placement.size(); ++group) {
      int label = 0;
      for (std::size_t i = 0; i < placement[group].size(); ++i) {
        const Square square = placement[group][i];
        if (!setting_.marks.empty() && setting_.marks[square.row][square.column] != '.') continue;
        std::string text{letters[group]};
        if (!setting_.kinds.empty()) text += static_cast<char>(setting_.kinds[group][i] + 'a' - 'A');
        if (result.question->labelled) text += std::to_string(++label);
        widest = std::max(widest, text.size());
        pieces_in_[square.row].emplace_back(square.column, std::move(text));
      }
    }
  }

  // A number on each square that a piece may stand on.
  TextCells(const std::vector<std::vector<Integer>>& numbers, const Setting& setting) : setting_(setting) {
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      for (int column = 0; column < std::ssize(numbers[row]); ++column) {
        const char mark = setting.marks.empty() ? '.' : setting.marks[row][column];
        if (mark != '.' && std::isalpha(mark) == 0) continue;
        widest = std::max(
            widest, pieces_in_[row].emplace_back(column, digits_of(numbers[row][column])).second.size());
      }
    }
  }

  std::size_t widest = 1;

  [[nodiscard]] Row row(std::size_t row) const {
    Row cells(*setting_.columns, ".");
    for (std::size_t column = 0; column < cells.size() && !setting_.marks.empty(); ++column)
      cells[column] = setting_.marks[row][column];
    if (const auto found = pieces_in_.find(row); found != pieces_in_.end()) {
      for (const auto& [column, text] : found->second) cells[column] = text;
    }
    return cells;
  }

 private:
  const Setting& setting_;
  std::map<std::size_t, std::vector<std::pair<int, std::string>>> pieces_in_;
};

class TextBoard {
 public:
  TextBoard(std::ostream& out, const Board& board, const TextCells& cells, const BoardLayout& layout)
      : out_(out), board_(board), cells_(cells), layout_(layout) {}

  // With a twist, each rank ends with the one that it runs on into.
  void operator()(const look::Squares& squares) const {
    for (std::size_t row = 0; row < layout_.rows; ++row)
      out_ << line(row) << (squares.is_twisted ? fmt::format(" > {}\n", row + 1) : "\n");
    out_ << layout_.files_line() << '\n';
  }

  // Each row is set half a cell to the left of the one above, so the files slant up to the right.
  void operator()(const look::Hexagons& hexagons) const {
    BoardLayout layout = layout_;
    layout.widest_cell = layout.width() | 1;
    const std::size_t half = (layout.width() + 1) / 2;
    const std::size_t margin = std::to_string(layout.rows).size();
    const std::size_t unused = hexagons.is_centred ? layout.rows / 2 * half : 0;
    for (std::size_t row = 0; row < layout.rows; ++row) {
      std::string text = layout.rank_line(row, shown(row));
      text.insert(margin, (layout.rows - 1 - row) * half, ' ');
      out_ << text.erase(margin, unused) << '\n';
    }
    // The bottom row of a hexagon lacks the first files, so its names would mislead.
    if (unused == 0) out_ << layout.files_line() << '\n';
  }

  void operator()(const look::Layers& layers) const {
    const auto rows_in_layer = static_cast<std::size_t>(layers.sides.end()[-2]);
    for (std::size_t row = 0; row < layout_.rows; ++row) {
      const Coordinates place = board_.coordinates({static_cast<int>(row), 0});
      if (row % rows_in_layer == 0)
        out_ << fmt::format("layer {}\n", fmt::join(place.begin(), place.end() - 2, ","));
      out_ << line(row) << '\n';
    }
    out_ << layout_.files_line() << '\n';
  }

  void operator()(const look::Vertices&) const {
    std::map<std::string, std::string> vertices;
    const Row cells = cells_.row(0);
    for (int v = 0; v < std::ssize(cells); ++v) {
      if (cells[v] != ".") vertices[cells[v]] += " " + board_.name_of({0, v});
    }
    for (const auto& [mark, names] : vertices) out_ << mark << " on" << names << '\n';
    if (vertices.empty()) out_ << "no piece\n";
  }

 private:
  // The cells of a row, without those past the edge of the shape.
  [[nodiscard]] Row shown(std::size_t row) const {
    Row cells = cells_.row(row);
    while (!cells.empty() && cells.back() == " ") cells.pop_back();
    return cells;
  }

  [[nodiscard]] std::string line(std::size_t row) const { return layout_.rank_line(row, shown(row)); }

  std::ostream& out_;
  const Board& board_;
  const TextCells& cells_;
  const BoardLayout& layout_;
};

void write_cells(std::ostream& out, const TextCells& cells, const Setting& setting, bool has_colors) {
  if (*setting.rows == 0 || *setting.columns == 0) return;
  const BoardLayout layout{static_cast<std::size_t>(*setting.rows),
                           static_cast<std::size_t>(*setting.columns), cells.widest,
                           has_colors ? in_army_color : nullptr};
  const Board rectangle{*setting.rows, *setting.columns};
  const Board& board = setting.board ? *setting.board : rectangle;
  std::visit(TextBoard(out, board, cells, layout), board.look());
}

}  // namespace

void write_text_board(std::ostream& out, const Placement& placement, const Result& result, bool color) {
  write_cells(out, {placement, result}, *result.setting,
              color && result.question->command == Command::armies);
}

void write_text_numbers(std::ostream& out, const std::vector<std::vector<Integer>>& numbers,
                        const Setting& setting) {
  write_cells(out, {numbers, setting}, setting, false);
}

// The places are where the full board differs from the empty one.
std::optional<BoardTemplate> BoardTemplate::of(const Result& result) {
  constexpr long most_squares = 1 << 16;
  const Setting& setting = *result.setting;
  if (result.question->labelled || result.question->command == Command::armies ||
      *setting.rows * *setting.columns > most_squares ||
      (setting.board && std::holds_alternative<look::Vertices>(setting.board->look())))
    return std::nullopt;
  Placement full(1);
  for (int row = 0; row < *setting.rows; ++row) {
    for (int column = 0; column < *setting.columns; ++column) {
      if (setting.marks.empty() || setting.marks[row][column] == '.') full[0].push_back({row, column});
    }
  }
  const auto text_of = [&](const Placement& placement) {
    TextStream out;
    write_text_board(out, placement, result, false);
    return out.str();
  };
  BoardTemplate made;
  std::tie(made.empty_, made.text_) = std::pair(text_of({}), text_of(full));
  made.letters_ = distinct_letters(setting.letters);
  made.columns_ = *setting.columns;
  made.places_.assign(*setting.rows * *setting.columns, made.empty_.size());
  auto place = made.empty_.begin();
  for (const Square square : full[0]) {
    place = std::mismatch(place, made.empty_.end(), made.text_.begin() + (place - made.empty_.begin())).first;
    if (place == made.empty_.end()) return std::nullopt;
    made.places_[square.row * made.columns_ + square.column] = place++ - made.empty_.begin();
  }
  return made;
}

void BoardTemplate::write(std::ostream& out, const Placement& placement) {
  text_ = empty_;
  text_.push_back(' ');
  for (std::size_t group = 0; group < placement.size(); ++group) {
    for (const Square square : placement[group])
      text_[places_[square.row * columns_ + square.column]] = letters_[group];
  }
  out << std::string_view(text_).substr(0, empty_.size());
}

}  // namespace truce
