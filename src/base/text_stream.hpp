// A string stream that reports a failed allocation.
#pragma once

#include <sstream>

namespace truce {

/// The standard stream swallows std::bad_alloc, and drops the rest of the text. This one rethrows it.
struct TextStream : std::stringstream {
  TextStream() { exceptions(badbit); }
};

}  // namespace truce
