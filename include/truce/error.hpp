#pragma once

#include <stdexcept>

namespace truce {

/// The base of everything that the library throws.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bad input, or input past a documented limit. The message names the cause and the place.
struct InputError : Error {
  using Error::Error;
};

/// A file could not be written.
struct OutputError : Error {
  using Error::Error;
};

/// A self-check failed, so the result was withheld. This is always a bug or a hardware fault.
struct InternalError : Error {
  using Error::Error;
};

}  // namespace truce
