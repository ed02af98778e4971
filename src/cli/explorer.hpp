// Starts the server for `truce serve`, and answers the questions that the server hands back. The server is a
// separate program, truce-serve, because loading the HTTP library would add 4 ms to every other command.
#pragma once

#include "serve/limits.hpp"

namespace truce::cli {

/// Replaces this process with the server, from this program's folder. Throws InputError if it is not there.
[[noreturn]] void start_server(int port, const serve::Limits& limits, const char* own_name);

/// Answers the question on standard input with one event a line on standard output.
void work_for_server(double seconds, double bytes);

}  // namespace truce::cli
