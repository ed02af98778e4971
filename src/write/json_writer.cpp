// Writes results as JSON, one object on each line. Counts are decimal strings. Other integers are numbers if
// a double holds them exactly.

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/integer.hpp"
#include "model/board.hpp"
#include "model/schema.hpp"
#include "request/options.hpp"
#include "syntax/text.hpp"
#include "write/writers.hpp"

namespace truce {
namespace {

using Json = nlohmann::ordered_json;

Json number(const Integer& value) {
  return abs(value) < 0x1p53 ? Json(value.get_si()) : Json(value.get_str());
}

// An object that outgrows its room copies all that it holds.
Json roomy_object() {
  constexpr std::size_t room = 16;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(room);
  return json;
}

Json strings(const std::vector<Integer>& values) {
  Json list = Json::array();
  for (const Integer& value : values) list.push_back(digits_of(value));
  return list;
}

// Squares may come in millions, so they are written a block at a time and never held as JSON.
class ListWriter {
 public:
  ListWriter(std::ostream& out, std::string_view start) : out_(out) { text_.append(start); }

  template <class List>
  void add(std::string_view key, const List& list) {
    text_.append(key);
    add(list);
  }
  void end(std::string_view text) {
    text_.append(text);
    flush();
  }

 private:
  void add(Square square) {
    constexpr std::size_t block = 1 << 16;
    constexpr std::size_t longest = 32;
    text_.reserve(text_.size() + longest);
    text_.resize(fmt::format_to(text_.end(), FMT_COMPILE("[{},{}]"), square.row, square.column) -
                 text_.data());
    if (text_.size() > block) flush();
  }

  void add(const Attack& attack) { add(std::array{attack.from, attack.to}); }

  template <class List>
  void add(const List& items) {
    text_.push_back('[');
    for (const auto& item : items) {
      if (&item != items.data()) text_.push_back(',');
      add(item);
    }
    text_.push_back(']');
  }

  void flush() {
    out_ << std::string_view(text_.data(), text_.size());
    text_.clear();
  }

