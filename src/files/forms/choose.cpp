// Chooses among the ways to read a file, and refuses a file that is ambiguous. This is the last stage in
// table.hpp. Of the readings that have no fault, and that have the --shape if one is given, the most credible
// must all give the same boards. That one rule keeps a file from being misread.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/sort_by.hpp"
#include "files/forms/surroundings.hpp"
#include "truce/error.hpp"

namespace truce::forms {
namespace {

struct Preference {
  Premise premise;
  int weight;  // if it is negative, the reading is taken only with a --shape that no better one has
  const char* why = nullptr;  // if it is null, the fault of the reading without this premise says why
};

constexpr Preference preferences[] = {
    {Premise::labels_by_layout, 1},
    {Premise::gap_within_board, -1},
    {Premise::blank_margin, -1},
    {Premise::wide_title, -1},
    {Premise::few_labels, -1},
    {Premise::keys_are_squares, -1, "the header of this column suggests row labels"},
    {Premise::totals_are_squares, -1, "these may be totals; remove them"},
    {Premise::wide_gap, -1, "write . for a free square, not a space"},
    {Premise::uneven_indent, -1, "this row is not indented like the one above; write * for a missing square"},
    {Premise::one_line_of_regions, -1, "this line may be a puzzle's code; write a row on each line"},
};

const Preference& preference_for(const Account::Ground& ground) {
  return *std::ranges::find(preferences, ground.premise, &Preference::premise);
}

// One way to read a board, or a whole file.
struct Candidate {
  std::vector<DrawnBoard> boards{};
  Account account{};
  std::string fault{};      // why it is rejected
  std::string doubt{};      // why it cannot be told from a rival
  std::string objection{};  // why it needs a --shape

  [[nodiscard]] int credit() const {
    const auto weight = [](const Account::Ground& ground) { return preference_for(ground).weight; };
    const auto& all = account.assumptions;
    if (std::ranges::any_of(all, [&](const auto& ground) { return weight(ground) < 0; })) return -1;
    return std::transform_reduce(all.begin(), all.end(), 0, std::plus(), weight);
  }
  [[nodiscard]] std::string shape() const {
    return fmt::format("{}x{}", boards[0].board.rows, boards[0].board.columns);
  }
  [[nodiscard]] std::string words() const {
    return boards.size() == 1 ? shape() : fmt::format("{} boards, the first {}", boards.size(), shape());
  }
};

bool are_alike(const DrawnBoard& a, const DrawnBoard& b) {
  const auto is_same = [](const FixedPiece& x, const FixedPiece& y) {
    return x.square == y.square && x.piece == y.piece;
  };
  return a.board.rows == b.board.rows && a.board.columns == b.board.columns &&
         a.board.cells == b.board.cells && a.armies == b.armies && std::ranges::equal(a.weights, b.weights) &&
         a.regions.region_at == b.regions.region_at && a.clues == b.clues &&
         std::ranges::equal(a.board.fixed, b.board.fixed, is_same);
}

class Chooser {
 public:
  explicit Chooser(const Reading& reading) : reading_(reading), source_(reading.source) {}

  [[nodiscard]] Candidate of_file(const Divisions& divisions) const {
    std::vector<Candidate> all;
    for (const Division& division : divisions) all.push_back(of_division(division));
    return best_of(std::move(all));
  }

  // Some text that one candidate leaves out and the other does not, to show the user how they differ.
  [[nodiscard]] std::string difference(const Candidate& a, const Candidate& b) const {
    const auto notes = [&](const Candidate& of) {
      return notes_of({.source = source_, .expected = reading_.expected, .account = {of.account.asides}});
    };
    for (const auto& [own, others] : {std::pair(notes(b), notes(a)), {notes(a), notes(b)}}) {
      for (const std::string& note : own) {
        if (std::ranges::count(others, note) == 0)
          return fmt::format(" ({})", note.substr(source_.name().size() + 2));
      }
    }
    return "";
  }

 private:
  [[nodiscard]] Candidate of_division(const Division& division) const {
    Candidate whole{.account = division.account};
    for (std::size_t i = 0; i < division.places.size() && whole.fault.empty(); ++i) {
      std::vector<Candidate> all;
      for (const Table& table : division.places[i].alternatives) {
        const std::vector<Trim> trims = trims_of(table, reading_);
        for (auto trim = trims.rbegin(); trim != trims.rend(); ++trim)
          all.push_back(of_trim(division, i, table, *trim));
      }
      Candidate one = best_of(std::move(all));
      std::ranges::move(one.boards, std::back_inserter(whole.boards));
      whole.account.add(one.account);
      whole.fault = std::move(one.fault);
      if (whole.doubt.empty()) whole.doubt = std::move(one.doubt);
      if (whole.objection.empty()) whole.objection = std::move(one.objection);
    }
    return whole;
  }

