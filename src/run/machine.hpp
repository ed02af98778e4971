// What this machine allows a process. Every call that differs between systems is here.
#pragma once

#include <optional>
#include <string>

namespace truce {

/// The number of processors that we may run on. It is reduced if our cgroup (a Linux control group, as used
/// by containers) allows too little processor time to keep them all busy.
int available_threads();

/// The bytes that we may use. This is the least of the physical memory, the limits of our cgroup and of those
/// that contain it, and what is left under the process's limits on data and address space.
double available_memory();

/// The bytes of this process that are in memory now; 0 where the system does not say.
double resident_memory();

/// Hands back to the system what the allocator holds unused.
void return_free_memory();

/// The path of the running program, where the system says.
std::optional<std::string> own_program();

}  // namespace truce