  std::ostream& out_;
  fmt::basic_memory_buffer<char, 2000> text_;
};

// A file whose name would be read as a size is given with its folder.
std::string board_in(const Question& question) {
  return question.board_text && !board_names_a_file(question.board) ? "./" + question.board : question.board;
}

Json json_of(const Question& question, const std::string& board) {
  Json json = roomy_object();
  json["command"] = name_of(question.command);
  json["pieces"] = question.pieces;
  json["board"] = board;
  if (question.board_text && question.command != Command::check) json["board_text"] = *question.board_text;
  if (!question.vertex_labels.empty()) json["vertex_labels"] = question.vertex_labels;
  if (question.expect_text && !question.part.empty()) json["expect_text"] = *question.expect_text;
  for (const Option& option : options()) {
    const auto add = [&](auto member) { json[std::string(option.key)] = question.*member; };
    if (is_given(option, question)) std::visit(add, option.member);
  }
  return json;
}

void add_bounds(Json& json, const Bounds& bounds) {
  json["lower"] = number(bounds.lower);
  json["upper"] = number(bounds.upper);
  json["lower_source"] = bounds.lower_source;
  json["upper_source"] = bounds.upper_source;
}

void add_expression(Json& json, const std::optional<Math>& expression, long valid_from) {
  json["expression"] = expression ? Json(expression->text) : Json();
  json["valid_from"] = expression ? Json(valid_from) : Json();
  if (expression) json["latex"] = expression->latex;
}

void add_answer(Json& json, const Stopped& stopped) {
  json["reason"] = stopped.reason;
}

void add_answer(Json& json, const Partial& partial) {
  if (partial.colors) json["colors"] = *partial.colors;
  json["version"] = TRUCE_VERSION;
  json["work"] = partial.work;
}

void add_answer(Json& json, const Count& count) {
  if (count.k) json["k"] = number(long{*count.k});
  json["count"] = digits_of(count.value);
  for (const std::vector<Integer>& row : count.by_square) json["by_square"].push_back(strings(row));
  if (count.why) json["why"] = *count.why;
  if (count.probability)
    json["probability"] =
        count.probability->get_num().get_str() + "/" + count.probability->get_den().get_str();
}

void add_answer(Json& json, const Estimate& estimate) {
  if (estimate.k) json["k"] = number(long{*estimate.k});
  json["estimate"] = estimate.value;
  json["standard_error"] = estimate.standard_error;
  json["runs"] = estimate.runs;
}

void add_answer(Json& json, const Counts& counts) {
  json["counts"] = strings(counts.values);
}

void add_answer(Json&, const Listed&) {}

void add_answer(Json& json, const Puzzle& puzzle) {
  const Question& posed = *puzzle.posed;
  json["difficulty"] = name_of(puzzle.difficulty);
  if (!posed.region_rows.empty()) json["regions"] = split(posed.region_rows, "/,");
  json["clues"] = posed.clues;
  json["fixed"] = posed.fixed;
  json["puzzle"] = json_of(posed, board_in(posed));
}

void add_answer(Json& json, const Largest& largest) {
  if (!largest.fits) return void(json["fits"] = false);
  if (largest.bounds.lower == largest.bounds.upper) json["k"] = number(largest.bounds.lower);
  add_bounds(json, largest.bounds);
}

void add_answer(Json& json, const Armies& armies) {
  json["colors"] = armies.colors;
  if (armies.bounds) add_bounds(json, *armies.bounds);
  if (armies.fits) json["fits"] = *armies.fits;
  if (armies.count) json["count"] = armies.count->get_str();
  if (!armies.unfinished.empty()) json["reason"] = armies.unfinished;
}

void add_answer(Json& json, const Check& check) {
  json["peaceful"] = check.peaceful;
  json["passed"] = check.passed;
  json["faults"] = check.faults;
  if (check.unattacked) json["unattacked"] = check.unattacked->size();
  if (!check.unchecked.empty()) json["unchecked"] = check.unchecked;
}

void add_answer(Json& json, const Formula& formula) {
  add_expression(json, formula.expression, formula.valid_from);
  if (formula.expression) json["period"] = formula.period;
  if (formula.excludes_squares) json["excludes_squares"] = true;
  if (const auto& growth = formula.growth)
    json["growth"] = {{"lower", growth->lower.get_str()}, {"upper", growth->upper.get_str()}};
  if (!formula.growth_rate.empty()) json["growth_rate"] = formula.growth_rate;
  json["argument"] = formula.argument;
  json["spare_terms"] = formula.spare_terms;
  if (formula.in_m_and_n) return;
  json["first_values"] = strings(formula.first_values);
  json["recurrence"] = json["generating_function"] = nullptr;
  if (const auto& recurrence = formula.recurrence) {
    json["recurrence"] = {{"coefficients", Json::array()}, {"valid_from", recurrence->valid_from}};
    for (const Math& coefficient : recurrence->coefficients)
      json["recurrence"]["coefficients"].push_back(coefficient.text);
  }
  if (const auto& function = formula.generating_function) {
    json["generating_function"] = {{"numerator", strings(function->numerator)},
                                   {"denominator", strings(function->denominator)}};
  }
}

struct BlockJson {
  Json operator()(const Derivation::Heading& heading) const { return {{"heading", heading.text}}; }
  Json operator()(const Derivation::Paragraph& paragraph) const { return {{"paragraph", paragraph.text}}; }
  Json operator()(const Derivation::Equation& equation) const {
    return {{"equation", equation.left + " = " + equation.right.text}};
  }
  Json operator()(const Derivation::Table& table) const { return {{"table", table.cells}}; }
  Json operator()(const Derivation::Boards& boards) const {
    return {{"boards", boards.boards}, {"captions", boards.captions}};
  }
};

void add_answer(Json& json, const Derivation& derivation) {
  json["title"] = derivation.title;
  add_expression(json, derivation.expression, derivation.valid_from);
  if (derivation.count) json["count"] = derivation.count->get_str();
  for (const Derivation::Block& block : derivation.blocks)
    json["steps"].push_back(std::visit(BlockJson{}, block));
}

// A vertex is its number or its name, and any other cell is a list of coordinates.
Json cells_of(const Placement& placement, const Board& board) {
  const auto* graph_board = std::get_if<GraphBoard>(&board.geometry);
  Json groups = Json::array();
  for (const std::vector<Square>& group : placement) {
    Json& cells = groups.emplace_back(Json::array());
    for (const Square square : group)
      cells.push_back(graph_board == nullptr       ? Json(board.coordinates(square))
                      : graph_board->is_numbered() ? Json(board.coordinates(square)[0])
                                                   : Json(graph_board->name_of(square.column)));
  }
  return groups;
}

class JsonWriter final : public Writer {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) {}

