// The resource limits and the worker's command word, which the command and the server share.
#pragma once

namespace truce::serve {

struct Limits {
  double seconds = 60;     ///< of one request
  double bytes = 1 << 30;  ///< of one request
  int jobs = 4;            ///< at once
};

/// Started with this word and the limits of seconds and bytes, the command answers one request.
constexpr const char* worker_word = "serve-one-request";

}  // namespace truce::serve
