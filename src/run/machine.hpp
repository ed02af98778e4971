// What this machine allows a process.
#pragma once

namespace truce {

int available_threads();

/// The least of the physical memory, the limits of our cgroup and those above it, and our address
/// space limit, in bytes.
double available_memory();

/// The bytes of this process that are in memory now; 0 where the system does not say.
double resident_memory();

/// Hands back to the system what the allocator holds unused.
void return_free_memory();

}  // namespace truce
