// Reads nested lists and calls that build matrices, as written in a program or at an interpreter's prompt.
//
// statement = [prefix] value [".reshape" sizes] [suffix]
// prefix    = a prompt, a name or a declaration, up to its "=", ":" or "<-"; it may declare sizes, as in C
// suffix    = ";", ",", a comment, or another statement
//
// A flat list is one with no lists inside it. Several in succession are the rows of one printed matrix.

#include <algorithm>

#include "files/forms/matrices.hpp"
#include "files/forms/rows.hpp"
#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

constexpr std::size_t longest_prefix = 200;

bool opens(std::string_view text) {
  return !text.empty() && is_among(text[0], U"[{(");
}

// Whether the text starts with a bracket, or with a call that has a list in it. `Board(1)` has none, so it is
// left to be read as a title.
bool starts_value(std::string_view text) {
  const std::string_view after_name = text.substr(name_length(text), 2 * longest_prefix);
  return opens(text) ||
         (opens(after_name) && after_name[0] != '{' &&
          (text.starts_with("c(") || has_any_of(after_name.substr(1, after_name.find(')')), "[{(") ||
           after_name.substr(1).starts_with('\'')));
}

// Where the value starts, if the text starts with a statement.
std::optional<std::size_t> value_in(std::string_view text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), longest_prefix));
  if (opens(line)) return 0;
  if (line.starts_with("- [")) return 2;  // as in YAML
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    depth += opens(line.substr(at)) ? 1 : is_among(line[at], U"]})") ? -1 : 0;
    if (depth != 0 || !(is_among(line[at], U"=:>") || line.substr(0, at + 1).ends_with("<-"))) continue;
    std::size_t start = std::min(line.find_first_not_of(" \t", at + 1), line.size());
    if (line.substr(start).starts_with("new ")) start = std::min(line.find('{', start), line.size());
    if (starts_value(text.substr(start))) return start;
  }
  if (const std::size_t braces = line.find("{{");
      braces != std::string_view::npos && has_any_of(line.substr(0, braces), " "))
    return braces;
  const bool is_label = line.find("]=") < line.find(',') || line.find("]:") < line.find(',') ||
                        line.find("]/") < line.find(',');
  return starts_value(text) && !is_label ? std::optional<std::size_t>(0) : std::nullopt;
}

// The sizes in a C declaration such as `int a[3][4] =`. Arrays of characters are often declared larger than
// they need be, so their sizes are ignored.
std::vector<int> sizes_declared_in(std::string_view prefix) {
  std::vector<int> sizes;
  const std::size_t joint = prefix.find("][");
  if (joint == std::string_view::npos || prefix.find("char") != std::string_view::npos) return sizes;
  const std::size_t first = prefix.rfind('[', joint) + 1;
  for (const std::string_view side : {prefix.substr(first, joint - first),
                                      prefix.substr(joint + 2, prefix.find(']', joint + 1) - joint - 2)})
    sizes.push_back(number_of(side).value_or(-1));
  return sizes == std::vector{-1, -1} ? std::vector<int>() : sizes;
}

class ListReader {
 public:
  explicit ListReader(Reading& reading) : reading_(reading), source_(reading.source) {}

  Divisions read() {
    for (rest_ = source_.text();
         !(rest_ = rest_.substr(std::min(rest_.find_first_not_of(" \t\n,;"), rest_.size()))).empty();) {
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      const std::optional<std::size_t> start = is_drawn(line) ? std::nullopt : value_in(rest_);
      if (start && read_statement(*start)) continue;
      rest_.remove_prefix(line.size());
      require_no_change(line);
      if (kind_of_line(line, reading_.legend) == LineKind::squares && !has_nested_) return {};
      parts_.push_back({line});
    }
    if (std::ranges::none_of(parts_, [](const Part& part) { return part.value.has_value(); })) return {};
    return gather();
  }

 private:
  // A statement, or a line that is not a statement.
  struct Part {
    std::string_view text;
    std::optional<Literal> value{};
    std::vector<int> sizes{};
    bool is_row = false;
  };

  // Whether the line's brackets belong to a drawing and not to a list, as in `[.][Q]`, or in the labels `[,1]
  // [,2]` and `[1,] 0 1` that R prints.
  [[nodiscard]] bool is_drawn(std::string_view line) const {
    const std::string_view first = line.substr(0, line.find(']') + 1);
    if (first.starts_with("[,") || (first.ends_with(",]") && number_of(trimmed(first, "[,]")) &&
                                    first.size() < trimmed(line, " ,").size()))
      return true;
    const bool is_box = reading_.legend.has_values()
                            ? !has_any_of(trimmed(first, "[ ]"), " ,;")
                            : first.size() <= 6 && mark_of(trimmed(first, "[]")) != 0;
    return is_box && !first.starts_with("[[") && !first.empty() &&
           (first[0] == '[' || !reading_.legend.has_values()) &&
           trimmed(line.substr(first.size())).starts_with('[');
  }

