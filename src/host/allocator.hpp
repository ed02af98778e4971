// Handling of failed allocations in GMP and FLINT.
#pragma once

namespace truce {

/// GMP and FLINT abort the process if an allocation fails. After this call they call `fail`, which must end
/// the process or throw. It does nothing if the process has already given GMP an allocator of its own.
void on_failed_arithmetic_allocation(void (*fail)());

}  // namespace truce
