// The command's side of `serve`. The server is the program truce-serve, because loading the HTTP library
// would add 4 ms to every other command. It hands each question back to this program.
#pragma once

#include "serve/limits.hpp"

namespace truce::cli {

/// Becomes the server, which stands beside this program. Throws InputError if it is not there.
[[noreturn]] void start_server(int port, const serve::Limits& limits, const char* own_name);

/// Answers the question on standard input with one event a line on standard output.
void work_for_server(double seconds, double bytes);

}  // namespace truce::cli