  bool add(const Result& result) override {
    const bool has_cells = result.setting->board && !result.setting->board->kind().empty();
    if (!list_.goes_on_with(result) || has_cells) start_ = start_of(result);
    ListWriter line(out_, start_);
    if (const auto* check = std::get_if<Check>(&result.answer)) line.add(",\"attacks\":", check->attacks);
    if (const Placement* placement = placement_in(result)) line.add(",\"placement\":", *placement);
    line.end("}\n");
    return true;
  }

 private:
  // The boards of one file each have a question of their own, and there may be millions.
  void ask(const std::shared_ptr<const Question>& question) {
    const bool is_same_file =
        asked_ && asked_->board_text && question->board_text && asked_->board == question->board;
    question_ =
        json_of(*question, is_same_file ? question_["board"].get<std::string>() : board_in(*question));
    asked_ = question;
  }

  // All but the long lists and the closing brace.
  std::string start_of(const Result& result) {
    if (asked_ != result.question) ask(result.question);
    Json json = roomy_object();
    json["schema"] = schema_version;
    json["question"] = question_;
    json["method"] = result.method;
    json["status"] = name_of(result.status());
    const Setting& setting = *result.setting;
    for (const auto& [key, value] : {std::pair("m", setting.m),
                                     {"n", setting.n},
                                     {"k", setting.k},
                                     {"rows", setting.rows},
                                     {"columns", setting.columns}}) {
      if (value) json[key] = number(long{*value});
    }
    if (setting.board && !setting.board->kind().empty()) {
      json["geometry"] = setting.board->kind();
      if (const Placement* placement = placement_in(result))
        json["cells"] = cells_of(*placement, *setting.board);
    }
    if (setting.board_number) json["board_number"] = *setting.board_number;
    if (setting.modulus) json["modulus"] = setting.modulus->get_str();
    std::visit([&](const auto& answer) { add_answer(json, answer); }, result.answer);
    // If something else is optimised, `k` is still the number of pieces.
    if (const auto* best = std::get_if<Largest>(&result.answer);
        best != nullptr && best->fits && result.request->measure != Measure::pieces)
      json["k"] = std::transform_reduce(best->placement.begin(), best->placement.end(), std::size_t{0},
                                        std::plus(), [](const auto& group) { return group.size(); });
    if (!setting.kinds.empty()) json["kinds"] = setting.kinds;
    if (result.expectation) {
      json["expected"] = result.expectation->claim;
      json["verdict"] = name_of(result.expectation->verdict);
    }
    if (const auto& check = result.double_check)
      json["double_check"] = check->agrees ? Json(check->method) : Json();
    if (const auto& proof = result.certificate)
      json["certificate"] = proof->kind.empty() ? Json() : Json{{"file", proof->file}, {"kind", proof->kind}};
    std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.pop_back();
    return text;
  }

  std::ostream& out_;
  ListFollower list_;
  std::string start_;
  std::shared_ptr<const Question> asked_;
  Json question_;
};

}  // namespace

std::unique_ptr<Writer> make_json_writer(std::ostream& out) {
  return std::make_unique<JsonWriter>(out);
}

std::string cells_in_json(const Placement& placement, const Board& board) {
  return cells_of(placement, board).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace truce
