// Writes each placement on one line, as the first field of FEN. A wall is *. FEN has no mark for a hole, so
// holes are left empty. Two armies are White and Black, and more take a letter each.

#include "model/board.hpp"
#include "truce/error.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

std::string letters_for(const Result& result, std::size_t groups) {
  constexpr std::size_t most_armies = 52;
  const std::string& pieces = result.setting->letters;
  if (result.question->command != Command::armies) return pieces;
  if (groups > 2 && !result.setting->kinds.empty())
    throw InputError("--format fen has two colours, so it cannot show more armies of several kinds");
  if (groups > most_armies) throw InputError("--format fen has letters for at most 52 armies");
  return groups <= 2 ? std::string{pieces[0], static_cast<char>(pieces[0] + 'a' - 'A')}
                     : std::string(army_letters);
}

class FenWriter final : public Writer {
 public:
  explicit FenWriter(std::ostream& out) : out_(out) {}

  bool add(const Result& result) override {
    const Placement* placement = placement_in(result);
    if (placement == nullptr) return true;
    const Setting& setting = *result.setting;
    std::vector<std::string> rows = setting.marks;
    rows.resize(*setting.rows, std::string(*setting.columns, '.'));
    const std::string letters = letters_for(result, placement->size());
    for (std::size_t group = 0; group < placement->size(); ++group) {
      for (std::size_t i = 0; i < (*placement)[group].size(); ++i) {
        const Square square = (*placement)[group][i];
        rows[square.row][square.column] =
            setting.kinds.empty() ? letters[group]
                                  : static_cast<char>(setting.kinds[group][i] + (group == 1 ? 'a' - 'A' : 0));
      }
    }
    std::string line;
    for (const std::string& row : rows) {
      if (&row != rows.data()) line += '/';
      for (std::size_t at = 0; at < row.size();) {
        const std::size_t next = std::min(row.find_first_not_of(".*", at), row.size());
        line += next > at ? std::to_string(next - at) : std::string{row[at] == '#' ? '*' : row[at]};
        at = std::max(next, at + 1);
      }
    }
    out_ << line << '\n';
    return true;
  }

 private:
  std::ostream& out_;
};

}  // namespace

std::unique_ptr<Writer> make_fen_writer(std::ostream& out) {
  return std::make_unique<FenWriter>(out);
}

}  // namespace truce