  bool read_statement(std::size_t start) {
    const std::string_view prefix = rest_.substr(0, start);
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    const std::string_view inner = line.substr(start, longest_prefix);
    // Words in brackets, as in `(draft 1)`, are a note and not a list.
    const bool may_be_names = reading_.legend.has_regions() && !inner.starts_with('(') &&
                              inner.find(" rows x ") == std::string_view::npos;
    if (opens(inner) && !may_be_names && !has_any_of(inner.substr(1), "[{(\"'") && has_any_of(inner, "]})") &&
        kind_of_line(inner.substr(1, inner.find_first_of("]})") - 1), reading_.legend) == LineKind::prose)
      return false;
    rest_.remove_prefix(start);
    Part part{prefix, take_literal(rest_, reading_), sizes_declared_in(prefix)};
    if (rest_.starts_with(".reshape(")) {
      rest_.remove_prefix(1);
      part.sizes.clear();
      for_each_word(take_literal(rest_, reading_).text.substr(7), "()[], ",
                    [&](std::string_view side) { part.sizes.push_back(number_of(side).value_or(0)); });
    }
    part.text = spanning(prefix, rest_.substr(0, 0));
    const Literal& value = *part.value;
    const bool is_flat = value.kind == Literal::Kind::list && value.items.empty();
    part.is_row = is_flat && value.rows.size() <= 1 && part.sizes.empty() && !has_any_of(value.text, "\n") &&
                  (value.rows.empty() || value.rows[0].size() == 1 || value.rows[0][0].mark != 0 ||
                   (reading_.legend.has_values() && !has_any_of(value.text, "\"'")));
    has_nested_ |= !is_flat;
    if (const std::string_view name = trimmed(prefix, " =");
        trimmed(prefix).ends_with('=') && !name.empty() && is_among(name.back(), U"+-*/^@"))
      reading_.refuse_code(line);
    if (!prefix.empty()) reading_.account.set_aside(prefix, "a name");
    for_each_word(prefix.substr(0, prefix.find('[')),
                  " \t=<>-:", [&](std::string_view word) { variable_ = word; });
    parts_.push_back(std::move(part));
    read_suffix();
    return true;
  }

  // Refuses code that uses the matrix's variable, since it may change the matrix. Printing is allowed.
  void require_no_change(std::string_view line) const {
    bool mentions_it = false;
    for_each_word(line, " \t,;.()[]=<>~!+-*",
                  [&](std::string_view word) { mentions_it |= word == variable_; });
    const bool is_code = has_any_of(line, "=(") || line.find("<-") != std::string_view::npos;
    const std::string_view code = trimmed(line, "> ");
    if (mentions_it && is_code && !code.starts_with("print(") && !code.starts_with("disp(") &&
        !code.starts_with('#'))
      reading_.refuse_code(line);
  }

  void read_suffix() {
    const std::string_view suffix = rest_.substr(0, rest_.find('\n'));
    const std::string_view text = trimmed(suffix);
    if (text.empty() || is_among(text[0], U",;[{(")) return;
    const bool transposes = text.find("Transpose") != std::string_view::npos;
    if ((!text.starts_with("//") && !is_among(text[0], U"#%")) || transposes) reading_.refuse_code(text);
    reading_.account.set_aside(text, "a comment");
    rest_.remove_prefix(suffix.size());
  }

  Divisions gather() {
    Surroundings surroundings(reading_);
    const auto is_parted = [&](const Part& a, const Part& b) {
      return std::ranges::count(spanning(a.text.substr(a.text.size()), b.text.substr(0, 0)), '\n') > 1;
    };
    const auto continues = [](const Part& a, const Part& b) {
      return a.is_row && b.is_row && trimmed(b.text, "- ").size() == b.value->text.size();
    };
    const bool is_double_spaced =
        std::ranges::all_of(parts_, [](const Part& part) { return part.is_row || !part.value; }) &&
        std::ranges::adjacent_find(parts_, [&](const Part& a, const Part& b) {
          return continues(a, b) && !is_parted(a, b);
        }) == parts_.end();
    for (auto part = parts_.begin(); part != parts_.end(); ++part) {
      if (!part->value) {
        const std::string_view line = trimmed(part->text, " \t,;");
        surroundings.add(line, kind_of_line(line, reading_.legend));
        continue;
      }
      const auto first = part;
      while (part + 1 != parts_.end() && continues(*part, part[1]) &&
             (is_double_spaced || !is_parted(*part, part[1])))
        ++part;
      const std::string_view text = spanning(first->text, part->text);
      Literal value{.kind = Literal::Kind::list, .text = text};
      for (auto row = first; row <= part; ++row) value.items.push_back(std::move(*row->value));
      Tables tables =
          tables_of(first == part ? std::move(value.items[0]) : std::move(value), first->sizes, reading_);
      if (tables.size() == 1) tables[0].text = text;
      for (Table& table : tables) surroundings.add(std::move(table));
    }
    return surroundings.finish();
  }

  Reading& reading_;
  const Source& source_;
  std::string_view rest_;
  std::vector<Part> parts_;
  bool has_nested_ = false;
  std::string_view variable_;  // the name to which the last value was assigned
};

}  // namespace

Divisions read_lists(Reading& reading) {
  const std::string_view text = reading.source.text();
  const auto has = [&](char bracket) { return text.find(bracket) != std::string_view::npos; };
  return has('[') || has('{') || has('(') ? ListReader(reading).read() : Divisions();
}

}  // namespace truce::forms
