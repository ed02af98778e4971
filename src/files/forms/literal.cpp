// value = list | name list | atom                   a name with a list is a call, as in c(1,0) or Grid[...]
// list  = open {[keyword ("=" | ":")] value} close  parted by commas, semicolons, spaces or lines
// atom  = string | word

#include "files/forms/literal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "files/forms/words.hpp"
#include "syntax/text.hpp"

namespace truce::forms {
namespace {

class LiteralParser {
 public:
  LiteralParser(std::string_view& rest, Reading& reading) : rest_(rest), reading_(reading) {}

  Literal value(int depth) {
    constexpr int most_depth = 12;
    if (depth > most_depth) reading_.source.fail(rest_, "these lists are nested too deeply to be a board");
    const std::string_view start = rest_;
    const std::string_view name = rest_.substr(0, name_length(rest_));
    Literal literal;
    if (opens_at(name.size())) {
      rest_.remove_prefix(name.size());
      literal.name = name.substr(name.rfind('.') + 1);
      // R's c(...), Rust's vec![...] and Python's list('...') are lists under another name.
      literal.kind = name.empty() || name == "c" || name == "vec!" ||
                             (name == "list" && has_any_of(rest_.substr(1, 1), "\"'"))
                         ? Literal::Kind::list
                         : Literal::Kind::call;
      items(literal, depth);
    } else {
      atom();
    }
    literal.text = start.substr(0, start.size() - rest_.size());
    return literal;
  }

 private:
  [[nodiscard]] bool opens_at(std::size_t at) const {
    return at < rest_.size() && is_among(rest_[at], U"[{(");
  }

  void atom() {
    const bool is_string = rest_.starts_with('"') || rest_.starts_with('\'');
    const std::size_t end = is_string ? rest_.find(rest_[0], 1) : rest_.find_first_of(" \t\n,;[]{}()=:", 1);
    if (is_string && (end == std::string_view::npos || has_any_of(rest_.substr(0, end), "\n")))
      reading_.source.fail(rest_, "this string does not end on its line");
    rest_.remove_prefix(std::min(end, rest_.size()) + (is_string ? 1 : 0));
  }

  // Among lists and strings, # starts a comment. Among bare squares # is a wall, and any sign may be a
  // region.
  [[nodiscard]] bool is_at_comment(const Literal& list) const {
    const bool is_among_squares =
        list.items.empty() &&
        (list.rows.empty() || !is_among(list.rows.back().back().text(reading_.source)[0], U"\"'"));
    if (is_among_squares && (rest_.starts_with('#') || reading_.legend.has_regions())) return false;
    return rest_.starts_with("//") || is_among(rest_[0], U"%#");
  }

  void items(Literal& list, int depth) {
    const std::string_view open = rest_.substr(0, 1);
    const char close = open == "[" ? ']' : open == "{" ? '}' : ')';
    rest_.remove_prefix(1);
    bool starts_row = true;
    bool is_after_comma = true;
    for (std::string_view keyword; !rest_.starts_with(close);) {
      if (rest_.empty() || is_among(rest_[0], U"]})"))
        reading_.source.fail(open, fmt::format("this {} is not closed by a {}", open, close));
      if (is_among(rest_[0], U" \t\n,;")) {
        if (rest_[0] == ',' && std::exchange(is_after_comma, true))
          reading_.source.fail(rest_, "an entry is missing before this comma");
        list.has_semicolons |= rest_[0] == ';';
        starts_row |= rest_[0] == ';' || rest_[0] == '\n';
        rest_.remove_prefix(1);
        continue;
      }
      if (const std::size_t end = rest_.starts_with("/*") ? rest_.find("*/") : 0;
          end != 0 && end != std::string_view::npos) {
        reading_.account.set_aside(rest_.substr(0, end + 2), "a comment");
        rest_.remove_prefix(end + 2);
        continue;
      }
      if (is_at_comment(list)) {
        reading_.account.set_aside(rest_.substr(0, rest_.find('\n')), "a comment");
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        continue;
      }
      Literal item = value(depth + 1);
      is_after_comma = false;
      const std::size_t next = rest_.find_first_not_of(' ');
      if (item.kind == Literal::Kind::atom && next != std::string_view::npos &&
          is_among(rest_[next], U"=:")) {
        keyword = unquoted(item.text);
        rest_.remove_prefix(next + 1);
      } else if (item.kind == Literal::Kind::atom && keyword.empty() && list.kind == Literal::Kind::list) {
        if (std::exchange(starts_row, false)) list.rows.emplace_back();
        list.rows.back().push_back(cell_of(item.text, reading_.source));
        reading_.count_cells(1);
      } else {
        item.keyword = std::exchange(keyword, {});
        list.items.push_back(std::move(item));
        if (list.items.back().rows.empty()) reading_.count_cells(8);
      }
    }
    rest_.remove_prefix(1);
  }

  std::string_view& rest_;
  Reading& reading_;
};

}  // namespace

std::size_t name_length(std::string_view text) {
  const auto is_in_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || is_among(byte, U"._!");
  };
  if (text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) == 0) return 0;
  return std::ranges::find_if_not(text, is_in_name) - text.begin();
}

Literal take_literal(std::string_view& text, Reading& reading) {
  return LiteralParser(text, reading).value(0);
}

}  // namespace truce::forms
