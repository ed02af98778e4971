#pragma once

#include <memory>
#include <ostream>
#include <string_view>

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

/// Throws InputError if the format is unknown or makes no sense for the question.
std::unique_ptr<Writer> make_writer(std::string_view format, const Question& question, std::ostream& out,
                                    bool color = false);

}  // namespace truce
