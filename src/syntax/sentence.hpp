// The sentences of `--each` and `--of`, such as "rook attacks 3 kings" or "empty attacked by 1,3 pieces".
#pragma once

#include <string>

namespace truce {

struct SentenceWords {
  std::string subject;  ///< in lower case, as it was written: singular or plural
  bool is_passive = false;
  std::string amounts;
  std::string object;
};

/// It lets through "each" or "every" before the subject, "is" before "attacked", and "square" after "empty".
/// Throws InputError, which points at the word that it could not read.
SentenceWords read_sentence(const std::string& text, const std::string& option);

}  // namespace truce
