#include "parsers.hpp"

#include <chrono>
#include <sstream>

#include "question/board_reader.hpp"
#include "question/claim.hpp"
#include "question/parse.hpp"
#include "question/saved.hpp"
#include "run/checkpoint.hpp"
#include "run/fingerprint.hpp"
#include "run/records.hpp"
#include "syntax/pieces.hpp"
#include "syntax/range.hpp"
#include "syntax/text.hpp"
#include "truce/truce.hpp"
#include "verifier/verifier.hpp"

namespace truce::test {
namespace {

void board(const std::string& bytes) {
  const std::size_t kind = bytes.size() % 4;
  read_drawings({.command = kind == 0 ? Command::count : Command::check,
                 .pieces = kind == 1 ? "" : "rook",
                 .board = "file",
                 .board_text = decode_file(bytes, "file"),
                 .armies = kind == 3});
}

void values(const std::string& bytes) {
  read_drawings({.pieces = "rook",
                 .board = "file",
                 .board_text = decode_file(bytes, "file"),
                 .regions = bytes.size() % 2 == 0,
                 .weights = bytes.size() % 2 == 1});
}

void graph(const std::string& bytes) {
  read_drawings({.pieces = "wazir",
                 .board = "graph:file",
                 .board_text = decode_file(bytes, "file"),
                 .form = bytes.size() % 8 == 0 ? "counted" : ""});
}

void fen(const std::string& bytes) {
  const Question question{.board = "fen:" + bytes};
  (void)BoardReader(question, parse_board(question), std::nullopt).at({});
}

void expression(const std::string& bytes) {
  if (has_any_of(bytes, "<=>"))
    return (void)Expression(plain_text(bytes), "test", Expression::Syntax::test_of_a_square)
        .value({{'n', 7}, {Expression::row, 2}, {Expression::column, 0}});
  (void)Expression(plain_text(bytes), "-k").value({{'n', 7}, {'m', 0}, {'c', -3}});
  (void)Range(bytes, "-n").values({{'n', 7}}, 0, 1000);
}

void result(const std::string& bytes) {
  if (bytes.find("\"work\"") != std::string::npos) return (void)merge({{"file", bytes}});
  answer({.command = Command::check, .board = "file", .board_text = bytes});
}

// A fuzzer cannot guess a checksum, so the bytes are also tried under a right one.
void checkpoint(const std::string& bytes) {
  const bool is_whole = bytes.starts_with("truce");
  const std::string file = is_whole ? bytes : "truce checkpoint 1 " + checksum({{bytes}}) + "\n" + bytes;
  Records all;
  for (const std::string_view field : parse_checkpoint(file, "file")) {
    if (field.starts_with('{')) all.join(Records::parse(field));
  }
  Records::parse(all.text());
}

// The seeds hold a placement, so a false bound that got through would contradict it. A short text may ask for
// a long check, which is broken off.
void certificate(const std::string& bytes) try {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  std::istringstream stream(bytes);
  verifier::verify(stream, "", [&] {
    if (std::chrono::steady_clock::now() > end) throw InputError("the check takes too long");
  });
} catch (const verifier::Rejection& rejection) {
  if (std::string_view(rejection.what()).ends_with("a fault in the verifier")) throw;
  throw InputError(rejection.what());
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"board", board},
      {"values", values},
      {"graph", graph},
      {"fen", fen},
      {"pieces", [](const std::string& bytes) { read_compositions(bytes); }},
      {"expression", expression},
      {"bfile", [](const std::string& bytes) { read_bfile(decode_file(bytes, "file"), "file"); }},
      {"result", result},
      {"checkpoint", checkpoint},
      {"certificate", certificate},
  };
  return all;
}

}  // namespace truce::test
