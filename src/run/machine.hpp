// What this machine allows a process.
#pragma once

namespace truce {

int available_threads();

/// The least of the physical memory, the limits of our cgroup and those above it, and our address
/// space limit, in bytes.
double available_memory();

}  // namespace truce