  [[nodiscard]] Candidate of_trim(const Division& division, std::size_t place, const Table& table,
                                  const Trim& trim) const {
    Candidate one{.account = trim.account};
    try {
      DrawnBoard& drawn = one.boards.emplace_back(board_of(table, trim, reading_, one.account));
      check_sizes(division, place, drawn, reading_, one.account);
      const bool has_others = division.places.size() > 1;
      if (has_others) drawn.text = table.text;
      const std::optional<Dimensions>& told = reading_.expected.shape;
      if (told && *told != Dimensions{drawn.board.rows, drawn.board.columns})
        one.fault = fmt::format("--shape {}x{}: {}{} reads as {}", told->rows, told->columns,
                                has_others ? fmt::format("board {} of ", place + 1) : "", source_.name(),
                                one.shape());
    } catch (const InputError& error) {
      one.fault = error.what();
    }
    return one;
  }

  [[nodiscard]] std::string doubt_among(std::vector<const Candidate*> all) const {
    sort_down_by(all, [](const Candidate* one) { return one->boards[0].board.size(); });
    std::vector<std::string> shapes;
    for (const Candidate* one : all) {
      if (std::ranges::count(shapes, one->shape()) == 0) shapes.push_back(one->shape());
    }
    return fmt::format(
        "{} can be read as {} or as {}{}; {}", source_.name(), all[0]->words(), all[1]->words(),
        difference(*all[0], *all[1]),
        shapes.size() > 1
            ? fmt::format("say which with --shape {}{}", fmt::join(shapes, " or --shape "),
                          reading_.legend.has_values() ? ", or write it as a list of rows in brackets" : "")
            : "write its rows alone, with . for a free square");
  }

  // If none survives, the fault of the most credible is reported, and among equals that of the first.
  [[nodiscard]] Candidate best_of(std::vector<Candidate> all) const {
    sort_down_by(all, &Candidate::credit);
    const auto survivor = std::ranges::find(all, "", &Candidate::fault);
    if (survivor == all.end()) return std::move(all[0]);
    Candidate& best = *survivor;
    std::vector<const Candidate*> equals{&best};
    for (const Candidate& rival : std::span(survivor + 1, all.end())) {
      const auto is_alike = [&](const Candidate* other) {
        return std::ranges::equal(other->boards, rival.boards, are_alike);
      };
      if (!rival.fault.empty() || std::ranges::any_of(equals, is_alike)) continue;
      if (rival.credit() == best.credit()) {
        equals.push_back(&rival);
      } else {
        best.account.say(
            fmt::format("it is read as {}, and not as {}{}", best.words(), rival.words(),
                        best.shape() != rival.shape() ? ", which needs --shape " + rival.shape() : ""));
      }
    }
    if (equals.size() > 1) best.doubt = doubt_among(equals);
    if (best.credit() < 0 && best.objection.empty()) {
      const Account::Ground ground = std::ranges::min(
          best.account.assumptions, {}, [](const auto& each) { return preference_for(each).weight; });
      const char* why = preference_for(ground).why;
      best.objection = why != nullptr ? source_.about(ground.offset, why)
                       : all[0].fault.empty()
                           ? source_.about(ground.offset, "this may not belong to the board")
                           : all[0].fault;
    }
    return std::move(best);
  }

  const Reading& reading_;
  const Source& source_;
};

}  // namespace

std::vector<DrawnBoard> choose_boards(const Divisions& divisions, Reading& reading) {
  const Chooser chooser(reading);
  Candidate best = chooser.of_file(divisions);
  if (!best.fault.empty()) throw InputError(best.fault);
  if (!best.objection.empty() && !reading.expected.shape)
    throw InputError(fmt::format("{}. Or give --shape {} to read it as {}{}", best.objection, best.shape(),
                                 best.words(), chooser.difference({}, best)));
  if (!best.doubt.empty()) throw InputError(best.doubt);
  reading.account.add(best.account);
  return std::move(best.boards);
}

}  // namespace truce::forms
