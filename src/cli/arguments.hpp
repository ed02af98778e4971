// Parses the command line into a question, the limits for running it, and the choice of output.
#pragma once

#include <optional>
#include <string>

#include "serve/limits.hpp"
#include "truce/truce.hpp"

namespace truce::cli {

struct Arguments {
  Question question;
  Context context;
  std::vector<std::string> part_files;  ///< for merge, which takes its question from them
  std::vector<std::string> verified;    ///< the paths for verify, which has no question
  std::optional<int> port;              ///< for serve, which has no question
  serve::Limits limits;
  bool only_plans = false;
  Style style;
  std::string format;
  std::string output;  ///< a path, or empty for standard output
};

/// Nothing if the arguments asked only for help or the version, which has been printed. Throws InputError.
std::optional<Arguments> parse_arguments(int argc, char** argv);

}  // namespace truce::cli
