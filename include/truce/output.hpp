#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string_view>

#include "truce/context.hpp"
#include "truce/question.hpp"
#include "truce/result.hpp"

namespace truce {

/// Writes the results of one question in one format, each as soon as the format allows.
class Writer {
 public:
  virtual ~Writer() = default;

  /// Returns false if the format can take no further results.
  virtual bool add(const Result& result) = 0;

  /// Ends the output. Call it once, after the last result.
  virtual void finish() {}
};

/// How a format looks.
struct Style {
  bool color = false;      ///< for armies in a terminal
  bool greyscale = false;  ///< for pictures
  /// A whole LaTeX document, or a fragment for `\input`. Unless it is set, only `tikz` is a document.
  std::optional<bool> is_document{};
};

/// Throws InputError if the format is unknown, or if it or the style makes no sense for the question. The
/// context hears the writer's notes, and limits the further questions that `oeis` asks.
std::unique_ptr<Writer> make_writer(std::string_view format, const Question& question, std::ostream& out,
                                    const Style& style = {}, const Context& context = {});

}  // namespace truce
