// Writes the outcomes of `verify` as text or JSON.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "syntax/text.hpp"
#include "write/writers.hpp"

namespace truce {

// A certificate's own statement of its question has several lines, of which a board's may be very long.
std::string written(const Verification& verification, std::string_view format) {
  constexpr const char* outcomes[] = {"verified", "uncertified", "wrong"};
  constexpr std::size_t longest_line = 200;
  const auto& [outcome, path, subject, finding] = verification;
  const char* word = outcomes[static_cast<int>(outcome)];
  if (choose_word(format, {"text", "json"}, "format for verify") == 1) {
    const nlohmann::ordered_json json{
        {"path", path}, {"outcome", word}, {"subject", subject}, {"finding", finding}};
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  std::string text = fmt::format("{}: {}\n", word, path);
  for (const std::string& line : split(subject, "\n")) {
    if (!line.empty())
      text += fmt::format("  {}{}\n", line.substr(0, longest_line), line.size() > longest_line ? " ..." : "");
  }
  return text + "  " + finding + '\n';
}

}  // namespace truce
