// Reads results that were saved as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "request/request.hpp"
#include "truce/result.hpp"

namespace truce {

/// What a saved result claims.
struct SavedResult {
  int line = 0;
  Question question;
  std::optional<long> n;
  std::string status;
  std::optional<Placement> placement;
  std::optional<long> rows, columns, k, colors, lower, upper;
  std::string work;  ///< the finished work, if the result came from `--part`
  std::optional<bool> fits{};
  Certificate certificate{};  ///< empty unless it names one
  bool has_count = false;
  std::string cells{};  ///< as compact JSON, if it has them
  std::string expected{}, verdict{}, method{};
  std::optional<long> m{};
  std::string geometry{};
  std::vector<std::string> kinds{};
  std::string version{};                     ///< of the truce that wrote a part
  std::shared_ptr<const Request> request{};  ///< its question, parsed

  /// The question, with any `--shape` or `--form` that is needed to read its file as the saved run did.
  [[nodiscard]] Question as_it_was_read() const;
  /// The values of m, n and k that it is for.
  [[nodiscard]] Variables indices() const;
};

/// The `question` of a saved result, on its own.
Question read_question(const std::string& text);

bool is_saved_result(std::string_view text);

/// The results in the text. They may be one a line, indented, or in a list.
std::vector<SavedResult> read_saved(const std::string& text, const std::string& name);

}  // namespace truce
